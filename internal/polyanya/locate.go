package polyanya

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/plane"
)

// contains reports whether p is in a cell or on its edge.
func (m *Mesh) contains(c int32, p plane.Point) bool {
	sides := m.sidesOf(c)
	from := sides[len(sides)-1].at
	for i := range sides {
		if plane.Orientation(from, sides[i].at, p) < 0 {
			return false
		}
		from = sides[i].at
	}
	return true
}

// locate fills an empty list with the open cells that hold a position, on the floor nearest its height.
// One that only rounding has put in a wall is moved out of it.
func (m *Mesh) locate(cells []int32, at plane.Position) ([]int32, plane.Point, error) {
	p := at.Flat()
	if !m.bounds.Grown(m.tolerance).Contains(p) || !(math.Abs(at.Height) <= plane.Largest) {
		return cells, p, fault.ErrOutOfBounds
	}
	p = p.Flushed()
	if m.surfaces != nil {
		cells, p = m.locateOnFloor(cells, p.At(at.Height))
		if len(cells) == 0 {
			return cells, p, fault.ErrBlocked
		}
		return cells, p, nil
	}
	cells = m.cellsAt(cells, p)
	if len(cells) == 0 {
		c, nearest := m.nearestCell(p.At(0), m.tolerance)
		if c == wall {
			return cells, p, fault.ErrBlocked
		}
		p = m.nudged(nearest, c)
		cells = m.cellsAt(cells, p)
	}
	return cells, p, nil
}

// cellsAt fills an empty list with the open cells of a flat mesh that contain p.
func (m *Mesh) cellsAt(cells []int32, p plane.Point) []int32 {
	var room [32]int32
	for _, base := range m.basesNear(room[:0], p) {
		for _, c := range m.piecesOf(base) {
			if m.isOpen(c) && m.contains(c, p) {
				cells = append(cells, c)
			}
		}
	}
	return m.oneFan(cells, p)
}

// oneFan chooses among the cells that contain p. A point where walls touch is on the side of them
// that lies towards greater x and y, if that is open, as a grid's point belongs to the cell of the same name.
func (m *Mesh) oneFan(cells []int32, p plane.Point) []int32 {
	if len(cells) < 2 {
		return cells
	}
	for _, c := range cells {
		for s := m.cells[c].first; s < m.cells[c].end; s++ {
			if m.sides[s].at != p {
				continue
			}
			if out, in := m.end(&m.sides[s]).Minus(p), m.sides[m.sides[s].previous].at.Minus(p); out.X >= out.Y && in.X <= in.Y {
				cells = m.appendFan(cells[:0], s)
				for i, s := range cells {
					cells[i] = m.sides[s].cell
				}
				return cells
			}
		}
	}
	return cells
}

// nearestCell returns the open cell that is nearest to a position, and the place on it. It is wall if none is within a limit.
// On a flat mesh, no open cell may hold the position.
func (m *Mesh) nearestCell(p plane.Position, limit float64) (nearestCell int32, nearest plane.Point) {
	nearestCell = wall
	bound := plane.BoxOf(p.Flat()).Distance
	if clearance := max(m.lowest-p.Height, p.Height-m.highest); m.surfaces != nil && clearance > 0 {
		bound = func(b plane.Box) float64 {
			return plane.Point{X: plane.BoxOf(p.Flat()).Distance(b), Y: clearance}.Length()
		}
	}
	m.tree.Least(limit, bound, func(base int32, least float64) float64 {
		for _, c := range m.piecesOf(base) {
			if !m.isOpen(c) {
				continue
			}
			if q, distance := m.nearestOn(c, p); distance < least {
				least, nearestCell, nearest = distance, c, q
			}
		}
		return least
	})
	return nearestCell, nearest
}

func (m *Mesh) nearestOn(c int32, p plane.Position) (nearest plane.Point, distance float64) {
	if m.surfaces != nil {
		return m.nearestInSpace(c, p)
	}
	nearest = m.nearestOnEdge(c, p.Flat())
	return nearest, nearest.Distance(p.Flat())
}

func (m *Mesh) nearestOnEdge(c int32, p plane.Point) (nearest plane.Point) {
	least := math.Inf(1)
	for _, s := range m.sidesOf(c) {
		if q := p.NearestBetween(s.at, m.end(&s)); q.Distance(p) < least {
			least, nearest = q.Distance(p), q
		}
	}
	return nearest
}

// nudged moves a point from beside a cell's edge into the cell, by little more than it must.
func (m *Mesh) nudged(p plane.Point, c int32) plane.Point {
	sides, sum := m.sidesOf(c), plane.Point{}
	for _, s := range sides {
		sum = sum.Plus(s.at.Minus(p))
	}
	toCentre := sum.Times(1 / float64(len(sides)))
	for share := 0.0; share <= 1; share = max(2*share, 0x1p-54) {
		if q := p.Plus(toCentre.Times(share)).Flushed(); m.contains(c, q) {
			return q
		}
	}
	nearest := sides[0].at // the cell is too thin to have any other point
	for _, s := range sides {
		if s.at.Distance(p) < nearest.Distance(p) {
			nearest = s.at
		}
	}
	return nearest
}

// Closest returns the open position nearest in space to any other. It reports false if every cell is closed.
func (m *Mesh) Closest(p plane.Position) (plane.Position, bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	var room [16]int32
	if cells, at, err := m.locate(room[:0], p); err == nil && at == p.Flat().Flushed() {
		if height := m.heightAt(cells[0], at); m.surfaces == nil || math.Abs(height-p.Height) <= m.tolerance {
			return p.Flat().At(height), true
		}
	}
	c, nearest := m.nearestCell(p, math.Inf(1))
	if c == wall {
		return p, false
	}
	nearest = m.nudged(nearest, c)
	return nearest.At(m.heightAt(c, nearest)), true
}

// CellAt returns a base cell, open or closed, that holds a position or is within the tolerance of it, on the floor nearest its height.
func (m *Mesh) CellAt(p plane.Position) (base int32, found bool) {
	m = m.ground()
	m.mu.RLock()
	defer m.mu.RUnlock()
	near := m.nearestFloor(nil, p)
	if len(near) == 0 {
		return wall, false
	}
	holder := slices.IndexFunc(near, func(c int32) bool { return m.contains(c, p.Flat().Flushed()) })
	return near[max(holder, 0)], true
}

// Validate returns fault.ErrOutOfBounds or fault.ErrBlocked for a point where no path can end.
func (m *Mesh) Validate(p plane.Position) error {
	m.mu.RLock()
	defer m.mu.RUnlock()
	_, _, err := m.locate(nil, p)
	return m.explain(p, err)
}

// explain adds the bounds to an error from locate, where they are its cause.
func (m *Mesh) explain(p plane.Position, err error) error {
	if !errors.Is(err, fault.ErrOutOfBounds) {
		return err
	}
	if !(math.Abs(p.Height) <= plane.Largest) {
		return fmt.Errorf("%w: want a height from -10¹⁵ to 10¹⁵", err)
	}
	return fmt.Errorf("%w: the mesh spans %v to %v", err, m.bounds.Min, m.bounds.Max)
}
