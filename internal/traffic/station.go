package traffic

import "slices"

const (
	// longHold is the ticks from which routes go round a station. A shorter stay is not worth working them out again.
	longHold = 24
	// reviewTicks is the time between two reviews of which stations to go round, and of the bays.
	reviewTicks = 8
	// Routes also go round a station that has had busyHolds in a row. They change for that only every busyTicks.
	busyHolds, busyTicks = 3, 64
	// maxArea bounds the nodes that a station surveys.
	maxArea = 1 << 14
	// maxLane bounds the part of an aisle that a queue stands in.
	maxLane = 16
)

// station is a node where agents are held, with the queue for it.
type station struct {
	node  Node
	queue []*agent

	heldSince  int64 // when the last hold began
	holds      int   // how many there have been, with no long pause between
	lastHeld   int64
	lastWanted int64
	isBusy     bool // it has had many holds in a row
	isAvoided  bool
	isCalled   bool // the head of the queue is coming up
	hasMoved   bool // the queue has become shorter, so that nearer bays may be free

	surroundings
}

// surroundings is what a station has found out about the graph round it. It looks no further than its queue needs.
type surroundings struct {
	area     []spot // a breadth-first search back from the station
	expanded int    // how many of the area have had their entries added
	index    map[Node]int32
	aisles   []Node // those that begin at the station, where there are no bays
	radius   int32  // the distance from which a newcomer joins the queue, at least; 0 if it is not known
	lists    [2]bayList
	entrance entrance
}

// spot is a node near a station.
type spot struct {
	node     Node
	distance int32 // in steps to the station
	side     Node  // the last node before the station on that way
}

var nowhere = spot{node: none, side: none}

// entrance is the side of a station from which its queue comes up.
type entrance struct {
	side  Node
	aisle []Node // from the station outward; it is empty if the side is open floor
	// lane counts the nodes of the aisle in which the queue stands in single file. The station blocks that aisle anyway.
	lane int
	// wayOut is a node of another aisle, or its end, by which agents leave so as not to meet the lane; or none.
	wayOut      Node
	hasWayRound bool // from the station's other exits to this side
	isDeadEnd   bool // the way in is the only way out
}

func (c *Controller) openStation(v Node) *station {
	st := c.stationAt[v]
	if st != nil {
		return st
	}
	if last := len(c.spare) - 1; last >= 0 {
		st, c.spare = c.spare[last], c.spare[:last]
	} else {
		st = &station{surroundings: surroundings{index: map[Node]int32{}}}
	}
	*st = station{node: v, queue: st.queue, lastHeld: c.tick, lastWanted: -1, surroundings: st.surroundings}
	st.forgetSurroundings()
	c.stationAt[v], c.stations = st, append(c.stations, st)
	return st
}

func (c *Controller) closeStation(st *station) {
	delete(c.stationAt, st.node)
	c.spare = append(c.spare, st)
}

func (st *station) forgetSurroundings() {
	clear(st.index)
	st.index[st.node] = 0
	st.area, st.expanded, st.radius = append(st.area[:0], spot{st.node, 0, none}), 0, 0
	st.entrance = entrance{side: none, aisle: st.entrance.aisle[:0], wayOut: none}
	for i := range st.lists {
		st.lists[i] = bayList{bays: st.lists[i].bays[:0]}
	}
}

// holder returns the agent that is held at a node, or nil.
func (c *Controller) holder(v Node) *agent {
	if a := c.occupant(v); a != nil && a.held > 0 {
		return a
	}
	return nil
}

func (c *Controller) isLongHeld(st *station) bool {
	a := c.holder(st.node)
	return a != nil && (c.tick-st.heldSince >= longHold || a.held != Forever && c.tick-st.heldSince+int64(a.held) > longHold)
}

// run does one tick's work at a station, and reports whether it is still needed.
func (c *Controller) run(st *station) bool {
	holder := c.holder(st.node)
	switch {
	case holder != nil:
		st.lastHeld = c.tick
	case len(st.queue) == 0 && c.tick-st.lastHeld > longHold:
		st.holds = 0
	}
	if c.tick%busyTicks == 0 {
		st.isBusy = st.holds >= busyHolds
	}
	if len(st.queue) > 0 {
		c.direct(st, holder)
	}
	if c.tick%reviewTicks == 0 || st.isAvoided && !st.isBusy && c.tick == st.lastHeld+1 {
		c.reviewAvoidance(st)
	}
	return holder != nil || len(st.queue) > 0 || st.lastWanted == c.tick || st.isAvoided
}

// reviewAvoidance makes routes go round a station that is held for long, or again and again. On open floor, the engines find the way by themselves.
func (c *Controller) reviewAvoidance(st *station) {
	isBusy := c.isLongHeld(st) || st.isBusy
	if isBusy != st.isAvoided && (!isBusy || !c.search.hasWayRound(st.node, nearby, func(v Node) bool { return c.holder(v) != nil })) {
		c.avoid(st, isBusy)
	}
}

func (c *Controller) avoid(st *station, isAvoided bool) {
	if st.isAvoided != isAvoided {
		st.isAvoided = isAvoided
		c.engine.Avoid(st.node, isAvoided)
	}
}

// expand adds one more node's entries to a station's area. It reports false if there is no more to add.
func (c *Controller) expand(st *station) bool {
	if st.expanded == len(st.area) || len(st.area) >= maxArea {
		return false
	}
	from := st.area[st.expanded]
	st.expanded++
	c.search.entries = c.engine.AppendEntries(c.search.entries[:0], from.node)
	for _, v := range c.search.entries {
		if _, isKnown := st.index[v]; !isKnown {
			next := spot{v, from.distance + 1, from.side}
			if from.distance == 0 {
				next.side = v
			}
			st.index[v], st.area = int32(len(st.area)), append(st.area, next)
		}
	}
	return true
}

// locate finds a node in a station's area, if it is within a distance.
func (c *Controller) locate(st *station, v Node, within int32) (at spot, ok bool) {
	for {
		if i, isKnown := st.index[v]; isKnown {
			return st.area[i], st.area[i].distance <= within
		}
		if st.expanded == len(st.area) || st.area[st.expanded].distance >= within || !c.expand(st) {
			return nowhere, false
		}
	}
}

// survey finds a station's aisles, and how far out newcomers must join its queue: before they enter an aisle, or pass the nearest bay.
func (c *Controller) survey(st *station) {
	const margin = 3
	st.aisles, st.radius = st.aisles[:0], 0
	c.route = append(c.route[:0], c.search.neighbours(st.node)...)
	for _, first := range c.route {
		known := len(st.aisles)
		st.aisles, _ = c.search.appendAisle(st.aisles, st.node, first)
		st.radius = max(st.radius, int32(min(len(st.aisles)-known, maxLane)))
	}
	if len(c.route) == 1 || st.radius == 0 { // it has no lane
		if bay := c.findBay(st, 0, maxArea, func(Node) bool { return true }); bay != nowhere {
			st.radius = max(st.radius, bay.distance)
		}
	}
	st.radius += margin
}

// chooseEntrance makes a station's queue come up from one side.
func (c *Controller) chooseEntrance(st *station, side Node) {
	e, s := &st.entrance, &c.search
	aisle, junction := s.appendAisle(e.aisle[:0], st.node, side)
	*e = entrance{side: side, aisle: aisle, wayOut: none}
	c.route = c.engine.AppendExits(c.route[:0], st.node)
	isTwoWay := slices.Contains(c.route, side)
	if junction != none {
		s.ends = append(s.ends[:0], junction)
		c.route = slices.DeleteFunc(c.route, func(v Node) bool { return v == side })
		e.hasWayRound = s.reaches(c.route, s.ends, reach{maxArea, maxArea}, func(v Node) bool { return v == st.node || v == side && v != junction })
		e.isDeadEnd = isTwoWay && !e.hasWayRound
	}
	for inner := st.node; !e.isDeadEnd && e.lane < min(len(aisle), maxLane) && s.hasStep(aisle[e.lane], inner); e.lane++ {
		inner = aisle[e.lane]
	}
	if isTwoWay && e.hasWayRound && e.lane > 0 {
		c.route, e.wayOut = s.appendAisle(c.route[:0], st.node, c.route[0])
		if half := (len(aisle) + len(c.route)) / 2; half < len(c.route) { // to anywhere further, the lane may be the shorter way
			e.wayOut = c.route[half]
		}
	}
}
