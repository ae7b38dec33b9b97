package pebble

// cutVertices knows the components into which removing any one node would split a connected region of the graph.
// One depth-first search finds them all (Hopcroft and Tarjan, 1973). It ignores the direction of arcs.
type cutVertices struct {
	graph    Graph
	isPinned []bool    // by node; such a node is a wall
	numbers  table     // by node, its place in tree; none outside the region
	tree     []cutNode // the region, in preorder

	pending []cutNode
	around  []Node
}

type cutNode struct {
	node   Node
	parent int32
	size   int32 // of its subtree
	low    int32 // the least number that any arc from its subtree leads to
	cutOff int32 // how many nodes its removal cuts off from its parent
}

func newCutVertices(g Graph) cutVertices {
	return cutVertices{graph: g, isPinned: make([]bool, g.Len()), numbers: make(table, g.Len())}
}

func (v *cutVertices) forget() {
	for _, n := range v.tree {
		v.numbers.set(n.node, none)
	}
	v.tree = v.tree[:0]
}

// explore searches the connected region that contains root, unless that is the current one.
func (v *cutVertices) explore(root Node) {
	if v.contains(root) {
		return
	}
	v.forget()
	for v.pending = append(v.pending, cutNode{node: root, parent: none}); len(v.pending) > 0; {
		n := v.pending[len(v.pending)-1]
		v.pending = v.pending[:len(v.pending)-1]
		if !v.contains(n.node) {
			v.enter(n)
		}
	}
	for i := len(v.tree) - 1; i > 0; i-- {
		n, parent := v.tree[i], &v.tree[v.tree[i].parent]
		parent.size, parent.low = parent.size+n.size, min(parent.low, n.low)
		if n.low >= n.parent {
			parent.cutOff += n.size
		}
	}
}

func (v *cutVertices) enter(n cutNode) {
	number := int32(len(v.tree))
	n.size, n.low = 1, number
	v.numbers.set(n.node, number)
	v.around = v.graph.AppendExits(v.around[:0], n.node)
	exits := len(v.around)
	v.around = v.graph.AppendEntries(v.around, n.node)
	for i, next := range v.around {
		switch {
		case v.contains(next):
			n.low = min(n.low, v.numbers.at(next))
		case v.isPinned[next], i >= exits && exits > 0 && next == v.around[i-exits]: // an entry often repeats an exit
		default:
			v.pending = append(v.pending, cutNode{node: next, parent: number})
		}
	}
	v.tree = append(v.tree, n)
}

func (v *cutVertices) contains(n Node) bool { return v.numbers.at(n) != none }

// subtrees yields the numbers of the subtrees that removing a node cuts off from its parent. Each is a component.
func (v *cutVertices) subtrees(cut Node) func(yield func(first, size int32) bool) {
	return func(yield func(first, size int32) bool) {
		number := v.numbers.at(cut)
		for child := number + 1; child < number+v.tree[number].size; child += v.tree[child].size {
			if v.tree[child].low >= number && !yield(child, v.tree[child].size) {
				return
			}
		}
	}
}

// component returns an identifier and the size of the component that contains n, once cut is removed.
// The identifier is the first number of its subtree, or none for the component of cut's parent.
func (v *cutVertices) component(cut, n Node) (id int32, size int) {
	number, at := v.numbers.at(cut), v.numbers.at(n)
	switch child := v.tree[at]; {
	case child.parent == number && child.low >= number: // the usual case, which need not go through a hub's many children
		return at, int(child.size)
	case at > number && v.tree[number].cutOff > 0:
		for first, count := range v.subtrees(cut) {
			if uint32(at-first) < uint32(count) {
				return first, int(count)
			}
		}
	}
	return none, len(v.tree) - 1 - int(v.tree[number].cutOff)
}

// isBridge reports whether the arcs between two neighbours are on no cycle.
func (v *cutVertices) isBridge(a, b Node) bool {
	v.explore(a)
	_, ahead := v.component(a, b)
	_, behind := v.component(b, a)
	return ahead+behind == len(v.tree)
}
