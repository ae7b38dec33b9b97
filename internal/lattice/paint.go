package lattice

import (
	"image"
	"math"
	"slices"
)

// aroundOf turns the walls of a 3×3 block, row by row, into the open directions of its middle.
var aroundOf = func() (table [512]uint8) {
	for walls := range table {
		for d, step := range Steps {
			setBit(&table[walls], uint(d), !has(walls, 4+3*step.Y+step.X))
		}
	}
	return table
}()

// Clone returns a copy that shares nothing with g.
func (g *Grid) Clone() *Grid {
	return &Grid{
		width: g.width, height: g.height, stride: g.stride, perRow: g.perRow, delta: g.delta,
		rule: g.rule, diagonal: g.diagonal, metric: g.metric,
		around:  slices.Clone(g.around),
		lines:   Lines{slices.Clone(g.lines.walls), slices.Clone(g.lines.marks), g.lines.views},
		terrain: g.terrain.clone(),
	}
}

// Paint is SetCost for most cells of a new grid, each at most once. It derives
// the rest in one pass, so that a wall costs no more time than an open cell.
func (g *Grid) Paint(each func(set func(p image.Point, cost float64))) {
	each(func(p image.Point, cost float64) {
		if math.IsInf(cost, 1) {
			g.lines.setWall(p, true)
		} else if cost != 1 && !g.Weighted() {
			g.terrain.allocate(len(g.around), g.isWall)
		}
		if g.Weighted() {
			g.terrain.store(g.Cell(p), cost)
		}
	})
	g.terrain.measureAll()
	three := func(cell int) uint64 { return window(g.lines.walls, cell-1) & 0b111 }
	for y := range g.height {
		for x := range g.width {
			p := image.Pt(x, y)
			cell := g.Cell(p)
			g.setAround(p, aroundOf[three(cell-g.stride)|three(cell)<<3|three(cell+g.stride)<<6])
		}
	}
}
