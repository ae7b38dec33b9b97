package nav

import (
	"image"
	"math"
	"slices"

	"github.com/astar/astar"
)

// compiler is the scratch with which a view applies its rules to a rectangle of cells.
type compiler struct {
	// hindrances holds, for each cell, the sides that it cannot be left by, and the bits below.
	hindrances []uint8
	// The last look-up in Rules.Terrain, which the next cell usually repeats.
	gridCost, unitCost float64
}

const (
	solid     = 1 << 4
	wallRight = 1 << 5
	wallBelow = 1 << 6
)

// compile gives, for each position in an area, what the unit pays to enter it, and the
// sides that barriers stop it from leaving by. A large unit has the hindrances of all its cells.
func (v *View) compile(area image.Rectangle, set func(p astar.Point, cost float64, stops uint8)) {
	shape, size := v.surface.Geometry(), v.rules.Size
	width, height := area.Dx()+size-1, area.Dy()+size-1
	cells := slices.Grow(v.compiler.hindrances[:0], width*height)[:width*height]
	v.compiler.hindrances = cells
	for y := range height {
		for x := range width {
			cells[y*width+x] = v.hindrances(shape.Wrap(area.Min.Add(astar.Pt(x, y))))
		}
	}
	gather(cells, 1, size, wallRight)
	gather(cells, width, size, wallBelow)
	for y := range area.Dy() {
		for x, hindrances := range cells[y*width:][:area.Dx()] {
			switch p := shape.Wrap(area.Min.Add(astar.Pt(x, y))); {
			case !v.grid.Contains(p):
			case hindrances&^allSides != 0:
				set(p, math.Inf(1), hindrances&allSides)
			default:
				set(p, v.terrain(p), hindrances)
			}
		}
	}
}

func (v *View) hindrances(p astar.Point) (hindrances uint8) {
	if !v.grid.Contains(p) {
		return solid
	}
	if math.IsInf(v.terrain(p), 1) {
		hindrances = solid
	}
	if v.rules.Barriers == nil || len(v.rules.Barriers.cells) == 0 {
		return hindrances
	}
	stopped, walls := v.rules.Barriers.between(v.surface.Geometry(), p)
	if v.rules.Size > 1 {
		hindrances |= walls & (Right.bit() | Down.bit()) * wallRight
	}
	return hindrances | stopped
}

func (v *View) terrain(p astar.Point) float64 {
	c := &v.compiler
	if cost := v.grid.Cost(p); cost != c.gridCost {
		c.gridCost, c.unitCost = cost, cost
		if own, listed := v.rules.Terrain[cost]; listed {
			c.unitCost = own
		}
	}
	return c.unitCost
}

// gather gives each cell the bits of the size cells from it on, stride apart, by doubling.
// It leaves out the last cell's outer wall, which is beside the unit and not through it.
func gather(cells []uint8, stride, size int, outerWall uint8) {
	merge := func(distance int, mask uint8) {
		for i, far := range cells[distance*stride:] {
			cells[i] |= far & mask
		}
	}
	for done := 1; done < size-1; done += min(done, size-1-done) {
		merge(min(done, size-1-done), math.MaxUint8)
	}
	if size > 1 {
		merge(1, ^outerWall)
	}
}
