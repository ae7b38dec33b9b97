package mesh

import (
	"slices"

	"github.com/astar/astar/internal/queue"
)

// SetOpen opens or closes some polygons. A closed one is a wall. Nothing is rebuilt: the work is for the ground round
// each polygon or, if it parts or joins two areas, for the smaller of those. It waits for the queries that are under way.
//
// The first time that it opens a polygon which was closed when the mesh was made, it takes one quick pass over the mesh.
func (m *Mesh) SetOpen(open bool, polygons ...int) error {
	if err := m.checkChange("polygon", polygons, m.Len()); err != nil {
		return err
	}
	m.engine.Change(func(lock func(cell, count int32)) {
		for _, polygon := range polygons {
			m.lockPolygons(lock, setClosed(&m.isClosed[polygon], !open), polygon)
		}
	})
	return nil
}

// SetDoorOpen is like [Mesh.SetOpen], for all the polygons of some doors. Doors count from 0, in the order of [Outlines.Doors].
// Doors may overlap: a polygon is walkable only if neither it nor any door that has it is closed.
func (m *Mesh) SetDoorOpen(open bool, doors ...int) error {
	if err := m.checkChange("door", doors, len(m.doors)); err != nil {
		return err
	}
	m.engine.Change(func(lock func(cell, count int32)) {
		for _, door := range doors {
			m.lockPolygons(lock, setClosed(&m.doors[door].Closed, !open), m.doors[door].Polygons...)
		}
	})
	return nil
}

// IsOpen reports whether a polygon is walkable now: there is one with that number, and neither it nor a door that has it is closed.
func (m *Mesh) IsOpen(polygon int) bool {
	return uint(polygon) < uint(m.Len()) && slices.ContainsFunc(m.cellsOf(polygon), m.engine.IsOpen)
}

func (m *Mesh) checkChange(kind string, numbers []int, count int) error {
	if m.engine == nil {
		return errNotMade
	}
	return checkNumbers(kind, numbers, count)
}

// setClosed returns the number of locks that the change adds.
func setClosed(isClosed *bool, to bool) (locks int32) {
	was := *isClosed
	*isClosed = to
	return int32(queue.Bit(to) - queue.Bit(was))
}

func (m *Mesh) cellsOf(polygon int) []int32 {
	return m.cells[m.firstCell[polygon]:m.firstCell[polygon+1]]
}

func (m *Mesh) lockPolygons(lock func(cell, count int32), count int32, polygons ...int) {
	for _, polygon := range polygons {
		for _, cell := range m.cellsOf(polygon) {
			lock(cell, count)
		}
	}
}
