package mesh

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/polyanya"
	"github.com/astar/astar/internal/saving"
)

// Point is a position, in any unit. A coordinate may be as large as 10¹⁵, and
// a mesh keeps detail down to about 10⁻¹⁴ of its largest one.
type Point struct {
	// X and Y are the position seen from above.
	X, Y float64
	// Height picks one of the floors that lie above each other there: the nearest.
	// A point that is only just off the edge of a floor at its own height is blocked, and does not drop to another.
	Height float64 `json:",omitempty"`
}

// Pt is short for Point{X: x, Y: y}.
func Pt(x, y float64) Point { return Point{X: x, Y: y} }

// String returns the point like "(3,4.5)", or "(3,4.5,2)" if it has a height.
func (p Point) String() string { return plane.Position(p).String() }

func (p Point) flat() plane.Point { return plane.Point{X: p.X, Y: p.Y} }

func pointAt(p plane.Point, height float64) Point { return Point{p.X, p.Y, height} }

// checked returns the point as the engines take it, or an error if it is out of range.
func (p Point) checked() (plane.Point, error) {
	if math.Abs(p.X) <= plane.Largest && math.Abs(p.Y) <= plane.Largest && math.Abs(p.Height) <= plane.Largest {
		return p.flat().Flushed(), nil
	}
	return plane.Point{}, fmt.Errorf("%v is %w: want numbers from -10¹⁵ to 10¹⁵", p, astar.ErrOutOfBounds)
}

// Mesh is walkable ground, as convex polygons that count from 0. Any number of goroutines may query it,
// and close and open its polygons, at once. Each query sees all of a change or none of it.
//
// To save one, encode its [Mesh.Data].
type Mesh struct {
	noEncoding `yaml:",inline"`

	engine *polyanya.Mesh
	layout
	kindSet
	obstacleSet

	// The engine's cells are strictly convex, so a polygon of the user's may be several.
	cells     csr.Rows[int32] // by polygon
	polygonOf []int32         // by cell

	lowest, highest float64
}

// noEncoding makes encoders refuse a Mesh.
type noEncoding struct{ MeshIsSavedByData saving.UseData }

// layout is what a mesh is made from. Only isClosed and a door's Closed change, under the engine's lock.
type layout struct {
	vertices  []plane.Point
	heights   []float64        // by vertex; nil if all are 0
	corners   csr.Rows[corner] // by polygon
	isClosed  []bool           // by polygon
	doors     []DoorData
	bounds    plane.Box
	tolerance float64
	step      float64 // the highest that joins two polygons
}

// corner is a vertex of a polygon, with the edge that starts there.
type corner struct {
	vertex  int32
	isFence bool
}

var errNotMade = errors.New("the Mesh is not from one of the functions that make one")

// assemble makes a mesh from a layout, the convex cells that it was cut into, and the polygon of each cell.
func assemble(l layout, cells *partition.Cells, polygonOf []int32) *Mesh {
	m := &Mesh{layout: l, polygonOf: polygonOf}
	m.obstacleSet = obstacleSet{changing: new(sync.Mutex), obstacles: map[int]placedObstacle{}}
	m.cells = csr.Group(m.Len(), func(add func(polygon, cell int32)) {
		for cell, polygon := range polygonOf {
			add(polygon, int32(cell))
		}
	})
	m.groundCells, m.groundPolygonOf = m.cells, polygonOf
	blockers := make([]int32, len(polygonOf))
	block := func(cell, count int32) { blockers[cell] += count }
	for polygon, isClosed := range l.isClosed {
		if isClosed {
			m.blockPolygons(block, 1, polygon)
		}
	}
	m.engine = polyanya.New(cells, blockers, l.bounds, 2*l.tolerance)
	if l.heights != nil {
		m.lowest, m.highest = l.heightRange()
		m.engine.SetSurfaces(l.surfaces(polygonOf), m.lowest, m.highest)
	}
	m.engine.IndexCells()
	m.engine.Change(func(block func(cell, count int32)) {
		for _, door := range l.doors {
			if door.Closed {
				m.blockPolygons(block, 1, door.Polygons...)
			}
		}
	})
	return m
}

// Len returns the number of polygons.
func (m *Mesh) Len() int { return len(m.isClosed) }

// Bounds returns two opposite corners of the box that the mesh lies in.
// A point that is outside it when seen from above is out of bounds, but one above or below it is not.
func (m *Mesh) Bounds() (least, greatest Point) {
	return pointAt(m.bounds.Min, m.lowest), pointAt(m.bounds.Max, m.highest)
}

// Polygon returns the vertices of a polygon, or nil if there is no such one.
func (m *Mesh) Polygon(polygon int) []Point {
	if uint(polygon) >= uint(m.Len()) {
		return nil
	}
	corners := m.corners.Row(int32(polygon))
	points := make([]Point, len(corners))
	for i, c := range corners {
		points[i] = m.vertex(c.vertex)
	}
	return points
}

// PolygonAt returns a polygon that holds a point on the floor nearest its height, whether it is open or closed.
// It reports false if there is none.
func (m *Mesh) PolygonAt(p Point) (int, bool) {
	if _, err := p.checked(); err != nil || m.engine == nil {
		return 0, false
	}
	cell, found := m.engine.CellAt(plane.Position(p))
	if !found {
		return 0, false
	}
	return int(m.groundPolygonOf[cell]), true
}
