package mapf

// Pushing alone cannot get two agents past each other in a corridor. So in the swap operation
// (Okumura, 2023), an agent that sees this coming backs out to a junction, and pulls the other after it.

// swapPartner returns the agent, if any, that a must change places with before it goes in direction d.
func (p *pibt) swapPartner(a agentID, d direction) agentID {
	from := p.at[a]
	if p.onward(from, d).rest() != 0 {
		return none
	}
	partner := p.occupiedNow.at(p.graph.step(from, d))
	if partner == none || p.next[partner] != noCell || !p.isSwapRequired(a, partner, from, d) {
		partner = p.swapPartnerBehind(a, d)
	}
	if partner == none || !p.hasJunction(p.graph.step(from, d), d.opposite()) {
		return none
	}
	return partner
}

// swapPartnerBehind returns a neighbour that would need a swap with a, if it followed a in direction d.
func (p *pibt) swapPartnerBehind(a agentID, d direction) agentID {
	from := p.at[a]
	for rest := p.graph.twoWay(from) &^ setOf(d); rest != 0; rest = rest.rest() {
		other := p.occupiedNow.at(p.graph.step(from, rest.first()))
		if other != none && p.goal(other) != noCell && p.goal(other) != p.goal(a) && p.isSwapRequired(other, a, from, d) {
			return other
		}
	}
	return none
}

// isSwapRequired reports whether the pusher, going from a cell in direction d, would drive the other agent along
// a corridor with no room to step aside, when that agent has to get back out or to let the pusher by.
func (p *pibt) isSwapRequired(pusher, pushed agentID, c Cell, d direction) bool {
	goal := p.goal(pusher)
	if c != goal && !p.closer(pusher, c).has(d) {
		return false
	}
	// In a corridor, the only way on is the way closer. A stale field may lead round a loop, though.
	for steps := len(p.occupiedNow); c != goal && steps > 0; steps-- {
		onward := p.onward(c, d)
		if onward == 0 || onward.rest() != 0 {
			return onward == 0 && (goal == p.graph.step(c, d) || p.wantsBack(pushed, c, d))
		}
		c, d = p.graph.step(c, d), onward.first()
	}
	if p.goal(pushed) == noCell { // it might fill the dead end
		return c == goal && !p.hasJunction(c, d)
	}
	return c == goal && p.wantsBack(pushed, c, d)
}

// wantsBack reports whether an agent one step on from a cell would get closer by going back to it.
func (p *pibt) wantsBack(a agentID, c Cell, d direction) bool {
	return p.closer(a, p.graph.step(c, d)).has(d.opposite())
}

// hasJunction reports whether the corridor from a cell in direction d comes to a place where agents can pass.
func (p *pibt) hasJunction(start Cell, d direction) bool {
	for c := start; p.graph.twoWay(c).has(d); {
		onward := p.onward(c, d)
		c = p.graph.step(c, d)
		if onward.count() != 1 || c == start {
			return onward.count() > 1
		}
		d = onward.first()
	}
	return false
}

// onward returns the directions in which to go on after a step. It leaves out the way back,
// held agents, and dead ends where an agent is at its goal.
func (p *pibt) onward(from Cell, d direction) directionSet {
	c := p.graph.step(from, d)
	onward := p.graph.exitsOf(c) &^ setOf(d.opposite())
	for rest := onward; rest != 0; rest = rest.rest() {
		next := p.graph.step(c, rest.first())
		if p.graph.exitsOf(next).rest() == 0 && p.occupiedNow.at(next) != none && p.goal(p.occupiedNow.at(next)) == next ||
			len(p.holds) > 0 && p.isHeld(p.occupiedNow.at(next)) {
			onward &^= setOf(rest.first())
		}
	}
	return onward
}

// pull brings a partner into the cell that an agent has just left, if it is free to come.
func (p *pibt) pull(partner agentID, to Cell) {
	if partner != none && p.next[partner] == noCell {
		p.tryReserve(partner, p.graph.direction(p.at[partner], to))
	}
}
