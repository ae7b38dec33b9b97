package search_test

import (
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/search"
)

// BenchmarkReplan closes and opens, by turns, a cell five steps ahead of each of ten agents.
// Each has its own copy of the map, so that a repair is for that one edit.
// A repair gains little on an open map, and is quadratic in the edges of a node that has thousands.
func BenchmarkReplan(b *testing.B) {
	dataset.EachMap(b, astar.Eight, func(b *testing.B, g *astar.Grid, all dataset.Pairs) {
		type agent struct {
			grid    *astar.Grid
			planner *search.Replanner[astar.Point, float64]
			ahead   astar.Point
		}
		var queries dataset.Pairs
		agents := map[astar.Point]agent{}
		for i := 10; i < len(all); i += 20 {
			from, to := all[i][0], all[i][1]
			own := g.Clone()
			planner := search.NewReplanner(own, own.Reverse(), to, own.Estimate)
			path, err := planner.Path(b.Context(), from)
			require.NoError(b, err)
			queries = append(queries, all[i])
			agents[from] = agent{own, planner, path.Nodes[5]}
		}
		// Both contestants answer two queries: with the cell closed, and with it open again.
		timeBoth := func(name string, query func(from, to astar.Point) error) {
			dataset.Time(b, name, queries, func(from, to astar.Point) error {
				a := agents[from]
				for _, cost := range []float64{math.Inf(1), g.Cost(a.ahead)} {
					mapgen.Fill(a.grid, a.ahead.X, a.ahead.Y, 1, 1, cost)
					if err := query(from, to); err != nil && !errors.Is(err, astar.ErrNoPath) {
						return err
					}
				}
				return nil
			})
		}
		timeBoth("Replanner", func(from, _ astar.Point) error {
			_, err := agents[from].planner.Path(b.Context(), from)
			return err
		})
		timeBoth("Search", func(from, to astar.Point) error {
			own := agents[from].grid
			_, err := astar.Search(own, from, to, own.Estimate)
			return err
		})
	})
}
