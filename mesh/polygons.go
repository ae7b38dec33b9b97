package mesh

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
)

// PolygonOptions say how exact some polygons are. The zero value suits an export in float32 or better.
type PolygonOptions struct {
	// Tolerance is how far apart a vertex and another vertex or an edge may be, and still touch. Give the
	// last decimal place of your numbers, such as 0.001, if a vertex is meant to lie in the middle of a slanted edge.
	// 0 means two parts in ten million of the level's size, but no more than a thousandth of its shortest edge.
	Tolerance float64
	// Step is the highest step between two edges, one above the other, that still makes their polygons neighbours. For a mesh
	// that was baked in tiles, give the height that the agent can climb. 0 allows only for rounding, so a ledge is a wall.
	Step float64
	// Kinds has the kind of each polygon's ground, such as "water", or is empty. See [Query.Terrain].
	Kinds []string
}

// FromPolygons makes a mesh of convex polygons, which keep their numbers. Two are neighbours wherever their edges lie on each other,
// even in part. They may be wound either way, and have repeated and collinear points.
//
// A dent of up to 0.2% of a polygon's size is taken for rounding, and the polygon is split to fit.
// A deeper dent, or two polygons that overlap, is an error that names them.
func FromPolygons(polygons [][]Point, o PolygonOptions) (*Mesh, error) {
	corners := 0
	for _, polygon := range polygons {
		corners += len(polygon)
	}
	if err := limit.Count("vertices of polygons", corners, limit.Sides); err != nil {
		return nil, err
	}
	l, numbers := layout{isClosed: make([]bool, len(polygons)), step: o.Step}, map[Point]int32{}
	var vertices []Point
	shortest := math.Inf(1)
	for i, polygon := range polygons {
		points, err := toPlane(polygon)
		if err != nil {
			return nil, fmt.Errorf("polygon %d: %w", i, err)
		}
		for j, p := range points {
			vertex := pointAt(p, polygon[j].Height)
			if _, isKnown := numbers[vertex]; !isKnown {
				numbers[vertex], l.vertices, vertices = int32(len(l.vertices)), append(l.vertices, p), append(vertices, vertex)
			}
			l.corners.Items = append(l.corners.Items, corner{vertex: numbers[vertex]})
			if length := p.Distance(points[(j+1)%len(points)]); length > 0 {
				shortest = min(shortest, length)
			}
		}
		l.corners.EndRow()
	}
	l.bounds, l.heights = plane.BoxOf(l.vertices...), heightsOf(vertices)
	l.tolerance = cmp.Or(o.Tolerance, min(max(l.bounds.Size(), 0)*0x1p-22, shortest/1000))
	m, err := l.mesh()
	if err == nil {
		err = m.setKinds(o.Kinds, nil)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// mesh cuts the polygons into cells. It is the same work as for outlines, so edges that
// meet in part, dents and slivers need no care of their own.
func (l layout) mesh() (*Mesh, error) {
	if !(l.tolerance >= 0 && l.tolerance <= plane.Largest) {
		return nil, fmt.Errorf("the tolerance is %v: want a number from 0 to 10¹⁵", l.tolerance)
	}
	if !(l.step >= 0 && l.step <= plane.Largest) {
		return nil, fmt.Errorf("the step is %v: want a number from 0 to 10¹⁵", l.step)
	}
	if err := limit.Count("vertices", len(l.vertices), limit.Vertices); err != nil {
		return nil, err
	}
	if l.bounds == plane.BoxOf() { // there is no ground
		l.bounds = plane.Box{}
	}
	l.tolerance = max(l.tolerance, partition.LeastTolerance(plane.BoxOf(l.vertices...)))
	lw := partition.Linework{Points: l.vertices, Segments: make([]partition.Segment, 0, len(l.corners.Items))}
	for polygon := range l.isClosed {
		if err := l.addEdges(&lw, polygon); err != nil {
			return nil, &fault.Polygon{Numbers: []int{polygon}, Problem: err.Error()}
		}
	}
	cut := l.flatCells
	if lowest, highest := l.heightRange(); lowest != highest {
		cut = l.floorCells
	}
	cells, err := cut(lw)
	if err != nil {
		return nil, err
	}
	polygonOf := make([]int32, len(cells.Faces))
	for cell, face := range cells.Faces {
		polygonOf[cell] = face.Windings[0].Label
	}
	return assemble(l, cells, polygonOf), nil
}

// flatCells cuts up polygons that are all at one height.
func (l *layout) flatCells(edges partition.Linework) (*partition.Cells, error) {
	lw, err := edges.Noded(l.tolerance, false)
	if crossing := (*partition.Crossing)(nil); errors.As(err, &crossing) {
		return nil, overlap(crossing.Labels[0], crossing.Labels[1], crossing.At)
	}
	if err != nil {
		return nil, err
	}
	return lw.Cells(func(f partition.Face) (bool, error) {
		if count := len(f.Windings); count > 1 || count == 1 && f.Windings[0].Count != 1 {
			return false, overlap(f.Windings[0].Label, f.Windings[count-1].Label, f.Inside)
		}
		return len(f.Windings) > 0, nil
	})
}

func overlap(a, b int32, at plane.Point) error {
	if a == b {
		return &fault.Polygon{Numbers: []int{int(a)}, Problem: fmt.Sprintf("it crosses itself near %v", at)}
	}
	return &fault.Polygon{Numbers: []int{int(min(a, b)), int(max(a, b))}, Problem: fmt.Sprintf("they overlap near %v", at)}
}

// addEdges checks a polygon, and adds its edges counter-clockwise.
func (l *layout) addEdges(lw *partition.Linework, polygon int) error {
	corners := l.corners.Row(int32(polygon))
	if len(corners) < 3 {
		return fmt.Errorf("it has %d vertices: want 3 or more", len(corners))
	}
	points := make([]plane.Point, len(corners))
	for i, c := range corners {
		points[i] = l.vertices[c.vertex]
	}
	const dentShare = 0.002
	box := plane.BoxOf(points...)
	if vertex, depth := partition.Dent(points); depth > max(dentShare*box.Size(), 2*l.tolerance) {
		return fmt.Errorf("it is not convex: it has a dent %.3g deep at %v", depth, points[vertex])
	}
	area := plane.RingArea(points)
	isClockwise := area < 0
	isThinWall := l.isClosed[polygon] && math.Abs(area) <= 4*l.tolerance*box.Size() // it has no inside to keep a path out of
	for i, c := range corners {
		s := partition.Segment{From: c.vertex, To: corners[(i+1)%len(corners)].vertex, Label: int32(polygon), IsWall: c.isFence || isThinWall}
		if isClockwise {
			s.From, s.To = s.To, s.From
		}
		lw.Segments = append(lw.Segments, s)
	}
	return nil
}
