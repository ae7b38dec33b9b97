package mapf

import "github.com/astar/astar/internal/pebble"

// pebbleGraph is a Graph as package pebble sees it. Its nodes are the cells.
type pebbleGraph struct{ *Graph }

func (g pebbleGraph) Len() int { return len(g.exits) }

func (g pebbleGraph) AppendExits(dst []pebble.Node, from pebble.Node) []pebble.Node {
	return g.appendSteps(dst, Cell(from), g.exitsOf(Cell(from)))
}

func (g pebbleGraph) AppendEntries(dst []pebble.Node, to pebble.Node) []pebble.Node {
	return g.appendSteps(dst, Cell(to), g.entries(Cell(to)))
}

// Timing names the crossing of a diagonal step by the first of the four cells round it.
func (g pebbleGraph) Timing(from, to pebble.Node) (isQuick bool, crossing int32) {
	d := g.direction(Cell(from), Cell(to))
	if !d.isDiagonal() {
		return true, none
	}
	left, right := g.flanks(Cell(from), d)
	return true, min(from, to, int32(left), int32(right))
}

func (g pebbleGraph) appendSteps(dst []pebble.Node, c Cell, steps directionSet) []pebble.Node {
	for ; steps != 0; steps = steps.rest() {
		dst = append(dst, pebble.Node(g.step(c, steps.first())))
	}
	return dst
}

func appendNodes(dst []pebble.Node, cells []Cell) []pebble.Node {
	for _, c := range cells {
		dst = append(dst, pebble.Node(c))
	}
	return dst
}

// moveScheduler has a pebble.Mover clear the leader's way, and gives its moves their ticks.
type moveScheduler struct {
	pibt      *pibt
	mover     *pebble.Mover
	request   pebble.Request
	timetable timetable

	// A flow field stores no distances, so these keep the leader's for the length of a search.
	field     *flowField
	distances cellTable
	measured  []Cell
}

func newMoveScheduler(p *pibt) *moveScheduler {
	g := pebbleGraph{p.graph}
	s := &moveScheduler{pibt: p, mover: pebble.NewMover(g), distances: make(cellTable, g.Len())}
	s.timetable = timetable{graph: p.graph, vacated: make([]int32, g.Len())}
	s.request = pebble.Request{Distance: s.distance, MayTake: s.mayTake}
	return s
}

func (s *moveScheduler) forgetCutVertices() { s.mover.Forget() }

// schedule returns moves that bring the leader within a distance of its goal, and use no pinned cell. They are valid until the next call.
func (s *moveScheduler) schedule(positions, pinned []Cell, leader agentID, fd *flowField, within int) []scheduledMove {
	for _, c := range s.measured {
		s.distances.set(c, none)
	}
	s.field, s.measured = fd, append(s.measured[:0], fd.goal)
	s.distances.set(fd.goal, 0)
	r := &s.request
	r.Positions, r.Pinned, r.Leader, r.Within = appendNodes(r.Positions[:0], positions), appendNodes(r.Pinned[:0], pinned), leader, within
	return s.timetable.schedule(s.mover.Moves(*r), len(positions))
}

func (s *moveScheduler) distance(n pebble.Node) int {
	c, known := Cell(n), len(s.measured)
	if !s.field.reaches(c, s.pibt.scratch) {
		return pebble.Unreachable
	}
	for ; s.distances.at(c) == none; c = s.field.graph.step(c, s.field.closer(c, s.pibt.scratch).first()) {
		s.measured = append(s.measured, c)
	}
	for i, walked := range s.measured[known:] {
		s.distances.set(walked, s.distances.at(c)+int32(len(s.measured)-known-i))
	}
	return int(s.distances.at(Cell(n)))
}

// mayTake keeps an agent from a step that would cut it off from its goal.
func (s *moveScheduler) mayTake(a agentID, from, to pebble.Node) bool {
	return !s.pibt.graph.directed || s.pibt.candidates(a, Cell(from)).has(s.pibt.graph.direction(Cell(from), Cell(to)))
}
