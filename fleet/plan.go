package fleet

import (
	"context"
	"image"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/mapf"
	"github.com/astar/astar/nav"
)

// ErrNoPlan is a proof that the agents cannot all reach their goals, though each could alone.
// It also matches [astar.ErrNoPath]. Running out of time gives the context's error instead.
var ErrNoPlan = mapf.ErrNoPlan

// Agent is a unit of one cell. Errors name it by its place in the list, from 0.
type Agent struct{ Start, Goal astar.Point }

// Plan is a path for each agent. No two collide.
type Plan struct {
	// Paths holds each agent's cell at each tick, from 0 to its last arrival. After that it stays at its goal.
	Paths [][]astar.Point
	// Cost is the sum of the ticks at which the agents last arrive, and Makespan is the latest of those.
	Cost, Makespan int
	// Bound is the Cost if agents could pass through each other. No plan costs less.
	Bound int

	// These are the rules that the plan was made under. [Check], [Improve] and [Order] hold it to them.

	// NoRotations is that of the [Options].
	NoRotations bool
	// NeedsView means that the map was a [nav.View], so that a bare grid is refused in its place.
	NeedsView bool
}

// At returns where an agent is at any tick. It panics if there is no such agent, as an index would.
func (p Plan) At(agent, tick int) astar.Point {
	path := p.Paths[agent]
	return path[min(max(tick, 0), len(path)-1)]
}

// Solve returns the first plan that it finds, which is seldom the best: pass it to [Improve].
// It is complete: given time and memory, it finds a plan or returns [ErrNoPlan]. That proof can take very long, so set a deadline.
// There may be up to 2²⁰ agents, with distinct starts and distinct goals.
func Solve(ctx context.Context, m nav.Map, agents []Agent, o Options) (Plan, error) {
	return planInWindow(ctx, m, agents, image.Rectangle{}, o, func(j job) (Plan, error) {
		paths, err := j.Solve(ctx)
		if err != nil {
			return Plan{}, err
		}
		return j.plan(paths), nil
	})
}
