// Package ch is a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008).
//
// Nodes are ranked and removed from the lowest up. Shortcuts keep the distances
// among those that remain. Every shortest path then has a twin that only climbs
// and then only descends, which two small upward searches find.
package ch

// Arc is a step to a node.
type Arc struct {
	To   int32
	Via  int32 // the node that a shortcut skips; unused outside a hierarchy
	Cost int64
}

// Graph is a directed graph in compressed rows. The zero Graph has no nodes.
type Graph struct {
	first []int32
	arcs  []Arc
}

// NewGraph calls each twice, and it must add the same arcs both times.
// Arcs out of one node keep their order.
func NewGraph(nodes int, each func(add func(from, to int32, cost int64))) Graph {
	first := make([]int32, nodes+2)
	each(func(from, _ int32, _ int64) { first[from+2]++ })
	for v := range nodes {
		first[v+2] += first[v+1]
	}
	arcs := make([]Arc, first[nodes+1])
	each(func(from, to int32, cost int64) {
		arcs[first[from+1]] = Arc{To: to, Cost: cost}
		first[from+1]++
	})
	return Graph{first[:nodes+1], arcs}
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return max(len(g.first)-1, 0) }

// From returns the arcs out of v.
func (g *Graph) From(v int32) []Arc { return g.arcs[g.first[v]:g.first[v+1]] }

// Reverse returns g with every arc turned around.
func (g *Graph) Reverse() Graph {
	return NewGraph(g.Len(), func(add func(from, to int32, cost int64)) {
		for v := range int32(g.Len()) {
			for _, a := range g.From(v) {
				add(a.To, v, a.Cost)
			}
		}
	})
}
