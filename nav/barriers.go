package nav

import (
	"errors"
	"fmt"
	"slices"

	"github.com/astar/astar"
)

// Side is one of the four sides of a cell.
type Side uint8

// The sides.
const (
	Right Side = iota
	Down
	Left
	Up
)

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
// A large unit is held up if any of its cells is.
type Barriers struct {
	cells map[astar.Point]barrier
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

// RemoveWall takes away a thin wall, from whichever of its two cells it was added.
// Across a joined edge, name the cell that AddWall was given.
func (b *Barriers) RemoveWall(p astar.Point, side Side) error {
	if err := side.check(); err != nil {
		return err
	}
	next := p.Add(sideSteps[side])
	here, there := b.cells[p], b.cells[next]
	here.walls &^= side.bit()
	there.walls &^= side.opposite().bit()
	return errors.Join(b.set(p, here, side), b.set(next, there, side))
}

// ClearOneWay undoes SetOneWay.
func (b *Barriers) ClearOneWay(p astar.Point) {
	if cell, ok := b.cells[p]; ok {
		b.cells[p] = barrier{walls: cell.walls}
	}
}

func (b *Barriers) set(p astar.Point, cell barrier, side Side) error {
	if err := side.check(); err != nil {
		return err
	}
	if b.cells == nil {
		b.cells = map[astar.Point]barrier{}
	}
	b.cells[p] = cell
	return nil
}

// across returns the barriers of a cell and of the next one on a side.
func (v *View) across(p astar.Point, side Side) (here, there barrier) {
	cells := v.rules.Barriers.cells
	return cells[v.wrap(p)], cells[v.wrap(p.Add(sideSteps[side]))]
}

// barred reports whether a barrier stops the unit's step from p.
func (v *View) barred(p, step astar.Point) bool {
	if step.X != 0 && step.Y != 0 {
		x, y := astar.Pt(step.X, 0), astar.Pt(0, step.Y)
		return v.barred(p, x) || v.barred(p, y) || v.barred(v.wrap(p.Add(x)), y) || v.barred(v.wrap(p.Add(y)), x)
	}
	side := Side(slices.Index(sideSteps[:], step))
	for y := range v.rules.Size {
		for x := range v.rules.Size {
			here, there := v.across(p.Add(astar.Pt(x, y)), side)
			if (here.walls|here.noExit)&side.bit() != 0 || (there.walls|there.noEntry)&side.opposite().bit() != 0 {
				return true
			}
		}
	}
	return false
}

// straddles reports whether a thin wall runs between two cells of a unit at p.
func (v *View) straddles(p astar.Point) bool {
	walled := func(offset astar.Point, side Side) bool {
		here, there := v.across(p.Add(offset), side)
		return here.walls&side.bit() != 0 || there.walls&side.opposite().bit() != 0
	}
	for along := range v.rules.Size {
		for between := range v.rules.Size - 1 {
			if walled(astar.Pt(between, along), Right) || walled(astar.Pt(along, between), Down) {
				return true
			}
		}
	}
	return false
}
