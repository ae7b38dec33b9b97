package lifelong

import (
	"slices"

	"github.com/astar/astar/internal/roadmap"
)

// progress is how an agent has fared since it was given its goal, or last stood on it.
type progress struct {
	isUnderWay bool
	luck       int32 // from 0 to one
	best       int32 // the least distance that it has had
	version    int   // that of the weights under which best was measured
	stalled    int32 // the ticks since it had that distance
	delay      int32 // all the ticks in which it came no nearer than it had been
	retryAt    int32 // the stall at which the deadlock breaker tries again
	hasNoWay   bool  // its last try found that the others cannot make way
}

// baseWeight is what the regret of an agent counts for, if it has not been delayed.
const baseWeight = 16

// rank works out how much an agent's regret counts at this tick.
//
// The weight doubles with each so many ticks of delay, so that nobody starves. In a crowd or a jam it also depends on
// luck, since two agents of one weight that meet head on would each find it no better to give way than to wait.
func (s *Stepper) rank(a agentID) {
	const doublingTicks, maxDoublings, grace, packedDensity = 128, 16, 3, 4 * one / 5
	ag, at := &s.agents[a], s.landing(a)
	ag.weight, ag.standCost = baseWeight, waitWeight
	if ag.guide == nil || at.Node == ag.guide.Goal {
		ag.progress = progress{}
		return
	}
	switch distance := ag.guide.Least(at.Node); {
	case !ag.isUnderWay:
		ag.progress = progress{isUnderWay: true, luck: int32(s.annealer.workers[0].intN(one)), best: distance}
	case distance < ag.best:
		ag.best, ag.stalled, ag.retryAt, ag.hasNoWay = distance, 0, 0, false
	case ag.version != ag.guide.weightsVersion:
		ag.best = distance
	case ag.held == 0 && !ag.isFrozen && s.Entering(int(a)) == roadmap.None:
		ag.stalled, ag.delay = min(ag.stalled+1, 1<<30), min(ag.delay+1, 1<<30)
	}
	ag.version = ag.guide.weightsVersion
	overdue := max(int64(ag.stalled)-grace, 0)
	luck := int64(ag.luck) * min(s.guidance.crowding+overdue*one/8, one) / one
	doublings := min(one*int64(ag.delay)/doublingTicks+luck*3/2, maxDoublings*one)
	// Where there is hardly a free node, a goal in a dead end may stay out of reach until the deadlock breaker steps in.
	// Agents that pressed on with ever more weight would gather there as a wall, so they press less, and only by turns.
	if s.density() > packedDensity {
		const turnTicks, turns = 64, 4
		if ag.stalled/turnTicks%turns != 0 {
			ag.weight = baseWeight / 4
			return
		}
		doublings = min(doublings, 3*one)
	}
	if s.deadEnds.isLeaving(s.graph, at.Node, ag.guide) { // nobody can get past it, so it must go first
		doublings += 4 * one
	}
	ag.weight = int32(baseWeight * (one + doublings%one) << (doublings / one) / one)
	if overdue > 0 && !ag.hasNoWay && s.isAmongOthers(a) { // an agent that is stuck grows keener to move at all, which loosens a jam
		ag.standCost += int32(min(overdue/4, waitWeight))
	}
}

// isAmongOthers reports whether an agent has a neighbour that can move.
func (s *Stepper) isAmongOthers(a agentID) bool {
	return slices.ContainsFunc(s.graph.Exits.Row(s.path(a)[0].node), func(arc roadmap.Arc) bool {
		other := s.holder(arc.To, 0)
		return other != none && other != a && !s.isPinned(other)
	})
}
