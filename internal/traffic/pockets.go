package traffic

import (
	"cmp"
	"maps"
	"slices"

	"github.com/astar/astar/internal/csr"
)

// pockets knows where one-way steps could trap an agent.
//
// A node's home is the largest strongly connected component that it can reach. The layout is the graph with all
// that has been closed open again. A node is in a pocket if the layout joins it both ways to a node with a larger home.
// So an exit gate, which the layout itself puts down a one-way street, is in none.
type pockets struct {
	layout     csr.Rows[Node]
	opened     map[Step]bool // the steps that patches have yet to add to the layout
	districts  []Node        // by node, its component in the layout
	homes      []Node        // by node; nil while every step has a way back
	isInPocket []bool
	standings  []standing
	zones      []Node // by node, the area that an idle agent must stay in: its component or, if it is on no cycle, its home
}

// traps reports whether going from a node to a goal would take an agent into a pocket.
func (p *pockets) traps(from, goal Node) bool {
	return p.homes != nil && p.isInPocket[goal] && p.homes[from] != p.homes[goal]
}

// update reads the whole graph.
func (p *pockets) update(g Graph) {
	if len(p.opened) > 0 {
		p.renumber(p.layout.Len(), itself)
	}
	var exits csr.Rows[Node]
	for v := range Node(g.Len()) {
		exits.Items = g.AppendExits(exits.Items, v)
		exits.EndRow()
	}
	entries := reversed(&exits)
	zones := csr.StrongComponents(&exits, &entries, itself)
	sizes := make([]int32, len(zones))
	for _, component := range zones {
		sizes[component]++
	}
	p.findHomes(&exits, &entries, sizes)
	p.extendLayout(&exits, &entries)

	best := slices.Clone(p.homes) // by district, the largest home of its nodes
	for v, district := range p.districts {
		if sizes[p.homes[v]] > sizes[best[district]] {
			best[district] = p.homes[v]
		}
	}
	p.zones, p.isInPocket, p.standings, p.opened = zones, make([]bool, len(zones)), make([]standing, len(zones)), map[Step]bool{}
	for v, home := range p.homes {
		p.isInPocket[v] = home != best[p.districts[v]]
		switch {
		case sizes[zones[v]] > 1:
			p.standings[v] = onCycle
		case len(entries.Row(Node(v))) > 0:
			p.standings[v], zones[v] = offCycle, home
		case len(exits.Row(Node(v))) > 0:
			p.standings[v], zones[v] = source, home
		}
	}
}

// findHomes floods backward from each component, the largest first, and last from the nodes with no exit.
func (p *pockets) findHomes(exits, entries *csr.Rows[Node], sizes []int32) {
	var roots, stack []Node
	for v, size := range sizes {
		if size > 1 {
			roots = append(roots, Node(v))
		}
	}
	slices.SortStableFunc(roots, func(a, b Node) int { return cmp.Compare(sizes[b], sizes[a]) })
	for v := range Node(len(sizes)) {
		if len(exits.Row(v)) == 0 {
			roots = append(roots, v)
		}
	}
	p.homes = slices.Repeat([]Node{none}, len(sizes))
	for _, root := range roots {
		for stack = append(stack, root); len(stack) > 0; {
			v := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; p.homes[v] == none {
				p.homes[v], stack = root, append(stack, entries.Row(v)...)
			}
		}
	}
}

// extendLayout adds the present steps to the layout. It drops an old step only if the reverse is in use, since a lane that is made one-way is not closed.
func (p *pockets) extendLayout(exits, entries *csr.Rows[Node]) {
	layout := csr.Rows[Node]{Items: make([]Node, 0, max(len(p.layout.Items), len(exits.Items)))}
	isSame := len(p.districts) == exits.Len()
	for v := range Node(exits.Len()) {
		var old []Node
		if int(v) < p.layout.Len() {
			old = p.layout.Row(v)
		}
		first := len(layout.Items)
		for _, w := range old {
			if slices.Contains(exits.Row(v), w) || !slices.Contains(exits.Row(w), v) || len(entries.Row(w)) == 0 {
				layout.Items = append(layout.Items, w)
			}
		}
		for _, w := range exits.Row(v) {
			if !slices.Contains(old, w) {
				layout.Items = append(layout.Items, w)
			}
		}
		isSame = isSame && slices.Equal(old, layout.Items[first:])
		layout.EndRow()
	}
	if p.layout = layout; !isSame {
		back := reversed(&layout)
		p.districts = csr.StrongComponents(&layout, &back, itself)
	}
}

// renumber carries the layout over to a graph of so many nodes.
func (p *pockets) renumber(nodes int, number func(Node) Node) {
	*p = pockets{layout: csr.Group(nodes, func(add func(int32, Node)) {
		p.eachLayoutStep(func(from, to Node) { add(number(from), number(to)) })
	})}
}

func (p *pockets) eachLayoutStep(do func(from, to Node)) {
	eachStep(&p.layout, do)
	for _, step := range slices.SortedFunc(maps.Keys(p.opened), func(a, b Step) int { return slices.Compare(a[:], b[:]) }) {
		do(step[0], step[1])
	}
}

func reversed(g *csr.Rows[Node]) csr.Rows[Node] {
	return csr.Group(g.Len(), func(add func(int32, Node)) { eachStep(g, func(from, to Node) { add(to, from) }) })
}

func eachStep(g *csr.Rows[Node], do func(from, to Node)) {
	for from := range Node(g.Len()) {
		for _, to := range g.Row(from) {
			do(from, to)
		}
	}
}

func itself(v Node) Node { return v }
