package polyanya

import (
	"slices"

	"github.com/astar/astar/internal/plane"
)

// A Shape is solid ground in some base cells. It never changes.
type Shape struct {
	ring  []plane.Point // it winds counter-clockwise round what is solid, and each edge is a wall
	box   plane.Box
	cells []int32
}

// newShape leaves out what is far from the mesh, where rounding is coarser than the mesh's tolerance.
func (m *Mesh) newShape(ring []plane.Point) *Shape {
	ring = clipped(ring, m.bounds.Grown(float64(m.bounds.Size()/2)+m.margin()))
	return &Shape{ring: ring, box: plane.BoxOf(ring...)}
}

// margin is farther than noding moves anything.
func (m *Mesh) margin() float64 { return float64(32 * m.tolerance) }

// clipped returns a ring that is the same within a box, and runs along the box's edge in place of leaving it (Sutherland and Hodgman, 1974).
func clipped(ring []plane.Point, box plane.Box) []plane.Point {
	if !slices.ContainsFunc(ring, func(p plane.Point) bool { return !box.Contains(p) }) {
		return ring
	}
	corners := [...]plane.Point{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		var kept []plane.Point
		for j, p := range ring {
			q := ring[(j+1)%len(ring)]
			isIn := plane.Orientation(a, b, p) >= 0
			if isIn {
				kept = append(kept, p)
			}
			if isIn != (plane.Orientation(a, b, q) >= 0) {
				kept = append(kept, meeting(a, b, p, q))
			}
		}
		ring = kept
	}
	return ring
}

// meeting returns where the lines through two pairs of points cross, as accurately as the first pair is known,
// however far off the second is. It is the same for either order of the second pair, and keeps a line along an axis straight.
func meeting(a, b, c, d plane.Point) plane.Point {
	if comparePoints(c, d) > 0 {
		c, d = d, c
	}
	fromA, fromB := plane.ExactOrientation(c, d, a), plane.ExactOrientation(c, d, b)
	if fromA == fromB { // only rounding can make them so
		return plane.Intersection(c, d, a, b)
	}
	at := a.Plus(b.Minus(a).Times(fromA / (fromA - fromB)))
	if c.X == d.X {
		at.X = c.X
	}
	if c.Y == d.Y {
		at.Y = c.Y
	}
	return at.Flushed()
}

func isNearSegment(p, a, b plane.Point, within float64) bool {
	return p.NearestBetween(a, b).Distance(p) <= within
}

// appendCrossings appends the points at which the outline crosses a segment, or has a vertex on it.
func (s *Shape) appendCrossings(dst []plane.Point, a, b plane.Point, within float64) []plane.Point {
	box := plane.BoxOf(a, b).Grown(within)
	for i, c := range s.ring {
		switch d := s.ring[(i+1)%len(s.ring)]; {
		case !box.Overlaps(plane.BoxOf(c, d)):
		case isNearSegment(c, a, b, within):
			dst = append(dst, c)
		case plane.SegmentsCross(a, b, c, d) && !isNearSegment(d, a, b, within) && !isNearSegment(a, c, d, within) && !isNearSegment(b, c, d, within):
			dst = append(dst, meeting(a, b, c, d))
		}
	}
	return dst
}

// covers reports whether the outline winds round a point.
func (s *Shape) covers(p plane.Point) bool {
	winding := 0
	for i, a := range s.ring {
		switch b := s.ring[(i+1)%len(s.ring)]; {
		case a.Y <= p.Y && b.Y > p.Y && plane.Orientation(a, b, p) > 0:
			winding++
		case a.Y > p.Y && b.Y <= p.Y && plane.Orientation(a, b, p) < 0:
			winding--
		}
	}
	return winding > 0
}

// touchesSegment reports whether the shape, with its inside, comes within a distance of a segment.
func (s *Shape) touchesSegment(a, b plane.Point, within float64) bool {
	return plane.BoxOf(a, b).Grown(within).Overlaps(s.box) && (s.outlineTouches(a, b, within) || s.covers(a))
}

func (s *Shape) outlineTouches(a, b plane.Point, within float64) bool {
	box := plane.BoxOf(a, b).Grown(within)
	for i, c := range s.ring {
		d := s.ring[(i+1)%len(s.ring)]
		if box.Overlaps(plane.BoxOf(c, d)) &&
			(plane.SegmentsCross(a, b, c, d) || isNearSegment(c, a, b, within) || isNearSegment(a, c, d, within) || isNearSegment(b, c, d, within)) {
			return true
		}
	}
	return false
}

// buries reports whether a cell is inside a shape, and clear of its outline.
func (m *Mesh) buries(shape *Shape, c int32) bool {
	sides := m.sidesOf(c)
	if !shape.box.Contains(sides[0].at) || !shape.covers(sides[0].at) {
		return false
	}
	for i := range sides {
		if shape.outlineTouches(sides[i].at, m.end(&sides[i]), m.margin()) {
			return false
		}
	}
	return !m.contains(c, shape.ring[0])
}

// touches reports whether a shape is within the margin of a cell, seen from above.
func (m *Mesh) touches(shape *Shape, c int32) bool {
	for s := m.cells[c].first; s < m.cells[c].end; s++ {
		if shape.touchesSegment(m.sides[s].at, m.end(&m.sides[s]), m.margin()) {
			return true
		}
	}
	return len(shape.ring) > 0 && m.contains(c, shape.ring[0])
}
