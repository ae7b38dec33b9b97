package mapf

import (
	"context"
	"errors"
	"math"
	"slices"
	"sort"

	"github.com/astar/astar/internal/pebble"
	"github.com/astar/astar/internal/watch"
)

// patience returns how many configurations the search may generate before it counts as drowning. Each costs more in a large fleet.
func (p *Problem) patience() int {
	return min(32*(32+p.MaxDistance), 8*p.MaxDistance+(1<<24)/max(len(p.starts), 1))
}

// handOver turns to the rules when a search seems to be drowning.
func (p *Problem) handOver(ctx context.Context, s *lacam) ([]Path, error) {
	// The rules' plans are long, so the search gets a last chance: so many configurations for each of their ticks.
	const lastChance = 4
	ruled, err := p.finish(ctx, p.mostPromising(s), p.spareMemory-s.bytes())
	switch isUndecided := errors.Is(err, pebble.ErrUndecided); {
	case isUndecided && p.graph.isWindow:
		return nil, ErrNoPlan
	case isUndecided:
		return p.searchToTheEnd(ctx, s)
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

// finish has the rules take over after some configurations. One-way steps among those may have led into a trap, so it also tries from the start.
func (p *Problem) finish(ctx context.Context, before configurations, memory int64) ([]Path, error) {
	paths, err := p.solveByRules(ctx, before, memory)
	if errors.Is(err, pebble.ErrUndecided) && p.graph.directed && len(before) > 1 {
		return p.solveByRules(ctx, before[:1], memory)
	}
	return paths, err
}

// solveByRules returns a plan that goes through some configurations, and then makes the moves of package pebble at their earliest ticks.
func (p *Problem) solveByRules(ctx context.Context, before configurations, memory int64) ([]Path, error) {
	const tickBytes = 4 + 16 // in a Path, and in the caller's plan
	g := pebbleGraph{p.graph}
	o := pebble.Options{NoRotations: p.options.NoRotations, MaxMemory: memory}
	moves, err := pebble.Solve(ctx, g, appendNodes(nil, before[len(before)-1]), appendNodes(nil, p.goals), o)
	if err != nil {
		return nil, err
	}
	t, ticks := timetable{graph: p.graph, vacated: make([]int32, g.Len())}, int64(0)
	t.fill(moves, len(p.starts))
	for _, cost := range t.ready {
		ticks += int64(cost) + int64(len(before))
	}
	if tickBytes*ticks > memory {
		return nil, pebble.ErrUndecided
	}
	paths := make([]Path, len(p.starts))
	for a := range paths {
		paths[a] = make(Path, len(before), len(before)+int(t.ready[a]))
		for tick, config := range before {
			paths[a][tick] = config[a]
		}
		paths[a] = Trim(paths[a])
	}
	for _, m := range t.moves {
		path := paths[m.agent]
		for len(path) < len(before)+int(m.tick) {
			path = append(path, path[len(path)-1])
		}
		paths[m.agent] = append(path, m.to)
	}
	return paths, nil
}

// mostPromising returns a copy of the way to the node from which the rules seem likely to finish soonest.
// The search has often brought most agents home, and far sooner than the rules would.
func (p *Problem) mostPromising(s *lacam) configurations {
	depths, best, least := make([]int, len(s.nodes)), int32(0), int64(math.MaxInt64)
	for i, n := range s.nodes {
		if n.parent != none {
			depths[i] = depths[n.parent] + 1
		}
		// The agents that are away from their goals come first. The rules take about an eighth of the longest distance for each.
		away := sort.Search(len(n.order), func(j int) bool { return i > 0 && n.config[n.order[j]] == p.goals[n.order[j]] })
		if ticks := int64(depths[i]) + int64(away)*int64(1+p.MaxDistance/8); ticks < least {
			best, least = int32(i), ticks
		}
	}
	way := s.wayTo(best)
	for tick, config := range way {
		way[tick] = slices.Clone(config)
	}
	return way
}
