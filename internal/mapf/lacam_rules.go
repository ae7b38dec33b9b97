package mapf

import (
	"context"
	"errors"
	"math"

	"github.com/astar/astar/internal/pebble"
	"github.com/astar/astar/internal/watch"
)

// handOver turns to the rules when a search seems to be drowning.
func (p *Problem) handOver(ctx context.Context, s *lacam) ([]Path, error) {
	// The rules' plans are long, so the search gets a last chance: so many configurations for each of their ticks.
	const lastChance = 4
	ruled, err := p.solveByRules(ctx, p.spareMemory-s.bytes())
	switch isUndecided := errors.Is(err, pebble.ErrUndecided); {
	case isUndecided && p.graph.isWindow:
		return nil, ErrNoPlan
	case isUndecided:
		return p.resume(ctx, s, math.MaxInt)
	case err != nil:
		return nil, err
	}
	s.held = 4 * int64(sumOfCosts(ruled))
	paths, err := p.resume(ctx, s, lastChance*sumOfCosts(ruled)/len(ruled))
	switch {
	case watch.Ended(err):
		return nil, err
	case paths != nil && sumOfCosts(paths) < sumOfCosts(ruled):
		return paths, nil
	}
	return ruled, nil
}

// solveByRules returns the plan of package pebble, with each move at its earliest tick.
func (p *Problem) solveByRules(ctx context.Context, memory int64) ([]Path, error) {
	const tickBytes = 4 + 16 // in a Path, and in the caller's plan
	g := pebbleGraph{p.graph}
	o := pebble.Options{NoRotations: p.options.NoRotations, MaxMemory: memory}
	moves, err := pebble.Solve(ctx, g, appendNodes(nil, p.starts), appendNodes(nil, p.goals), o)
	if err != nil {
		return nil, err
	}
	t, ticks := timetable{graph: p.graph, vacated: make([]int32, g.Len())}, int64(0)
	t.fill(moves, len(p.starts))
	for _, cost := range t.ready {
		ticks += int64(cost) + 1
	}
	if tickBytes*ticks > memory {
		return nil, pebble.ErrUndecided
	}
	paths := make([]Path, len(p.starts))
	for a, start := range p.starts {
		paths[a] = append(make(Path, 0, t.ready[a]+1), start)
	}
	for _, m := range t.moves {
		path := paths[m.agent]
		for len(path) <= int(m.tick) {
			path = append(path, path[len(path)-1])
		}
		paths[m.agent] = append(path, m.to)
	}
	return paths, nil
}
