package cch

import (
	"context"
	"slices"

	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/watch"
)

// repairer works out again only the rows that a few new costs can change, lowest first.
type repairer struct {
	waiting   queue.Heap[int32, struct{}]
	isWaiting []bool
	byDepth   []best
	old       [2][]int64 // the weights of the row in hand, as they were
	changed   []int32    // the places in it of those that differ
	rows      []int32    // those that it has written
	work      int
}

func (s *Shape) newRepairer() *repairer {
	return &repairer{isWaiting: make([]bool, len(s.order)), byDepth: make([]best, s.height)}
}

func (r *repairer) suspect(v int32) {
	if !r.isWaiting[v] {
		r.isWaiting[v] = true
		r.waiting.Push(v, struct{}{})
	}
}

// run reports false if it gave up, because its work passed a limit or the context ended.
func (r *repairer) run(ctx context.Context, m *metric, limit int) (finished bool) {
	r.work, finished = 0, true
	for clock := watch.New(ctx); r.waiting.Len() > 0; {
		v, _ := r.waiting.Pop()
		r.isWaiting[v] = false
		finished = finished && r.work <= limit && clock.Err() == nil
		if finished {
			r.repairRow(m, v)
		}
	}
	return finished
}

func (r *repairer) repairRow(m *metric, v int32) {
	const workPerRow = 64 // its cache misses
	first, end := m.first[v], m.first[v+1]
	for direction, weights := range m.weights {
		r.old[direction] = append(r.old[direction][:0], weights[first:end]...)
	}
	r.rows = append(r.rows, v)
	r.work += workPerRow + m.weighRow(v, r.byDepth)
	// From here on old has the lesser of the old weight and the new. Only a triangle that was best, or now is, matters.
	changed := r.changed[:0]
	for i := range end - first {
		ups, downs := m.weights[up][first+i], m.weights[down][first+i]
		if ups != r.old[up][i] || downs != r.old[down][i] {
			changed = append(changed, i)
		}
		r.old[up][i], r.old[down][i] = min(r.old[up][i], ups), min(r.old[down][i], downs)
	}
	r.changed = changed
	for i := int32(0); len(changed) > 0; i++ {
		if w := m.heads[first+i]; !r.isWaiting[w] && r.matters(m, first, i, changed) {
			r.suspect(w)
		}
		if changed[0] == i {
			changed = changed[1:]
		}
	}
}

// matters reports whether a triangle with a changed side may change the row at the head of a row's i-th edge.
// changed lists the edges from the i-th on that have.
func (r *repairer) matters(m *metric, first, i int32, changed []int32) bool {
	w := m.heads[first+i]
	across := m.first[w]
	couldBeBest := func(j int32) bool {
		for m.edges[across].head != m.edges[first+j].head {
			across++
		}
		return r.old[down][i]+r.old[up][j] <= m.weights[up][across] || r.old[down][j]+r.old[up][i] <= m.weights[down][across]
	}
	r.work += int(m.first[w+1] - across)
	if changed[0] != i {
		return slices.ContainsFunc(changed, couldBeBest)
	}
	for j := i + 1; int(j) < len(r.old[up]); j++ {
		if couldBeBest(j) {
			return true
		}
	}
	return false
}
