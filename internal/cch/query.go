package cch

import (
	"slices"

	"github.com/astar/astar/internal/ch"
)

// query is the scratch of one. Both searches climb the tree, so neither needs a queue.
type query struct {
	marks  [2][]mark // by direction and depth
	trail  []int32   // the inputs of a path
	halves []halves
	run    []int32 // the last nodes of a trail that arcs of no cost join
}

// mark is the best way so far between an end and one of its ancestors, and its last edge.
type mark struct {
	cost int64
	edge int32
}

// start returns the marks for a search from a node.
func (q *query) start(s *Shape, direction int, v int32) []mark {
	marks := slices.Grow(q.marks[direction][:0], s.height)[:int(s.depth[v])+1]
	for i := range marks {
		marks[i].cost = ch.Infinity
	}
	marks[len(marks)-1].cost, q.marks[direction] = 0, marks
	return marks
}

// relax offers a node's edges to its ancestors, unless it is at least a bound away. It returns its parent.
func (m *metric) relax(direction int, v int32, marks []mark, bound int64) int32 {
	if cost := marks[m.depth[v]].cost; cost < bound {
		first := m.first[v]
		edges := m.edges[first:m.first[v+1]]
		weights := m.weights[direction][first:][:len(edges)]
		for i, e := range edges {
			if next := &marks[e.head]; cost+weights[i] < next.cost {
				*next = mark{cost + weights[i], first + int32(i)}
			}
		}
	}
	return m.parent[v]
}

// meet returns the distance between two nodes, or ch.Infinity, and the depth of the highest node on the way.
func (q *query) meet(m *metric, from, to int32) (cost int64, peak uint16) {
	a, b := m.rank[from], m.rank[to]
	forward, backward := q.start(m.Shape, up, a), q.start(m.Shape, down, b)
	for cost = ch.Infinity; a != noNode && b != noNode; {
		switch {
		case a < b:
			a = m.relax(up, a, forward, cost)
		case b < a:
			b = m.relax(down, b, backward, cost)
		default:
			if depth := m.depth[a]; forward[depth].cost+backward[depth].cost < cost {
				cost, peak = forward[depth].cost+backward[depth].cost, depth
			}
			a, b = m.relax(up, a, forward, cost), m.relax(down, b, backward, cost)
		}
	}
	return cost, peak
}

// Distance returns ch.Infinity if there is no path.
func (l *Live) Distance(from, to int32) int64 {
	m, q := l.read(), l.queries.Get()
	cost, _ := q.meet(m, from, to)
	m.release()
	l.queries.Put(q)
	return cost
}

// Part is what AppendPath lists of a path.
type Part uint8

// The parts.
const (
	Nodes Part = iota
	Arcs
)

// AppendPath appends a part of a cheapest path. If there is none, the cost is ch.Infinity.
func (l *Live) AppendPath(dst []int, from, to int32, part Part) ([]int, int64) {
	m, q := l.read(), l.queries.Get()
	cost, peak := q.meet(m, from, to)
	if cost < ch.Infinity {
		q.unpack(m, peak)
		q.dropLoops(m, from)
		dst = slices.Grow(dst, len(q.trail)+1)
		if part == Nodes {
			dst = append(dst, int(from))
		}
		for _, place := range q.trail {
			dst = append(dst, int([...]int32{Nodes: m.inputs[place].to, Arcs: m.inputs[place].arc}[part]))
		}
	}
	m.release()
	l.queries.Put(q)
	return dst, cost
}
