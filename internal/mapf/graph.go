package mapf

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/astar/astar/internal/lattice"
)

// Cell is a vertex of a [Graph]. It is 64 × the number of its tile, plus its index in the tile, row by row.
type Cell int32

// noCell stands for no cell. It lies in the border of empty tiles round a graph, so no agent is ever on it.
const noCell Cell = 0

func (c Cell) tile() int   { return int(c >> 6) }
func (c Cell) index() uint { return uint(c & 63) }
func (c Cell) bit() uint64 { return 1 << c.index() }

// direction is an index into lattice.Steps, or wait.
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

// directionSet has a bit for each direction. Loops go through one with first and rest.
type directionSet uint16

func (s directionSet) has(d direction) bool { return s>>(d%16)&1 != 0 }
func (s directionSet) first() direction     { return direction(bits.TrailingZeros16(uint16(s))) }
func (s directionSet) rest() directionSet   { return s & (s - 1) }
func (s directionSet) count() int           { return bits.OnesCount16(uint16(s)) }
func setOf(d direction) directionSet        { return 1 << (d % 16) }

// nth returns the direction that has n others before it in the set.
func (s directionSet) nth(n int) direction {
	for range n {
		s = s.rest()
	}
	return s.first()
}

const tileSide = 8

// Graph holds the steps that a surface allows. It ignores costs, because every step takes one tick.
type Graph struct {
	bounds         image.Rectangle
	isWindow       bool            // the graph covers only part of the surface
	columns        int             // the tiles in a row, including one of the border
	offsets        [64][16]Cell    // by index in a tile and by direction, what to add to a cell to get its neighbour; 0 for wait and its opposite
	exits          []uint8         // by cell, a bit for each legal step out of it
	exitMasks      [][8]uint64     // by tile and direction, the cells that have that exit
	diagonalShifts []diagonalShift // nil if the rule allows no diagonal steps
	directed       bool            // some step may have no way back
	avoided        []uint64        // by tile, the cells that a route passes only if it must; nil if there have been none
}

func tilesIn(size image.Point) int { return (tilesAcross(size.X)+1)*(tilesAcross(size.Y)+2) + 1 }

func tilesAcross(cells int) int { return (cells + tileSide - 1) / tileSide }

// NewGraph reads the part of a surface that is within some bounds. The surface must have no links and no joined edges.
func NewGraph(surface *lattice.Grid, bounds image.Rectangle) *Graph {
	tiles := tilesIn(bounds.Size())
	g := &Graph{
		bounds: bounds, columns: tilesAcross(bounds.Dx()) + 1, exits: make([]uint8, 64*tiles), exitMasks: make([][8]uint64, tiles),
		directed: surface.HasStops(), isWindow: bounds.Size() != surface.Size(),
	}
	for index := range g.offsets {
		p := g.inFirstTile(index)
		for d, step := range lattice.Steps {
			g.offsets[index][d] = g.Cell(p.Add(step)) - g.Cell(p)
		}
	}
	if surface.Rule() != lattice.Four {
		g.diagonalShifts = g.newDiagonalShifts()
	}
	row := make([]uint8, tileSide*tilesAcross(bounds.Dx()))
	for left := bounds.Min; left.Y < bounds.Max.Y; left.Y++ {
		surface.CopyExits(row[:bounds.Dx()], left)
		g.closeEdges(row[:bounds.Dx()], left.Y)
		for x := 0; x < len(row); x += tileSide {
			g.fillRow(g.Cell(left.Add(image.Pt(x, 0))), binary.LittleEndian.Uint64(row[x:]))
		}
	}
	return g
}

func (g *Graph) inFirstTile(index int) image.Point {
	return g.bounds.Min.Add(image.Pt(index%tileSide, index/tileSide))
}

// closeEdges removes from a row of cells the exits that leave the bounds.
func (g *Graph) closeEdges(row []uint8, y int) {
	for d, step := range lattice.Steps {
		var edge []uint8
		switch {
		case y+step.Y < g.bounds.Min.Y || y+step.Y >= g.bounds.Max.Y:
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

// fillRow sets the exits of the eight cells in one row of a new tile. exits has a byte for each cell.
func (g *Graph) fillRow(first Cell, exits uint64) {
	const packer = 0x0102_0408_1020_4080 // moves the lowest bit of each byte to the top byte
	binary.LittleEndian.PutUint64(g.exits[first:], exits)
	exitMasks := &g.exitMasks[first.tile()]
	for d := range exitMasks {
		exitMasks[d] |= exits >> d & firstColumn * packer >> 56 << first.index()
	}
}

func (g *Graph) setExits(c Cell, exits uint8) {
	for changed := directionSet(g.exits[c] ^ exits); changed != 0; changed = changed.rest() {
		g.exitMasks[c.tile()][changed.first()%8] ^= c.bit()
	}
	g.exits[c] = exits
}

// Cell returns the cell at a point that is inside the bounds, or next to them.
func (g *Graph) Cell(p image.Point) Cell {
	p = p.Sub(g.bounds.Min)
	return Cell(((p.Y>>3+1)*g.columns+p.X>>3+1)<<6 | p.Y&7<<3 | p.X&7)
}

// Point is the inverse of Cell, for a cell that is inside the bounds.
func (g *Graph) Point(c Cell) image.Point {
	row := uint32(c.tile()) / uint32(g.columns)
	return image.Pt((c.tile()-int(row)*g.columns-1)*tileSide+int(c&7), (int(row)-1)*tileSide+int(c>>3&7)).Add(g.bounds.Min)
}

func (g *Graph) hasDiagonals() bool { return g.diagonalShifts != nil }

// step returns the cell that a direction leads to, whether or not it is legal.
func (g *Graph) step(c Cell, d direction) Cell { return c + g.offsets[c.index()][d%16] }

// source returns the cell from which a direction leads to c. For wait, that is c itself.
func (g *Graph) source(c Cell, d direction) Cell { return g.step(c, d.opposite()) }

// flanks returns the two cells that a diagonal step passes between. A step from one to the other would cross it.
func (g *Graph) flanks(from Cell, d direction) (left, right Cell) {
	offsets := &g.offsets[from.index()]
	return from + offsets[d%4], from + offsets[(d+1)%4]
}

func (g *Graph) exitsOf(c Cell) directionSet { return directionSet(g.exits[c]) }

// entries returns the directions of the neighbours that can step to a cell.
func (g *Graph) entries(c Cell) (entries directionSet) {
	if !g.directed {
		return g.exitsOf(c)
	}
	for rest := g.directions(); rest != 0; rest = rest.rest() {
		if d := rest.first(); g.exitsOf(g.step(c, d)).has(d.opposite()) {
			entries |= setOf(d)
		}
	}
	return entries
}

// twoWay returns the exits of a cell that have a way back.
func (g *Graph) twoWay(c Cell) directionSet { return g.exitsOf(c) & g.entries(c) }

// direction returns the direction from a cell to a neighbour, or wait if the two are the same.
func (g *Graph) direction(from, to Cell) direction {
	d := east
	for d < wait && g.step(from, d) != to {
		d++
	}
	return d
}

// directions returns the directions in which a cell has neighbours.
func (g *Graph) directions() directionSet {
	if g.hasDiagonals() {
		return setOf(wait) - 1
	}
	return setOf(firstDiagonal) - 1
}

// swapsOrCrosses reports whether two moves from different cells have an edge conflict.
func (g *Graph) swapsOrCrosses(from, to, otherFrom, otherTo Cell) bool {
	return from == otherTo && to == otherFrom || g.hasDiagonals() && g.shareMidpoint(from, to, otherFrom, otherTo)
}

func (g *Graph) shareMidpoint(from, to, otherFrom, otherTo Cell) bool {
	// The low bits of a cell are those of its column, and rule out most pairs at no cost.
	return (from+to-otherFrom-otherTo)%tileSide == 0 && g.Point(from).Add(g.Point(to)) == g.Point(otherFrom).Add(g.Point(otherTo))
}

// reversed returns the graph in which every step goes the other way.
func (g *Graph) reversed() *Graph {
	if !g.directed {
		return g
	}
	back := *g
	back.exits, back.exitMasks = make([]uint8, len(g.exits)), make([][8]uint64, len(g.exitMasks))
	for c, exits := range g.exits {
		for rest := directionSet(exits); rest != 0; rest = rest.rest() {
			to := g.step(Cell(c), rest.first())
			back.setExits(to, back.exits[to]|uint8(setOf(rest.first().opposite())))
		}
	}
	return &back
}
