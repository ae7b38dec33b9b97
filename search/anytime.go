package search

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/watch"
)

// Solution is a path with a proof of its quality.
type Solution[N comparable, C astar.Cost] struct {
	astar.Path[N, C]
	// Bound is the most by which Cost can be a multiple of the least cost. 1 means optimal.
	Bound float64
}

const (
	// firstWeight is high, because in a maze a lower one takes more work to prove
	// than exact A* does. It is finite, so that the first path has a bound.
	firstWeight = 9
	// Below leastWeight, a round costs about as much as the exact one.
	leastWeight = 1.05
)

// Anytime yields a quick path, and then one with a lower cost or a tighter bound
// each time, until the bound is 1. If the context ends first, its error is the
// last thing yielded, and the solution before that stands. The heuristic must be admissible.
//
// It is one weighted A* whose weight falls from 9 to 1, so later rounds build on earlier ones.
// Even so, all the rounds together take more work than [astar.Search] does.
func Anytime[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], from, to N, h astar.Heuristic[N, C]) iter.Seq2[Solution[N, C], error] {
	return func(yield func(Solution[N, C], error) bool) {
		if err := checkEnds(g, from, to); err != nil {
			yield(Solution[N, C]{}, err)
			return
		}
		AnytimeFunc(ctx, g, []N{from}, func(n N) bool { return n == to }, toward(to, h))(yield)
	}
}

// AnytimeFunc is like [Anytime], with the ends and the heuristic of [astar.SearchFunc]. A later path may have other ends.
func AnytimeFunc[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], from []N, goal func(N) bool, h func(N) C) iter.Seq2[Solution[N, C], error] {
	return func(yield func(Solution[N, C], error) bool) {
		if err := improve(ctx, g, from, goal, h, func(s Solution[N, C]) bool { return yield(s, nil) }); err != nil {
			yield(Solution[N, C]{}, err)
		}
	}
}

// improve reports each better solution, until one is optimal or report returns false.
func improve[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], from []N, goal func(N) bool, h func(N) C, report func(Solution[N, C]) bool) error {
	s := astar.NewSearcher(g, nil)
	if h != nil {
		s.Weight = firstWeight
	}
	s.StartFunc(from, goal, h)
	end, err := s.Run(ctx)
	if err != nil {
		return err
	}
	w, floor := watch.New(ctx), math.Inf(1) // no path costs less
	for _, n := range from {
		estimate := orZeroFunc(h)(n)
		if err := checkEstimate(&w, n, estimate); err != nil {
			return err
		}
		floor = min(floor, float64(estimate))
	}
	var path astar.Path[N, C]
	path.Nodes, path.Cost, _ = s.AppendPath(nil, end)
	best := Solution[N, C]{path, math.Inf(1)}
	for {
		floor = max(floor, float64(path.Cost)/s.Weight)
		cheaper := path.Cost < best.Cost
		if cheaper {
			best.Path = path
		}
		if bound := boundOf(best.Cost, floor, s.Weight); cheaper || bound < best.Bound {
			best.Bound = bound
			if !report(best.clone()) || bound == 1 {
				return nil
			}
		}
		s.Weight = nextWeight(s.Weight, best.Bound)
		if end, err = s.Run(ctx); err != nil {
			return err
		}
		path.Nodes, path.Cost, _ = s.AppendPath(nil, end)
	}
}

// nextWeight goes halfway to 1, and again until it promises more than the bound already proved.
func nextWeight(weight, bound float64) float64 {
	weight = (weight + 1) / 2
	switch {
	case weight < leastWeight:
		return 1
	case weight >= bound:
		return nextWeight(weight, bound)
	}
	return weight
}

// boundOf returns the bound on a cost, after a round at some weight.
func boundOf[C astar.Cost](cost C, floor, weight float64) float64 {
	const largestExact = 1 << 53 // beyond it, a float64 cannot show that two integers are equal
	switch {
	case weight == 1 || float64(cost) <= floor && floor < largestExact:
		return 1
	case float64(cost) <= floor:
		return math.Nextafter(1, 2)
	}
	return min(weight, float64(cost)/floor)
}

func (s Solution[N, C]) clone() Solution[N, C] {
	s.Nodes = slices.Clone(s.Nodes)
	return s
}
