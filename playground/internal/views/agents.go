package views

import (
	"context"
	"errors"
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

func (p problem) agents(ctx context.Context, out *Panel) error {
	agents, err := p.placeAgents()
	if err != nil {
		return err
	}
	plan, err := fleet.Solve(ctx, p.grid, agents, fleet.Options{MaxMemory: fleetMemory})
	if err == nil && plan.Cost <= improveUpTo {
		plan, err = fleet.Improve(ctx, p.grid, plan, fleet.ImproveOptions{Rounds: improveRounds})
	}
	if err != nil {
		return err
	}
	for _, path := range plan.Paths {
		places := make([]int32, len(path))
		for tick, cell := range path {
			places[tick] = int32(p.grid.Index(cell))
		}
		out.Agents = append(out.Agents, int32s(places))
	}
	out.Cost, out.Steps = strconv.Itoa(plan.Cost), plan.Makespan
	out.count("Lower bound", plan.Bound)
	out.count("Agents", len(agents))
	out.count("Ticks", plan.Makespan)
	out.Note = "No two agents collide. The cost is the sum of their arrival times, and may not be the least. A step takes a tick for each unit of its cost."
	return nil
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

func isNoPlan(err error) bool {
	return errors.Is(err, fleet.ErrNoPlan) || errors.Is(err, astar.ErrBudget)
}
