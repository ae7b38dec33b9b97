package timed

// Pushing alone cannot get two agents past each other in a corridor. So in the swap operation
// (Okumura, 2023), an agent that sees this coming backs out to a junction, and pulls the other after it.

// maxCorridorDegree is the most exits that a node may have and still be examined as part of a corridor. It keeps hubs cheap.
const maxCorridorDegree = 8

// swapPartner returns the agent, if any, that a must change places with before it goes to a node. The partner has an arc to a's node.
func (p *pibt) swapPartner(a agentID, to node) agentID {
	from := p.at[a]
	if from == to {
		return none
	}
	if ways, _ := p.onward(from, to); ways > 1 || p.graph.Find(to, from) == none {
		return none
	}
	partner := p.nodes[to].occupant
	if partner == none || p.next[partner] != none || !p.isSwapRequired(a, partner, from, to) {
		partner = p.swapPartnerBehind(a, to)
	}
	if partner == none || !p.hasJunction(to, from) {
		return none
	}
	return partner
}

// swapPartnerBehind returns a neighbour that would need a swap with a, if it followed a to a node.
func (p *pibt) swapPartnerBehind(a agentID, to node) agentID {
	from := p.at[a]
	for _, arc := range p.graph.Entries.Row(from) {
		if other := p.nodes[arc.To].occupant; other != none && arc.To != to && p.isSwapRequired(other, a, from, to) {
			return other
		}
	}
	return none
}

// isSwapRequired reports whether the pusher, going from one node to the next, would drive the other agent along
// a corridor with no room to step aside, when that agent has to get back out or to let the pusher by.
func (p *pibt) isSwapRequired(pusher, pushed agentID, from, to node) bool {
	goal := p.goals[pusher]
	for from != goal {
		if p.fields[pusher].Least(to) >= p.fields[pusher].Least(from) {
			return false
		}
		ways, next := p.onward(from, to)
		if ways != 1 {
			return ways == 0 && (goal == to || p.isCloser(pushed, to, from))
		}
		from, to = to, next
	}
	return p.isCloser(pushed, to, from)
}

// hasJunction reports whether the corridor that begins with a step comes to a place where agents can pass.
func (p *pibt) hasJunction(from, to node) bool {
	start := from
	for range p.nodes {
		ways, next := p.onward(from, to)
		if ways != 1 || to == start || p.graph.Find(next, to) == none {
			return ways > 1
		}
		from, to = to, next
	}
	return false
}

// onward counts the ways to go on after a step, and returns one. It leaves out the way back, and dead ends where an agent is at its goal.
func (p *pibt) onward(from, to node) (ways int, next node) {
	exits := p.graph.Exits.Row(to)
	if len(exits) > maxCorridorDegree {
		return len(exits), none
	}
	for _, arc := range exits {
		other := p.nodes[arc.To].occupant
		if arc.To != from && (other == none || p.goals[other] != arc.To || len(p.graph.Exits.Row(arc.To)) > 1) {
			ways, next = ways+1, arc.To
		}
	}
	return ways, next
}
