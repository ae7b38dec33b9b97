package ch

import (
	"cmp"
	"slices"
)

func (b *builder) countArcs() (total int) {
	for v := range b.out {
		total += len(b.out[v]) + len(b.in[v])
	}
	return total
}

// localize reorders the nodes so that those near each other on the map are near
// in memory, which is what a query's time goes on. Any order in which all arcs
// lead up will do: this one is depth first from the top, below a core that stays as it is.
func (b *builder) localize(order []int32, coreLen int32) []int32 {
	below := NewGraph(len(order), func(add func(from, to int32, cost int64)) {
		for _, v := range slices.Backward(order) {
			for _, l := range b.out[v] {
				add(l.To, v, 0)
			}
			for i := 0; !b.symmetric && i < len(b.in[v]); i++ {
				add(b.in[v][i].To, v, 0)
			}
		}
	})
	rank, core := Invert(order), int32(len(order))-coreLen
	seen := make([]bool, len(order))
	var lower []int32
	var visit func(v int32)
	visit = func(v int32) {
		if seen[v] {
			return
		}
		seen[v] = true
		for _, a := range below.From(v) {
			visit(a.To)
		}
		if rank[v] < core {
			lower = append(lower, v)
		}
	}
	for _, v := range slices.Backward(order) {
		visit(v)
	}
	return append(lower, order[core:]...)
}

// rows lays out the arcs that each node had when it went, as Hierarchy.arcs has them.
func (b *builder) rows(order []int32) Graph {
	rank := Invert(order)
	g := Graph{make([]int32, 1, 2*len(order)+1), make([]Arc, 0, b.countArcs())}
	for _, v := range order {
		for _, list := range [2][]link{b.out[v], b.in[v]} {
			first := len(g.arcs)
			for _, l := range list {
				l.To = rank[l.To]
				if l.Via != original {
					l.Via = rank[l.Via]
				}
				g.arcs = append(g.arcs, l.Arc)
			}
			slices.SortFunc(g.arcs[first:], func(a, b Arc) int { return cmp.Compare(a.To, b.To) })
			g.first = append(g.first, int32(len(g.arcs)))
		}
	}
	return g
}

// Invert returns the rank of each node, from the node of each rank.
func Invert(order []int32) []int32 {
	rank := make([]int32, len(order))
	for r, v := range order {
		rank[v] = int32(r)
	}
	return rank
}
