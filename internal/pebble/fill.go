package pebble

import (
	"cmp"
	"slices"

	"github.com/astar/astar/internal/queue"
)

// filler sorts agents that have two holes or more, and a junction.
type filler struct {
	*board
	mover   *Mover
	classes []int32
	tried   map[[2]Node]bool // the steps that the present pair has taken in its search for a junction
}

// fill brings the agents to their places on a target board. It fills the nodes in an order that leaves the rest connected, and
// pins them. The Mover can nearly always do that. But a pin that cuts a long cycle, or that makes one corridor of two,
// can leave an agent stranded. That agent then trades places with another, by moves that leave the rest as they were.
func (p *puzzle) fill(target *board, order []Node) (*board, error) {
	f := &filler{board: newBoard(p.region, p.budget, p.starts, true), mover: NewMover(p.region), classes: p.classes, tried: map[[2]Node]bool{}}
	f.mover.limit = p.budget
	isFilled := make([]bool, p.Len())
	isPinned := func(n Node) bool { return isFilled[n] }
	for i, n := range order {
		pinned := order[:i]
		switch a := target.occupants.at(n); {
		case a == none:
			f.vacate(n, isPinned, nowhere)
		case !f.bring(a, pinned, func(at Node) bool { return at == n }):
			nearest := f.path(n, func(_, to Node) bool { return !isPinned(to) }, func(n Node) bool { return !f.isEmpty(n) })
			slices.Reverse(nearest)
			f.walk(nearest...)
			if other := f.occupants.at(n); other != a && !f.exchange(a, other) {
				return nil, cmp.Or(p.err(), ErrUndecided)
			}
		}
		if err := p.err(); err != nil {
			return nil, err
		}
		isFilled[n] = true
	}
	return f.board, nil
}

// bring takes an agent to a node that isGoal accepts, and reports whether it could.
func (f *filler) bring(a int32, pinned []Node, isGoal func(Node) bool) bool {
	if isGoal(f.positions[a]) {
		return true
	}
	f.replay(f.mover.Moves(Request{Positions: f.positions, Leader: a, Pinned: pinned, Distance: func(n Node) int { return queue.Bit(!isGoal(n)) }}))
	return isGoal(f.positions[a])
}

// inward lists the nodes from some number up, the farthest from the root first.
func (r *region) inward(first int) (order []Node) {
	for n := r.Len() - 1; n >= first; n-- {
		order = append(order, Node(n))
	}
	return order
}

// byBranch lists the nodes from some number up, so that each subtree is finished before the next, and the larger first.
func (r *region) byBranch(first int) []Node {
	sizes, nodes := make([]int32, r.Len()), r.inward(1)
	for _, n := range nodes {
		sizes[n]++
		sizes[r.parent(n)] += sizes[n]
	}
	// Parents are larger than their children, so each subtree gets its run of places before it shares them out.
	slices.SortStableFunc(nodes, func(a, b Node) int { return int(sizes[b] - sizes[a]) })
	order, free := make([]Node, len(nodes)), make([]int32, r.Len())
	for _, n := range nodes {
		free[n] = free[r.parent(n)]
		free[r.parent(n)] += sizes[n]
		order[free[n]+sizes[n]-1] = n
	}
	return slices.DeleteFunc(order, func(n Node) bool { return int(n) < first })
}
