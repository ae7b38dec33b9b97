package traffic

import "slices"

// bayKind says whether agents may wait on a node. Nodes are examined as stations need them, each against the bays
// before it. No two bays touch, and traffic has a way round them all, even if every one is taken.
type bayKind uint8

const (
	unexamined bayKind = iota
	road               // no bay
	narrow             // no open bay, and not yet examined as an aisle bay
	openBay            // traffic passes close by it
	aisleBay           // traffic must use another aisle, or push the agent along
)

// bayList holds a station's bays of one kind, the nearest first.
type bayList struct {
	bays     []spot
	examined int // how many of the station's area
}

// isBay reports whether a node is a bay of some kind.
func (c *Controller) isBay(v Node, kind bayKind) bool {
	known := c.bays[v]
	if known == unexamined || known == narrow && kind == aisleBay {
		known = c.examine(v, known)
		c.bays[v] = known
	}
	return known == kind
}

func (c *Controller) examine(v Node, known bayKind) bayKind {
	s := &c.search
	isTaken := func(w Node) bool { return c.bays[w] >= openBay }
	around := s.neighbours(v)
	s.entries, s.ends = c.engine.AppendEntries(s.entries[:0], v), c.engine.AppendExits(s.ends[:0], v)
	switch {
	case len(s.entries) == 0 || len(s.ends) == 0 || slices.ContainsFunc(around, isTaken):
		return road
	case known == unexamined && s.hasWayRound(v, nearby, isTaken):
		return openBay
	case known == unexamined:
		return narrow
	}
	limit := roundRack
	if len(around) > 2 { // an agent on a junction is in the way of more
		limit.steps = 2 * nearby.steps
	}
	if s.hasWayRound(v, limit, isTaken) {
		return aisleBay
	}
	return road
}

// findBay returns the best bay for some rank in a queue that is nearer than a distance and that isFree accepts, or nowhere.
// An aisle bay must be much nearer than an open one, and more so for an agent that has long to wait.
func (c *Controller) findBay(st *station, rank int, below int32, isFree func(Node) bool) spot {
	best := c.nearestBay(st, openBay, below, isFree)
	if best != nowhere {
		below = best.distance
	}
	if inAisle := c.nearestBay(st, aisleBay, below-int32(min(12+4*rank, 48)), isFree); inAisle != nowhere {
		return inAisle
	}
	return best
}

func (c *Controller) nearestBay(st *station, kind bayKind, below int32, isFree func(Node) bool) spot {
	list := &st.lists[kind-openBay]
	for i := 0; ; i++ {
		for i == len(list.bays) {
			for list.examined == len(st.area) {
				if !c.expand(st) {
					return nowhere
				}
			}
			next := st.area[list.examined]
			if next.distance >= below {
				return nowhere
			}
			list.examined++
			if c.suits(st, next.node, kind) {
				list.bays = append(list.bays, next)
			}
		}
		switch bay := list.bays[i]; {
		case bay.distance >= below:
			return nowhere
		case isFree(bay.node) && c.stationAt[bay.node] == nil:
			return bay
		}
	}
}

// suits reports whether a node is a bay of some kind that a station's queue may use.
func (c *Controller) suits(st *station, v Node, kind bayKind) bool {
	return v != st.node && !slices.Contains(st.aisles, v) && (c.isBay(v, openBay) == (kind == openBay)) && c.isBay(v, kind)
}

func (c *Controller) takeBay(a *agent, bay spot) {
	if other := c.waiters[bay.node]; other != nil {
		c.leaveBay(other)
	}
	c.leaveBay(a)
	a.bay, c.waiters[bay.node] = bay, a
}

func (c *Controller) leaveBay(a *agent) {
	if a.bay != nowhere {
		delete(c.waiters, a.bay.node)
		a.bay = nowhere
	}
}
