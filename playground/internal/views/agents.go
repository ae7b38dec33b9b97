package views

import (
	"context"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/nav"
)

// The work is bounded by memory and rounds, not by time, so that the copied program finds the same plan.
const (
	fleetMemory   = 256 << 20
	improveRounds = 4
	improveUpTo   = 1500 // the cost of a first plan; a longer one would keep the user waiting
)

// Agent is what one agent does at each tick, up to its arrival.
type Agent struct {
	Cells    Array `json:"cells"`             // or betweenCells
	Headings Array `json:"headings,omitzero"` // in quarter turns clockwise from east, if agents turn
}

// betweenCells stands for the cell of an agent in the middle of a slow step.
const betweenCells = -1

func (p problem) agents(ctx context.Context, out *Panel) error {
	agents, err := p.placeAgents()
	if err != nil {
		return err
	}
	plan, err := fleet.Solve(ctx, p.grid, agents, fleet.Options{MaxMemory: fleetMemory, Turns: p.Turns})
	if err == nil && plan.Cost <= improveUpTo {
		plan, err = fleet.Improve(ctx, p.grid, plan, fleet.ImproveOptions{Rounds: improveRounds})
	}
	if err != nil {
		return err
	}
	for i := range plan.Paths {
		out.Agents = append(out.Agents, p.agent(plan, i))
	}
	out.Cost, out.Steps = strconv.Itoa(plan.Cost), plan.Makespan
	out.count("Lower bound", plan.Bound)
	out.count("Agents", len(agents))
	out.count("Ticks", plan.Makespan)
	out.Note = "No two agents collide. The cost is the sum of their arrival times, and may not be the least. " +
		"A step takes as many ticks as it costs, to the nearest tick."
	if p.Turns {
		out.Note += " A quarter turn takes one more, and agents that turn move only 4 ways."
	}
	return nil
}

// agent returns one agent's part of a plan. The plan keeps an agent on a cell both while it waits and while it
// steps slowly away, so the step's cost must tell the two apart.
func (p problem) agent(plan fleet.Plan, i int) (a Agent) {
	path := plan.Paths[i]
	places := make([]int32, len(path))
	for tick, cell := range path {
		places[tick] = int32(p.grid.Index(cell))
		if tick > 0 && cell != path[tick-1] {
			ticks := int(math.Round(p.costOf(path[tick-1:tick+1]) / plan.TickCost))
			for ago := 1; ago < ticks; ago++ {
				places[tick-ago] = betweenCells
			}
		}
	}
	a.Cells = int32s(places)
	if p.Turns {
		headings := make([]int32, len(path))
		for tick, heading := range plan.Headings[i] {
			headings[tick] = int32(heading)
		}
		a.Headings = int32s(headings)
	}
	return a
}

// placeAgents sends the first agent from the start to the goal, and scatters the rest over the same region.
func (p problem) placeAgents() ([]fleet.Agent, error) {
	var field nav.FlowField
	if err := field.Compute(p.grid, p.goal); err != nil {
		return nil, err
	}
	if math.IsInf(field.Cost(p.start), 1) {
		return nil, astar.ErrNoPath
	}
	// Walls are shuffled too, so that drawing one leaves the agents where they were.
	random := rand.New(rand.NewPCG(uint64(p.Seed), 0))
	scatter := func(first astar.Point) []astar.Point {
		cells := []astar.Point{first}
		for _, place := range random.Perm(p.grid.Len()) {
			cell := p.Point(place)
			if len(cells) < p.Agents && cell != first && !math.IsInf(field.Cost(cell), 1) {
				cells = append(cells, cell)
			}
		}
		return cells
	}
	starts, goals := scatter(p.start), scatter(p.goal)
	agents := make([]fleet.Agent, len(starts))
	for i := range agents {
		agents[i] = fleet.Agent{Start: starts[i], Goal: goals[i]}
	}
	return agents, nil
}
