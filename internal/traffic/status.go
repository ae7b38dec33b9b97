package traffic

import (
	"math"
	"slices"
)

// Status is what an agent is doing. Package fleet has the same values, and describes them.
type Status uint8

// The statuses.
const (
	Idle Status = iota + 1
	UnderWay
	AtGoal
	CutOff
	Broken
	Held
	Queuing
	Blocked
)

// checkTicks is the time between two looks at an agent's progress.
const checkTicks = 50

// progress notices an agent that comes no nearer to its target.
type progress struct {
	nextCheck int64
	shortest  int // the shortest route that it has had at a check
	version   int // of the graph, at the last check
	isJammed  bool
}

// watch begins to follow an agent's progress afresh.
func (c *Controller) watch(a *agent) {
	a.progress = progress{nextCheck: c.tick + checkTicks, shortest: math.MaxInt, version: c.version}
}

func (c *Controller) checkProgress(a *agent) {
	if c.engine.Entering(a.number) != none { // a step may take longer than the time between checks
		return
	}
	if a.queue == nil {
		c.resume(a) // there may have been no memory for its goal
	}
	a.nextCheck = c.tick + checkTicks
	if a.target == none || a.held > 0 || a.isBroken || !c.engine.CanReachGoal(a.number) {
		c.watch(a)
		return
	}
	length := len(c.routeOf(a))
	if a.isJammed = length >= a.shortest; !a.isJammed || a.version != c.version { // an edit may have made the way longer
		a.shortest, a.version = length, c.version
	}
	if !a.isJammed {
		return
	}
	for _, v := range c.route { // the engine may have found no way round on open floor after all
		if st := c.stationAt[v]; st != nil && v != a.target && c.isLongHeld(st) {
			c.avoid(st, true)
		}
	}
	if a.detour != none {
		a.detour = none
		c.resume(a)
	}
}

func (c *Controller) routeOf(a *agent) []Node {
	c.route = c.engine.AppendRoute(c.route[:0], a.number)
	return c.route
}

// Status returns what an agent is doing.
func (c *Controller) Status(number int) Status {
	c.Settle()
	switch a := c.agents[number]; {
	case a.isBroken:
		return Broken
	case a.held > 0:
		return Held
	case a.goal == none:
		return Idle
	case c.isAtGoal(a):
		return AtGoal
	case a.queue != nil && (a.rank > 0 || a.target != a.goal || c.holder(a.goal) != nil):
		return Queuing
	case a.isTrapGoal || a.target != none && !c.engine.CanReachGoal(number):
		return CutOff
	case a.target == none || a.isJammed && len(c.routeOf(a)) >= a.shortest || c.isBehindLongHold(a):
		return Blocked
	}
	return UnderWay
}

// isBehindLongHold reports whether an agent's route passes one that is held for long, and so has no way round it.
func (c *Controller) isBehindLongHold(a *agent) bool {
	isBarrier := func(st *station) bool { return st != nil && st.isAvoided && st.node != a.target && c.isLongHeld(st) }
	return slices.ContainsFunc(c.stations, isBarrier) && slices.ContainsFunc(c.routeOf(a), func(v Node) bool { return isBarrier(c.stationAt[v]) })
}
