package polyanya

import (
	"math"

	"github.com/astar/astar/internal/plane"
)

// A cone is what a root sees through a side, between two rays. It is never of zero width.
type cone struct {
	root        int32
	entry       int32 // the side that it passes through, as the cell beyond has it: from the cone's left to its right
	right, left int32 // the vertex that each ray passes through, or straightOn
}

// Two rays that pass through no vertex.
const (
	straightOn = -1 // it goes on from the root as the path came
	unbounded  = -2
)

// coneRays is a cone with its rays worked out, ready for testing points against.
type coneRays struct {
	root        int32
	right, left ray
}

// everywhere has no rays to limit it.
var everywhere = coneRays{right: ray{vertex: unbounded}, left: ray{vertex: unbounded}}

// sees reports whether a point is between the rays, or on one. Both or neither must be unbounded.
func (v *coneRays) sees(p plane.Point) bool {
	return v.right.vertex == unbounded || v.right.orientation(p) >= 0 && v.left.orientation(p) <= 0
}

// A ray runs along the line between two exact points.
type ray struct {
	from, to, step plane.Point
	errorBound     float64 // the most by which a rounded cross product with a point of the mesh can be out
	vertex         int32
}

func (s *search) setRays(v *coneRays, c cone) {
	v.root = c.root
	s.setRay(&v.right, c.root, c.right)
	s.setRay(&v.left, c.root, c.left)
}

func (s *search) setRay(r *ray, root, vertex int32) {
	r.vertex = vertex
	if vertex == unbounded {
		return
	}
	r.from, r.to = s.line(&s.roots[root], vertex)
	r.step = r.to.Minus(r.from)
	r.errorBound = s.errorBound * (math.Abs(r.step.X) + math.Abs(r.step.Y))
}

// compare is positive if the start of a side is left of the ray, negative if it is right, and 0 if it is exactly on it.
func (r *ray) compare(s *side) float64 {
	if cross := r.step.Cross(s.at.Minus(r.from)); cross > r.errorBound || cross < -r.errorBound || s.vertex == r.vertex {
		return cross
	}
	return plane.ExactOrientation(r.from, r.to, s.at)
}

func (r *ray) orientation(p plane.Point) float64 { return plane.Orientation(r.from, r.to, p) }

// line returns the two exact points that a ray from a root runs along.
func (s *search) line(r *root, ray int32) (from, to plane.Point) {
	if ray == straightOn {
		return s.roots[r.parent].at, r.at
	}
	return r.at, s.points[ray]
}

func (s *search) direction(r *root, ray int32) plane.Point {
	from, to := s.line(r, ray)
	return to.Minus(from)
}
