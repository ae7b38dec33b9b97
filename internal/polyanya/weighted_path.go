package polyanya

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/plane"
)

// A crossing is where the best path leaves a front.
type crossing struct {
	front int32
	at    plane.Point
}

// A bend is a waypoint, with the cost of the step to it.
type bend struct {
	waypoint
	cost     float64
	isCorner bool // of a wall, so that it cannot be left out
}

// traceFronts turns the best ending into bends, and returns their cost.
func (s *search) traceFronts() (cost float64) {
	w := &s.weighted
	w.crossings, w.bends = w.crossings[:0], w.bends[:0]
	for i, at := w.best.front, w.best.at; i != 0; i = w.fronts[i].parent {
		f := &w.fronts[i]
		if n := len(w.crossings); n > 0 && w.fronts[w.crossings[n-1].front].isReturn {
			at = s.pointOn(f, f.along.Dot(at.Minus(f.origin)))
		} else {
			_, t := s.reach(f, at)
			at = s.pointOn(f, t)
		}
		if w.crossings = append(w.crossings, crossing{i, at}); f.arc != noLink {
			at = s.arcs[f.arc].from
		}
	}
	slices.Reverse(w.crossings)
	first := 0 // the crossings after this one are all on ground of one cost
	for i, c := range w.crossings {
		f := &w.fronts[c.front]
		before := w.fronts[f.parent].cell
		switch {
		case i == 0:
			w.bends = append(w.bends, bend{waypoint: waypoint{c.at, f.cell, noLink}})
		case f.arc != noLink:
			s.pullTight(w.crossings[first:i], waypoint{s.arcs[f.arc].from, before, f.arc})
			w.bends = append(w.bends, bend{waypoint: waypoint{c.at, f.cell, noLink}, cost: s.arcs[f.arc].cost})
		case s.costOf(before) < s.costOf(f.cell): // a point on a border goes on its cheaper side, whichever way it was rounded
			s.pullTight(w.crossings[first:i], waypoint{s.nudged(c.at, before), before, noLink})
		case s.costOf(before) > s.costOf(f.cell):
			s.pullTight(w.crossings[first:i], waypoint{s.nudged(c.at, f.cell), f.cell, noLink})
		default:
			continue
		}
		first = i
	}
	s.pullTight(w.crossings[first:], waypoint{w.best.at, w.fronts[w.best.front].cell, noLink})
	s.dropNeedlessBends()
	for _, b := range w.bends {
		cost += b.cost
	}
	return cost
}

// pointOn returns where a path crosses a front's side, on its way to a distance along it. Near a vertex it is that vertex.
func (s *search) pointOn(f *front, t float64) plane.Point {
	const near = 1e-6
	switch t = clamp(t, f.firstCrossing, f.lastCrossing); {
	case t <= mul(near, f.length):
		return f.origin
	case t >= mul(1-near, f.length):
		return s.end(&s.sides[f.side])
	}
	return f.point(t)
}

// pullTight adds the shortest way from the last bend, which is at the first of some crossings, through the sides of
// the others to an end. It is the funnel algorithm (Lee and Preparata, 1984).
func (s *search) pullTight(crossings []crossing, end waypoint) {
	w := &s.weighted
	rate := s.costOf(w.fronts[crossings[0].front].cell)
	sideAt := func(i int) *side { return &s.sides[w.fronts[crossings[i].front].side] }
	ends := func(i int) (left, right plane.Point) {
		if i == len(crossings) {
			return end.at, end.at
		}
		return sideAt(i).at, s.end(sideAt(i))
	}
	for i := 1; i < len(crossings); i++ {
		apex := w.bends[len(w.bends)-1].at
		left, right := ends(i)
		var turn *side
		if plane.Orientation(left, right, apex) >= 0 { // it is in line with this side, and must get on to it
			switch {
			case left.Minus(apex).Dot(right.Minus(left)) > 0:
				turn = sideAt(i)
			case right.Minus(apex).Dot(left.Minus(right)) > 0:
				turn = &s.sides[sideAt(i).next]
			default:
				continue
			}
		}
		for j, leftAt, rightAt := i+1, i, i; j <= len(crossings) && turn == nil; j++ {
			switch l, r := ends(j); {
			case isHidden(apex, left, r, 1):
				turn, i = sideAt(leftAt), leftAt
			case isHidden(apex, right, l, -1):
				turn, i = &s.sides[sideAt(rightAt).next], rightAt
			default:
				if plane.Orientation(apex, right, r) >= 0 {
					right, rightAt = r, j
				}
				if plane.Orientation(apex, left, l) <= 0 {
					left, leftAt = l, j
				}
			}
		}
		if turn == nil {
			break
		}
		s.addBend(waypoint{turn.at, turn.cell, noLink}, rate, turn.isCorner)
	}
	s.addBend(end, rate, false)
}

// isHidden reports whether the way from an apex to a point is round a corner, on the left if the sign is 1.
// A point straight behind the corner counts, since the corridor may turn right back there, as it does at the top of a ramp.
func isHidden(apex, corner, p plane.Point, sign float64) bool {
	turn := sign * plane.Orientation(apex, corner, p)
	return turn > 0 || turn == 0 && corner.Minus(apex).Dot(p.Minus(corner)) > 0
}

func (s *search) addBend(to waypoint, rate float64, isCorner bool) {
	w := &s.weighted
	last := &w.bends[len(w.bends)-1]
	if last.at == to.at {
		last.link = to.link
		return
	}
	cost := mul(rate, last.at.Distance(to.at))
	if rate > s.leastCost && s.isVertex(last.waypoint) && s.isVertex(to) { // it may run along cheaper ground
		cost = min(cost, s.costOfLine(last.waypoint, to))
	}
	w.bends = append(w.bends, bend{to, cost, isCorner})
}

func (m *Mesh) isVertex(w waypoint) bool {
	return slices.ContainsFunc(m.sidesOf(w.cell), func(s side) bool { return s.at == w.at })
}

// dropNeedlessBends cuts those corners that only the choice of corridor has made.
func (s *search) dropNeedlessBends() {
	w := &s.weighted
	kept := w.bends[:1]
	for _, next := range w.bends[1:] {
		for n := len(kept); n > 1 && kept[n-2].link == noLink && kept[n-1].link == noLink; n-- {
			before, b := &kept[n-2], &kept[n-1]
			in, out := b.at.Minus(before.at), next.at.Minus(b.at)
			isStraight := math.Abs(in.Cross(out)) <= mul(1e-3, in.Dot(out))
			if !isStraight && (b.isCorner || !s.isVertex(b.waypoint)) || before.at == next.at { // one place may be on two floors
				break
			}
			cost := s.costOfLine(before.waypoint, next.waypoint)
			if cost > mul(b.cost+next.cost, 1+1e-12) {
				break
			}
			kept, next.cost = kept[:n-1], cost
		}
		kept = append(kept, next)
	}
	w.bends = kept
}

// costOfLine returns the cost of going straight from one waypoint to another, or never if a wall is in the way.
// Along an edge it takes the cheaper side.
func (s *search) costOfLine(from, to waypoint) (cost float64) {
	if from.at == to.at {
		return 0
	}
	const rounding = 1e-12
	w := &s.weighted
	w.around = append(w.around[:0], from.cell)
	for done := 0.0; ; { // the share of the line that has been paid for
		best, end, exit := int32(wall), done, int32(wall)
		for i := 0; i < len(w.around); i++ { // the cells that hold that point, with no wall between them
			cell := w.around[i]
			if cell == to.cell && done >= 1-rounding {
				return mul(cost, from.at.Distance(to.at))
			}
			leaves, by, isInside := s.followLine(cell, from.at, to.at, done-rounding, done+rounding)
			if leaves > done+rounding && done < 1-rounding && (best == wall || s.costOf(cell) < s.costOf(best)) {
				if best, end, exit = cell, min(leaves, 1), by; isInside {
					break
				}
			}
		}
		if best == wall {
			return never
		}
		cost, done = cost+mul(s.costOf(best), end-done), end
		if w.around = w.around[:0]; exit != wall && done < 1 {
			w.around = append(w.around, s.sides[exit].cell)
		}
		w.around = append(w.around, best)
	}
}

// followLine returns the share of a line at which it leaves a cell, the twin of a side there, and whether it goes through
// the cell's inside. It adds to around the neighbours whose sides the line touches between two shares.
func (s *search) followLine(cell int32, from, to plane.Point, low, high float64) (leaves float64, by int32, isInside bool) {
	w, step, sides := &s.weighted, to.Minus(from), s.sidesOf(cell)
	share := func(p plane.Point) float64 { return p.Minus(from).Dot(step) / step.Dot(step) }
	leaves, by = -never, wall
	hasLeft, hasRight := false, false
	a := &sides[len(sides)-1]
	turn := func(p plane.Point) float64 {
		if p == from || p == to { // which is common, and slow to find out exactly
			return 0
		}
		return plane.Orientation(from, to, p)
	}
	aTurn := turn(a.at)
	for i := range sides {
		b := &sides[i]
		bTurn := turn(b.at)
		hasLeft, hasRight = hasLeft || bTurn > 0, hasRight || bTurn < 0
		if min(aTurn, bTurn) <= 0 && max(aTurn, bTurn) >= 0 {
			first := share(a.at)
			last := share(b.at)
			if aTurn != bTurn {
				first += mul(last-first, aTurn/(aTurn-bTurn))
				last = first
			}
			if max(first, last) > leaves {
				leaves, by = max(first, last), a.across
			}
			if a.across != wall && min(first, last) <= high && max(first, last) >= low && !slices.Contains(w.around, s.sides[a.across].cell) {
				w.around = append(w.around, s.sides[a.across].cell)
			}
		}
		a, aTurn = b, bTurn
	}
	return leaves, by, hasLeft && hasRight
}
