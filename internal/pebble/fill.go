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

// fill brings the agents to their places on a target board. It fills the nodes that are farthest from the root first, and
// pins them. On a tree that never makes a corridor harder to pass, so the Mover does it all. But a pin that cuts
// a long cycle can leave an agent stranded. That agent then trades places with another, by moves that leave the rest as they were.
func (p *puzzle) fill(target *board) (*board, error) {
	f := &filler{board: newBoard(p.region, p.budget, p.starts, true), mover: NewMover(p.region), classes: p.classes, tried: map[[2]Node]bool{}}
	var pinned []Node
	for n := Node(p.Len() - 1); n >= 0; n-- {
		isPinned := func(other Node) bool { return other > n }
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
		pinned = append(pinned, n)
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
