package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/num"
)

// LineOfSight reports whether the segment between the centres of two open cells
// enters no wall. It is exact and symmetric. Where the segment runs exactly through
// a corner, it may touch as many walls as a diagonal step may: none under
// [astar.Four] and [astar.Eight].
func LineOfSight(g *astar.Grid, a, b astar.Point) bool {
	cells := (*lattice.Grid)(g)
	return cells.Open(a) && cells.Open(b) && !math.IsInf(segmentCost(cells, a, b), 1)
}

// segmentCost returns the length of a segment between two open cells, times the
// dearest cell that it enters, or +Inf if it is blocked.
func segmentCost(g *lattice.Grid, from, to astar.Point) float64 {
	dx, dy := int64(num.Gap(from.X, to.X)), int64(num.Gap(from.Y, to.Y))
	stepX, stepY := astar.Pt(cmp.Compare(to.X, from.X), 0), astar.Pt(0, cmp.Compare(to.Y, from.Y))
	dearest := 0.0
	// lead is positive if the segment next crosses a column boundary, and negative if a row boundary.
	for p, lead := from, dx-dy; p != to; {
		switch {
		case lead > 0:
			p, lead = p.Add(stepX), lead-2*dy
		case lead < 0:
			p, lead = p.Add(stepY), lead+2*dx
		case !g.Rule().Passes(g.Open(p.Add(stepX)), g.Open(p.Add(stepY))):
			return math.Inf(1)
		default:
			p, lead = p.Add(stepX).Add(stepY), 2*(dx-dy)
		}
		if cost := g.Cost(p); cost > dearest {
			dearest = cost
			if math.IsInf(cost, 1) {
				break
			}
		}
	}
	return dearest * astar.Euclidean[float64](from, to)
}

// Smooth returns a path without the cells that a straight segment can skip at no
// more cost. Each cell given must be in sight of the next. Costs are as for [AnyAngle].
// It keeps to the same side of each obstacle, so it is quick but not always shortest.
func Smooth(g *astar.Grid, path []astar.Point) (astar.Path[astar.Point, float64], error) {
	if len(path) == 0 {
		return cellPath{}, errors.New("the path to smooth is empty")
	}
	for i, p := range path {
		if err := fault.End(g, "cell", p); err != nil {
			return cellPath{}, err
		}
		if i > 0 && !LineOfSight(g, path[i-1], p) {
			return cellPath{}, fmt.Errorf("the step from %v to %v is %w", path[i-1], p, astar.ErrBlocked)
		}
	}
	return smooth((*lattice.Grid)(g), path), nil
}

// smooth keeps a stack of waypoints, and drops the last while the next cell can do without it.
func smooth(g *lattice.Grid, path []astar.Point) cellPath {
	kept, costs := []astar.Point{path[0]}, []float64{0}
	for i, straight := 1, 0; i < len(path); i++ {
		p := path[i]
		// Far along an even, straight run, few cells are worth the time of a test.
		const stride = 64
		straight++
		if i+1 == len(path) || path[i+1].Sub(p) != p.Sub(path[i-1]) || g.Cost(path[i+1]) != g.Cost(p) || astar.Chebyshev[int](p, path[i-1]) > 1 {
			straight = 0
		}
		if straight > stride && straight%stride != 0 {
			continue
		}
		last := len(kept) - 1
		cost := costs[last] + segmentCost(g, kept[last], p)
		for ; last > 0; last-- {
			direct := costs[last-1] + segmentCost(g, kept[last-1], p)
			if direct > cost*(1+tolerance) {
				break
			}
			cost = direct
		}
		kept = append(kept[:last+1], p)
		costs = append(costs[:last+1], cost)
	}
	return cellPath{Nodes: kept, Cost: costs[len(costs)-1]}
}
