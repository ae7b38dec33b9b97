package polyanya

import (
	"cmp"
	"slices"

	"github.com/astar/astar/internal/plane"
)

// costBound says that a path of some length costs at least rate × length, and at least usualRate × length − saving.
type costBound struct {
	rate, usualRate, saving float64
	order                   []int32 // the kinds, from the cheapest
}

// setBound works out what ground can matter to a path that is to cost less than most. It is given the cost of the
// shortest path on the cheapest ground, and returns a better lower bound. So cheap ground that is far away,
// or of which there is little, does not weaken the estimates everywhere.
func (s *search) setBound(most, least float64) float64 {
	b := &s.weighted.bound
	b.rate, b.usualRate, b.saving = s.leastCost, s.leastCost, 0
	if s.hasLinks || most <= least {
		return least
	}
	b.order = b.order[:0]
	for kind, cost := range s.costs {
		if cost != never {
			b.order = append(b.order, int32(kind))
		}
	}
	slices.SortFunc(b.order, func(i, j int32) int { return cmp.Or(cmp.Compare(s.costs[i], s.costs[j]), cmp.Compare(i, j)) })
	length, start, goals := least/s.leastCost, plane.BoxOf(s.start), plane.BoxOf()
	for _, t := range s.targets {
		goals = goals.Union(plane.BoxOf(t.at))
	}
	kinds := b.order
	for i, toStart, toGoals := 1, never, never; i < len(b.order); i++ {
		// A path that touches the cheapest ground gets there and away on ground that costs at least as much as the next.
		e, cheapest, next := &s.extents[b.order[i-1]], s.costs[kinds[0]], s.costs[b.order[i]]
		if toStart, toGoals = e.distance(start, toStart), e.distance(goals, toGoals); next == cheapest {
			continue
		}
		if away := toStart + max(0, toGoals-s.Radius); mul(next, away)+mul(cheapest, max(0, length-away)) < most {
			break
		}
		kinds, toStart, toGoals = b.order[i:], never, never
	}
	b.rate = s.costs[kinds[0]]
	b.usualRate = b.rate
	saving, span := 0.0, 0.0
	for i := 1; i < len(kinds); i++ {
		span += s.extents[kinds[i-1]].span
		if span >= length {
			break
		}
		saving += mul(span, s.costs[kinds[i]]-s.costs[kinds[i-1]])
		b.usualRate, b.saving = s.costs[kinds[i]], saving
	}
	return mul(b.usualRate, length) - b.saving
}

// leastThrough returns a lower bound on the cost of a whole path through a part of a front, which costs soFar to get to.
// It is no less than the one that the front has.
func (s *search) leastThrough(f *front, low, high sample, soFar float64) float64 {
	p, b, least := s.weighted.profileOf(f), &s.weighted.bound, never
	if s.hasLinks || len(s.targets) > fewTargets {
		middle := f.point(mul(0.5, low.t+high.t))
		toGo := max(0, s.costToGo(middle)-mul(s.leastCost, mul(0.5, high.t-low.t)))
		return max(f.least, soFar+mul(toGo, b.rate/s.leastCost))
	}
	for i := range s.targets {
		goal := f.local(s.targets[i].at.Minus(f.origin))
		if low.cost+mul(b.usualRate, plane.Point{X: goal.X - low.t, Y: goal.Y}.Length()) <= f.least { // a straight line cannot add to it
			return f.least
		}
		cost := p.leastWith(low, high, goal, b.rate) - mul(b.rate, s.Radius)
		if b.usualRate > b.rate {
			cost = max(cost, p.leastWith(low, high, goal, b.usualRate)-mul(b.usualRate, s.Radius)-b.saving)
		}
		least = min(least, cost)
	}
	return max(f.least, least)
}
