package lattice

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"
	"slices"
)

// Corners holds the subgoals of a Taut grid (Uras, Koenig and Hernández, 2013): the
// open cells diagonal to the corner of a wall. Some shortest path between any two
// cells runs from corner to corner, by legs that no wall or other corner touches.
// It is valid until the grid is edited.
type Corners struct {
	// Points lists the corners row by row. Saved indexes rely on this numbering.
	Points []image.Point

	grid   *Grid
	lines  Lines   // the grid's walls, with the corners as marks
	before []int32 // the number of corners before each 64 cells
}

// NewCorners finds the corners of g.
func NewCorners(g *Grid) *Corners {
	c := &Corners{grid: g, lines: g.lines, before: make([]int32, len(g.around)/64+1)}
	c.lines.marks = make([]uint8, len(g.lines.marks))
	for cell, open := range g.around {
		if cell%64 == 0 {
			c.before[cell/64] = int32(len(c.Points))
		}
		// A diagonal step that would be legal if only it did not end on a wall.
		if Eight.Legal(open|0xf0)&^open != 0 && !g.isWall(cell) {
			c.Points = append(c.Points, g.Point(cell))
			c.lines.setMarks(g.Point(cell), 0b1111)
		}
	}
	return c
}

// At returns the number of the corner at p, if there is one.
func (c *Corners) At(p image.Point) (int32, bool) {
	cell := uint(c.grid.Cell(p))
	word := binary.LittleEndian.Uint64(c.lines.marks[cell/64*8:])
	return c.before[cell/64] + int32(bits.OnesCount64(word&(1<<(cell%64)-1))), word>>(cell%64)&1 != 0
}

// AppendVisible appends the corners that one leg joins to p, whichever way round its steps are taken.
func (c *Corners) AppendVisible(dst []image.Point, p image.Point) []image.Point {
	g, rules := c.grid, jumpRulesOf[c.grid.rule]
	// look scans up to width cells, and returns how many of them are clear.
	look := func(from image.Point, d, width int) int {
		distance, wall := c.lines.scan(c.lines.views[d].at(from), width+1)
		if distance > width {
			return width
		}
		if !wall {
			dst = append(dst, from.Add(Steps[d].Mul(distance)))
		}
		return distance - 1
	}
	var widths [4]int
	for d := range widths {
		if !has(int(rules.sweeps), d) {
			widths[d] = look(p, d, math.MaxInt32-2*span)
		}
	}
	for sweeps := rules.sweeps; sweeps != 0; sweeps &= sweeps - 1 {
		d := bits.TrailingZeros8(sweeps) % 8
		a, b := rules.scans[d][0]%4, rules.scans[d][1]%4
		widthA, widthB := widths[a], widths[b]
		for at, cell := p, g.Cell(p); has(int(g.rule.Legal(g.around[cell])), d); {
			at, cell = at.Add(Steps[d]), cell+g.delta[d]
			if window(c.lines.marks, cell)&1 != 0 {
				dst = append(dst, at)
				break
			}
			if widthA > 0 {
				widthA = look(at, a, widthA)
			}
			if widthB > 0 {
				widthB = look(at, b, widthB)
			}
		}
	}
	return dst
}

// LegIsClear reports whether the leg that AppendLegs would draw between two open points is legal.
func (g *Grid) LegIsClear(from, to image.Point) bool {
	cell := g.Cell(from)
	for _, run := range g.Ruler().runs(to.Sub(from)) {
		d := slices.Index(Steps[:], run.step)
		for range run.count {
			if !has(int(g.rule.Legal(g.around[cell])), d) {
				return false
			}
			cell += g.delta[d]
		}
	}
	return true
}
