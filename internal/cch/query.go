package cch

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/ch"
)

// query is the scratch of one.
type query struct {
	searches [2]search // by direction
	peaks    []peak    // in rank order
	trail    []int32   // the inputs of a path
	halves   []halves
	run      []int32 // the last nodes of a trail that arcs of no cost join
}

// peak is a node that both searches reach, as the highest of a path.
type peak struct {
	cost   int64
	places [2]int32 // by direction, in the logs
}

// meet returns the peak of a cheapest path, whose cost is ch.Infinity if there is none. It lists among q.peaks
// every one that costs less than 1+stretch times as much, and some dearer ones that it met before the best.
func (q *query) meet(m *metric, sources, targets []ch.End, stretch float64) peak {
	forward, backward := &q.searches[up], &q.searches[down]
	forward.start(m.Shape, up, sources)
	backward.start(m.Shape, down, targets)
	q.peaks = q.peaks[:0]
	best, bound := peak{cost: ch.Infinity}, int64(ch.Infinity)
	for forward.next != finished && backward.next != finished {
		switch {
		case forward.next < backward.next:
			forward.settle(m, bound)
		case backward.next < forward.next:
			backward.settle(m, bound)
		default:
			p := peak{places: [2]int32{up: int32(len(forward.log)), down: int32(len(backward.log))}}
			p.cost = forward.settle(m, bound) + backward.settle(m, bound)
			if p.cost < bound {
				q.peaks = append(q.peaks, p)
			}
			if p.cost < best.cost {
				best, bound = p, stretched(p.cost, stretch)
			}
		}
	}
	return best
}

// stretched rounds up, and stops at ch.Infinity.
func stretched(cost int64, stretch float64) int64 {
	return min(cost+int64(min(math.Ceil(stretch*float64(cost)), ch.Infinity)), ch.Infinity)
}

// Distance returns the cost of a cheapest path from any source to any target, with those of its ends, or ch.Infinity.
func (s Snapshot) Distance(sources, targets []ch.End) int64 {
	q := s.queries.Get()
	best := q.meet(s.metric, sources, targets, 0)
	s.queries.Put(q)
	return best.cost
}

// Part is what AppendPath lists of a path.
type Part uint8

// The parts.
const (
	Nodes Part = iota
	Arcs
)

// Found describes a path.
type Found struct {
	Cost           int64 // with those of both ends; ch.Infinity if there is no path
	Source, Target int   // the places in their lists of the ends that it joins
}

// AppendPath appends a part of a cheapest path from any source to any target.
func (s Snapshot) AppendPath(dst []int, sources, targets []ch.End, part Part) ([]int, Found) {
	q, found := s.queries.Get(), Found{Cost: ch.Infinity}
	if best := q.meet(s.metric, sources, targets, 0); best.cost < ch.Infinity {
		found = q.unpack(s.metric, best)
		from := sources[found.Source].Node
		q.dropLoops(s.metric, from)
		dst = q.appendTrail(dst, s.metric.Shape, from, part)
	}
	s.queries.Put(q)
	return dst, found
}

// appendTrail appends a part of the trail, which starts at a node.
func (q *query) appendTrail(dst []int, s *Shape, from int32, part Part) []int {
	dst = slices.Grow(dst, len(q.trail)+1)
	if part == Nodes {
		dst = append(dst, int(from))
	}
	for _, place := range q.trail {
		dst = append(dst, int([...]int32{Nodes: s.inputs[place].to, Arcs: s.inputs[place].arc}[part]))
	}
	return dst
}
