package polyanya

import (
	"math"

	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/watch"
)

// search is the scratch memory of one query.
type search struct {
	*Mesh
	goals
	starts    []int32 // the cells that hold the start
	roots     []root
	shortest  []float64 // by vertex, the least g of a root there
	open      queue.Heap[float64, cone]
	following []cone
	best      finish
	isFlooded []bool // by cell, for a ray
	crossings int    // of sides; tests count it
}

// A root is a point that a path has reached: the start, or a corner at which it bends.
type root struct {
	at, arrival    plane.Point // arrival is the step that led to it
	g              float64     // the length of the path so far
	parent, vertex int32
}

// A cone is what a root sees through a side, between two rays. It is never of zero width.
type cone struct {
	root        int32
	entry       int32 // the side, as the cell beyond has it: it runs from the cone's left to its right
	right, left int32 // the vertex that each ray passes through, or straightOn
}

// Two rays that pass through no vertex.
const (
	straightOn = -1 // it goes on from the root as the path came
	unbounded  = -2
)

// finish is the best way to a goal so far.
type finish struct {
	length     float64
	root, goal int32
}

// run searches from a point in the start cells.
func (s *search) run(clock *watch.Watch, from plane.Point) error {
	s.best = finish{length: math.Inf(1)}
	s.roots = append(s.roots, root{at: from, parent: wall, vertex: wall})
	for _, c := range s.starts {
		s.reachGoals(c, cone{right: unbounded, left: unbounded})
	}
	for _, c := range s.starts {
		for i := s.cells[c].first; i < s.cells[c].end; i++ {
			if out := &s.sides[i]; s.isWorthCrossing(out) && plane.Orientation(out.at, s.end(out), from) > 0 {
				s.push(cone{0, out.across, out.vertex, s.sides[out.next].vertex})
			}
		}
	}
	for s.open.Len() > 0 && s.open.MinKey() < s.best.length {
		if err := clock.Err(); err != nil {
			return err
		}
		_, c := s.open.Pop()
		if r := &s.roots[c.root]; c.root == 0 || r.g == s.shortest[r.vertex] {
			s.follow(c)
		}
	}
	return nil
}

// follow takes a cone from cell to cell until it ends or forks. Only then is it worth an estimate and a place in the queue.
func (s *search) follow(c cone) {
	for {
		s.crossings++
		entry := &s.sides[c.entry]
		first, last := &s.sides[entry.next], &s.sides[entry.previous]
		s.reachGoals(entry.cell, c)
		if c.right == first.vertex && first.isCorner && s.beside(c.root, c.right, &s.sides[first.next]) <= 0 {
			s.bend(c.root, entry.next, clockwise)
		}
		if c.left == entry.vertex && entry.isCorner && s.beside(c.root, c.left, last) >= 0 {
			s.bend(c.root, c.entry, counter)
		}
		s.narrow(c, entry.next, c.entry)
		if len(s.following) != 1 {
			s.pushFollowing()
			return
		}
		c = s.following[0]
	}
}

// narrow sets following to the parts of a cone that pass through some sides of a cell, which run from its right to its left.
func (s *search) narrow(c cone, first, end int32) {
	s.following = s.following[:0]
	for i := first; i != end; i = s.sides[i].next {
		right := &s.sides[i]
		if !s.isWorthCrossing(right) {
			continue
		}
		left := &s.sides[right.next]
		if c.right != unbounded && s.beside(c.root, c.right, left) <= 0 {
			continue
		}
		if c.left != unbounded && s.beside(c.root, c.left, right) >= 0 {
			return
		}
		part := cone{c.root, right.across, right.vertex, left.vertex}
		if c.right != unbounded && s.beside(c.root, c.right, right) < 0 {
			part.right = c.right
		}
		if c.left != unbounded && s.beside(c.root, c.left, left) > 0 {
			part.left = c.left
		}
		s.following = append(s.following, part)
	}
}

// bend makes a root of the corner that a side starts at, with cones for all that it hides: from straight on round to its wall.
// A path that is no shorter than an earlier one to that corner is dropped. Whatever only it could reach with a tight bend,
// the earlier one reaches with a slack bend, and so some third path is shorter than both.
func (s *search) bend(parent, corner int32, way int) {
	from, at, vertex := &s.roots[parent], s.sides[corner].at, s.sides[corner].vertex
	arrival := at.Minus(from.at)
	g := from.g + arrival.Length()
	if g >= s.shortest[vertex] {
		return
	}
	s.shortest[vertex] = g
	s.roots = append(s.roots, root{at, arrival, g, parent, vertex})
	all := cone{root: int32(len(s.roots) - 1), right: unbounded, left: unbounded}
	hidden := all
	if way == clockwise {
		hidden.left = straightOn
	} else {
		hidden.right = straightOn
	}
	for ; ; corner, hidden = s.turned(corner, way), all {
		s.reachGoals(s.sides[corner].cell, all)
		s.narrow(hidden, s.sides[corner].next, s.sides[corner].previous)
		s.pushFollowing()
		if !s.isWorthCrossing(s.crossed(corner, way)) {
			return
		}
	}
}

func (s *search) isWorthCrossing(out *side) bool {
	return out.across != wall && (out.beyond.has(s.ranks[0]) || len(s.ranks) > 1 && out.beyond.hasAny(s.ranks))
}

func (s *search) pushFollowing() {
	for _, c := range s.following {
		s.push(c)
	}
}

func (s *search) push(c cone) {
	if f := s.roots[c.root].g + s.estimate(c); f < s.best.length {
		s.open.Push(f, c)
	}
}

// direction returns that of a ray from a root.
func (s *search) direction(r *root, ray int32) plane.Point {
	if ray == straightOn {
		return r.arrival
	}
	return s.points[ray].Minus(r.at)
}

// beside is positive if the start of a side is left of a ray, negative if it is right, and 0 if it is exactly on it.
func (s *search) beside(root, ray int32, v *side) float64 {
	if ray == v.vertex {
		return 0
	}
	return s.pointBeside(root, ray, v.at)
}

func (s *search) pointBeside(root, ray int32, p plane.Point) float64 {
	r := &s.roots[root]
	if cross, isSure := s.direction(r, ray).SureCross(p.Minus(r.at)); isSure {
		return cross
	}
	if ray == straightOn {
		return plane.Area(s.roots[r.parent].at, r.at, p)
	}
	return plane.Area(r.at, s.points[ray], p)
}

// reset takes time for the roots that were met, and not for the mesh.
func (s *search) reset() {
	for _, r := range s.roots[min(1, len(s.roots)):] {
		s.shortest[r.vertex] = math.Inf(1)
	}
	s.roots, s.crossings = s.roots[:0], 0
	s.open.Reset()
}
