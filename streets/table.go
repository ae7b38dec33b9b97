package streets

import (
	"context"
	"fmt"
	"math"

	"github.com/astar/astar/internal/ch"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/watch"
)

// Table returns the seconds from each position of one list to each of another, or the metres if the router goes
// by [Distance]. Entry [i][j] is exactly what [Router.Route] gives for from[i] and to[j], or +Inf for no route.
// All are for the traffic as it was when the call began. A position that cannot be snapped is an error that names it.
func (r *Router) Table(ctx context.Context, from, to []Location) ([][]float64, error) {
	if err := limit.Table(len(from), len(to)); err != nil {
		return nil, err
	}
	m, err := r.read()
	if err != nil {
		return nil, err
	}
	defer m.costs.Release()
	starts, err := m.side(ctx, from, start)
	if err != nil {
		return nil, err
	}
	goals, err := m.side(ctx, to, goal)
	if err != nil {
		return nil, err
	}
	costs, err := m.costs.Table(ctx, starts.ends(), goals.ends())
	if err != nil {
		return nil, err
	}
	between := func(i, j int) int64 {
		return min(costs[i][j], m.directTrip(starts.terminals[i], goals.terminals[j]).cost)
	}
	rows, clock := make([][]float64, len(from)), watch.New(ctx)
	for i := range rows {
		rows[i] = make([]float64, len(to))
		for j := range to {
			cost := between(i, j)
			if cost == ch.Infinity {
				cost = between(starts.ashore[i], goals.ashore[j])
			}
			rows[i][j] = inUnits(cost)
			if cost == ch.Infinity {
				rows[i][j] = math.Inf(1)
			}
		}
		if err := clock.Err(); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// side is the starts or the goals of a table.
type side struct {
	terminals []*terminal // one for each position, and then one more for each that is on an island
	ashore    []int       // by position, its terminal on the mainland
}

func (m *moment) side(ctx context.Context, positions []Location, role int) (*side, error) {
	s, clock := &side{make([]*terminal, len(positions)), make([]int, len(positions))}, watch.New(ctx)
	for i, at := range positions {
		t, err := m.terminal(at, role)
		if err != nil {
			return nil, fmt.Errorf("%s %d: %w", roleNames[role], i, err)
		}
		s.terminals[i], s.ashore[i] = t, i
		if t.ashore != nil {
			s.ashore[i] = len(s.terminals)
			s.terminals = append(s.terminals, t.ashore)
		}
		if err := clock.Err(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *side) ends() [][]ch.End {
	ends := make([][]ch.End, len(s.terminals))
	for i, t := range s.terminals {
		ends[i] = t.ends
	}
	return ends
}
