package mesh

import (
	"fmt"
	"maps"
	"slices"

	"github.com/astar/astar/internal/polyanya"
	"github.com/astar/astar/internal/queue"
)

// CloseDoors turns some doors into walls. Doors count from 0, in the order of [Outlines.Doors], and may overlap.
//
// Nothing is rebuilt: the work is for the ground round each door or, if it cuts the
// level in two, for the smaller part. It waits for the queries that are under way.
func (m *Mesh) CloseDoors(doors ...int) error { return m.setDoors(doors, true) }

// OpenDoors undoes [Mesh.CloseDoors], at the same cost.
func (m *Mesh) OpenDoors(doors ...int) error { return m.setDoors(doors, false) }

// ClosePolygons is like [Mesh.CloseDoors], for any polygons. One with no area is an error, since it cannot block anything.
// The polygons of a mesh with an [Outlines.Radius] are where the body's centre can go, so that radius is not added round them.
func (m *Mesh) ClosePolygons(polygons ...int) error { return m.setPolygons(polygons, true) }

// OpenPolygons undoes [Mesh.ClosePolygons]. The first time that it opens a polygon which
// was closed when the mesh was made, it takes one quick pass over the mesh.
func (m *Mesh) OpenPolygons(polygons ...int) error { return m.setPolygons(polygons, false) }

func (m *Mesh) setDoors(doors []int, closed bool) error {
	if err := m.checkChange("door", doors, len(m.doors)); err != nil {
		return err
	}
	return m.setGates(doors, m.doorGate, closed)
}

func (m *Mesh) setPolygons(polygons []int, closed bool) error {
	if err := m.checkChange("polygon", polygons, m.Len()); err != nil {
		return err
	}
	for _, polygon := range polygons {
		if len(m.groundCells.Row(int32(polygon))) == 0 {
			return fmt.Errorf("polygon %d has no area, so it cannot close or open", polygon)
		}
		if !closed && m.isWall(polygon) {
			return fmt.Errorf("polygon %d had never been open, so Inflate made it a wall: open it before you inflate the mesh", polygon)
		}
	}
	return m.setGates(polygons, m.polygonGate, closed)
}

// A gate is a door or a polygon: something that closes and opens.
type gate struct {
	isClosed *bool
	polygons []int
}

func (m *Mesh) doorGate(door int) gate       { return gate{&m.doors[door].Closed, m.doors[door].Polygons} }
func (m *Mesh) polygonGate(polygon int) gate { return gate{&m.isClosed[polygon], []int{polygon}} }

func (m *Mesh) setGates(numbers []int, gateOf func(int) gate, closed bool) error {
	m.changing.Lock()
	defer m.changing.Unlock()
	edit := func(block func(cell, count int32)) {
		for _, number := range numbers {
			g := gateOf(number)
			m.blockPolygons(block, setClosed(g.isClosed, closed), g.polygons...)
		}
	}
	if m.inflation == 0 {
		m.engine.Change(edit)
		return nil
	}
	var added, removed []*polyanya.Shape
	surrounds := map[*bool][]*polyanya.Shape{}
	for _, number := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
		switch g := gateOf(number); {
		case *g.isClosed == closed:
		case closed:
			surrounds[g.isClosed] = m.surround(g)
			added = append(added, surrounds[g.isClosed]...)
		default:
			surrounds[g.isClosed], removed = nil, append(removed, m.surrounds[g.isClosed]...)
		}
	}
	if err := m.engine.Carve(added, removed, edit); err != nil {
		return err
	}
	maps.Copy(m.surrounds, surrounds)
	return nil
}

// IsDoorOpen reports whether there is a door with that number, and it is open.
func (m *Mesh) IsDoorOpen(door int) (isOpen bool) {
	if uint(door) < uint(len(m.doors)) {
		m.engine.Read(func() { isOpen = !m.doors[door].Closed })
	}
	return isOpen
}

// IsOpen reports whether a polygon is walkable now: there is one with that number, and neither it nor a door that has it is closed.
func (m *Mesh) IsOpen(polygon int) bool {
	return uint(polygon) < uint(m.Len()) && slices.ContainsFunc(m.cells.Row(int32(polygon)), m.engine.IsOpen)
}

func (m *Mesh) checkChange(kind string, numbers []int, count int) error {
	if m.engine == nil {
		return errNotMade
	}
	return checkNumbers(kind, numbers, count)
}

// setClosed returns the number of blockers that the change adds: 1, 0 or -1.
func setClosed(isClosed *bool, to bool) (blockers int32) {
	was := *isClosed
	*isClosed = to
	return int32(queue.Bit(to) - queue.Bit(was))
}

func (m *Mesh) blockPolygons(block func(cell, count int32), count int32, polygons ...int) {
	for _, polygon := range polygons {
		for _, cell := range m.cells.Row(int32(polygon)) {
			block(cell, count)
		}
	}
}
