// Package textbook is A* as it is usually written in Go: boxed container/heap
// entries, two maps and a fresh slice of neighbours. It is the unit in which
// speeds are stated, so it must not be tuned.
package textbook

import (
	"container/heap"
	"slices"
)

// Edge is a step to a neighbour.
type Edge[N comparable] struct {
	To   N
	Cost float64
}

type item[N comparable] struct {
	n    N
	g, f float64
}

type queue[N comparable] []item[N]

func (q queue[N]) Len() int           { return len(q) }
func (q queue[N]) Less(i, j int) bool { return q[i].f < q[j].f }
func (q queue[N]) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue[N]) Push(x any)        { *q = append(*q, x.(item[N])) }
func (q *queue[N]) Pop() any {
	old := *q
	x := old[len(old)-1]
	*q = old[:len(old)-1]
	return x
}

// AStar returns a cheapest path from start to goal, or nil.
func AStar[N comparable](start, goal N, neighbours func(N) []Edge[N], h func(N) float64) ([]N, float64) {
	cost := map[N]float64{start: 0}
	parent := map[N]N{}
	open := &queue[N]{{start, 0, h(start)}}
	for open.Len() > 0 {
		cur := heap.Pop(open).(item[N])
		if cur.g > cost[cur.n] {
			continue // stale entry
		}
		if cur.n == goal {
			path := []N{goal}
			for n := goal; n != start; {
				n = parent[n]
				path = append(path, n)
			}
			slices.Reverse(path)
			return path, cur.g
		}
		for _, e := range neighbours(cur.n) {
			g := cur.g + e.Cost
			if old, ok := cost[e.To]; !ok || g < old {
				cost[e.To] = g
				parent[e.To] = cur.n
				heap.Push(open, item[N]{e.To, g, g + h(e.To)})
			}
		}
	}
	return nil, 0
}
