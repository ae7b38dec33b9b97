// Package mapgen makes seeded maps and queries for tests, benchmarks and pictures.
package mapgen

import (
	"math"
	"math/rand/v2"

	"github.com/astar/astar"
)

// Kinds lists the kinds of map that New makes.
var Kinds = []string{"open", "rooms", "maze", "clutter", "weighted"}

// Rand returns a generator that gives the same numbers in every run.
func Rand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// New returns a square map of one of the Kinds. It panics on bad arguments.
func New(kind string, side int, o astar.GridOptions) *astar.Grid {
	g, r := Blank(side, side, o), Rand(1)
	switch kind {
	case "open":
		for range side * side / 4000 {
			Fill(g, r.IntN(side), r.IntN(side), 2+r.IntN(20), 2+r.IntN(20), math.Inf(1))
		}
	case "rooms":
		rooms(g, r)
	case "maze":
		maze(g, r)
	case "clutter":
		for range side * side * 22 / 100 {
			Fill(g, r.IntN(side), r.IntN(side), 1, 1, math.Inf(1))
		}
	case "weighted":
		Weigh(g)
	default:
		panic("no map of kind " + kind)
	}
	return g
}

// Blank returns an open grid. It panics on bad arguments.
func Blank(width, height int, o astar.GridOptions) *astar.Grid {
	g, err := astar.NewGrid(width, height, o)
	if err != nil {
		panic(err)
	}
	return g
}

// Fill sets the cost of the part of a rectangle that is in the grid.
func Fill(g *astar.Grid, left, top, width, height int, cost float64) {
	for y := top; y < top+height; y++ {
		for x := left; x < left+width; x++ {
			_ = g.SetCost(astar.Pt(x, y), cost) // cells outside are left out
		}
	}
}

// Weigh gives each open cell a random cost from 1 to 9.
func Weigh(g *astar.Grid) {
	r := Rand(2)
	for _, p := range OpenCells(g) {
		Fill(g, p.X, p.Y, 1, 1, float64(1+r.IntN(9)))
	}
}

// OpenCells lists the cells that are not walls, row by row.
func OpenCells(g *astar.Grid) (cells []astar.Point) {
	for y := range g.Bounds().Dy() {
		for x := range g.Bounds().Dx() {
			if p := astar.Pt(x, y); g.Validate(p) == nil {
				cells = append(cells, p)
			}
		}
	}
	return cells
}

// Queries returns random pairs of cells that a path joins.
func Queries(g *astar.Grid, count int) (pairs [][2]astar.Point) {
	r, size := Rand(3), g.Bounds().Size()
	for len(pairs) < count {
		from, to := astar.Pt(r.IntN(size.X), r.IntN(size.Y)), astar.Pt(r.IntN(size.X), r.IntN(size.Y))
		if _, err := g.Path(from, to); err == nil {
			pairs = append(pairs, [2]astar.Point{from, to})
		}
	}
	return pairs
}

func rooms(g *astar.Grid, r *rand.Rand) {
	const room = 32
	side := g.Bounds().Dx()
	for at := room; at < side; at += room {
		Fill(g, at, 0, 1, side, math.Inf(1))
		Fill(g, 0, at, side, 1, math.Inf(1))
	}
	for y := 0; y < side; y += room {
		for x := 0; x < side; x += room {
			if r.IntN(5) > 0 {
				Fill(g, x, y+1+r.IntN(room-2), 1, 2, 1)
			}
			if r.IntN(5) > 0 {
				Fill(g, x+1+r.IntN(room-2), y, 2, 1, 1)
			}
		}
	}
}

// maze carves corridors by a random depth-first walk.
func maze(g *astar.Grid, r *rand.Rand) {
	const corridor, pitch = 7, 8
	side := g.Bounds().Dx()
	Fill(g, 0, 0, side, side, math.Inf(1))
	steps := []astar.Point{{X: pitch}, {Y: pitch}, {X: -pitch}, {Y: -pitch}}
	var carve func(p astar.Point)
	carve = func(p astar.Point) {
		Fill(g, p.X, p.Y, corridor, corridor, 1)
		for _, i := range r.Perm(len(steps)) {
			if next := p.Add(steps[i]); next.In(g.Bounds()) && g.Validate(next) != nil {
				Fill(g, (p.X+next.X)/2, (p.Y+next.Y)/2, corridor, corridor, 1)
				carve(next)
			}
		}
	}
	carve(astar.Pt(0, 0))
}
