package mesh

import (
	"errors"
	"fmt"
	"slices"

	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
)

// Outlines describe a level by its walls. Each outline is a list of points that closes by itself. It may be wound either way,
// be concave, repeat points and touch itself, but it must not cross itself. Different outlines may touch, overlap and cross.
type Outlines struct {
	// Boundary goes round all the ground, which is level. It gives the height, and the other outlines are seen from above.
	Boundary []Point
	// Obstacles are solid. One with no area, such as one of two points, is a fence: a wall with no thickness.
	Obstacles [][]Point
	// Doors are areas that [Mesh.CloseDoors] turns into obstacles. They start open.
	// Let a door reach into the walls on each side of it. One with no area needs a radius.
	Doors [][]Point
	// Radius keeps paths that far from walls and closed doors, and closes each gap that is no wider than twice that.
	// The circle round a corner is drawn from outside, with 16 straight pieces to a full turn,
	// so a path passes a corner at a distance of 1 to 1.02 times the radius.
	Radius float64
	// Areas give parts of the ground a kind. Where they overlap, the last one counts. The radius does not change them.
	Areas []Area
	// Costs says what a unit of length costs on each kind, unless a query says otherwise. A kind that is left out costs 1.
	Costs map[string]float64
}

// Area is ground of one kind, such as "water". The kind "" is plain ground.
type Area struct {
	Outline []Point
	Kind    string
}

// Rectangle returns the outline with two opposite corners at (x0,y0) and (x1,y1).
func Rectangle(x0, y0, x1, y1 float64) []Point {
	return []Point{Pt(x0, y0), Pt(x1, y0), Pt(x1, y1), Pt(x0, y1)}
}

// solid is the label of the boundary and the obstacles. A door's is its number.
// The boundary is drawn clockwise, so the ground is where they add up to -1.
const solid = -1

// terrain is layers of ground, each of one kind, which cover the earlier ones. Their labels count down from below solid.
type terrain struct {
	layers []string
	costs  map[string]float64
	height float64
}

func (t *terrain) addLayer(kind string) (label int32) {
	t.layers = append(t.layers, kind)
	return solid - int32(len(t.layers))
}

func (t *terrain) kindOf(f *partition.Face) string {
	top := int32(solid)
	for _, w := range f.Windings {
		if w.Count > 0 {
			top = min(top, w.Label)
		}
	}
	if top == solid {
		return ""
	}
	return t.layers[solid-1-top]
}

// addAreas checks some areas and adds their outlines. Those of one kind that follow each other are one layer.
func (t *terrain) addAreas(lw *partition.Linework, areas []Area) error {
	var label int32
	for i, area := range areas {
		if err := limit.Count("vertices", len(lw.Points)+len(area.Outline), limit.Vertices); err != nil {
			return err
		}
		points, hasArea, err := counterClockwise(area.Outline)
		if err == nil && !hasArea {
			err = errNoArea
		}
		if err != nil {
			return fmt.Errorf("area %d: %w", i, err)
		}
		if i == 0 || area.Kind != areas[i-1].Kind {
			label = t.addLayer(area.Kind)
		}
		lw.AddRing(points, label, false)
	}
	return nil
}

// withoutSeams drops the edges along which two areas of a layer meet, since they would only cut the ground into more polygons.
func withoutSeams(segments []partition.Segment) []partition.Segment {
	counts := map[partition.Segment]int{}
	for _, s := range segments {
		if s.Label < solid {
			counts[s]++
		}
	}
	return slices.DeleteFunc(segments, func(s partition.Segment) bool {
		return counts[s] == 1 && counts[partition.Segment{From: s.To, To: s.From, Label: s.Label}] == 1
	})
}

var errNoArea = errors.New("it has no area")

// FromOutlines makes a mesh of the ground that is inside a boundary and outside all obstacles.
// Points and edges that only rounding keeps apart count as touching. An error names the outline at fault.
func FromOutlines(o Outlines) (*Mesh, error) {
	if err := checkRadius(o.Radius); err != nil {
		return nil, err
	}
	rings, err := o.rings()
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(o.Boundary, func(p Point) bool { return p.Height != o.Boundary[0].Height }); i >= 0 {
		return nil, fmt.Errorf("the boundary: vertex %d is not at the height of the first: for slopes and floors, use FromPolygons", i)
	}
	var lw partition.Linework
	for _, r := range rings {
		lw.AddRing(partition.Offset(r.points, o.Radius), r.label, r.label == solid)
		if err := limit.Count("vertices", len(lw.Points), limit.Vertices); err != nil {
			return nil, err
		}
	}
	kinds := terrain{costs: o.Costs, height: o.Boundary[0].Height}
	if err := kinds.addAreas(&lw, o.Areas); err != nil {
		return nil, err
	}
	bounds := plane.BoxOf(rings[0].points...)
	tolerance := partition.LeastTolerance(plane.BoxOf(lw.Points...))
	lw, err = lw.Noded(tolerance, true)
	if err != nil {
		return nil, err
	}
	lw.Segments = withoutSeams(lw.Segments)
	m, err := fromLinework(lw, bounds, tolerance, len(o.Doors), kinds)
	if err == nil {
		m.radius = o.Radius
	}
	return m, err
}

// ring is an outline that has been checked, with the solid side on its left.
type ring struct {
	points []plane.Point
	label  int32
}

func (o *Outlines) rings() ([]ring, error) {
	all, vertices := slices.Concat([][]Point{o.Boundary}, o.Obstacles, o.Doors), 0
	for _, outline := range all {
		vertices += len(outline)
	}
	if err := limit.Count("vertices", vertices, limit.Vertices); err != nil {
		return nil, err
	}
	rings := make([]ring, len(all))
	for i, outline := range all {
		door := i - 1 - len(o.Obstacles)
		points, hasArea, err := counterClockwise(outline)
		switch {
		case err == nil && !hasArea && (i == 0 || door >= 0 && o.Radius == 0):
			err = errNoArea
		case i == 0:
			slices.Reverse(points)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", o.name(i), err)
		}
		rings[i] = ring{points, int32(max(door, solid))}
	}
	return rings, nil
}

func (o *Outlines) name(ring int) string {
	switch {
	case ring == 0:
		return "the boundary"
	case ring <= len(o.Obstacles):
		return fmt.Sprint("obstacle ", ring-1)
	}
	return fmt.Sprint("door ", ring-1-len(o.Obstacles))
}

// counterClockwise checks an outline, and returns it with no repeated neighbours.
func counterClockwise(outline []Point) (points []plane.Point, hasArea bool, err error) {
	points, err = toPlane(outline)
	if err != nil {
		return nil, false, err
	}
	points = partition.WithoutRepeats(points)
	if len(points) == 0 {
		return nil, false, errors.New("it has no points")
	}
	turns, err := partition.Direction(points)
	if turns < 0 {
		slices.Reverse(points)
	}
	return points, turns != 0, err
}

func toPlane(points []Point) (converted []plane.Point, err error) {
	converted = make([]plane.Point, len(points))
	for i, p := range points {
		converted[i], err = p.checked()
		if err != nil {
			return nil, fmt.Errorf("vertex %d: %w", i, err)
		}
	}
	return converted, nil
}

// fromLinework makes each cell of the ground a polygon.
func fromLinework(lw partition.Linework, bounds plane.Box, tolerance float64, doors int, t terrain) (*Mesh, error) {
	cells, err := lw.Cells(func(f partition.Face) (bool, error) {
		const deepest = 64
		if len(f.Windings) > deepest+1 {
			return false, fmt.Errorf("the doors and areas that overlap at %v are over the limit of %d", f.Inside, deepest)
		}
		return f.WindingNumber(solid) < 0, nil
	})
	if err != nil {
		return nil, err
	}
	l := layout{
		vertices: cells.Points, corners: csr.Rows[corner]{First: cells.Sides.First, Items: make([]corner, len(cells.Sides.Items))},
		isClosed: make([]bool, len(cells.Faces)), doors: make([]DoorData, doors), bounds: bounds, tolerance: tolerance,
	}
	for i, s := range cells.Sides.Items {
		l.corners.Items[i] = corner{s.Vertex, s.Twin == partition.Fence}
		l.bounds = l.bounds.Union(plane.BoxOf(cells.Points[s.Vertex])) // rounding may put a vertex just outside
	}
	kinds := make([]string, len(cells.Faces))
	for cell, face := range cells.Faces {
		kinds[cell] = t.kindOf(face)
		for _, w := range face.Windings {
			if w.Label > solid && w.Count > 0 {
				l.doors[w.Label].Polygons = append(l.doors[w.Label].Polygons, cell)
			}
		}
	}
	if t.height != 0 {
		l.heights = slices.Repeat([]float64{t.height}, len(l.vertices))
	}
	m := assemble(l, cells, csr.Identity(len(cells.Faces)))
	if err := m.setKinds(kinds, t.costs); err != nil {
		return nil, err
	}
	return m, nil
}
