package pebble

import (
	"math"
	"slices"
)

// Unreachable is the distance of a node from which there is no way to the goal.
const Unreachable = math.MaxInt32

// maxMoves bounds the memory of a Mover's answer.
const maxMoves = 1 << 20

// Request asks a [Mover] to bring one agent, the leader, nearer to its goal.
type Request struct {
	// Positions has each agent's node. It is not changed.
	Positions []Node
	Leader    int32
	// Distance returns the leader's distance from a node to its goal, in any unit, or Unreachable or more.
	// It is 0 only at the goal, and every other node has an arc to a nearer one. It is called often.
	Distance func(Node) int
	// Within is a distance that is near enough, if there are holes enough ahead to go the rest of the way.
	Within int
	// Pinned nodes are walls, whether or not they hold agents. The cut vertices are found again whenever this list changes.
	Pinned []Node
	// MayTake reports whether an agent may take an arc. If it is nil, all may.
	MayTake func(agent int32, from, to Node) bool
}

func (r *Request) allows(agent int32, from, to Node) bool {
	return r.MayTake == nil || r.MayTake(agent, from, to)
}

// Mover clears one agent's way through a crowd. Once it knows the cut vertices of the leader's region, a call
// reads the positions and then costs about the area that it searches. A warm Mover does not allocate.
type Mover struct {
	waySearch
	pinned    []Node
	occupants table
	way       []wayStep
	moves     []Move

	// These belong to the breadth-first search in nearest.
	queue []Node
	via   table // by node, its parent; none if it has not been reached
}

// NewMover returns a Mover for a graph. It needs about 44 bytes a node.
func NewMover(g Graph) *Mover {
	return &Mover{
		waySearch: waySearch{cutVertices: newCutVertices(g), taken: make([]uint64, g.Len()/64+1), last: make(table, g.Len())},
		occupants: make(table, g.Len()), via: make(table, g.Len()),
	}
}

// Forget must be called when the graph's arcs have changed.
func (m *Mover) Forget() { m.forget() }

// Moves returns moves, each to an empty node, that meet a request. They are valid until the next call.
// Where all arcs go both ways and any agent may take them, it returns none only if there are none.
func (m *Mover) Moves(r Request) []Move {
	m.pin(r.Pinned)
	start := r.Positions[r.Leader]
	if m.isPinned[start] || r.Distance(start) == 0 {
		return nil
	}
	m.load(r)
	m.way = m.find(m.way[:0], start)
	isPossible := len(m.way) > 0
	for i := 0; i < len(m.way) && isPossible; i++ {
		isPossible = m.makeRoom(m.way[i:]) && m.addMove(m.way[i].from, m.way[i].to)
	}
	if m.unload(); !isPossible {
		return nil
	}
	return m.moves
}

// load puts the agents of the leader's region in the tables.
func (m *Mover) load(r Request) {
	m.explore(r.Positions[r.Leader])
	m.request, m.moves, m.holes = r, m.moves[:0], len(m.tree)
	for a, n := range r.Positions {
		if m.contains(n) {
			m.occupants.set(n, int32(a))
			m.toggle(n)
			m.holes--
		}
	}
}

func (m *Mover) unload() {
	for _, n := range m.request.Positions {
		m.vacate(n)
	}
	for _, move := range m.moves {
		m.vacate(move.To)
	}
	m.request = Request{}
}

func (m *Mover) pin(pinned []Node) {
	if slices.Equal(pinned, m.pinned) {
		return
	}
	for _, n := range m.pinned {
		m.isPinned[n] = false
	}
	for _, n := range pinned {
		m.isPinned[n] = true
	}
	m.pinned = append(m.pinned[:0], pinned...)
	m.forget()
}

func (m *Mover) vacate(n Node) {
	if m.occupants.at(n) != none {
		m.occupants.set(n, none)
		m.toggle(n)
	}
}

// makeRoom empties the node where the first step ends, and leaves as many holes ahead as the second step needs.
func (m *Mover) makeRoom(steps []wayStep) bool {
	step := steps[0]
	anywhere := func(n Node) bool { return n != step.from }
	if len(steps) == 1 {
		return m.occupants.at(step.to) == none || m.shift(step.to, anywhere)
	}
	split := m.splitAt(step.from, step.to, steps[1].to)
	wanted := m.convert(&split, steps[1].holes)
	branch := func(n Node) bool { return n != step.from && m.isInBranch(&split, n) }
	rest := func(n Node) bool { return n != step.from && !m.isInBranch(&split, n) }
	// Pushing an agent into an area takes one of its holes, and pulling one out adds one. This goes
	// on, through step.to, until that node is empty and the branch has as many holes as are wanted.
	for {
		area := anywhere
		switch holes, isEmpty := m.holesInBranch(&split), m.occupants.at(step.to) == none; {
		case isEmpty && holes < wanted.low, !isEmpty && holes > wanted.high:
			area = branch
		case isEmpty && holes > wanted.high, !isEmpty && holes <= wanted.low:
			area = rest
		case isEmpty:
			return true
		}
		if !m.shift(step.to, area) {
			return false
		}
	}
}

// shift empties an occupied node, by pushing a line of agents toward the nearest hole of an area.
// It fills an empty node, by pulling in the nearest agent of the area. It reports whether it could.
func (m *Mover) shift(at Node, area func(Node) bool) bool {
	isPush := m.occupants.at(at) != none
	n := m.nearest(at, area, isPush)
	for ; n != none && n != at; n = m.via.at(n) {
		if isPush && !m.addMove(m.via.at(n), n) || !isPush && !m.addMove(n, m.via.at(n)) {
			return false
		}
	}
	return n == at
}

// nearest returns the nearest hole in an area if isHole is set, or else the nearest agent's node, or none. via leads back from it.
func (m *Mover) nearest(start Node, area func(Node) bool, isHole bool) Node {
	for _, n := range m.queue {
		m.via.set(n, none)
	}
	m.queue = append(m.queue[:0], start)
	m.via.set(start, start)
	for i := 0; i < len(m.queue); i++ {
		at := m.queue[i]
		if isHole {
			m.around = m.graph.AppendExits(m.around[:0], at)
		} else {
			m.around = m.graph.AppendEntries(m.around[:0], at)
		}
		for _, next := range m.around {
			if m.via.at(next) != none || m.isPinned[next] || !area(next) || isHole && !m.request.allows(m.occupants.at(at), at, next) {
				continue
			}
			m.queue = append(m.queue, next)
			m.via.set(next, at)
			if (m.occupants.at(next) == none) == isHole {
				return next
			}
		}
	}
	return none
}

// addMove moves an agent to an empty node. It reports false if the agent may not go there, or there are too many moves.
func (m *Mover) addMove(from, to Node) bool {
	a := m.occupants.at(from)
	if !m.request.allows(a, from, to) || len(m.moves) == maxMoves {
		return false
	}
	m.moves = append(m.moves, Move{Agent: a, From: from, To: to})
	m.vacate(from)
	m.occupants.set(to, a)
	m.toggle(to)
	return true
}
