package astar

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/num"
)

// Moves is the rule by which a path steps from cell to cell.
type Moves uint8

// The movement rules.
const (
	Four            Moves = iota // no diagonal steps
	Eight                        // a diagonal step needs both cells beside it open
	EightCutCorners              // a diagonal step may pass one wall
	EightSqueeze                 // a diagonal step may pass between two walls
)

// GridOptions sets how a [Grid] is crossed. The zero value is 4-way movement.
type GridOptions struct {
	Moves Moves
	// DiagonalCost is the length of a diagonal step. 0 means √2, and 1 is Chebyshev
	// movement. Like [Diagonal], it is rounded up to a multiple of 2⁻³⁰.
	DiagonalCost float64
	// FullCell makes a unit as large as its cell, where otherwise it is a point at the centre.
	// Lines at any angle then keep half a cell from the walls. Such a unit cannot cut corners.
	FullCell bool
}

// Grid is a tile map. Each cell is a wall or has a positive cost, and a step
// costs its length times the cost of the cell entered. (0,0) is the top left.
//
// A Grid is a [Graph], an [Indexer], a [Validator] and an [EditLog]. Any number of goroutines
// may query one while none edits it. Make one with [NewGrid] or [ParseGrid].
// To save one, encode its [Grid.Data].
type Grid lattice.Grid

// NewGrid returns a grid whose cells are all open and cost 1.
// A side may be up to 2²⁰ cells, and the area up to 2²⁸ (16,384×16,384).
func NewGrid(width, height int, o GridOptions) (*Grid, error) {
	if err := limit.Area(width, height); err != nil {
		return nil, err
	}
	if o.Moves > EightSqueeze {
		return nil, fmt.Errorf("unknown Moves %d", o.Moves)
	}
	if o.FullCell && o.Moves > Eight {
		return nil, errors.New("a unit that fills its cell cannot cut corners: with FullCell, want the Moves Four or Eight")
	}
	diagonal := math.Ceil(o.DiagonalCost*lattice.Unit) / lattice.Unit
	switch {
	case !num.Valid(o.DiagonalCost) || num.IsInf(diagonal):
		return nil, fmt.Errorf("%w: DiagonalCost is %v", ErrInvalidCost, o.DiagonalCost)
	case diagonal == 0:
		diagonal = Diagonal
	}
	shape := lattice.Geometry{Size: Pt(width, height), Rule: lattice.Rule(o.Moves), Diagonal: diagonal, FullCell: o.FullCell}
	return (*Grid)(lattice.New(shape)), nil
}

func (g *Grid) cells() *lattice.Grid { return (*lattice.Grid)(g) }

// Bounds returns the rectangle of the cells.
func (g *Grid) Bounds() image.Rectangle { return image.Rectangle{Max: g.cells().Size()} }

// Options returns the options in force, with the DiagonalCost that is really used.
func (g *Grid) Options() GridOptions {
	shape := g.cells().Geometry()
	return GridOptions{Moves(shape.Rule), shape.Diagonal, shape.FullCell}
}

// Cost returns the cost of entering p: +Inf for a wall or a point outside.
func (g *Grid) Cost(p Point) float64 { return g.cells().Cost(p) }

// SetCost sets the cost of entering p to a positive number, or to +Inf for a wall.
// It is cheap, and queries need no preparation after it.
func (g *Grid) SetCost(p Point, cost float64) error {
	if !g.cells().Contains(p) {
		return fmt.Errorf("cell %v is %w", p, ErrOutOfBounds)
	}
	if !(cost > 0) {
		return fmt.Errorf("%w: %v for cell %v; want more than 0", ErrInvalidCost, cost, p)
	}
	g.cells().SetCost(p, cost)
	return nil
}

// Clone returns a copy that can be edited while g is being queried.
func (g *Grid) Clone() *Grid { return (*Grid)(g.cells().Clone()) }

// Path returns a cheapest path, with every cell on it.
func (g *Grid) Path(from, to Point) (Path[Point, float64], error) {
	cells, cost, err := g.AppendPath(nil, from, to)
	return Path[Point, float64]{cells, cost}, err
}

// AppendPath is like [Grid.Path], but appends the cells to dst and returns the cost.
// Once the grid is warm and dst has room, it allocates nothing. On failure dst is unchanged.
func (g *Grid) AppendPath(dst []Point, from, to Point) ([]Point, float64, error) {
	if !g.cells().Open(from) || !g.cells().Open(to) {
		return dst, 0, fault.Ends(g, from, to)
	}
	cells, cost, _, err := g.cells().AppendPath(dst, from, lattice.Goal{Cells: []Point{to}}, nil)
	return cells, cost, err
}

// Estimate is a consistent [Heuristic] for the grid's moves and its cheapest terrain.
func (g *Grid) Estimate(from, to Point) float64 { return g.cells().Distance(from, to) }

// AppendEdges implements [Graph]. A wall has no edges.
//
//go:noinline
func (g *Grid) AppendEdges(dst []Edge[Point, float64], from Point) []Edge[Point, float64] {
	// If this generic call were inlined into another package, dst would escape to the heap there.
	return lattice.AppendEdges(dst, g.cells(), from, lattice.Forward)
}

// Reverse returns a live view of g with every step turned around, as searches from the goal need.
func (g *Grid) Reverse() Graph[Point, float64] { return reversedGrid{g} }

type reversedGrid struct{ *Grid }

func (r reversedGrid) Reverse() Graph[Point, float64] { return r.Grid }

func (r reversedGrid) AppendEdges(dst []Edge[Point, float64], to Point) []Edge[Point, float64] {
	return lattice.AppendEdges(dst, r.cells(), to, lattice.Backward)
}

// Len implements [Indexer]. It returns the number of cells.
func (g *Grid) Len() int { return g.cells().Size().X * g.cells().Size().Y }

// Index implements [Indexer]. It counts row by row, and gives -1 for a point outside.
func (g *Grid) Index(p Point) int {
	if !g.cells().Contains(p) {
		return -1
	}
	return p.Y*g.cells().Size().X + p.X
}

// Validate implements [Validator].
func (g *Grid) Validate(p Point) error { return fault.Cell(g.cells().Contains(p), g.cells().Open(p)) }

// AppendEdits implements [EditLog]. It lists each edited cell with its neighbours.
// A grid remembers at least 256 edits, and one more for every 128 cells.
func (g *Grid) AppendEdits(dst []Point, since uint64) (edited []Point, revision uint64, ok bool) {
	return g.cells().AppendEdits(dst, since)
}
