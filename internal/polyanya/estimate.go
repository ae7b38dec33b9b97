package polyanya

import (
	"math"

	"github.com/astar/astar/internal/plane"
)

// estimate returns a lower bound on the length of a path from a cone's root, through its interval, to its end.
func (s *search) estimate(c cone) float64 {
	if s.flood != nil {
		entry := s.entryOf(c)
		return plane.Point{}.NearestBetween(entry.right, entry.left).Length()
	}
	direct := s.estimateToGoals(c) - s.Radius
	if s.shortcuts == nil {
		return direct
	}
	return s.estimateWithShortcuts(c, direct)
}

func (s *search) estimateToGoals(c cone) float64 {
	least := math.Inf(1)
	if len(s.targets) <= fewTargets {
		for i := range s.targets {
			least = min(least, s.estimateTo(c, s.targets[i].at))
		}
		return least
	}
	from, entry := s.roots[c.root].at, &s.sides[c.entry]
	root, entryBox := plane.BoxOf(from), plane.BoxOf(entry.at, s.end(entry))
	toEntry := root.Distance(entryBox)
	return s.nearby.Least(least,
		func(b plane.Box) float64 { return max(root.Distance(b), toEntry+entryBox.Distance(b)) },
		func(i int32, _ float64) float64 { return s.estimateTo(c, s.targets[i].at) })
}

// An entrySegment is a cone's entry with the root as the origin, which keeps the digits on a mesh that lies far from (0, 0).
type entrySegment struct{ right, left plane.Point }

func (s *search) entryOf(c cone) entrySegment {
	root, entry := s.roots[c.root].at, &s.sides[c.entry]
	return entrySegment{s.end(entry).Minus(root), entry.at.Minus(root)}
}

// meet returns where a ray passes through the entry. It reports false if the ray only grazes it, since rounding could then put that anywhere.
func (w entrySegment) meet(ray plane.Point) (plane.Point, bool) {
	const leastSquaredSine = 1e-12
	along := w.left.Minus(w.right)
	slant := ray.Cross(along)
	return ray.Times(w.right.Cross(along) / slant), slant*slant > leastSquaredSine*ray.Dot(ray)*along.Dot(along)
}

func (s *search) estimateTo(c cone, goal plane.Point) float64 {
	r, w := &s.roots[c.root], s.entryOf(c)
	along := w.left.Minus(w.right)
	goal = goal.Minus(r.at)
	// A path to a goal on the root's side of the entry must come back, which is as far as going on to its mirror image.
	if depth := along.Cross(goal.Minus(w.right)); depth > 0 {
		goal = goal.Minus(along.Left().Times(2 * depth / along.Dot(along)))
	}
	ray := s.direction(r, c.right)
	if ray.Cross(goal) >= 0 {
		ray = s.direction(r, c.left)
		if ray.Cross(goal) <= 0 {
			return goal.Length()
		}
	}
	if bend, isSure := w.meet(ray); isSure {
		return bend.Length() + bend.Distance(goal)
	}
	return goal.Length()
}

// isDominated reports whether a corner at one end of a cone's entry offers a shorter path to all
// of its interval (Xin and Wang, 2009). It is enough to try the far end of the interval.
func (s *search) isDominated(c cone, corner *side, farRay int32) bool {
	const margin = 1 - 1e-9 // for rounding
	r := &s.roots[c.root]
	toCorner, lead := corner.at.Minus(r.at), s.shortest[corner.vertex]-r.g
	if lead > 0 && lead*lead >= margin*toCorner.Dot(toCorner) { // it has no shorter path even to itself
		return false
	}
	far, isSure := s.entryOf(c).meet(s.direction(r, farRay))
	return isSure && s.shortest[corner.vertex]+far.Distance(toCorner) < margin*(r.g+far.Length())
}
