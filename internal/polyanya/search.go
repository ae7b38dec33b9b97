package polyanya

import (
	"math"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/watch"
)

// search is the scratch memory of one query.
type search struct {
	*Mesh
	Options
	goals
	linkBounds
	lookup        lookup
	flood         flood // nil unless the search is one
	regionFlood   regionFlood
	hasLinks      bool      // that can be used
	hasOtherAims  bool      // there are links, or goals in more than one cell
	walkedTo      []int32   // the ends of links that have an entry in shortest, but no root
	lengthPerCost float64   // the inverse of leastCost, since the search counts in lengths
	costs         []float64 // by kind; nil if all are 1
	leastCost     float64   // of the kinds that are open
	start         plane.Point
	waypoints     []waypoint
	starts        []int32 // the cells that hold the start
	roots         []root
	shortest      []float64 // by vertex, the least g of a root there
	turns         []uint8   // by vertex, a bit for each way that a root of that g has turned
	open          queue.Heap[float64, cone]
	successors    []cone
	best          solution
	isFlooded     []bool // by cell, for a ray
	weighted      weighted
	crossings     int // of sides; tests count it
}

// A root is a point that a path has reached: the start, a corner at which it bends, or the end of a link.
type root struct {
	at             plane.Point
	g              float64 // the length of the path so far
	parent, vertex int32
	cell           int32 // one that holds it or, after a link, the start of that
}

// solution is the best path to a goal so far.
type solution struct {
	length           float64
	at               plane.Point
	root, goal, cell int32
}

// run searches from the start.
func (s *search) run(clock *watch.Watch) error { return s.runBelow(clock, math.Inf(1)) }

// runBelow finds only paths that are shorter than a limit.
func (s *search) runBelow(clock *watch.Watch, limit float64) error {
	s.best = solution{length: limit}
	s.roots = append(s.roots, root{at: s.start, parent: wall, vertex: wall})
	if s.hasLinks {
		s.startBounds()
	}
	s.lookRound(0, s.starts)
	for s.open.Len() > 0 && s.open.MinKey() < s.best.length {
		if err := clock.Err(); err != nil {
			return err
		}
		if s.shortcuts != nil && s.sharpenBounds() {
			continue
		}
		_, c := s.open.Pop()
		switch r := &s.roots[c.root]; {
		case c.root != 0 && r.g != s.shortest[r.vertex]:
		case c.entry == wall:
			s.lookRound(c.root, s.cellsAfter(s.arcTo(r)))
		default:
			s.expand(c)
		}
	}
	if s.best.length == limit {
		return fault.ErrNoPath
	}
	return nil
}

// lookRound expands a root that sees the whole of the cells that hold it.
func (s *search) lookRound(root int32, cells []int32) {
	from, v := s.roots[root].at, everywhere
	v.root = root
	for _, c := range cells {
		s.reachGoals(c, &v)
	}
	for _, c := range cells {
		for i := s.cells[c].first; i < s.cells[c].end; i++ {
			if out := &s.sides[i]; s.isWorthCrossing(out) && plane.Orientation(out.at, s.end(out), from) > 0 {
				s.push(cone{root, out.across, out.vertex, s.sides[out.next].vertex})
			}
		}
	}
}

// expand takes a cone from cell to cell while it has just one successor. Only where it forks is it worth an estimate and a push.
func (s *search) expand(c cone) {
	const mostSteps = 32 // after these it must show again that it is promising
	var v coneRays
	for steps := 1; ; steps++ {
		entry := &s.sides[c.entry]
		first := &s.sides[entry.next]
		if first.isCorner && s.isDominated(c, first, c.left) || entry.isCorner && s.isDominated(c, entry, c.right) {
			return
		}
		s.crossings++
		s.setRays(&v, c)
		s.reachGoals(entry.cell, &v)
		if c.right == first.vertex && first.isCorner && v.right.compare(&s.sides[first.next]) <= 0 {
			s.turnAt(c.root, entry.next, clockwise)
		}
		if c.left == entry.vertex && entry.isCorner && v.left.compare(&s.sides[entry.previous]) >= 0 {
			s.turnAt(c.root, c.entry, counterClockwise)
		}
		s.project(&v, entry.next, c.entry)
		if len(s.successors) != 1 || steps == mostSteps {
			s.pushSuccessors()
			return
		}
		c = s.successors[0]
	}
}

// project sets successors to the parts of a cone that pass through a run of a cell's sides, from right to left: the observable ones.
func (s *search) project(v *coneRays, first, end int32) {
	s.successors = s.successors[:0]
	for i := first; i != end; i = s.sides[i].next {
		right := &s.sides[i]
		if !s.isWorthCrossing(right) {
			continue
		}
		left := &s.sides[right.next]
		part := cone{v.root, right.across, right.vertex, left.vertex}
		if v.right.vertex != unbounded {
			if v.right.compare(left) <= 0 {
				continue
			}
			if len(s.successors) == 0 && v.right.compare(right) < 0 {
				part.right = v.right.vertex
			}
		}
		if v.left.vertex != unbounded {
			if v.left.compare(right) >= 0 {
				return
			}
			if v.left.compare(left) > 0 {
				part.left = v.left.vertex
				s.successors = append(s.successors, part)
				return
			}
		}
		s.successors = append(s.successors, part)
	}
}

// turnAt makes a root of the corner that a side starts at, with the non-observable successors: from straight on round to its wall.
// A path that is no shorter than an earlier one to that corner is dropped. Whatever only it could reach by bending round the
// corner, the earlier one reaches with a bend that could be cut short, and so some third path is shorter than both.
func (s *search) turnAt(parent, corner int32, way int) {
	const bothWays = 1<<clockwise | 1<<counterClockwise
	from, at, vertex := &s.roots[parent], s.sides[corner].at, s.sides[corner].vertex
	g := from.g + at.Distance(from.at)
	switch {
	case g < s.shortest[vertex]:
		s.turns[vertex] = 1 << way
	case g == s.shortest[vertex] && s.surfaces != nil && s.turns[vertex] != bothWays && s.turns[vertex] != 1<<way:
		s.turns[vertex] = bothWays // beside a ramp, a fan may be over a full turn, and hide ground on both sides
	default:
		return
	}
	s.shortest[vertex] = g
	s.roots = append(s.roots, root{at, g, parent, vertex, s.sides[corner].cell})
	hidden := cone{root: int32(len(s.roots) - 1), right: unbounded, left: straightOn}
	if way == counterClockwise {
		hidden.right, hidden.left = straightOn, unbounded
	}
	var v coneRays
	for s.setRays(&v, hidden); ; corner = s.nextAround(corner, way) {
		s.project(&v, s.sides[corner].next, s.sides[corner].previous)
		v.right.vertex, v.left.vertex = unbounded, unbounded
		s.reachGoals(s.sides[corner].cell, &v)
		s.pushSuccessors()
		if !s.isWorthCrossing(s.exitAround(corner, way)) {
			return
		}
	}
}

func (s *search) isWorthCrossing(out *side) bool {
	return out.across != wall && (out.beyond.has(s.preorders[0]) || s.hasOtherAims && s.hasAimIn(out.beyond))
}

func (s *search) hasAimIn(r cellRange) bool {
	return s.flood != nil || r.hasAny(s.preorders) || s.hasLinks && r.hasAny(s.arcOrders)
}

func (s *search) pushSuccessors() {
	for _, c := range s.successors {
		s.push(c)
	}
}

func (s *search) push(c cone) {
	if f := s.roots[c.root].g + s.estimate(c); f < s.best.length {
		s.open.Push(f, c)
	}
}

// reset clears the last query, in time for the roots that it met and not for the whole mesh.
func (s *search) reset() {
	for _, r := range s.roots[min(1, len(s.roots)):] {
		s.shortest[r.vertex] = math.Inf(1)
	}
	s.roots, s.crossings = s.roots[:0], 0
	s.targets, s.goalCells, s.preorders = s.targets[:0], s.goalCells[:0], s.preorders[:0]
	s.open.Reset()
	s.forgetLinks()
}
