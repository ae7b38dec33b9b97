package mesh

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
)

// PolygonOptions say more about some polygons. The zero value suits most exports.
type PolygonOptions struct {
	// Tolerance is how far apart a vertex and another vertex or an edge may be, and still touch.
	//
	// 0 means two parts in ten million of the level's size, but no more than a thousandth of its shortest edge.
	// If the numbers have 6 decimals or fewer, and rounding to those has left cracks, 0 means enough to close them.
	// A gap with parallel sides is taken to be a wall, however thin. If closing the cracks would close one, the error names both.
	// If only some polygons were rounded, a gap beside one that rounding could explain is an error that names it.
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
// Polygons with heights may lie above each other, and are neighbours only where their edges meet in space. One need not be flat:
// its heights are those of a fan of triangles from its first vertex. One with no area from above, such as the face of a step, is no ground.
//
// A dent of up to 0.2% of a polygon's size is taken for rounding, and the polygon is split to fit. A deeper dent is an error that
// names the polygon. So are two that overlap at one height, pass through each other or stand on each other, and three that share an edge.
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
	if err := l.allowForRounding(o.Tolerance == 0); err != nil {
		return nil, err
	}
	m, err := l.mesh()
	if err == nil {
		err = m.setKinds(o.Kinds, nil)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// allowForRounding raises the step, and if it may the tolerance, to close what the rounding of the vertices has left open.
func (l *layout) allowForRounding(mayRaiseTolerance bool) error {
	coordinates := make([]float64, 0, 2*len(l.vertices))
	for _, p := range l.vertices {
		coordinates = append(coordinates, p.X, p.Y)
	}
	unit := partition.LastPlace(coordinates)
	if slices.ContainsFunc(coordinates, func(x float64) bool { return x != math.Round(x) }) {
		// The numbers may have been in float32 before they were printed, unless that would have ruined the level.
		unit = max(unit, min(l.bounds.MaxAbs()*0x1p-23, l.bounds.Size()*0x1p-16))
	}
	if l.heights != nil && l.step >= 0 {
		// Two heights may each be half a unit out, and on a slope more, since their places are rounded too.
		lowest, highest := l.heightRange()
		l.step = max(l.step, 3*max(unit, partition.LastPlace(l.heights), min(max(-lowest, highest)*0x1p-23, l.bounds.Size()*0x1p-16)))
	}
	if !mayRaiseTolerance {
		return nil
	}
	var edges partition.Linework
	edges.Points = l.vertices
	for polygon := range l.isClosed {
		l.addEdges(&edges, polygon)
	}
	var err error
	if l.tolerance, err = l.floors(edges).ToleranceForCracks(unit); err != nil {
		return err
	}
	return l.floors(edges).CheckMixedRounding(unit)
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
		if err := l.checkConvex(polygon); err != nil {
			return nil, &fault.Polygon{Numbers: []int{polygon}, Problem: err.Error()}
		}
		l.addEdges(&lw, polygon)
	}
	cut := l.flatCells
	if lowest, highest := l.heightRange(); lowest != highest {
		cut = l.floorCells
	}
	cells, err := cut(lw)
	if err != nil {
		return nil, err
	}
	return assemble(l, cells, polygonsOf(cells)), nil
}

func polygonsOf(cells *partition.Cells) []int32 {
	polygonOf := make([]int32, len(cells.Faces))
	for cell, face := range cells.Faces {
		polygonOf[cell] = face.Windings[0].Label
	}
	return polygonOf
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

func (l *layout) ring(polygon int) []plane.Point {
	corners := l.corners.Row(int32(polygon))
	points := make([]plane.Point, len(corners))
	for i, c := range corners {
		points[i] = l.vertices[c.vertex]
	}
	return points
}

func (l *layout) checkConvex(polygon int) error {
	points := l.ring(polygon)
	if len(points) < 3 {
		return fmt.Errorf("it has %d vertices: want 3 or more", len(points))
	}
	const dentShare = 0.002
	if vertex, depth := partition.Dent(points); depth > max(dentShare*plane.BoxOf(points...).Size(), 2*l.tolerance) {
		return fmt.Errorf("it is not convex: it has a dent %.3g deep at %v", depth, points[vertex])
	}
	return nil
}

// addEdges adds a polygon's edges, counter-clockwise.
func (l *layout) addEdges(lw *partition.Linework, polygon int) {
	corners, points := l.corners.Row(int32(polygon)), l.ring(polygon)
	box := plane.BoxOf(points...)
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
}
