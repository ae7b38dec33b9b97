package main

import (
	"errors"
	"image"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/astar/astar"
	"github.com/astar/astar/nav"
)

const side = 192 // of the map, in cells

// What each terrain costs on foot. Other kinds of unit tell them apart by these costs.
const ground, swamp, water = 1, 3, 8

var solid = math.Inf(1) // rock, and buildings

// kinds has the rules for each kind of unit.
var kinds = []nav.Rules{
	{Size: 1}, // on foot
	{Size: 2, Terrain: map[float64]float64{swamp: 1.5, water: solid}}, // a tank
	{Size: 1, Terrain: map[float64]float64{swamp: 1, water: 1.5}},     // a hovercraft
}

// base is a clearing in the middle of the map, where the army starts.
var base = square(astar.Pt(side/2-12, side/2-12), 24)

// newMap scatters patches of swamp, water and rock around the base.
func newMap(random *rand.Rand) (*astar.Grid, error) {
	grid, err := astar.NewGrid(side, side, astar.GridOptions{Moves: astar.Eight})
	if err != nil {
		return nil, err
	}
	for range 60 {
		for _, terrain := range []float64{swamp, water, solid} {
			patch := square(anyCell(random), 3+random.IntN(12))
			err = errors.Join(err, fill(grid, patch.Intersect(grid.Bounds()), terrain))
		}
	}
	return grid, errors.Join(err, fill(grid, base, ground))
}

func fill(grid *astar.Grid, area image.Rectangle, terrain float64) error {
	for p := range cells(area) {
		if err := grid.SetCost(p, terrain); err != nil {
			return err
		}
	}
	return nil
}

func anyCell(random *rand.Rand) astar.Point { return astar.Pt(random.IntN(side), random.IntN(side)) }

func square(corner astar.Point, size int) image.Rectangle {
	return image.Rect(0, 0, size, size).Add(corner)
}

func cells(area image.Rectangle) iter.Seq[astar.Point] {
	return func(yield func(astar.Point) bool) {
		for i := range area.Dx() * area.Dy() {
			if !yield(area.Min.Add(astar.Pt(i%area.Dx(), i/area.Dx()))) {
				return
			}
		}
	}
}
