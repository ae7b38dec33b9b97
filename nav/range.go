package nav

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/num"
)

// Area is the result of [Range]. It serves one goroutine.
type Area struct {
	of       Map
	searcher *astar.Searcher[astar.Point, float64]
}

// Range returns the cells that cost at most maxCost to reach, the start among them.
func Range(m Map, from astar.Point, maxCost float64) (*Area, error) {
	if err := checkEnd(m, "start", from); err != nil {
		return nil, err
	}
	if !num.Valid(maxCost) {
		return nil, fmt.Errorf("%w: a range of %v", astar.ErrInvalidCost, maxCost)
	}
	// A range is small, so hashing its cells is cheaper than an array the size of the map.
	s := astar.NewSearcher(struct {
		astar.Graph[astar.Point, float64]
	}{m}, nil)
	s.MaxCost = maxCost * (1 + tolerance)
	s.StartFunc([]astar.Point{from}, nil, nil)
	if _, err := s.Run(context.Background()); !errors.Is(err, astar.ErrNoPath) {
		return nil, err
	}
	return &Area{m, s}, nil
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
