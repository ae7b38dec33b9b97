package lifelong

// An agent with nowhere to go has only these slight costs, so that it stands still unless it must make way.
const idleTurnCost, idleStepCost = 1, 2

// maxRegret is the most that one step counts, so that an agent can be pushed even where its way back is long.
const maxRegret = 30

// stepRegret returns the regret of a step between two distances. It would be below 0 only under a toll or an old table.
// Any regret is rounded up, or a step back and forth would tie with two waits, and an agent that must wait would pace.
func stepRegret(weight, before, after int32) int32 {
	regret := max(weight+after-before, 0)
	return min(regret+min(regret, 1), maxRegret)
}

// regret returns the cost of the part of an agent's path that can change.
func (s *Stepper) regret(a agentID) (cost int32) {
	ag, path := &s.agents[a], s.path(a)
	guide := ag.guide
	for tick := int(ag.committed); tick+1 < len(path); tick++ {
		now, next := path[tick], path[tick+1]
		if now.left > 0 {
			continue
		}
		if guide != nil && now.node == guide.Goal {
			guide = nil
		}
		switch to := next.target(); {
		case to == now.node && guide != nil:
			cost += ag.standCost + guide.At(to, next.heading) - guide.At(to, now.heading)
		case to == now.node && next.heading != now.heading:
			cost += idleTurnCost
		case to == now.node:
		case guide != nil:
			cost += stepRegret(s.guidance.weights[s.graph.Find(now.node, to)], guide.At(now.node, now.heading), guide.At(to, now.heading))
		default:
			cost += idleStepCost * int32(s.graph.Between(now.node, to).Ticks)
		}
	}
	return cost
}
