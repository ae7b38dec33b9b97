package lattice

import (
	"encoding/binary"
	"image"
	"math/bits"
)

// span is the number of cells that one window is sure to show: a 64-bit load
// from any byte, less the shift to the first bit.
const span = 56

// Lines holds two bits for each cell, a wall and a mark, in four views: one for
// each straight direction, laid out so that moving that way counts upward. One
// load then shows the next cells in any direction.
type Lines struct {
	walls, marks []uint8
	views        [4]view
}

// view maps a point to its position in the bit arrays.
type view struct{ origin, perX, perY int }

func (v *view) at(p image.Point) int { return v.origin + p.X*v.perX + p.Y*v.perY }

func (v *view) delta(step image.Point) int { return step.X*v.perX + step.Y*v.perY }

func (v view) plus(w view) view { return view{v.origin + w.origin, v.perX + w.perX, v.perY + w.perY} }

func (v view) times(n int) view { return view{v.origin * n, v.perX * n, v.perY * n} }

func newLines(width, height int) Lines {
	row, column := width+2, height+2
	cells := row * column
	size := cells/2 + 16 // four bits a cell, and room for a last window
	return Lines{
		walls: make([]uint8, size),
		marks: make([]uint8, size),
		views: [4]view{
			east:  {row + 1, 1, row},
			south: {cells + column + 1, column, 1},
			west:  {3*cells - 1 - (row + 1), -1, -row},
			north: {4*cells - 1 - (column + 1), -column, -1},
		},
	}
}

func (l *Lines) setWall(p image.Point, wall bool) {
	for d := range l.views {
		at := uint(l.views[d].at(p))
		setBit(&l.walls[at/8], at%8, wall)
	}
}

// setMarks marks p for the given set of straight directions, and for no others.
func (l *Lines) setMarks(p image.Point, directions uint8) {
	for d := range l.views {
		at := uint(l.views[d].at(p))
		setBit(&l.marks[at/8], at%8, has(int(directions), d))
	}
}

// window returns at least span+1 bits from a position on. The rest are zero.
func window(b []uint8, at int) uint64 {
	i := uint(at) / 8
	return binary.LittleEndian.Uint64(b[i:i+8:i+8]) >> (uint(at) % 8)
}

// scan looks along a view from a position. It returns the distance to the first
// wall or mark, and whether that is a wall. If there is neither within limit, it
// returns some distance of at least limit at which the way is still clear.
func (l *Lines) scan(at, limit int) (distance int, wall bool) {
	for ; distance < limit; distance += span {
		walls := window(l.walls, at+distance+1)
		if stops := walls | window(l.marks, at+distance+1); stops != 0 {
			return distance + 1 + bits.TrailingZeros64(stops), stops&-stops&walls != 0
		}
	}
	return distance, false
}

// scansTo counts the cells, up to a limit, whose scans come to a position: the open
// ones before it, as far back as a wall, or up to and including a mark.
func (l *Lines) scansTo(at, limit int) (count int) {
	for ; count < limit; count += span {
		first := max(at-count-span, 0)
		unused := 64 - (at - count - first)
		walls, marks := window(l.walls, first)<<unused, window(l.marks, first)<<unused
		if walls|marks != 0 {
			return count + min(bits.LeadingZeros64(walls), bits.LeadingZeros64(marks)+1)
		}
	}
	return limit
}

func setBit(b *uint8, bit uint, on bool) {
	*b &^= 1 << bit
	if on {
		*b |= 1 << bit
	}
}
