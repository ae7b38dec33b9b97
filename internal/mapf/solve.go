package mapf

import (
	"cmp"
	"context"
	"slices"

	"github.com/astar/astar/internal/watch"
)

// Solve returns the first plan that it finds. In a window it soon gives up, with
// ErrNoPlan all the same, since the agents may need room that lies outside.
func (p *Problem) Solve(ctx context.Context) ([]Path, error) {
	s := &lacam{pibt: newPIBT(p.floor, p.options)}
	s.fields = p.fields
	s.start(p.starts, p.farthestFirst())
	clock, doubtAt := watch.New(ctx), 32*(32+p.Farthest())
	for isNew := true; !isNew || !slices.Equal(s.newest(), p.goals); isNew = s.try() {
		if s.isExhausted() || s.tries > doubtAt && (p.floor.isWindow || p.hasHopelessJam(s, &clock)) {
			return nil, ErrNoPlan
		}
		if s.tries > doubtAt {
			doubtAt *= 2
		}
		if err := cmp.Or(clock.Err(), p.checkMemory(s.bytes())); err != nil {
			return nil, err
		}
	}
	return transpose(s.appendHistory(nil)), nil
}

// hasHopelessJam looks at the agent that has been under way longest in a search, with a few of those nearest it.
// If they have no plan even alone, then there is none. The search itself would have to try every move of all the others first.
func (p *Problem) hasHopelessJam(s *lacam, clock *watch.Watch) bool {
	const largestJam = 6
	now := &s.states[s.stack[len(s.stack)-1]]
	leader := now.order[0]
	near := slices.DeleteFunc(slices.Clone(now.order), func(a agentID) bool { return !p.fields[leader].reaches(now.at[a], s.wave) })
	centre := p.floor.Point(now.at[leader])
	rangeOf := func(a agentID) int {
		offset := p.floor.Point(now.at[a]).Sub(centre)
		return max(offset.X, -offset.X) + max(offset.Y, -offset.Y)
	}
	slices.SortStableFunc(near, func(a, b agentID) int { return rangeOf(a) - rangeOf(b) })
	alone := &lacam{pibt: newPIBT(p.floor, p.options)}
	var starts, goals []Cell
	var order []agentID
	for i, a := range near[:min(len(near), largestJam, len(p.starts)-1)] {
		starts, goals, order = append(starts, p.starts[a]), append(goals, p.goals[a]), append(order, agentID(i))
		alone.fields = append(alone.fields, p.fields[a])
		alone.start(starts, order)
		for !alone.isExhausted() && !slices.Equal(alone.newest(), goals) && alone.tries < s.tries && clock.Err() == nil {
			alone.try()
		}
		if alone.isExhausted() {
			return true
		}
	}
	return false
}

func (p *Problem) farthestFirst() []agentID {
	order := make([]agentID, len(p.starts))
	for a := range order {
		order[a] = agentID(a)
	}
	slices.SortStableFunc(order, func(a, b agentID) int { return p.distances[b] - p.distances[a] })
	return order
}

// transpose turns the positions of all agents, tick by tick, into their paths.
func transpose(history [][]Cell) []Path {
	last := history[len(history)-1]
	costs := make([]int, len(last))
	for tick, at := range history {
		for a, c := range at {
			if c != last[a] {
				costs[a] = tick + 1
			}
		}
	}
	paths := make([]Path, len(last))
	for a := range paths {
		paths[a] = make(Path, costs[a]+1)
		for tick := range paths[a] {
			paths[a][tick] = history[tick][a]
		}
	}
	return paths
}
