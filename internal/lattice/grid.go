// Package lattice stores a square grid and holds the engines that search it.
//
// The grid has a border of walls one cell wide, so no engine checks bounds.
// A cell's number counts row by row through that bordered area.
package lattice

import (
	"image"
	"math"
	"math/bits"

	"github.com/astar/astar/internal/pool"
)

// Grid is a rectangle of cells, each a wall or open at some cost.
// Its fields are unexported because the root package's Grid shares them.
type Grid struct {
	width, height int
	stride        int    // width with the border
	perRow        uint64 // 2⁶⁴/stride rounded up, to divide by multiplying
	delta         [8]int // the change in cell number for each direction
	rule          Rule
	diagonal      float64
	metric        Metric
	revision      uint64

	around  []uint8 // for each cell, the directions in which its neighbour is open
	lines   Lines   // walls and jump points
	terrain terrain
	regions regions

	jumpers pool.Of[jumper]
	floods  pool.Of[Flood]
}

// New returns an open grid in which every cell costs 1. The diagonal must be a multiple of 2⁻³⁰.
func New(width, height int, rule Rule, diagonal float64) *Grid {
	g := &Grid{
		width: width, height: height, stride: width + 2,
		perRow: math.MaxUint64/uint64(width+2) + 1,
		rule:   rule, diagonal: diagonal, metric: NewMetric(rule, diagonal),
		around: make([]uint8, (width+2)*(height+2)),
		lines:  newLines(width, height),
	}
	for d, step := range Steps {
		g.delta[d] = step.Y*g.stride + step.X
	}
	for i := range g.around {
		g.around[i] = math.MaxUint8
	}
	for x := -1; x <= width; x++ {
		g.setWall(image.Pt(x, -1), true)
		g.setWall(image.Pt(x, height), true)
	}
	for y := range height {
		g.setWall(image.Pt(-1, y), true)
		g.setWall(image.Pt(width, y), true)
	}
	return g
}

// Size returns the width and the height.
func (g *Grid) Size() image.Point { return image.Pt(g.width, g.height) }

// Rule returns the movement rule.
func (g *Grid) Rule() Rule { return g.rule }

// Diagonal returns the length of a diagonal step.
func (g *Grid) Diagonal() float64 { return g.diagonal }

// Metric returns the distance on open ground of cost 1.
func (g *Grid) Metric() Metric { return g.metric }

// Revision counts the edits that changed a cell.
func (g *Grid) Revision() uint64 { return g.revision }

// Contains reports whether p is inside the grid.
func (g *Grid) Contains(p image.Point) bool {
	return uint(p.X) < uint(g.width) && uint(p.Y) < uint(g.height)
}

// Open reports whether p is inside the grid and not a wall.
func (g *Grid) Open(p image.Point) bool { return g.Contains(p) && !g.isWall(g.Cell(p)) }

// Around returns the directions in which the neighbours of p, a point inside, are open.
func (g *Grid) Around(p image.Point) uint8 { return g.around[g.Cell(p)] }

// Cell returns the number of a point inside the grid or on its border.
func (g *Grid) Cell(p image.Point) int { return (p.Y+1)*g.stride + p.X + 1 }

// Point is the inverse of Cell.
func (g *Grid) Point(cell int) image.Point {
	row, _ := bits.Mul64(uint64(cell), g.perRow)
	return image.Point{X: cell - int(row)*g.stride - 1, Y: int(row) - 1}
}

// isWall relies on the eastward view of lines being in cell order.
func (g *Grid) isWall(cell int) bool { return g.lines.walls[uint(cell)/8]>>(uint(cell)%8)&1 != 0 }

// Cost returns the cost of entering p, which is +Inf for a wall or a point outside.
func (g *Grid) Cost(p image.Point) float64 {
	if !g.Open(p) {
		return math.Inf(1)
	}
	return g.terrain.cost(g.Cell(p))
}

// Weighted reports false only if all open cells cost 1.
func (g *Grid) Weighted() bool { return g.terrain.kinds != nil }

// CellCost returns the cost of an open cell by its number.
func (g *Grid) CellCost(cell int) float64 { return g.terrain.cost(cell) }

// CostRange returns the least and the greatest cost of an open cell.
func (g *Grid) CostRange() (cheapest, dearest float64) { return g.terrain.extremes() }

// SetCost sets a point inside the grid to a positive cost, or to a wall with +Inf.
func (g *Grid) SetCost(p image.Point, cost float64) {
	old := g.Cost(p)
	if cost == old {
		return
	}
	g.revision++
	wall := math.IsInf(cost, 1)
	if wall || math.IsInf(old, 1) {
		g.setWall(p, wall)
		g.regions.invalidate()
	}
	if !g.Weighted() {
		if wall || cost == 1 {
			return
		}
		g.terrain.allocate(len(g.around), g.isWall)
	}
	g.terrain.set(g.Cell(p), cost)
}

func (g *Grid) setWall(p image.Point, wall bool) {
	g.lines.setWall(p, wall)
	for d, step := range Steps {
		if n := p.Add(step); g.Contains(n) {
			open := g.Around(n)
			setBit(&open, uint(opposite(d)), !wall)
			g.setAround(n, open)
		}
	}
}

func (g *Grid) setAround(p image.Point, open uint8) {
	around := &g.around[g.Cell(p)]
	if turnsAt[open] != turnsAt[*around] {
		g.lines.setMarks(p, turnsAt[open])
	}
	*around = open
}

func setBit(b *uint8, bit uint, on bool) {
	*b &^= 1 << bit
	if on {
		*b |= 1 << bit
	}
}
