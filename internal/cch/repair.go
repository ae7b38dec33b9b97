package cch

import (
	"context"

	"github.com/astar/astar/internal/ch"
	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/watch"
)

// repairer follows a few new costs up the tree, a row at a time, and only as far as weights change.
// It gives the same weights and vias as weighAll would.
type repairer struct {
	waiting   queue.Heap[int32, struct{}]
	isWaiting []bool
	flags     []uint8 // by edge
	changed   []int32 // the edges of the row in hand whose weights are new
	rows      []int32 // those that it has written
	work      int
}

// The flags of an edge.
const (
	isNew   = 1 << iota // its weight has changed
	isStale             // its best way has become dearer, so it must be worked out afresh
)

func (s *Shape) newRepairer() *repairer {
	return &repairer{isWaiting: make([]bool, len(s.order)), flags: make([]uint8, len(s.edges))}
}

func (r *repairer) flag(v, e int32, flags uint8) {
	r.flags[e] |= flags
	if !r.isWaiting[v] {
		r.isWaiting[v] = true
		r.rows = append(r.rows, v)
		r.waiting.Push(v, struct{}{})
	}
}

// suspect notes that an input has a new cost.
func (r *repairer) suspect(s *Shape, in input) {
	if e, ok := s.find(s.first[in.node], s.first[in.node+1], in.head); ok {
		r.flag(in.node, e, isStale)
	}
}

// find looks in a stretch of a row for the edge whose head has some depth. Those fall along a row.
func (s *Shape) find(first, end int32, head uint16) (edge int32, ok bool) {
	if first == end {
		return 0, false
	}
	edge = first
	for length := end - first; length > 1; length -= length / 2 {
		edge += length / 2 * int32(queue.Bit(s.edges[edge+length/2].head >= head))
	}
	return edge, s.edges[edge].head == head
}

// run reports false if it gave up, because its work passed a limit or the context ended.
func (r *repairer) run(ctx context.Context, m *metric, limit int) (finished bool) {
	r.work, finished = 0, true
	for clock := watch.New(ctx); r.waiting.Len() > 0; {
		v, _ := r.waiting.Pop()
		finished = finished && r.work <= limit && clock.Err() == nil
		if finished {
			r.repairRow(m, v)
		}
		r.isWaiting[v] = false
		clear(r.flags[m.first[v]:m.first[v+1]])
	}
	return finished
}

func (r *repairer) repairRow(m *metric, v int32) {
	first, end := m.first[v], m.first[v+1]
	r.changed = r.changed[:0]
	for e := first; e < end; e++ {
		if r.flags[e]&isStale != 0 {
			r.reweigh(m, v, e)
		}
		if r.flags[e]&isNew != 0 {
			r.changed = append(r.changed, e)
		}
	}
	// Each pair of edges, one of them new, is a way between their heads.
	for low, changed := first, r.changed; len(changed) > 0; low++ {
		across := m.first[m.heads[low]]
		if changed[0] != low {
			for _, high := range changed {
				across = r.offer(m, low, high, max(across, m.first[m.heads[low]]+high-low-1))
			}
			continue
		}
		changed = changed[1:]
		for high := low + 1; high < end; high++ {
			across = r.offer(m, low, high, across)
		}
	}
}

// reweigh works out one edge of a node afresh.
func (r *repairer) reweigh(m *metric, v, e int32) {
	head, b := m.edges[e].head, best{weights: [2]int64{ch.Infinity, ch.Infinity}}
	for place := m.firstInput[v]; place < m.firstInput[v+1]; place++ {
		if in := &m.inputs[place]; in.head == head {
			b.offer(int(in.direction%2), m.costs[place], ^place)
		}
	}
	below := m.below[m.firstBelow[v]:m.firstBelow[v+1]]
	for _, t := range below {
		// A tail's heads are among the row's, so it cannot have more on either side of this one.
		if high, ok := m.find(max(t.edge+1, t.end-(m.first[v+1]-e)), min(t.end, t.edge+2+e-m.first[v]), head); ok {
			b.offer(up, m.weights[down][t.edge]+m.weights[up][high], high)
			b.offer(down, m.weights[down][high]+m.weights[up][t.edge], high)
		}
	}
	r.work += len(below)
	for direction, weight := range b.weights {
		if weight != m.weights[direction][e] {
			r.flags[e] |= isNew
		}
		m.weights[direction][e], m.vias[direction][e] = weight, b.vias[direction]
	}
}

// offer gives the way through two edges of a row to the edge between their heads, which is at across or
// later in its row. It returns the edge after that one.
func (r *repairer) offer(m *metric, low, high, across int32) int32 {
	for m.edges[across].head != m.edges[high].head {
		across++
	}
	r.work++
	ups, downs := m.weights[up], m.weights[down]
	for direction, way := range [...]int64{up: downs[low] + ups[high], down: downs[high] + ups[low]} {
		switch weight, through := &m.weights[direction][across], &m.vias[direction][across]; {
		case way < *weight:
			*weight, *through = way, high
			r.flag(m.heads[low], across, isNew)
		case *weight == ch.Infinity:
		case way > *weight && *through == high:
			r.flag(m.heads[low], across, isStale)
		case way == *weight && *through > high:
			*through = high
			r.flag(m.heads[low], across, 0)
		}
	}
	return across + 1
}
