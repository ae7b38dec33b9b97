package polyanya

import (
	"math"

	"github.com/astar/astar/internal/plane"
)

// estimate returns the least length of a path from a cone's root, through the lit part of its entry, to any goal.
func (s *search) estimate(c cone) float64 {
	least := math.Inf(1)
	if len(s.targets) <= fewTargets {
		for i := range s.targets {
			least = min(least, s.estimateTo(c, s.targets[i].at))
		}
		return least
	}
	from, entry := s.roots[c.root].at, &s.sides[c.entry]
	root, window := plane.BoxOf(from), plane.BoxOf(entry.at, s.end(entry))
	toWindow := root.Gap(window)
	return s.nearby.Least(least,
		func(b plane.Box) float64 { return max(root.Gap(b), toWindow+window.Gap(b)) },
		func(i int32, _ float64) float64 { return s.estimateTo(c, s.targets[i].at) })
}

// estimateTo works with the root as its origin, which keeps the digits on a mesh that lies far from (0, 0).
func (s *search) estimateTo(c cone, goal plane.Point) float64 {
	r, entry := &s.roots[c.root], &s.sides[c.entry]
	left, right := entry.at.Minus(r.at), s.end(entry).Minus(r.at)
	along := left.Minus(right)
	goal = goal.Minus(r.at)
	// A path to a goal on the root's side of the entry must come back, which is as far as going on to its mirror image.
	if depth := along.Cross(goal.Minus(right)); depth > 0 {
		goal = goal.Minus(along.Left().Times(2 * depth / along.Dot(along)))
	}
	ray, end := s.direction(r, c.right), right
	if ray.Cross(goal) >= 0 {
		ray, end = s.direction(r, c.left), left
		if ray.Cross(goal) <= 0 {
			return goal.Length()
		}
	}
	if ray != end {
		const grazing = 1e-12 // below this squared sine, rounding could put the meeting anywhere
		slant := ray.Cross(along)
		if float64(slant*slant) <= grazing*ray.Dot(ray)*along.Dot(along) {
			return goal.Length()
		}
		end = ray.Times(right.Cross(along) / slant)
	}
	return end.Length() + end.Distance(goal)
}
