package pebble

import "slices"

// pathFinder is a breadth-first search that costs only the area that it reaches.
type pathFinder struct {
	graph      *edges
	via        table
	queue, way []Node
}

func newPathFinder(g *edges) *pathFinder { return &pathFinder{graph: g, via: make(table, g.Len())} }

// path returns a shortest path to a node that isEnd accepts, or nil. It is valid until the next call.
func (f *pathFinder) path(start Node, mayTake func(from, to Node) bool, isEnd func(Node) bool) []Node {
	for _, n := range f.queue {
		f.via.set(n, none)
	}
	f.queue = append(f.queue[:0], start)
	f.via.set(start, start)
	for i := 0; i < len(f.queue); i++ {
		n := f.queue[i]
		if isEnd(n) {
			for f.way = append(f.way[:0], n); n != start; f.way = append(f.way, n) {
				n = f.via.at(n)
			}
			slices.Reverse(f.way)
			return f.way
		}
		for _, next := range f.graph.Row(n) {
			if f.via.at(next) == none && mayTake(n, next) {
				f.queue = append(f.queue, next)
				f.via.set(next, n)
			}
		}
	}
	return nil
}

// board holds the agents of a region, and the moves that they have made.
type board struct {
	*region
	*pathFinder
	*budget
	positions  []Node
	occupants  table
	displaced  int32 // in the midst of a rotation, the agent that moves next
	moves      []Move
	isRecorded bool
}

func newBoard(r *region, limit *budget, positions []Node, isRecorded bool) *board {
	b := &board{region: r, pathFinder: newPathFinder(&r.edges), budget: limit, displaced: none, isRecorded: isRecorded}
	b.positions, b.occupants = slices.Clone(positions), make(table, r.Len())
	for a, n := range positions {
		b.occupants.set(n, int32(a))
	}
	return b
}

func nowhere(Node) bool { return false }

func (b *board) isEmpty(n Node) bool { return b.occupants.at(n) == none }

// move moves whichever agent is on a node. If the other node is taken, the next moves must complete a rotation.
func (b *board) move(from, to Node) {
	if m := b.apply(from, to); b.isRecorded {
		b.budget.moves, b.moves = b.budget.moves-1, append(b.moves, m)
	}
}

func (b *board) apply(from, to Node) Move {
	m := Move{b.displaced, from, to, b.displaced != none || !b.isEmpty(to)}
	if m.Agent == none {
		m.Agent = b.occupants.at(from)
		b.occupants.set(from, none)
	}
	b.displaced = b.occupants.at(to)
	b.occupants.set(to, m.Agent)
	b.positions[m.Agent] = to
	return m
}

// undo takes back and forgets all but the first so many moves.
func (b *board) undo(count int) {
	for _, m := range slices.Backward(b.moves[count:]) {
		b.apply(m.To, m.From)
	}
	b.budget.moves += len(b.moves) - count
	b.moves = b.moves[:count]
}

// replay makes some moves again, with whichever agents are now on their nodes.
func (b *board) replay(moves []Move) {
	for _, m := range moves {
		b.move(m.From, m.To)
	}
}

// retrace is like replay, but backward.
func (b *board) retrace(moves []Move) {
	for _, m := range slices.Backward(moves) {
		b.move(m.To, m.From)
	}
}

// walk takes an agent along a path of empty nodes.
func (b *board) walk(path ...Node) {
	for i := 1; i < len(path); i++ {
		b.move(path[i-1], path[i])
	}
}

// push empties the first node of a path and fills the last. Each agent on it takes the place of the next.
func (b *board) push(path []Node) {
	end := len(path)
	for i, n := range slices.Backward(path[:end-1]) {
		if !b.isEmpty(n) {
			b.walk(path[i:end]...)
			end = i + 1
		}
	}
}

// vacate empties a node by a push that enters no wall and fills no kept node. It reports whether it could.
func (b *board) vacate(n Node, isWall, isKept func(Node) bool) bool {
	if b.isEmpty(n) {
		return true
	}
	path := b.path(n, func(_, to Node) bool { return !isWall(to) }, func(n Node) bool { return b.isEmpty(n) && !isKept(n) })
	if path != nil {
		b.push(path)
	}
	return path != nil
}

// rotate moves each agent of a full cycle to the next node.
func (b *board) rotate(cycle []Node) {
	b.walk(cycle...)
	b.move(cycle[len(cycle)-1], cycle[0])
}
