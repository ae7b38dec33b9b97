package main

func Example() {
	main()
	// Output:
	// 5 moves: a1 c2 e3 g4 f6 h7
	// 7 moves: a1 c2 e1 g2 h4 g6 f8 h7
}
