package mesh

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/saving"
)

const dataVersion = 2

// Data is a [Mesh] as a plain value, for encoding/json, encoding/gob and the like.
// [Mesh.Data] makes one, and [Data.Mesh] turns it back.
type Data struct {
	Version  int // of this form; now 2
	Vertices []Point
	Polygons []PolygonData
	Doors    []DoorData `json:",omitempty"`
	// Bounds are as in [Mesh.Bounds]. Left zero, they are those of the vertices.
	Bounds [2]Point
	// Tolerance is how far apart things may be and still touch. Left 0, only the rounding of a float64 may part them.
	Tolerance float64
	// Step is as in [PolygonOptions].
	Step float64 `json:",omitempty"`
	// Costs has the cost of each kind of ground, where a query does not say.
	Costs map[string]float64 `json:",omitempty"`
	// Obstacles are those from [Mesh.AddObstacle]. The polygons are saved whole.
	Obstacles []ObstacleData `json:",omitempty"`
	// NextObstacle is the least number that a new obstacle may get, so that none is used again.
	NextObstacle int `json:",omitempty"`
	// Radius is the [Outlines.Radius] that the polygons already keep from the walls. Obstacles grow by it.
	Radius float64 `json:",omitempty"`
	// Inflation is nil unless the mesh is from [Mesh.Inflate], whose work is then done again.
	Inflation *InflationData `json:",omitempty"`
	// Links are by number.
	Links []Link `json:",omitempty"`
}

// PolygonData is a convex piece of ground. Its neighbours are found from where it lies.
type PolygonData struct {
	Vertices []int // indexes in [Data.Vertices]
	// Fences lists the edges that cannot be crossed even where there is ground beyond. Edge i starts at Vertices[i].
	Fences []int `json:",omitempty"`
	// Closed is about the polygon itself. One in a closed door is not walkable either way.
	Closed bool `json:",omitempty"`
	// Kind is the kind of its ground.
	Kind string `json:",omitempty"`
}

// DoorData is some polygons that close and open together.
type DoorData struct {
	Polygons []int
	Closed   bool `json:",omitempty"`
}

// Data returns a copy of the mesh as it is now, for saving. A nil or zero Mesh gives the zero Data, which is no mesh.
func (m *Mesh) Data() Data {
	if m == nil || m.engine == nil {
		return Data{}
	}
	d := Data{Version: dataVersion, Polygons: make([]PolygonData, m.Len()), Tolerance: m.tolerance, Step: m.step}
	d.Bounds[0], d.Bounds[1] = m.Bounds()
	numbers := make([]int, len(m.vertices)) // 1 more than the index; those inside walls get none
	for i := range d.Polygons {
		p := &d.Polygons[i]
		p.Vertices = make([]int, len(m.corners.Row(int32(i))))
		for j, c := range m.corners.Row(int32(i)) {
			if numbers[c.vertex] == 0 {
				d.Vertices = append(d.Vertices, m.vertex(c.vertex))
				numbers[c.vertex] = len(d.Vertices)
			}
			p.Vertices[j] = numbers[c.vertex] - 1
			if c.isFence {
				p.Fences = append(p.Fences, j)
			}
		}
	}
	m.saveKinds(&d)
	m.engine.Read(func() {
		for i, isClosed := range m.isClosed {
			d.Polygons[i].Closed = isClosed
		}
		d.Doors = cloneDoors(m.doors)
		m.saveObstacles(&d)
		d.Links = m.copyLinks()
	})
	return d
}

func cloneDoors(doors []DoorData) (clones []DoorData) {
	for _, door := range doors {
		clones = append(clones, DoorData{slices.Clone(door.Polygons), door.Closed})
	}
	return clones
}

// Mesh checks the data as [FromPolygons] does, and returns its mesh. The two share no memory.
func (d Data) Mesh() (*Mesh, error) {
	corners := 0
	for _, p := range d.Polygons {
		corners += len(p.Vertices)
	}
	if err := cmp.Or(fault.Version("mesh.Data", d.Version, dataVersion), limit.Count("vertices of polygons", corners, limit.Sides), d.checkDoors()); err != nil {
		return nil, err
	}
	vertices, err := toPlane(d.Vertices)
	if err != nil {
		return nil, err
	}
	l := layout{vertices: vertices, heights: heightsOf(d.Vertices), step: d.Step, doors: cloneDoors(d.Doors), bounds: plane.BoxOf(vertices...), tolerance: d.Tolerance}
	if d.Bounds != [2]Point{} {
		given, err := toPlane(d.Bounds[:])
		if err != nil {
			return nil, fmt.Errorf("the bounds: %w", err)
		}
		l.bounds = l.bounds.Union(plane.BoxOf(given...))
	}
	for i, p := range d.Polygons {
		if err := l.add(p); err != nil {
			return nil, fmt.Errorf("polygon %d: %w", i, err)
		}
	}
	m, err := l.mesh()
	if err == nil {
		err = m.loadKinds(&d)
	}
	if err == nil {
		m, err = m.loadObstacles(&d)
	}
	if err == nil {
		err = m.addLinks(d.Links)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (d *Data) checkDoors() error {
	for i, door := range d.Doors {
		if err := checkNumbers("polygon", door.Polygons, len(d.Polygons)); err != nil {
			return fmt.Errorf("door %d: %w", i, err)
		}
	}
	return nil
}

func (l *layout) add(p PolygonData) error {
	if err := cmp.Or(checkNumbers("vertex", p.Vertices, len(l.vertices)), checkNumbers("fence", p.Fences, len(p.Vertices))); err != nil {
		return err
	}
	first := len(l.corners.Items)
	for _, v := range p.Vertices {
		l.corners.Items = append(l.corners.Items, corner{vertex: int32(v)})
	}
	for _, edge := range p.Fences {
		l.corners.Items[first+edge].isFence = true
	}
	l.corners.EndRow()
	l.isClosed = append(l.isClosed, p.Closed)
	return nil
}

func checkNumbers(kind string, numbers []int, count int) error {
	for _, number := range numbers {
		if uint(number) >= uint(count) {
			return fmt.Errorf("%s %d is %w: there are %d, from 0", kind, number, astar.ErrOutOfBounds, count)
		}
	}
	return nil
}

// UnmarshalJSON reads a [Data], which is also the form in which earlier releases encoded a Mesh.
// It refuses any other field, which may be that of a struct that embeds the Mesh. No other goroutine may be using m.
func (m *Mesh) UnmarshalJSON(text []byte) error {
	if m == nil {
		return fmt.Errorf("cannot decode into an embedded mesh: %w", saving.ErrUseData)
	}
	var d *Data
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&d); err != nil || d == nil {
		return err
	}
	loaded, err := d.Mesh()
	if err == nil {
		*m = *loaded
	}
	return err
}
