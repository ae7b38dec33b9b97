package cch

import (
	"cmp"
	"math"
	"slices"

	"github.com/astar/astar/internal/ch"
)

// search settles the ancestors of some ends in rank order, so it needs no queue.
//
// A subtree has consecutive ranks. So when the next end comes before a node's parent, that parent is the end's
// ancestor too, and so is every node that has a mark. The search can jump to the end, and still keep marks by depth.
type search struct {
	direction int
	next      int32     // the node to settle, or finished
	ends      []rankEnd // those yet to come, the lowest last
	marks     []mark    // by depth
	log       []settled // in rank order
}

const finished = math.MaxInt32

// rankEnd is an end by its rank, with its place in the caller's list.
type rankEnd struct {
	node, place int32
	cost        int64
}

// mark is the best way so far between an end and a node.
type mark struct {
	cost int64
	edge int32 // its last; or if it has none, the end's place in its list
	from int32 // that edge's lower node, as a place in the log; or atEnd
}

const atEnd = -1

// settled is a node with its final mark. If the cost is ch.Infinity, the rest of the mark means nothing.
type settled struct {
	mark
	node int32
}

func (s *search) start(shape *Shape, direction int, ends []ch.End) {
	s.direction, s.ends, s.log = direction, s.ends[:0], s.log[:0]
	deepest := 0
	for place, end := range ends {
		v := shape.rank[end.Node]
		s.ends = append(s.ends, rankEnd{v, int32(place), end.Cost})
		deepest = max(deepest, int(shape.depth[v]))
	}
	slices.SortFunc(s.ends, func(a, b rankEnd) int { return cmp.Or(cmp.Compare(b.node, a.node), cmp.Compare(b.place, a.place)) })
	s.marks = resized(s.marks, shape.height+1)[:deepest+1]
	for i := range s.marks {
		s.marks[i].cost = ch.Infinity
	}
	s.next = s.nextEnd()
}

func (s *search) nextEnd() int32 {
	if len(s.ends) == 0 {
		return finished
	}
	return s.ends[len(s.ends)-1].node
}

// settle logs the next node, and returns its cost. It offers the node's edges to its ancestors, unless it is at least a bound away.
func (s *search) settle(m *metric, bound int64) int64 {
	v := s.next
	own := &s.marks[m.depth[v]]
	for ; s.nextEnd() == v; s.ends = s.ends[:len(s.ends)-1] {
		if end := s.ends[len(s.ends)-1]; end.cost < own.cost {
			*own = mark{end.cost, end.place, atEnd}
		}
	}
	cost := own.cost
	s.log = append(s.log, settled{mark{cost, own.edge, own.from}, v})
	own.cost = ch.Infinity // for the node at this depth above a later end
	if cost < bound {
		s.relax(m, v, cost)
	}
	s.next = s.nextEnd()
	if parent := m.parent[v]; parent != noNode {
		s.next = min(s.next, parent)
	}
	return cost
}

// relax offers the edges of the node that was logged last.
func (s *search) relax(m *metric, v int32, cost int64) {
	first, from, marks := m.first[v], int32(len(s.log)-1), s.marks
	edges := m.edges[first:m.first[v+1]]
	weights := m.weights[s.direction][first:][:len(edges)]
	for i, e := range edges {
		if next := &marks[e.head]; cost+weights[i] < next.cost {
			*next = mark{cost + weights[i], first + int32(i), from}
		}
	}
}

// appendSteps appends the edges between a place in the log and its end, highest first. It returns the end's place in its list.
func (s *search) appendSteps(steps []int32, place int32) (_ []int32, end int) {
	for ; s.log[place].from != atEnd; place = s.log[place].from {
		steps = append(steps, stepOf(s.log[place].edge, s.direction))
	}
	return steps, int(s.log[place].edge)
}
