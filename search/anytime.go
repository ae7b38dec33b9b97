package search

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/astar/astar"
)

// Solution is a path with a proof of its quality.
type Solution[N comparable, C astar.Cost] struct {
	astar.Path[N, C]
	// Bound is the most by which Cost can be a multiple of the least cost. 1 means optimal.
	Bound float64
}

// Anytime yields a quick path, and then one with a lower cost or a tighter bound
// each time, until the bound is 1. If the context ends first, its error is the
// last thing yielded, and the solution before that stands. The heuristic must be admissible.
//
// It is one weighted A* whose weight falls, so later rounds build on earlier ones.
func Anytime[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], from, to N, h astar.Heuristic[N, C]) iter.Seq2[Solution[N, C], error] {
	return func(yield func(Solution[N, C], error) bool) {
		s := astar.NewSearcher(g, h)
		s.Weight = 3
		if h == nil {
			s.Weight = 1
		}
		path, err := s.Search(ctx, from, to)
		best, floor := Solution[N, C]{path, math.Inf(1)}, 0.0 // no path costs less than floor
		if err == nil && h != nil {
			floor = float64(h(from, to))
		}
		for err == nil {
			floor = max(floor, float64(path.Cost)/s.Weight)
			cheaper := path.Cost < best.Cost
			if cheaper {
				best.Path = path
			}
			if bound := boundOf(best.Cost, floor, s.Weight); cheaper || bound < best.Bound {
				best.Bound = bound
				if !yield(best.clone(), nil) || bound == 1 {
					return
				}
			}
			if s.Weight = (s.Weight + 1) / 2; s.Weight < 1.05 {
				s.Weight = 1
			}
			_, err = s.Run(ctx)
			path.Nodes, path.Cost, _ = s.AppendPath(nil, to)
		}
		yield(Solution[N, C]{}, err)
	}
}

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
