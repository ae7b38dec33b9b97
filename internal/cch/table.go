package cch

import (
	"context"
	"slices"
	"sort"

	"github.com/astar/astar/internal/ch"
	"github.com/astar/astar/internal/watch"
)

// label is the cost between a node and each of its ancestors, by depth.
type label struct {
	costs     []int64
	ancestors []int32
}

// Table returns the distance from each source to each target, or ch.Infinity, under one set of costs.
func (l *Live) Table(ctx context.Context, sources, targets []int) ([][]int64, error) {
	const mostLabels = 1024 // that are held at once
	m, clock := l.read(), watch.New(ctx)
	defer m.release()
	rows := make([][]int64, len(sources))
	var q query
	var source label
	labels := make([]label, min(len(targets), mostLabels))
	for batch := range slices.Chunk(targets, mostLabels) {
		for j, target := range batch {
			q.fill(&labels[j], m, down, m.rank[target])
			if err := clock.Err(); err != nil {
				return nil, err
			}
		}
		for i := range rows {
			q.fill(&source, m, up, m.rank[sources[i]])
			rows[i] = slices.Grow(rows[i], len(targets)-len(rows[i]))
			for j := range batch {
				rows[i] = append(rows[i], source.distanceTo(&labels[j]))
			}
			if err := clock.Err(); err != nil {
				return nil, err
			}
		}
	}
	return rows, watch.Err(ctx)
}

func (q *query) fill(l *label, m *metric, direction int, v int32) {
	marks := q.start(m.Shape, direction, v)
	l.costs, l.ancestors = resized(l.costs, len(marks)), resized(l.ancestors, len(marks))
	for ; v != noNode; v = m.relax(direction, v, marks, ch.Infinity) {
		l.costs[m.depth[v]], l.ancestors[m.depth[v]] = marks[m.depth[v]].cost, v
	}
}

func (l *label) distanceTo(other *label) int64 {
	shared := sort.Search(min(len(l.costs), len(other.costs)), func(depth int) bool { return l.ancestors[depth] != other.ancestors[depth] })
	least, theirs := int64(ch.Infinity), other.costs[:shared]
	for depth, cost := range l.costs[:shared] {
		least = min(least, cost+theirs[depth])
	}
	return least
}
