package pebble

import (
	"slices"

	"github.com/astar/astar/internal/csr"
)

// edges is a Graph whose arcs all go both ways. Each row is sorted.
type edges struct{ csr.Rows[Node] }

func (e *edges) AppendExits(dst []Node, from Node) []Node { return append(dst, e.Row(from)...) }
func (e *edges) AppendEntries(dst []Node, to Node) []Node { return append(dst, e.Row(to)...) }

func (e *edges) has(a, b Node) bool {
	_, ok := slices.BinarySearch(e.Row(a), b)
	return ok
}

// filter returns the arcs that keep accepts.
func (e *edges) filter(keep func(a, b Node) bool) *edges {
	kept := &edges{}
	for a := range Node(e.Len()) {
		for _, b := range e.Row(a) {
			if keep(a, b) {
				kept.Items = append(kept.Items, b)
			}
		}
		kept.EndRow()
	}
	return kept
}

// region is a connected part of a graph's two-way arcs. Its nodes are numbered breadth
// first from a root, so the nodes below any number are connected. The root is a junction, if there is one.
type region struct {
	edges
	whole    TimedGraph
	names    []Node // by node, its number in the whole graph
	isClosed bool   // no one-way arc touches it, so what is impossible within it is impossible
	rotary   *edges // every edge that a rotation could use, and perhaps more
}

func (r *region) parent(n Node) Node       { return r.Row(n)[0] }
func (r *region) isJunction(n Node) bool   { return len(r.Row(n)) > 2 }
func (r *region) isRing() bool             { return !r.isJunction(0) && len(r.Items) == 2*r.Len() }
func (r *region) mayRotate(a, b Node) bool { return r.rotary.has(a, b) }

func (r *region) isQuick(from, to Node) bool {
	isQuick, _ := r.whole.Timing(r.names[from], r.names[to])
	return isQuick
}

// rotatesBothWays reports whether plans may use an edge in rotations. They must be able to take each one back.
func (r *region) rotatesBothWays(a, b Node) bool {
	return r.mayRotate(a, b) && r.isQuick(a, b) && r.isQuick(b, a)
}

// canRotate reports whether a full cycle of agents can go round both ways.
func (r *region) canRotate(cycle []Node) bool {
	type use struct {
		crossing int32
		isBack   bool
	}
	used := map[use]bool{}
	for i, a := range cycle {
		b := cycle[(i+1)%len(cycle)]
		_, forth := r.whole.Timing(r.names[a], r.names[b])
		_, back := r.whole.Timing(r.names[b], r.names[a])
		if !r.rotatesBothWays(a, b) || used[use{forth, false}] || used[use{back, true}] {
			return false
		}
		used[use{forth, false}], used[use{back, true}] = forth >= 0, back >= 0
	}
	return true
}

// findRotary keeps the edges that are on a cycle of edges with a quick arc, where each such arc is on a closed walk of them.
func (r *region) findRotary() {
	forth, back := r.filter(r.isQuick), r.filter(func(a, b Node) bool { return r.isQuick(b, a) })
	components := csr.StrongComponents(&forth.Rows, &back.Rows, func(n Node) Node { return n })
	quick := r.filter(func(a, b Node) bool { return components[a] == components[b] && (forth.has(a, b) || back.has(a, b)) })
	cuts, bridges := newCutVertices(quick), map[[2]Node]bool{}
	isDone := make([]bool, r.Len())
	for root := range Node(r.Len()) {
		if isDone[root] {
			continue
		}
		cuts.explore(root)
		for _, n := range cuts.tree {
			if isDone[n.node] = true; n.parent != none && cuts.isBridge(n.node, cuts.tree[n.parent].node) {
				bridges[edgeOf(n.node, cuts.tree[n.parent].node)] = true
			}
		}
	}
	r.rotary = quick.filter(func(a, b Node) bool { return !bridges[edgeOf(a, b)] })
}

func edgeOf(a, b Node) [2]Node { return [2]Node{min(a, b), max(a, b)} }

// longestCorridor returns the most steps that lead away from the root without meeting a junction.
func (r *region) longestCorridor() int {
	lengths := make([]int32, r.Len())
	for n := Node(1); int(n) < r.Len(); n++ {
		if lengths[n] = 1; !r.isJunction(r.parent(n)) {
			lengths[n] += lengths[r.parent(n)]
		}
	}
	return int(slices.Max(lengths))
}

// regionFinder cuts regions out of a graph.
type regionFinder struct {
	graph   TimedGraph
	isGoal  []bool
	numbers table // by node, its number in its region

	exits, entries []Node
}

func newRegionFinder(g TimedGraph, goals []Node) *regionFinder {
	f := &regionFinder{graph: g, isGoal: make([]bool, g.Len()), numbers: make(table, g.Len())}
	for _, n := range goals {
		f.isGoal[n] = true
	}
	return f
}

// centred returns the same region with its root amid the goals, so that the agents' ways to it are short.
func (f *regionFinder) centred(r *region, noRotations bool) *region {
	goals, centre := make([]int32, r.Len()), Node(0) // by node, the goals in its subtree
	for n := Node(r.Len() - 1); n > 0; n-- {
		if f.isGoal[r.names[n]] {
			goals[n]++
		}
		goals[r.parent(n)] += goals[n]
	}
	for n, count := range goals {
		if 2*count > goals[0] {
			centre = Node(n)
		}
	}
	if way := newPathFinder(&r.edges).path(centre, func(_, _ Node) bool { return true }, r.isJunction); way != nil {
		centre = way[len(way)-1]
	}
	for _, name := range r.names {
		f.numbers.set(name, none)
	}
	r = f.search(r.names[centre])
	if noRotations {
		r.rotary = r.filter(func(_, _ Node) bool { return false })
	} else {
		r.findRotary()
	}
	return r
}

// search returns the region round a root, without its rotary edges.
func (f *regionFinder) search(root Node) *region {
	r := &region{whole: f.graph, names: []Node{root}, isClosed: true}
	f.numbers.set(root, 0)
	for i := 0; i < len(r.names); i++ {
		f.exits, f.entries = f.graph.AppendExits(f.exits[:0], r.names[i]), f.graph.AppendEntries(f.entries[:0], r.names[i])
		slices.Sort(f.entries)
		first := len(r.Items)
		for _, next := range f.exits {
			if _, isTwoWay := slices.BinarySearch(f.entries, next); !isTwoWay {
				continue
			}
			if f.numbers.at(next) == none {
				f.numbers.set(next, int32(len(r.names)))
				r.names = append(r.names, next)
			}
			r.Items = append(r.Items, f.numbers.at(next))
		}
		slices.Sort(r.Items[first:])
		r.isClosed = r.isClosed && 2*(len(r.Items)-first) == len(f.exits)+len(f.entries)
		r.EndRow()
	}
	return r
}
