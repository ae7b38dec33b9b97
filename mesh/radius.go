package mesh

import (
	"errors"
	"fmt"
	"slices"

	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/polyanya"
)

// InflationData is what [Mesh.Inflate] has done to a mesh's polygons.
type InflationData struct {
	Radius float64
	Walls  []int `json:",omitempty"` // the closed polygons that have become walls for good
}

// body is how far paths keep from walls.
type body struct {
	radius    float64 // from Outlines, which the polygons already keep
	inflation float64 // from Inflate, which only the cells keep

	// The ground is the cells that reach to the walls: those that an inflated mesh was made from, and any other's own.
	groundCells     csr.Rows[int32] // by polygon
	groundPolygonOf []int32
	walls           []int                       // sorted
	surrounds       map[*bool][]*polyanya.Shape // by the flag of a closed door or polygon
}

func checkRadius(radius float64) error {
	if radius >= 0 && radius <= plane.Largest {
		return nil
	}
	return fmt.Errorf("the radius is %v: want a number from 0 to 10¹⁵", radius)
}

// Inflate returns a new mesh for a round body, on which paths keep a radius away from the walls of their own floor,
// and from obstacles, closed doors and closed polygons, now and later. It is as accurate as [Outlines.Radius], and adds to any radius that m has.
//
// The new mesh has the same polygons, kinds, heights, doors, obstacles and links, under the same numbers, and changes apart from m.
// Only part of a polygon may be walkable, or none. A link's end that is too near a wall, now or when it is added,
// moves to the nearest place on its floor that fits; if there is none, no path takes the link.
// A polygon that has been closed ever since m was made becomes a wall, which cannot be opened.
func (m *Mesh) Inflate(radius float64) (*Mesh, error) {
	if m.engine == nil {
		return nil, errNotMade
	}
	if err := checkRadius(radius); err != nil {
		return nil, err
	}
	m.changing.Lock()
	l, obstacles, next, walls := m.layout, m.listObstacles(), m.nextObstacle, m.walls
	l.isClosed, l.doors = slices.Clone(l.isClosed), cloneDoors(l.doors)
	for polygon, isClosed := range l.isClosed {
		if isClosed && m.inflation == 0 && radius > 0 && !slices.ContainsFunc(m.cells.Row(int32(polygon)), m.engine.HasBeenOpen) {
			walls = append(walls, polygon)
		}
	}
	m.changing.Unlock()
	inflated, err := m.inflated(l, InflationData{m.inflation + radius, walls})
	if err != nil {
		return nil, err
	}
	inflated.nextObstacle = next
	if err := errors.Join(inflated.addObstacles(obstacles...), inflated.addLinks(m.Links())); err != nil {
		return nil, err
	}
	return inflated, nil
}

// inflated makes a mesh with the ground and the kinds of m, and the doors and polygons of a layout.
func (m *Mesh) inflated(l layout, d InflationData) (*Mesh, error) {
	if err := checkRadius(d.Radius); err != nil {
		return nil, err
	}
	b := body{m.radius, d.Radius, m.groundCells, m.groundPolygonOf, slices.Sorted(slices.Values(d.Walls)), map[*bool][]*polyanya.Shape{}}
	inflation, err := m.engine.Inflate(d.Radius, func(cell int32) bool { return b.isWall(int(b.groundPolygonOf[cell])) })
	if err != nil {
		return nil, err
	}
	polygonOf := make([]int32, len(inflation.Origins))
	for cell, origin := range inflation.Origins {
		polygonOf[cell] = b.groundPolygonOf[origin]
	}
	inflated := assemble(l, inflation.Cells, polygonOf)
	inflated.body = b
	inflated.engine.SetInflation(inflation)
	kinds := make([]string, m.Len())
	for polygon := range kinds {
		kinds[polygon] = m.Kind(polygon)
	}
	if err := inflated.setKinds(kinds, m.givenCosts); err != nil {
		return nil, err
	}
	return inflated, inflated.surroundClosed()
}

func (b *body) isWall(polygon int) bool {
	_, found := slices.BinarySearch(b.walls, polygon)
	return found
}

// surroundClosed keeps the body away from what is closed in a new mesh.
func (m *Mesh) surroundClosed() error {
	var shapes []*polyanya.Shape
	add := func(g gate) {
		if *g.isClosed {
			m.surrounds[g.isClosed] = m.surround(g)
			shapes = append(shapes, m.surrounds[g.isClosed]...)
		}
	}
	for door := range m.doors {
		add(m.doorGate(door))
	}
	for polygon := range m.isClosed {
		add(m.polygonGate(polygon))
	}
	return m.engine.Carve(shapes, nil, func(func(cell, count int32)) {})
}

func (m *Mesh) surround(g gate) []*polyanya.Shape {
	if m.inflation == 0 {
		return nil
	}
	var cells []int32
	for _, polygon := range g.polygons {
		cells = append(cells, m.groundCells.Row(int32(polygon))...)
	}
	slices.Sort(cells)
	return m.engine.Surround(cells)
}

// saveObstacles copies the obstacles and the radius. The caller holds the engine's lock.
func (m *Mesh) saveObstacles(d *Data) {
	d.Obstacles, d.NextObstacle, d.Radius = m.listObstacles(), m.nextObstacle, m.radius
	if m.inflation > 0 {
		d.Inflation = &InflationData{m.inflation, slices.Clone(m.walls)}
	}
}

// loadObstacles returns a new mesh that has its kinds with the obstacles and the radius too. It may be another mesh.
func (m *Mesh) loadObstacles(d *Data) (loaded *Mesh, err error) {
	if err := checkRadius(d.Radius); err != nil {
		return nil, err
	}
	if d.NextObstacle < 0 {
		return nil, fmt.Errorf("the next obstacle's number is %d: want 0 or more", d.NextObstacle)
	}
	m.radius, loaded = d.Radius, m
	if d.Inflation != nil {
		if i := slices.IndexFunc(d.Inflation.Walls, func(polygon int) bool { return uint(polygon) >= uint(m.Len()) || !m.isClosed[polygon] }); i >= 0 {
			return nil, fmt.Errorf("the inflation's wall %d is not a closed polygon", d.Inflation.Walls[i])
		}
		if loaded, err = m.inflated(m.layout, *d.Inflation); err != nil {
			return nil, fmt.Errorf("the inflation: %w", err)
		}
	}
	loaded.nextObstacle = d.NextObstacle
	if err := loaded.addObstacles(d.Obstacles...); err != nil {
		return nil, err
	}
	return loaded, nil
}
