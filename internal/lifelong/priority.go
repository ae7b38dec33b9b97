package lifelong

import (
	"math"

	"github.com/astar/astar/internal/roadmap"
)

// progress is how an agent has fared since it was given its goal, or last stood on it.
type progress struct {
	age     int32 // the ticks for which it has been under way
	best    int32 // the least distance that it has had
	version int   // that of the weights under which best was measured
	stalled int32 // the ticks since it had that distance
	retryAt int32 // the stall at which the deadlock breaker tries again
	luck    int32
}

// rank works out how much an agent's regret counts at this tick.
func (s *Stepper) rank(a agentID) {
	ag, at := &s.agents[a], s.landing(a)
	ag.weight, ag.standCost = 16, waitWeight
	if ag.guide == nil || at.Node == ag.guide.Goal {
		ag.progress = progress{}
		return
	}
	distance := ag.guide.Least(at.Node)
	if ag.age == 0 {
		ag.luck = int32(s.annealer.workers[0].intN(256))
	}
	switch {
	case ag.age == 0 || distance < ag.best:
		ag.best, ag.stalled, ag.retryAt = distance, 0, 0
	case ag.version != ag.guide.weightsVersion:
		ag.best = distance
	case ag.held == 0 && !ag.isFrozen && s.Entering(int(a)) == roadmap.None:
		ag.stalled++
	}
	ag.version = ag.guide.weightsVersion
	ag.age = min(ag.age+1, 1<<20)
	ag.weight = 1 + int32(16*(1+P.Age*float64(ag.age))*(1+P.Near/float64(5+distance/7))*math.Exp(P.Sigma*(float64(ag.luck)/256-0.5)+min(P.AgeExp*float64(ag.age), 8))*(1+P.StallW*float64(min(ag.stalled, 1000))))
	ag.standCost += int32(min(P.ImpCap, P.Imp*max(0, float64(ag.stalled)-P.Grace)))
}
