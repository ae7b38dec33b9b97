package search

import (
	"context"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/watch"
)

// AllShortest finds every cheapest path, in little more time than finding one.
// The heuristic must be admissible, or nil. Float costs are compared as for
// [astar.DistinctCosts], but at each edge, and at most 1/64 of the edge's own cost is forgiven.
// Endlessly many nodes must not tie with the goal.
func AllShortest[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], from, to N, h astar.Heuristic[N, C]) (*PathSet[N, C], error) {
	if err := checkEnds(g, from, to); err != nil {
		return nil, err
	}
	return AllShortestFunc(ctx, g, []N{from}, func(n N) bool { return n == to }, toward(to, h))
}

// AllShortestFunc is like [AllShortest], with the ends and the heuristic of [astar.SearchFunc].
// It finds the paths from any start to any goal that cost the least of all. Each ends at the first goal that it meets.
func AllShortestFunc[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], from []N, goal func(N) bool, h func(N) C) (*PathSet[N, C], error) {
	if err := checkStarts(g, from); err != nil {
		return nil, err
	}
	if goal == nil {
		return nil, astar.ErrNoPath
	}
	h = orZeroFunc(h)
	if isFloat32[C]() {
		return allShortest[C](ctx, widen(g), from, goal, func(n N) float64 { return float64(h(n)) })
	}
	return allShortest[C](ctx, g, from, goal, h)
}

// allShortest searches in costs of type W. It answers in those of type C, and
// allows for their rounding, which edges and estimates have both been through.
func allShortest[C, W astar.Cost, N comparable](ctx context.Context, g astar.Graph[N, W], from []N, goal func(N) bool, h func(N) W) (*PathSet[N, C], error) {
	// Go on past the first goal, through every node that ties with it.
	var goals []N
	least, isGoal, w := num.Max[W](), map[N]bool{}, watch.New(ctx)
	s := astar.NewSearcher(g, nil)
	s.StartFunc(from, func(n N) bool {
		if len(goals) > 0 {
			if here, _ := s.Cost(n); exceeds[C](num.Sum(here, h(n)), least) || w.Err() != nil {
				return true
			}
		}
		if goal(n) {
			here, _ := s.Cost(n)
			goals, isGoal[n], least = append(goals, n), true, min(least, here)
		}
		return false
	}, h)
	if _, err := s.Run(ctx); err != nil && (!fault.IsExhausted(err) || len(goals) == 0) {
		return nil, err
	}
	cost, err := narrow[C](least)
	if err != nil {
		return nil, err
	}
	parents, err := tightParents[C](ctx, g, s, isGoal)
	if err != nil {
		return nil, err
	}
	goals = slices.DeleteFunc(goals, func(n N) bool {
		here, _ := s.Cost(n)
		return exceeds[C](here, least)
	})
	return newPathSet(from, goals, parents, cost), nil
}

// tightParents lists, for each node, the expanded nodes through which it is reached at its least cost.
func tightParents[C, W astar.Cost, N comparable](ctx context.Context, g astar.Graph[N, W], s *astar.Searcher[N, W], isGoal map[N]bool) (map[N][]N, error) {
	w := watch.New(ctx)
	parents := map[N][]N{}
	var edges []astar.Edge[N, W]
	for n, here := range s.Reached() {
		if isGoal[n] {
			continue
		}
		var err error
		edges, err = listEdges(&w, g, edges[:0], n)
		if err != nil {
			return nil, err
		}
		for _, e := range edges {
			via, fits := num.Add(here, e.Cost)
			least, met := s.Cost(e.To)
			if !fits || !met || !isTight[C](via, least, e.Cost) {
				continue
			}
			if known := parents[e.To]; len(known) == 0 || known[len(known)-1] != n {
				parents[e.To] = append(known, n)
			}
		}
	}
	return parents, nil
}

// isTight reports whether an edge arrives at the least cost. On a very costly path the
// tolerance could swallow whole edges, so rounding must also be small beside the edge.
func isTight[C, W astar.Cost](via, least, edge W) bool {
	return !exceeds[C](via, least) && (edge == 0 || via <= least || via-least <= edge/64)
}

// exceeds reports whether a is above b by more than rounding in costs of type C explains.
func exceeds[C, W astar.Cost](a, b W) bool { return num.Above[C](num.Widen(a), num.Widen(b)) }
