package ch

import (
	"slices"

	"github.com/astar/astar/internal/num"
)

// Arc is a step to a node.
type Arc struct {
	To   int32
	Via  int32 // the node that a shortcut skips; outside a hierarchy, the arc's ID
	Cost int64
}

// ID returns the place of an arc among those given to NewGraph.
func (a Arc) ID() int32 { return a.Via }

// Graph is a directed graph in compressed rows. The zero Graph has no nodes.
type Graph struct {
	first []int32
	arcs  []Arc
}

// NewGraph calls each twice, and it must add the same arcs both times.
// Arcs out of one node keep their order.
func NewGraph(nodes int, each func(add func(from, to int32, cost int64))) Graph {
	first, arcs := Grouped(nodes, func(add func(from int32, a Arc)) {
		var id int32
		each(func(from, to int32, cost int64) {
			add(from, Arc{to, id, cost})
			id++
		})
	})
	return Graph{first, arcs}
}

// Grouped sorts items by node, by counting, into compressed rows. Those of one node keep
// their order. It calls each twice, and that must add the same items both times.
func Grouped[T any](nodes int, each func(add func(node int32, item T))) (first []int32, items []T) {
	first = make([]int32, nodes+2)
	each(func(node int32, _ T) { first[node+2]++ })
	for v := range nodes {
		first[v+2] += first[v+1]
	}
	items = make([]T, first[nodes+1])
	each(func(node int32, item T) {
		items[first[node+1]] = item
		first[node+1]++
	})
	return first[:nodes+1], items
}

// GroupArcs returns the same graph as NewGraph, but needs no second copy of the arcs: it
// reorders the list and keeps it. Each arc comes with the node that it leaves in Via.
func GroupArcs(nodes int, arcs []Arc) Graph {
	first := make([]int32, nodes+2)
	for _, a := range arcs {
		first[a.Via+2]++
	}
	for v := range nodes {
		first[v+2] += first[v+1]
	}
	// Until an arc is moved, Via is the complement of where it belongs, and so negative.
	for i, a := range arcs {
		arcs[i].Via = ^first[a.Via+1]
		first[a.Via+1]++
	}
	// Each arc displaces the next, round a cycle. An arc's ID is the place that it is taken from.
	for start := range arcs {
		for held, id := arcs[start], int32(start); held.Via < 0; {
			place := ^held.Via
			held.Via = id
			held, arcs[place] = arcs[place], held
			id = place
			if int(place) == start {
				break
			}
		}
	}
	return Graph{first[:nodes+1], arcs}
}

// AddNode adds the next node, with arcs to the given ends.
func (g *Graph) AddNode(to []End) {
	if g.first == nil {
		g.first = []int32{0}
	}
	for _, e := range to {
		g.arcs = append(g.arcs, Arc{To: e.Node, Cost: e.Cost})
	}
	g.first = append(g.first, int32(len(g.arcs)))
}

// Arcs returns the number of arcs.
func (g *Graph) Arcs() int { return len(g.arcs) }

// Len returns the number of nodes.
func (g *Graph) Len() int { return max(len(g.first)-1, 0) }

// From returns the arcs out of v.
func (g *Graph) From(v int32) []Arc { return g.arcs[g.first[v]:g.first[v+1]] }

// Cheapest returns the first of the cheapest arcs between two nodes. It reports false if there is none.
func (g *Graph) Cheapest(from, to int32) (cheapest Arc, ok bool) {
	for _, a := range g.From(from) {
		if a.To == to && (!ok || a.Cost < cheapest.Cost) {
			cheapest, ok = a, true
		}
	}
	return cheapest, ok
}

// Reverse returns g with every arc turned around. The arcs keep their IDs.
func (g *Graph) Reverse() Graph {
	reversed := NewGraph(g.Len(), func(add func(from, to int32, cost int64)) {
		for v := range int32(g.Len()) {
			for _, a := range g.From(v) {
				add(a.To, v, a.Cost)
			}
		}
	})
	for i, a := range reversed.arcs {
		reversed.arcs[i].Via = g.arcs[a.ID()].ID()
	}
	return reversed
}

// Places returns, by ID, where each arc is kept, for ArcAt.
func (g *Graph) Places() []int32 {
	places := make([]int32, len(g.arcs))
	for i, a := range g.arcs {
		places[a.ID()] = int32(i)
	}
	return places
}

// ArcAt returns the arc at a place, and the node that it leaves.
func (g *Graph) ArcAt(place int32) (from int32, a Arc) {
	next, _ := slices.BinarySearch(g.first, place+1)
	return int32(next - 1), g.arcs[place]
}

// Infinity is more than any distance in a graph that can be contracted.
// Three such costs still add up within an int64.
const Infinity = 1 << 61

// Bound returns a cost that no loopless path exceeds, or the largest int64.
func (g *Graph) Bound() (bound int64) {
	for v := range int32(g.Len()) {
		var dearest int64
		for _, a := range g.From(v) {
			dearest = max(dearest, a.Cost)
		}
		bound = num.Sum(bound, dearest)
	}
	return bound
}
