package roadmap

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/astar/astar/internal/csr"
)

// Patch returns the graph with other exits for some nodes. It copies the rest in blocks, and
// keeps the components if it can, so it is far quicker than [New]. Places never shrinks.
func (g *Graph) Patch(exits map[Node][]Arc) *Graph {
	p := &Graph{Places: g.Places, Turns: g.Turns}
	entries := map[Node][]Arc{}
	for from, row := range exits {
		for _, a := range slices.Concat(g.Exits.Row(from), row) {
			if _, ok := entries[a.To]; !ok {
				entries[a.To] = slices.DeleteFunc(slices.Clone(g.Entries.Row(a.To)), func(e Arc) bool {
					_, isReplaced := exits[e.To]
					return isReplaced
				})
			}
		}
		for _, a := range row {
			p.Places = max(p.Places, int(a.Crossing)+1)
			entries[a.To] = append(entries[a.To], Arc{from, a.Crossing, a.Ticks, a.Heading})
		}
	}
	for _, row := range entries {
		slices.SortFunc(row, func(a, b Arc) int { return cmp.Compare(a.To, b.To) })
	}
	p.Exits, p.Entries = replaceRows(&g.Exits, exits), replaceRows(&g.Entries, entries)
	components := p.componentsAfter(g, slices.AppendSeq(slices.Collect(maps.Keys(exits)), maps.Keys(entries)))
	p.Components = sync.OnceValue(func() []Node {
		if components != nil {
			return components
		}
		return csr.StrongComponents(&p.Exits, &p.Entries, Arc.Head)
	})
	return p
}

func replaceRows(old *csr.Rows[Arc], rows map[Node][]Arc) csr.Rows[Arc] {
	first, blocks := slices.Clone(old.First), make([][]Arc, 0, 2*len(rows)+1)
	var next, shift int32
	keepUpTo := func(end Node) {
		blocks = append(blocks, old.Items[old.First[next]:old.First[end]])
		for v := next; v <= end; v++ {
			first[v] += shift
		}
	}
	for _, v := range slices.Sorted(maps.Keys(rows)) {
		keepUpTo(v)
		blocks = append(blocks, rows[v])
		next, shift = v+1, shift+int32(len(rows[v])-len(old.Row(v)))
	}
	keepUpTo(Node(old.Len()))
	return csr.Rows[Arc]{First: first, Items: slices.Concat(blocks...)}
}

// isPassable reports whether a node has a way in and a way out. Any other is a component by itself.
func (g *Graph) isPassable(v Node) bool { return len(g.Exits.Row(v)) > 0 && len(g.Entries.Row(v)) > 0 }

// componentsAfter derives the components from those of a graph that differs only at some nodes, or returns nil.
//
// Changed arcs between passable nodes form groups. If the nodes of a group that were passable lay in one component, and those that
// now are reach each other, then every path through the group has a way round, and no new one joins two components.
func (g *Graph) componentsAfter(old *Graph, touched []Node) []Node {
	changed := map[Node][]Node{}
	for _, v := range touched {
		for _, a := range slices.Concat(g.Exits.Row(v), g.Entries.Row(v), old.Exits.Row(v), old.Entries.Row(v)) {
			if g.joins(v, a.To) != old.joins(v, a.To) || g.joins(a.To, v) != old.joins(a.To, v) {
				changed[v], changed[a.To] = append(changed[v], a.To), append(changed[a.To], v)
			}
		}
	}
	before := old.Components()
	after := slices.Clone(before)
	for _, group := range TakeGroups(changed, slices.Sorted(maps.Keys(changed))) {
		passable := slices.DeleteFunc(slices.Clone(group), func(v Node) bool { return !g.isPassable(v) })
		anchor := slices.IndexFunc(passable, old.isPassable)
		if anchor < 0 || !areNear(&g.Exits, passable) || !areNear(&g.Entries, passable) {
			return nil
		}
		name := before[passable[anchor]]
		for _, v := range group {
			if old.isPassable(v) && before[v] != name || !g.isPassable(name) {
				return nil
			}
			if after[v] = v; g.isPassable(v) {
				after[v] = name
			}
		}
	}
	return after
}

// TakeGroups returns the connected sets of nodes that hold some starts, in the order of those, and deletes them from the lists of neighbours.
func TakeGroups(neighbours map[Node][]Node, starts []Node) (groups [][]Node) {
	for _, start := range starts {
		var group []Node
		for stack := []Node{start}; len(stack) > 0; {
			v := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; neighbours[v] != nil {
				group, stack = append(group, v), append(stack, neighbours[v]...)
				delete(neighbours, v)
			}
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

func (g *Graph) joins(from, to Node) bool {
	return g.isPassable(from) && g.isPassable(to) && g.Find(from, to) != None
}

// areNear reports whether a short search from the first of some nodes meets them all.
func areNear(arcs *csr.Rows[Arc], nodes []Node) bool {
	const maxNodes = 1 << 11
	queue, isMet := []Node{nodes[0]}, map[Node]bool{nodes[0]: true}
	for i := 0; i < min(len(queue), maxNodes); i++ {
		for _, a := range arcs.Row(queue[i]) {
			if !isMet[a.To] {
				isMet[a.To], queue = true, append(queue, a.To)
			}
		}
		for isMet[nodes[0]] {
			if nodes = nodes[1:]; len(nodes) == 0 {
				return true
			}
		}
	}
	return false
}
