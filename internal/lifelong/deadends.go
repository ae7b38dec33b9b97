package lifelong

import (
	"slices"

	"github.com/astar/astar/internal/roadmap"
)

// deadEnds knows the parts of a graph that are trees, where no agent can pass another.
type deadEnds struct {
	graph  *roadmap.Graph
	wayOut []roadmap.Node // by node, its neighbour toward the rest of the graph, or none if it is in no dead end
	arcs   []int32        // scratch: by node, the arcs in and out that are left
}

// isLeaving reports whether an agent at a node is in a dead end, and on its way out.
func (d *deadEnds) isLeaving(g *roadmap.Graph, v roadmap.Node, guide *table) bool {
	if d.graph != g {
		d.find(g)
	}
	return d.wayOut[v] != none && guide.Least(d.wayOut[v]) < guide.Least(v)
}

// find takes away leaves until there are none.
func (d *deadEnds) find(g *roadmap.Graph) {
	d.graph, d.wayOut, d.arcs = g, d.wayOut[:0], d.arcs[:0]
	for v := range roadmap.Node(g.Len()) {
		d.wayOut, d.arcs = append(d.wayOut, none), append(d.arcs, int32(len(g.Exits.Row(v))+len(g.Entries.Row(v))))
	}
	var leaves []roadmap.Node
	for v, arcs := range d.arcs {
		if arcs == 2 {
			leaves = append(leaves, roadmap.Node(v))
		}
	}
	for i := 0; i < len(leaves); i++ {
		v := leaves[i]
		exits := g.Exits.Row(v)
		j := slices.IndexFunc(exits, func(a roadmap.Arc) bool { return d.wayOut[a.To] == none })
		if d.arcs[v] != 2 || j < 0 || g.Find(exits[j].To, v) == none {
			continue
		}
		d.wayOut[v] = exits[j].To
		if d.arcs[exits[j].To] -= 2; d.arcs[exits[j].To] == 2 {
			leaves = append(leaves, exits[j].To)
		}
	}
}
