package csr

import "slices"

// Head returns the node that an arc leads to.
func (a Arc) Head() int32 { return a.To }

// StrongComponents returns each node's strongly connected component, named by one of its nodes. It is Kosaraju's algorithm.
func StrongComponents[A any](g, reversed *Rows[A], head func(A) int32) []int32 {
	finished, isSeen := make([]int32, 0, g.Len()), make([]bool, g.Len())
	for v := range int32(g.Len()) {
		depthFirst(g, head, v, isSeen, func(w int32) { finished = append(finished, w) })
	}
	clear(isSeen)
	component := make([]int32, g.Len())
	for _, v := range slices.Backward(finished) {
		depthFirst(reversed, head, v, isSeen, func(w int32) { component[w] = v })
	}
	return component
}

// depthFirst visits the nodes that are not yet seen, and finishes each after all that it leads to.
func depthFirst[A any](g *Rows[A], head func(A) int32, from int32, isSeen []bool, finish func(node int32)) {
	if isSeen[from] {
		return
	}
	type frame struct{ node, tried int32 }
	isSeen[from] = true
	for stack := []frame{{node: from}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		arcs := g.Row(top.node)
		if int(top.tried) == len(arcs) {
			finish(top.node)
			stack = stack[:len(stack)-1]
			continue
		}
		next := head(arcs[top.tried])
		top.tried++
		if !isSeen[next] {
			isSeen[next] = true
			stack = append(stack, frame{node: next})
		}
	}
}
