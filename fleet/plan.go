package fleet

import (
	"context"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/mapf"
)

// ErrNoPlan is a proof that the agents cannot all reach their goals, though each could alone.
// It also matches [astar.ErrNoPath]. Running out of time gives the context's error instead.
var ErrNoPlan = mapf.ErrNoPlan

// Agent is an [AgentOf] on a grid.
type Agent = AgentOf[astar.Point]

// AgentOf is a unit that fills one node of a graph. Errors name it by its place in the list, from 0.
type AgentOf[N comparable] struct {
	Start, Goal N
	// Heading is the way that it faces at the start. Any but East needs [Options.Turns]. It may reach its goal at any heading.
	Heading Heading
}

// Plan is a [PlanOf] on a grid.
type Plan = PlanOf[astar.Point]

// PlanOf is a path for each agent. No two collide.
type PlanOf[N comparable] struct {
	// Paths holds each agent's node at each tick, from 0 to its last arrival. After that it stays at its goal.
	// During a slow step an agent is shown at the node that it leaves, until the tick at which it arrives.
	Paths [][]N
	// Headings holds the way that each agent faces at each of those ticks. It is nil unless the agents turn.
	Headings [][]Heading
	// Cost is the sum of the ticks at which the agents last arrive, and Makespan is the latest of those.
	Cost, Makespan int
	// Bound is the Cost if agents could pass through each other. No plan costs less.
	Bound int

	// These are the rules that the plan was made under. [Check], [Improve] and [Order] hold it to them, and to turning if it has Headings.

	// NoRotations is that of the [Options].
	NoRotations bool
	// TickCost is that of the [Options], with the default filled in. In a plan of your own, 0 means the default.
	TickCost float64
	// NeedsView means that the map was a view of a grid, or a customized one, so that a bare grid is refused in its place.
	NeedsView bool
}

// At returns where an agent is at any tick. It panics if there is no such agent, as an index would.
func (p PlanOf[N]) At(agent, tick int) N { return atTick(p.Paths[agent], tick) }

// Heading is like At, for the way that the agent faces. In a plan without turns that is always East.
func (p PlanOf[N]) Heading(agent, tick int) Heading {
	if p.Headings == nil {
		return East
	}
	return atTick(p.Headings[agent], tick)
}

func atTick[T any](path []T, tick int) T { return path[min(max(tick, 0), len(path)-1)] }

func (p *PlanOf[N]) turnsAt(agent, tick int) bool {
	return p.Headings != nil && p.Headings[agent][tick-1] != p.Headings[agent][tick]
}

func (p *PlanOf[N]) updateCosts() {
	p.Cost, p.Makespan = 0, 0
	for _, path := range p.Paths {
		p.Cost += len(path) - 1
		p.Makespan = max(p.Makespan, len(path)-1)
	}
}

// trimmed returns a copy without the waits and turns after each last arrival, and with its Cost and Makespan up to date.
func (p PlanOf[N]) trimmed() PlanOf[N] {
	p.Paths, p.Headings = append([][]N{}, p.Paths...), slices.Clone(p.Headings)
	for a, path := range p.Paths {
		if p.Paths[a] = slices.Clone(mapf.Trim(path)); p.Headings != nil {
			p.Headings[a] = slices.Clone(p.Headings[a][:len(p.Paths[a])])
		}
	}
	p.updateCosts()
	return p
}

// Solve returns the first plan that it finds, which is seldom the best: pass it to [Improve].
// It is complete: given time and memory, it finds a plan or returns [ErrNoPlan]. With one-way steps
// or a very large crowd that can take very long, so set a deadline. There may be up to 2²⁰ agents, with distinct starts and distinct goals.
//
// On a Grid or a View, or if [Options.TickCost] is set, it reads only as much of the graph round the agents as it needs.
// Otherwise it reads all that the starts reach, which must fit in MaxMemory.
//
// An error about one agent begins with its number. One whose goal it could not reach even alone matches [astar.ErrNoPath].
func Solve[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], agents []AgentOf[N], o Options) (PlanOf[N], error) {
	n, err := newNetwork(g, o)
	if err != nil {
		return PlanOf[N]{}, err
	}
	return request[N]{network: n, agents: agents, isFirst: true, attempt: func(j job[N]) (PlanOf[N], error) { return j.solve(ctx) }}.run(ctx)
}
