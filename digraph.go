package astar

import (
	"maps"
	"slices"

	"github.com/astar/astar/internal/nodes"
)

// Digraph is a directed [Graph] held as lists of edges. Make one with Digraph[N, C]{}.
type Digraph[N comparable, C Cost] map[N][]Edge[N, C]

// Add adds a one-way edge. Loops and parallel edges are allowed.
func (d Digraph[N, C]) Add(from, to N, cost C) {
	d[from] = append(d[from], Edge[N, C]{to, cost})
}

// AppendEdges implements [Graph]. Edges come in the order that they were added.
func (d Digraph[N, C]) AppendEdges(dst []Edge[N, C], from N) []Edge[N, C] {
	return append(dst, d[from]...)
}

// Reverse returns a new Digraph with every edge turned around, for searches that
// work back from the goal. It is a copy: later edits of d do not change it.
//
// Its edges are ordered by the value of the node that they lead to, so a search on
// it gives the same path in every run. The exception is a node that holds a pointer
// or a channel. Those are ordered by address, so another run may pick another of
// several equally cheap paths.
func (d Digraph[N, C]) Reverse() Digraph[N, C] {
	sources := slices.Collect(maps.Keys(d))
	nodes.Sort(sources)
	reverse := make(Digraph[N, C], len(d))
	for _, from := range sources {
		for _, e := range d[from] {
			reverse.Add(e.To, from, e.Cost)
		}
	}
	return reverse
}
