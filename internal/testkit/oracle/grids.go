package oracle

import (
	"math"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/mapgen"
)

// Steps is the movement rules written out plainly, over any cell costs.
func Steps(cost func(astar.Point) float64, o astar.GridOptions) astar.Graph[astar.Point, float64] {
	walls := func(cells ...astar.Point) (count int) {
		for _, p := range cells {
			if math.IsInf(cost(p), 1) {
				count++
			}
		}
		return count
	}
	return astar.GraphFunc(func(p astar.Point, add func(astar.Point, float64)) {
		for dy := -1; dy <= 1; dy++ {
			for dx := -1; dx <= 1; dx++ {
				switch q := p.Add(astar.Pt(dx, dy)); {
				case q == p || walls(p, q) > 0:
				case dx == 0 || dy == 0:
					add(q, cost(q))
				case walls(astar.Pt(p.X, q.Y), astar.Pt(q.X, p.Y)) < int(o.Moves):
					add(q, o.DiagonalCost*cost(q))
				}
			}
		}
	})
}

// Plain is g seen through Steps.
func Plain(g *astar.Grid) astar.Graph[astar.Point, float64] { return Steps(g.Cost, g.Options()) }

// GridDistances is Distances on a grid, where a wall reaches nothing, not even itself.
func GridDistances(g *astar.Grid, from astar.Point) map[astar.Point]float64 {
	if math.IsInf(g.Cost(from), 1) {
		return nil
	}
	return Distances(Plain(g), from)
}

// Palettes of terrain costs.
var (
	Uniform  = [][]float64{{1}, {1}, {1}, {2.5}}
	Weighted = [][]float64{{1, 2, 3, 4, 5, 6, 7, 8, 9}, {0.1, 0.3, 1, 1, 1, 2.7}, {1, 1, 1, 1, 1000}, {1, 1.0001, 1.00023, 1.00047}}
	Terrains = slices.Concat(Uniform, Weighted)
)

// Options draws a rule and a diagonal cost.
func Options(t *rapid.T) astar.GridOptions {
	return astar.GridOptions{
		Moves:        rapid.SampledFrom([]astar.Moves{astar.Eight, astar.Four, astar.Eight, astar.EightCutCorners, astar.EightSqueeze}).Draw(t, "moves"),
		DiagonalCost: rapid.SampledFrom([]float64{0, 0, 0, 1, 1.5, 1.99, 2, 3, 0.5}).Draw(t, "diagonal"),
	}
}

// Grid draws a grid with scattered cells and blocks of wall, and returns its palette too.
func Grid(t *rapid.T, width, height int, o astar.GridOptions, palettes [][]float64) (*astar.Grid, []float64) {
	g := mapgen.Blank(width, height, o)
	palette := rapid.SampledFrom(palettes).Draw(t, "palette")
	density := rapid.SampledFrom([]float64{0.15, 0.03, 0.3, 0.002, 0.45, 0}).Draw(t, "density")
	r := mapgen.Rand(rapid.Uint64().Draw(t, "seed"))
	for _, p := range mapgen.OpenCells(g) {
		cost := palette[r.IntN(len(palette))]
		if r.Float64() < density {
			cost = math.Inf(1)
		}
		require.NoError(t, g.SetCost(p, cost))
	}
	for range r.IntN(6) {
		mapgen.Fill(g, r.IntN(width), r.IntN(height), 1+r.IntN(1+width/3), 1+r.IntN(1+height/3), math.Inf(1))
	}
	return g, palette
}

// SmallGrid draws a grid of any rule, up to side cells each way.
func SmallGrid(t *rapid.T, side int, palettes [][]float64) *astar.Grid {
	r := mapgen.Rand(rapid.Uint64().Draw(t, "size"))
	g, _ := Grid(t, 1+r.IntN(side), 1+r.IntN(side), Options(t), palettes)
	return g
}

// Cells returns a source of evenly spread points in g, walls among them.
func Cells(t *rapid.T, g *astar.Grid) func() astar.Point {
	r, size := mapgen.Rand(rapid.Uint64().Draw(t, "cells")), g.Bounds().Size()
	return func() astar.Point { return astar.Pt(r.IntN(size.X), r.IntN(size.Y)) }
}

// Picture parses rows such as "S.# .9G", and returns where S and G are.
func Picture(t require.TestingT, rows string, moves astar.Moves) (g *astar.Grid, start, goal astar.Point) {
	legend := map[rune]float64{'S': 1, 'G': 1}
	for digit := '1'; digit <= '9'; digit++ {
		legend[digit] = float64(digit - '0')
	}
	for y, row := range strings.Fields(rows) {
		if x := strings.IndexByte(row, 'S'); x >= 0 {
			start = astar.Pt(x, y)
		}
		if x := strings.IndexByte(row, 'G'); x >= 0 {
			goal = astar.Pt(x, y)
		}
	}
	g, err := astar.ParseGrid(strings.Join(strings.Fields(rows), "\n"), legend, astar.GridOptions{Moves: moves})
	require.NoError(t, err)
	return g, start, goal
}
