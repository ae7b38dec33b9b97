package mapf

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/astar/astar/internal/lattice"
)

// Cell is 64 × the number of a tile, plus a place in it, row by row.
type Cell int32

// noCell is in the border of empty tiles that surrounds a floor.
const noCell Cell = 0

func (c Cell) tile() int   { return int(c >> 6) }
func (c Cell) place() uint { return uint(c & 63) }
func (c Cell) bit() uint64 { return 1 << c.place() }

// direction is a place in lattice.Steps, or wait.
type direction uint8

const (
	east direction = iota
	south
	west
	north
	firstDiagonal
	wait direction = 8
)

func (d direction) opposite() direction { return d ^ 2 }
func (d direction) isDiagonal() bool    { return d&firstDiagonal != 0 }

// sides returns the two straight directions that make up a diagonal one.
func (d direction) sides() (a, b direction) { return d % 4, (d + 1) % 4 }

// ways is a set of directions.
type ways uint16

func (w ways) has(d direction) bool { return w>>(d%16)&1 != 0 }
func (w ways) first() direction     { return direction(bits.TrailingZeros16(uint16(w))) }
func (w ways) rest() ways           { return w & (w - 1) }
func (w ways) count() int           { return bits.OnesCount16(uint16(w)) }
func only(d direction) ways         { return 1 << (d % 16) }

const tileSide = 8

// Floor is the steps that a surface allows. Its costs do not count: every step takes one tick.
type Floor struct {
	bounds   image.Rectangle
	isWindow bool         // the surface is larger
	columns  int          // tiles in a row, with one of the border
	offsets  [64][16]Cell // by place and direction, to the next cell
	exits    []uint8      // by cell
	gates    [][8]uint64  // by tile and direction, the cells that have that exit
	slides   []slide      // the diagonal ones
	directed bool         // some step may have no way back
}

func tilesIn(size image.Point) int { return (tilesAcross(size.X)+1)*(tilesAcross(size.Y)+2) + 1 }

func tilesAcross(cells int) int { return (cells + tileSide - 1) / tileSide }

// NewFloor reads a surface that has no links and no joined edges.
func NewFloor(surface *lattice.Grid) *Floor {
	return NewWindow(surface, image.Rectangle{Max: surface.Size()})
}

// NewWindow is NewFloor for a part of a surface. No step leaves it.
func NewWindow(surface *lattice.Grid, bounds image.Rectangle) *Floor {
	tiles := tilesIn(bounds.Size())
	f := &Floor{
		bounds: bounds, columns: tilesAcross(bounds.Dx()) + 1, exits: make([]uint8, 64*tiles), gates: make([][8]uint64, tiles),
		directed: surface.HasStops(), isWindow: bounds.Size() != surface.Size(),
	}
	for place := range f.offsets {
		p := f.inFirstTile(place)
		for d, step := range lattice.Steps {
			f.offsets[place][d] = f.Cell(p.Add(step)) - f.Cell(p)
		}
	}
	if surface.Rule() != lattice.Four {
		f.slides = f.diagonalSlides()
	}
	row := make([]uint8, tileSide*tilesAcross(bounds.Dx()))
	for left := bounds.Min; left.Y < bounds.Max.Y; left.Y++ {
		surface.CopyExits(row[:bounds.Dx()], left)
		f.closeEdges(row[:bounds.Dx()], left.Y)
		for x := 0; x < len(row); x += tileSide {
			f.fillRow(f.Cell(left.Add(image.Pt(x, 0))), binary.LittleEndian.Uint64(row[x:]))
		}
	}
	return f
}

func (f *Floor) inFirstTile(place int) image.Point {
	return f.bounds.Min.Add(image.Pt(place%tileSide, place/tileSide))
}

// closeEdges takes from a row the exits that leave the bounds.
func (f *Floor) closeEdges(row []uint8, y int) {
	for d, step := range lattice.Steps {
		var edge []uint8
		switch {
		case y+step.Y < f.bounds.Min.Y || y+step.Y >= f.bounds.Max.Y:
			edge = row
		case step.X < 0:
			edge = row[:1]
		case step.X > 0:
			edge = row[len(row)-1:]
		}
		for x := range edge {
			edge[x] &^= 1 << d
		}
	}
}

// fillRow is setExits for a row of a new tile, from its first cell. exits has a byte for each.
func (f *Floor) fillRow(first Cell, exits uint64) {
	const packer = 0x0102_0408_1020_4080 // moves the lowest bit of each byte to the top byte
	binary.LittleEndian.PutUint64(f.exits[first:], exits)
	gates := &f.gates[first.tile()]
	for d := range gates {
		gates[d] |= exits >> d & firstColumn * packer >> 56 << first.place()
	}
}

func (f *Floor) setExits(c Cell, exits uint8) {
	for changed := ways(f.exits[c] ^ exits); changed != 0; changed = changed.rest() {
		f.gates[c.tile()][changed.first()%8] ^= c.bit()
	}
	f.exits[c] = exits
}

// Cell returns the cell at a point that is inside the floor, or next to it.
func (f *Floor) Cell(p image.Point) Cell {
	p = p.Sub(f.bounds.Min)
	return Cell(((p.Y>>3+1)*f.columns+p.X>>3+1)<<6 | p.Y&7<<3 | p.X&7)
}

// Point is the inverse of Cell, inside the floor.
func (f *Floor) Point(c Cell) image.Point {
	row := uint32(c.tile()) / uint32(f.columns)
	return image.Pt((c.tile()-int(row)*f.columns-1)*tileSide+int(c&7), (int(row)-1)*tileSide+int(c>>3&7)).Add(f.bounds.Min)
}

func (f *Floor) hasDiagonals() bool { return f.slides != nil }

// step returns the cell that a direction leads to, whether or not it is legal.
func (f *Floor) step(c Cell, d direction) Cell { return c + f.offsets[c.place()][d%16] }

// source returns the cell from which a direction leads to c. The opposite of wait has no offset either.
func (f *Floor) source(c Cell, d direction) Cell { return f.step(c, d.opposite()) }

func (f *Floor) exitsOf(c Cell) ways { return ways(f.exits[c]) }

// entries returns the directions of the neighbours that can step to a cell.
func (f *Floor) entries(c Cell) (entries ways) {
	if !f.directed {
		return f.exitsOf(c)
	}
	for sides := f.sides(); sides != 0; sides = sides.rest() {
		if d := sides.first(); f.exitsOf(f.step(c, d)).has(d.opposite()) {
			entries |= only(d)
		}
	}
	return entries
}

// twoWay returns the exits of a cell that have a way back.
func (f *Floor) twoWay(c Cell) ways { return f.exitsOf(c) & f.entries(c) }

// joins returns the directions in which a step goes either way.
func (f *Floor) joins(c Cell) ways { return f.exitsOf(c) | f.entries(c) }

// direction returns the one that leads from a cell to a neighbour, or to itself.
func (f *Floor) direction(from, to Cell) direction {
	d := east
	for d < wait && f.step(from, d) != to {
		d++
	}
	return d
}

// sides returns the directions in which a cell has neighbours.
func (f *Floor) sides() ways {
	if f.hasDiagonals() {
		return only(wait) - 1
	}
	return only(firstDiagonal) - 1
}
