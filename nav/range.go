package nav

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/num"
)

// Area is the result of [Range]. It serves one goroutine.
type Area struct {
	of       Map
	searcher *astar.Searcher[astar.Point, float64]
}

// Range returns the cells that cost at most maxCost to reach, the start among them.
func Range(m Map, from astar.Point, maxCost float64) (*Area, error) {
	return RangeAvoiding(m, from, maxCost, nil)
}

// RangeAvoiding is [Range] with obstacles, such as other units, as in [Query.Obstacles].
func RangeAvoiding(m Map, from astar.Point, maxCost float64, obstacles []astar.Point) (*Area, error) {
	if err := cmp.Or(checkEnd(m, "start", from), checkObstacles(m, obstacles)); err != nil {
		return nil, err
	}
	if !num.Valid(maxCost) {
		return nil, fmt.Errorf("%w: a range of %v", astar.ErrInvalidCost, maxCost)
	}
	u := unitOf(m)
	s := astar.NewSearcher(avoid(m, u, from, obstacles), nil)
	s.MaxCost = maxCost * (1 + tolerance + diagonalRounding(u.shape))
	s.StartFunc([]astar.Point{from}, nil, nil)
	if _, err := s.Run(context.Background()); !errors.Is(err, astar.ErrNoPath) {
		return nil, err
	}
	return &Area{m, s}, nil
}

// diagonalRounding bounds the share by which a grid has rounded up its DiagonalCost.
// A range of 1.4 must hold a diagonal step of 1.4 all the same.
func diagonalRounding(shape lattice.Geometry) float64 {
	const most, coarse = 1e-6, 1.0 / (1 << 20)
	if shape.Rule == lattice.Four || math.Mod(shape.Diagonal, coarse) == 0 {
		return 0
	}
	return min(1/(shape.Diagonal*lattice.Unit), most)
}

// Cells yields each cell of the area, with its cost.
func (a *Area) Cells() iter.Seq2[astar.Point, float64] { return a.searcher.Reached() }

// Path returns a cheapest path to a cell of the area, or [astar.ErrNoPath] for any other.
func (a *Area) Path(to astar.Point) (astar.Path[astar.Point, float64], error) {
	cells, cost, ok := a.searcher.AppendPath(nil, to)
	if !ok {
		return cellPath{}, cmp.Or(checkEnd(a.of, "goal", to), astar.ErrNoPath)
	}
	return cellPath{Nodes: cells, Cost: cost}, nil
}
