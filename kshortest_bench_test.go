package astar_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/mapgen"
)

// BenchmarkDistinctCosts crosses 512×512 grids on which very many routes tie. One route is the time to read the grid.
// Costs that nearly tie, as under a DiagonalCost of 1.4, make it many times slower.
func BenchmarkDistinctCosts(b *testing.B) {
	const side = 512
	from, to := astar.Pt(0, 0), astar.Pt(side-1, side/2)
	for _, c := range []struct {
		name          string
		options       astar.GridOptions
		ground        float64
		count, extent int // of the square patches
		patch         float64
	}{
		{name: "four", ground: 1},
		{name: "four-tenths", ground: 0.1},
		{name: "eight", options: astar.GridOptions{Moves: astar.Eight}, ground: 1},
		{name: "eight-tenths", options: astar.GridOptions{Moves: astar.Eight}, ground: 0.1},
		{name: "diagonal-1.4", options: astar.GridOptions{Moves: astar.Eight, DiagonalCost: 1.4}, ground: 1},
		{name: "diagonal-1.5", options: astar.GridOptions{Moves: astar.Eight, DiagonalCost: 1.5}, ground: 1},
		{"rocks", astar.GridOptions{Moves: astar.Eight}, 1, side * side / 20, 1, math.Inf(1)},
		{"patches", astar.GridOptions{Moves: astar.Eight}, 1, 40, 30, 1.3},
		{"speckles", astar.GridOptions{Moves: astar.Eight}, 0.7, side * side / 2, 1, 1.1},
	} {
		g, r := mapgen.Blank(side, side, c.options), mapgen.Rand(1)
		mapgen.Fill(g, 0, 0, side, side, c.ground)
		for range c.count {
			mapgen.Fill(g, 2+r.IntN(side-c.extent-3), r.IntN(side-c.extent), c.extent, c.extent, c.patch)
		}
		for _, k := range []int{1, 30, 1000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, k), func(b *testing.B) {
				for b.Loop() {
					_, err := astar.KthShortest(b.Context(), g, from, to, k, astar.DistinctCosts)
					require.NoError(b, err)
				}
			})
		}
	}
}
