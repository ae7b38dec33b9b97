package lifelong

// P holds the parameters.
var P = struct {
	W, W1, G, G1, Pen, PenR, Pen0, PenR0, Chain, Slack, Slack1, T0, T1, Unit, L0, Eps, Sat, Contra, Vertex, Its, Age, Near, Work, Attempts, Searches, Sigma, Ratio, E0, E1, Imp, ImpCap, Grace, Cap, AgeExp, StallW, Zero, Patience, Patience1, K, K2 float64
}{K: 4, K2: 2, W: 6.5, W1: 4, Pen: 1, PenR: 0.9, Pen0: 0.3, PenR0: 1, Chain: 40, Slack: 3, Slack1: 20, T0: 0.3, T1: 0.1, Unit: 2.5, L0: 0.4, Eps: 0.02, Sat: 0.5, Contra: 1.8, Ratio: 0.4, Vertex: 0.1, Its: 100, Age: 0.005, Near: 1, Work: 30, Attempts: 2.2, Searches: 70, Sigma: 1, E0: 1.4, E1: 2.3, Imp: 0.25, ImpCap: 7, Grace: 4, Cap: 30, AgeExp: 0.005, StallW: 0.005, Zero: 0.1, Patience: 16, Patience1: 600}
