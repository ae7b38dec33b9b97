package search

import (
	"context"
	"errors"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/num"
)

// Bidirectional returns a cheapest path, by A* from both ends in turn. reverse
// must be g with every edge turned around; for an undirected graph it is g.
// The heuristic must be admissible between any two nodes, or nil.
//
// It gains most where the heuristic is weak, and ends as soon as either end proves walled in.
func Bidirectional[N comparable, C astar.Cost](ctx context.Context, g, reverse astar.Graph[N, C], from, to N, h astar.Heuristic[N, C]) (astar.Path[N, C], error) {
	if g == nil || reverse == nil {
		return astar.Path[N, C]{}, fault.ErrNilGraph
	}
	validator, _ := g.(astar.Validator[N])
	if err := fault.Ends(validator, from, to); err != nil {
		return astar.Path[N, C]{}, err
	}
	m := &meeting[N, C]{blind: h == nil}
	if h == nil {
		h = func(N, N) C { return 0 }
	}
	m.start(0, g, from, func(n N) C { return h(n, to) })
	m.start(1, reverse, to, func(n N) C { return h(from, n) })
	err := astar.ErrBudget
	for side := 0; errors.Is(err, astar.ErrBudget); side = 1 - side {
		_, err = m.sides[side].Run(ctx)
	}
	// A side that runs out of nodes has seen every meeting.
	if err != nil && (!fault.IsExhausted(err) || !m.found) {
		return astar.Path[N, C]{}, err
	}
	return m.path(), nil
}

// meeting is the cheapest node known to both searches.
type meeting[N comparable, C astar.Cost] struct {
	sides    [2]*astar.Searcher[N, C]
	blind    bool
	frontier [2]C // the f that each side has come to
	found    bool
	at       N
	cost     C
}

func (m *meeting[N, C]) start(side int, g astar.Graph[N, C], from N, h func(N) C) {
	const turn = 16
	s := astar.NewSearcher(g, nil)
	s.MaxExpanded, m.sides[side] = turn, s
	s.StartFunc([]N{from}, func(n N) bool {
		here, _ := s.Cost(n)
		if there, ok := m.sides[1-side].Cost(n); ok {
			if cost, fits := num.Add(here, there); fits && (!m.found || cost < m.cost) {
				m.found, m.at, m.cost = true, n, cost
			}
		}
		return m.proven(side, num.Sum(here, h(n)))
	}, h)
}

// proven reports whether no path can beat the meeting, now that a side has come
// to f. The first meeting need not be the best. A better path would have a node
// waiting on each side at a lower f and, without a heuristic, would span both frontiers.
func (m *meeting[N, C]) proven(side int, f C) bool {
	m.frontier[side] = f
	if m.blind {
		f = num.Sum(f, m.frontier[1-side])
	}
	return m.found && f >= m.cost
}

func (m *meeting[N, C]) path() astar.Path[N, C] {
	nodes, out, _ := m.sides[0].AppendPath(nil, m.at)
	rest, back, _ := m.sides[1].AppendPath(nil, m.at)
	slices.Reverse(rest)
	return astar.Path[N, C]{Nodes: append(nodes, rest[1:]...), Cost: out + back}
}
