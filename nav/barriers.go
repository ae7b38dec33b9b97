package nav

import (
	"errors"
	"fmt"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/journal"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/saving"
)

// Side is one of the four sides of a cell.
type Side uint8

// The sides. They are saved as the numbers 0 to 3, in this order.
const (
	Right Side = iota
	Down
	Left
	Up
)

const allSides = 0b1111

var sideSteps = [4]astar.Point{Right: {X: 1}, Down: {Y: 1}, Left: {X: -1}, Up: {Y: -1}}

func (s Side) bit() uint8     { return 1 << s }
func (s Side) opposite() Side { return s ^ 2 }

func (s Side) check() error {
	if s > Up {
		return fmt.Errorf("unknown Side %d", s)
	}
	return nil
}

// Barriers holds what lies between cells, for any number of views. The zero value has none.
//
// A diagonal step needs both pairs of straight steps around it free of barriers.
// A large unit is held up if any of its cells is, and cannot stand astride a thin wall.
//
// To save them, encode [Barriers.Data].
type Barriers struct {
	barriersNoEncoding `yaml:",inline"`

	cells map[astar.Point]barrier
	edits *journal.Of[astar.Point] // a pointer, so that a copy shares it along with cells
}

// barriersNoEncoding makes encoders refuse a Barriers.
type barriersNoEncoding struct {
	BarriersAreSavedByData saving.UseData
	saving.NotData
}

// barrier is sets of a cell's sides.
type barrier struct{ walls, noExit, noEntry uint8 }

// AddWall puts a thin wall along one side of a cell. It stops steps both ways.
func (b *Barriers) AddWall(p astar.Point, side Side) error {
	cell := b.cells[p]
	cell.walls |= side.bit()
	return b.set(p, cell, side)
}

// SetOneWay makes a cell one-way: it can be left only by the given side, and not entered by it.
func (b *Barriers) SetOneWay(p astar.Point, exit Side) error {
	return b.set(p, barrier{b.cells[p].walls, ^exit.bit(), exit.bit()}, exit)
}

// RemoveWall takes away a thin wall, from whichever of its two cells it was added. It is an error if there is none.
func (b *Barriers) RemoveWall(p astar.Point, side Side) error {
	if err := side.check(); err != nil {
		return err
	}
	next := p.Add(sideSteps[side])
	here, there := b.cells[p], b.cells[next]
	if here.walls&side.bit()|there.walls&side.opposite().bit() == 0 {
		return fmt.Errorf("there is no thin wall between %v and %v; across a joined edge, name the cell that AddWall was given", p, next)
	}
	here.walls &^= side.bit()
	there.walls &^= side.opposite().bit()
	return errors.Join(b.set(p, here, side), b.set(next, there, side))
}

// ClearOneWay undoes SetOneWay. It reports whether the cell was one-way.
func (b *Barriers) ClearOneWay(p astar.Point) bool {
	cell := b.cells[p]
	if cell.noEntry != 0 {
		b.store(p, barrier{walls: cell.walls})
	}
	return cell.noEntry != 0
}

func (b *Barriers) set(p astar.Point, cell barrier, side Side) error {
	if err := side.check(); err != nil {
		return err
	}
	b.store(p, cell)
	return nil
}

func (b *Barriers) store(p astar.Point, cell barrier) {
	if b.cells == nil {
		b.cells, b.edits = map[astar.Point]barrier{}, new(journal.Of[astar.Point])
	}
	if cell == (barrier{}) {
		delete(b.cells, p)
	} else {
		b.cells[p] = cell
	}
	b.edits.Record(p, editsKept+len(b.cells))
}

func (b *Barriers) journal() *journal.Of[astar.Point] {
	if b == nil {
		return nil
	}
	return b.edits
}

// between returns the sides of p that a step cannot leave by, and those of them that are thin walls.
func (b *Barriers) between(shape *lattice.Geometry, p astar.Point) (stopped, walls uint8) {
	here := b.cells[p]
	stopped, walls = here.noExit&allSides, here.walls
	for side, step := range sideSteps {
		there, facing := b.cells[shape.Wrap(p.Add(step))], Side(side).opposite().bit()
		if there.walls&facing != 0 {
			walls |= Side(side).bit()
		}
		if there.noEntry&facing != 0 {
			stopped |= Side(side).bit()
		}
	}
	return stopped | walls, walls
}
