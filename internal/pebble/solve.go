package pebble

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/watch"
)

var (
	// ErrNoPlan is a proof that the agents cannot all reach their goals.
	ErrNoPlan = fmt.Errorf("the agents cannot get past each other: %w", fault.ErrNoPath)
	// ErrUndecided means that the rules gave neither a plan nor a proof, so that only a search can tell.
	ErrUndecided = errors.New("the rules do not decide whether there is a plan")
)

// Options are the settings of [Solve].
type Options struct {
	NoRotations bool
	// MaxMemory is about the most bytes to use. It leaves room for the caller to schedule the moves.
	MaxMemory int64
}

// Memory is counted in moves.
const (
	moveBytes    = 64
	nodesPerMove = 4 // of the whole graph
	movesPerNode = 5 // of a region in which agents move
)

// Solve returns moves that take agents from distinct starts to distinct goals. It costs about the agents times the nodes, plus the moves.
//
// The error is ErrNoPlan, ErrUndecided or the context's. It is undecided if memory runs out, and may be if the answer hangs
// on one-way arcs, on rotations along arcs that cross or are quick only one way, or on a single hole
// in a region that has both slow and quick cycles.
func Solve(ctx context.Context, g TimedGraph, starts, goals []Node, o Options) ([]Move, error) {
	limit := &budget{clock: watch.New(ctx), moves: int(min(o.MaxMemory/moveBytes, 1<<28)) - g.Len()/nodesPerMove}
	if err := limit.err(); err != nil {
		return nil, err
	}
	spare := limit.moves
	puzzles, err := runStages(g, starts, goals, o.NoRotations, limit, (*puzzle).findClasses, (*puzzle).solve)
	if errors.Is(err, errOneWay) { // what cannot be done even against the arrows cannot be done
		limit.refill(spare)
		if _, err = runStages(bothWays{g}, starts, goals, o.NoRotations, limit, (*puzzle).findClasses); err == nil {
			err = ErrUndecided
		}
	}
	if err != nil {
		return nil, err
	}
	var moves []Move
	for _, p := range puzzles {
		for i, m := range p.moves {
			p.moves[i] = Move{p.agents[m.Agent], p.names[m.From], p.names[m.To], m.IsRotation}
		}
		moves = append(moves, p.moves...)
	}
	return moves, nil
}

// errOneWay means that there is no plan along the arcs that go both ways, but that there are others.
var errOneWay = fmt.Errorf("%w: some arcs are one-way", ErrUndecided)

// runStages takes all the regions through each stage in turn, so that the cheap proofs come first.
// One region's proof settles the matter, even if another is undecided.
func runStages(g TimedGraph, starts, goals []Node, noRotations bool, limit *budget, stages ...func(*puzzle) error) ([]*puzzle, error) {
	puzzles, verdict := split(g, starts, goals, noRotations, limit)
	if verdict != nil && !errors.Is(verdict, errOneWay) {
		return nil, verdict
	}
	for _, stage := range stages {
		var left []*puzzle
		for _, p := range puzzles {
			switch err := stage(p); {
			case err == nil:
				left = append(left, p)
			case watch.Ended(err), errors.Is(err, ErrNoPlan) && p.isClosed:
				return nil, err
			case errors.Is(err, ErrNoPlan):
				verdict = errOneWay
			default:
				verdict = cmp.Or(verdict, err)
			}
		}
		puzzles = left
	}
	return puzzles, verdict
}

// budget is shared by all the boards of one call.
type budget struct {
	clock watch.Watch
	moves int // how many more may be kept
	ended error
}

// err keeps returning the first error, so that no work which was cut short can pass for a proof.
func (b *budget) err() error {
	if b.ended == nil {
		if b.ended = b.clock.Err(); b.ended == nil && b.moves < 0 {
			b.ended = ErrUndecided
		}
	}
	return b.ended
}

// refill sets the moves that may be kept, after an attempt has given back its memory.
func (b *budget) refill(moves int) {
	if b.moves = moves; errors.Is(b.ended, ErrUndecided) {
		b.ended = nil
	}
}

// puzzle is the part of a problem that lies in one region. It numbers its own nodes and agents.
type puzzle struct {
	*region
	*budget
	agents        []int32 // the problem's numbers
	starts, goals []Node
	classes       []int32 // by agent; only agents of one class can ever trade places
	moves         []Move
}

// split returns a puzzle for each region in which some agent has to move. Its error says that an agent's goal is in another region.
func split(g TimedGraph, starts, goals []Node, noRotations bool, limit *budget) (puzzles []*puzzle, err error) {
	finder, occupants := newRegionFinder(g, goals), make(table, g.Len())
	for a, n := range starts {
		occupants.set(n, int32(a))
	}
	for a, start := range starts {
		if start == goals[a] || finder.numbers.at(start) != none {
			continue
		}
		r := finder.search(start)
		if limit.moves -= movesPerNode * r.Len(); limit.err() != nil {
			return nil, limit.err()
		}
		p, isSplit := &puzzle{region: finder.centred(r, noRotations), budget: limit}, false
		for n, name := range p.names {
			if agent := occupants.at(name); agent != none {
				goal := finder.numbers.at(goals[agent])
				isSplit = isSplit || goal == none || int(goal) >= p.Len() || p.names[goal] != goals[agent]
				p.agents, p.starts, p.goals = append(p.agents, agent), append(p.starts, Node(n)), append(p.goals, goal)
			}
		}
		switch {
		case !isSplit:
			puzzles = append(puzzles, p)
		case p.isClosed:
			return nil, ErrNoPlan
		default:
			err = errOneWay
		}
	}
	return puzzles, err
}

func (p *puzzle) holes() int { return p.Len() - len(p.starts) }

// gathered returns a board on which agents have left the first so many nodes.
func (p *puzzle) gathered(positions []Node, holes int, isRecorded bool) *board {
	b := newBoard(p.region, p.budget, positions, isRecorded)
	for n := Node(holes - 1); n >= 0 && p.err() == nil; n-- {
		b.vacate(n, nowhere, func(n Node) bool { return int(n) < holes })
	}
	return b
}

// findClasses fails if some agent cannot reach its goal even when the others are interchangeable.
//
// With all the holes gathered at the root, the nodes fall into the sets that one agent can reach. These are the subgraphs
// of Kornhauser, Miller and Spirakis (1984), but found by the Mover's exact search, which needs no case for each shape.
func (p *puzzle) findClasses() error {
	from, to := p.gathered(p.starts, p.holes(), false), p.gathered(p.goals, p.holes(), false)
	if err := p.err(); err != nil {
		return err
	}
	m, classes := NewMover(p.region), make(table, p.Len())
	m.rotates, m.limit = p.mayRotate, p.budget
	m.load(Request{Positions: from.positions, Distance: func(Node) int { return 1 }})
	for a, start := range from.positions {
		if classes.at(start) == none {
			classes.set(start, int32(a))
			m.find(nil, start)
			for _, step := range m.steps {
				if m.holes == 0 || step.holes.high == m.holes && int(step.from) >= m.holes && step.to == p.parent(step.from) {
					classes.set(step.from, int32(a))
				}
			}
		}
		if err := p.err(); err != nil { // the search may have been cut short
			return err
		}
		if classes.at(start) != classes.at(to.positions[a]) {
			return ErrNoPlan
		}
		p.classes = append(p.classes, classes.at(start))
	}
	return nil
}

// solve finds the moves.
func (p *puzzle) solve() error {
	if p.holes() < 2 || p.isRing() {
		return p.solveBy(p.holes(), p.permute)
	}
	// Filling by branch keeps the traffic flowing one way, but filling inward keeps more loops and junctions in use. Either may be the shorter.
	holes := min(p.holes(), 2*p.longestCorridor()+3)
	for _, order := range [][]Node{p.byBranch(holes), p.inward(holes)} {
		err := p.solveBy(holes, func(target *board) (*board, error) { return p.fill(target, order) })
		if watch.Ended(err) {
			return err
		}
	}
	if p.moves == nil {
		return ErrUndecided
	}
	return nil
}

// solveBy sorts the agents into an arrangement that is near the goals, but has so many holes at the root.
// They then retrace the way from the goals to it. It keeps the moves if they are the best so far.
func (p *puzzle) solveBy(holes int, sort func(target *board) (*board, error)) error {
	spare := p.budget.moves + len(p.moves)
	defer func() { p.refill(spare - len(p.moves)) }()
	target := p.gathered(p.goals, holes, true)
	if err := p.err(); err != nil {
		return err
	}
	b, err := sort(target)
	if err != nil {
		return err
	}
	b.retrace(target.moves)
	if err := p.err(); err != nil {
		return err
	}
	if moves := shorten(b.moves, p.starts, p.Len()); p.moves == nil || p.cost(moves) < p.cost(p.moves) {
		p.moves = slices.Clone(moves)
	}
	return nil
}

// cost estimates the sum of the ticks at which the agents last arrive, if each move is made as early as it can be.
func (p *puzzle) cost(moves []Move) (sum int64) {
	ready, vacated := make([]int32, len(p.starts)), make([]int32, p.Len())
	for _, m := range moves {
		tick := max(ready[m.Agent], vacated[m.To])
		sum += int64(tick + 1 - ready[m.Agent])
		ready[m.Agent], vacated[m.From] = tick+1, tick
	}
	return sum
}
