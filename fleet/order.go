package fleet

import (
	"context"
	"math"
	"slices"

	"github.com/astar/astar"
)

// Move is a [MoveOf] on a grid.
type Move = MoveOf[astar.Point]

// MoveOf is one step or one quarter turn of one agent, in a [ScheduleOf].
type MoveOf[N comparable] struct {
	Agent int
	// From and To are the same for a turn.
	From, To N
	// Heading is the way that the agent faces once the move is done. In a plan without turns it is always East.
	Heading Heading
	// Tick is when the plan has the agent arrive. Safety does not depend on keeping to it.
	Tick int
	// After lists, in rising order, the moves that must have finished before this one starts.
	// The agent's own last move is among them. All are earlier in the Schedule's Moves.
	After []int
	// Group is the place of this move's group in the Schedule's Groups, or -1 if it has none.
	Group int
}

// Schedule is a [ScheduleOf] on a grid.
type Schedule = ScheduleOf[astar.Point]

// ScheduleOf is a plan without a clock. Start each move at any time once its After have finished.
// Then no two agents meet, however late they run, and until all are home some move is ready or under way.
//
// Moves are named by their places in Moves.
type ScheduleOf[N comparable] struct {
	// Moves holds every step and turn of the plan, by tick. Waits are not moves.
	Moves []MoveOf[N]
	// Groups lists the moves of each rotation: a full cycle of agents, each of which enters the
	// cell of the next. None can go first, so they must start together and finish together.
	// They share one After. A plan made with [Options.NoRotations] has no groups.
	Groups [][]int
}

// Order says which moves of a plan must wait for which, so that it stays safe under any delays.
// This is the action dependency graph of Hönig, Kiesel, Tinka, Durham and Ayanian (2019).
//
// A move waits for its agent's last move, for the move that last left the cell it enters and, if it
// is diagonal, for the last diagonal through the same corner. So agents use each cell in the planned order.
// A turn waits only for its agent's last move, since an agent turns within its own place.
//
// If the plan is not safe, the error is that of [Check].
// The result takes about 100 bytes for each move.
func Order[N comparable, C astar.Cost](g astar.Graph[N, C], plan PlanOf[N]) (ScheduleOf[N], error) {
	n, err := checkPlan(context.Background(), g, nil, plan, Options{})
	if err != nil {
		return ScheduleOf[N]{}, err
	}
	isGrid := n.surface() != nil
	s := scheduler[N]{
		network: n, plan: plan, agents: make([]lastMove, len(plan.Paths)),
		cells: newNodeMap[N, lastMove](isGrid), corners: newNodeMap[astar.Point, lastMove](isGrid),
	}
	s.Moves = slices.Grow(s.Moves, countMoves(plan))
	for c := range moveChains(plan, isGrid, math.MaxInt) {
		if c.isCycle {
			s.addGroup(c)
			continue
		}
		for i := range c.agents {
			s.add(c.tick, c.agents[i:i+1], -1)
		}
	}
	return s.ScheduleOf, nil
}

func countMoves[N comparable](plan PlanOf[N]) (count int) {
	for a, path := range plan.Paths {
		for tick := 1; tick < len(path); tick++ {
			if path[tick] != path[tick-1] || plan.turnsAt(a, tick) {
				count++
			}
		}
	}
	return count
}

// lastMove is 1 + the index of a move in the Schedule, or 0 for none.
type lastMove int

// scheduler builds the action dependency graph, from the moves in the order of the plan.
type scheduler[N comparable] struct {
	ScheduleOf[N]
	network *network[N]
	plan    PlanOf[N]
	agents  []lastMove                     // the last move of each agent
	cells   nodeMap[N, lastMove]           // the last move out of each cell
	corners nodeMap[astar.Point, lastMove] // the last move through the bottom right corner of each cell
	after   []int                          // scratch
}

func (s *scheduler[N]) addGroup(c moveChain) {
	group := make([]int, len(c.agents))
	for i := range group {
		group[i] = len(s.Moves) + i
	}
	s.add(c.tick, c.agents, len(s.Groups))
	s.Groups = append(s.Groups, group)
}

// add appends moves that start together. They wait for all that any of them needs, but not for each other.
func (s *scheduler[N]) add(tick int, agents []int, group int) {
	s.after = s.after[:0]
	for _, a := range agents {
		from, to := s.plan.At(a, tick-1), s.plan.At(a, tick)
		s.waitFor(s.agents[a])
		if from != to {
			s.waitFor(*s.cells.at(to))
		}
		if corner, ok := s.network.cornerOf(from, to); ok {
			s.waitFor(*s.corners.at(corner))
		}
	}
	slices.Sort(s.after)
	after := slices.Clip(append([]int(nil), slices.Compact(s.after)...))
	for _, a := range agents {
		from, to := s.plan.At(a, tick-1), s.plan.At(a, tick)
		s.Moves = append(s.Moves, MoveOf[N]{a, from, to, s.plan.Heading(a, tick), tick, after, group})
		this := lastMove(len(s.Moves))
		s.agents[a], *s.cells.at(from) = this, this
		if corner, ok := s.network.cornerOf(from, to); ok {
			*s.corners.at(corner) = this
		}
	}
}

func (s *scheduler[N]) waitFor(m lastMove) {
	if m != 0 {
		s.after = append(s.after, int(m)-1)
	}
}
