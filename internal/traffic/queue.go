package traffic

import (
	"cmp"
	"slices"
)

// approach makes an agent a newcomer to the queue for its goal, if that is a station and the agent has come near.
func (c *Controller) approach(a *agent) {
	st := c.stationAt[a.goal]
	if st == nil || a.isBroken || a.isTrapGoal {
		return
	}
	st.lastWanted = c.tick
	from := c.position(a)
	if from == st.node {
		return
	}
	if st.radius == 0 {
		c.survey(st)
	}
	radius := st.radius
	if last := len(st.queue) - 1; last >= 0 {
		radius = max(radius, st.queue[last].bay.distance+2)
	}
	if at, isNear := c.locate(st, from, radius); isNear {
		a.queue, a.rank, a.detour = st, int(at.distance), none // the rank orders this tick's newcomers
		c.newcomers = append(c.newcomers, a)
	}
}

func (c *Controller) leaveQueue(a *agent) {
	st := a.queue
	if st == nil {
		return
	}
	c.leaveBay(a)
	st.isCalled, st.hasMoved = st.isCalled && a.rank > 0, true
	st.queue, a.queue = slices.Delete(st.queue, a.rank, a.rank+1), nil
	st.renumber()
}

func (st *station) renumber() {
	for rank, a := range st.queue {
		a.rank = rank
	}
}

// reviewPlace checks an agent's place in a queue after the graph has changed.
func (c *Controller) reviewPlace(a *agent) {
	st := a.queue
	if _, hasWay := c.locate(st, c.position(a), maxArea); !hasWay || a.isTrapGoal {
		c.leaveQueue(a)
		return
	}
	if st.radius == 0 {
		c.survey(st)
	}
	if a.bay == nowhere {
		return
	}
	bay, hasWay := c.locate(st, a.bay.node, maxArea)
	if hasWay && (c.suits(st, bay.node, openBay) || c.suits(st, bay.node, aisleBay)) && !c.pockets.traps(c.position(a), bay.node) && c.engine.CanReachGoal(a.number) {
		a.bay = bay
	} else {
		c.leaveBay(a)
	}
}

// spotOf returns where an agent in a queue is.
func (c *Controller) spotOf(a *agent) spot {
	if at, ok := c.locate(a.queue, c.position(a), maxArea); ok {
		return at
	}
	return spot{none, maxArea, none}
}

func (e *entrance) isInLane(at spot) bool { return at.side == e.side && int(at.distance) <= e.lane }

// direct gives each agent in a queue its target: the station, a place in the lane, or a bay.
func (c *Controller) direct(st *station, holder *agent) {
	e := &st.entrance
	if side := c.spotOf(st.queue[0]).side; side != e.side && side != none && (e.lane == 0 || !e.hasWayRound || len(st.queue) == 1 && st.queue[0].target == st.node) {
		c.chooseEntrance(st, side)
	}
	c.reorder(st)
	c.showOut(st)
	st.isCalled = st.isCalled && holder == nil || c.isReady(st, holder)
	isLaneOpen, ahead := e.lane > 0, int32(0)
	for rank, a := range st.queue {
		if isLaneOpen = isLaneOpen && rank < e.lane; isLaneOpen {
			// Nobody can pass in the lane, so an agent sets off only when it cannot get there before the one ahead.
			at := c.spotOf(a)
			isSent := slices.Contains(e.aisle[:e.lane], a.target)
			isLaneOpen = e.isInLane(at) || isSent || (at.side == e.side || e.hasWayRound) && (at.distance > ahead || ahead <= int32(e.lane)+1)
			if ahead = at.distance; at.side != e.side {
				ahead = maxArea
			}
		}
		switch {
		case rank == 0 && st.isCalled:
			c.leaveBay(a)
			c.send(a, st.node)
		case isLaneOpen:
			c.leaveBay(a)
			c.send(a, e.aisle[rank])
		default:
			c.park(a)
		}
	}
	st.hasMoved = false
}

// reorder puts those in the lane first, in the order in which they stand. A head that cannot get through goes to the back.
func (c *Controller) reorder(st *station) {
	head := st.queue[0]
	if st.isCalled && head.isJammed && len(st.queue) > 1 {
		st.queue = append(slices.Delete(st.queue, 0, 1), head)
	}
	if e := &st.entrance; e.lane > 0 {
		place := func(a *agent) int32 {
			if at := c.spotOf(a); e.isInLane(at) || at.node == st.node {
				return at.distance
			}
			return maxArea
		}
		slices.SortStableFunc(st.queue, func(a, b *agent) int { return cmp.Compare(place(a), place(b)) })
	}
	st.isCalled = st.isCalled && st.queue[0] == head
	st.renumber()
}

// showOut sends an agent that is leaving a station by the way out, if its own route would meet the lane.
func (c *Controller) showOut(st *station) {
	a, e := c.occupant(st.node), &st.entrance
	if e.wayOut == none || a == nil || !a.mayDetour || a.held > 0 || a.isBroken || a.queue != nil || a.target != a.goal || a.goal == none || a.goal == st.node {
		return
	}
	if a.mayDetour = false; c.engine.CanReachGoal(a.number) && slices.Index(c.routeOf(a), e.side) == 0 {
		a.detour = e.wayOut
		c.resume(a)
	}
}

// isReady reports whether the head of a queue should come up: so as to arrive as the hold ends or, at a dead end, once the way is clear.
func (c *Controller) isReady(st *station, holder *agent) bool {
	const patience, patiencePerNode = 16, 8
	e, at := &st.entrance, c.spotOf(st.queue[0])
	if holder != nil {
		return !e.isDeadEnd && e.lane == 0 && (holder.held < int(at.distance) || st.isCalled && holder.held < longHold && st.heldSince < c.tick)
	}
	if !e.isDeadEnd || c.tick-st.lastHeld > int64(patience+patiencePerNode*len(e.aisle)) {
		return true
	}
	isLeaving := func(v Node) bool {
		a := c.occupant(v)
		return a != nil && a.target != none && a.target != v && a.target != st.node && a != st.queue[0]
	}
	return !isLeaving(st.node) && !slices.ContainsFunc(e.aisle[:min(len(e.aisle), max(int(at.distance)-1, 0))], isLeaving)
}

// park sends an agent to its bay. It finds one if it has none, or if the queue has moved and the agent is far out for its rank.
func (c *Controller) park(a *agent) {
	const front, stepsPerRank = 2, 2
	st := a.queue
	if c.tick%reviewTicks == 0 && a.bay != nowhere && c.stationAt[a.bay.node] != nil {
		c.leaveBay(a)
	}
	isFree := func(v Node) bool {
		other := c.waiters[v] // the front of one queue may take a bay from the back of any
		return other == nil || a.rank < front && other.rank > a.rank+1
	}
	bay := nowhere
	switch {
	case a.bay == nowhere && (a.target != none || c.tick%reviewTicks == 0):
		bay = c.findBay(st, a.rank, maxArea, isFree)
	case a.bay != nowhere && st.hasMoved && int(a.bay.distance) > stepsPerRank*(a.rank+1):
		bay = c.findBay(st, a.rank, a.bay.distance-1, isFree)
	}
	if bay != nowhere {
		c.takeBay(a, bay)
		if c.send(a, bay.node); a.target == none || !c.engine.CanReachGoal(a.number) || c.pockets.traps(c.position(a), bay.node) {
			c.leaveBay(a)
		}
	}
	switch {
	case a.bay != nowhere:
	case st.entrance.isDeadEnd: // it can be pushed out of the way
		c.send(a, none)
	default:
		c.send(a, st.node)
	}
}
