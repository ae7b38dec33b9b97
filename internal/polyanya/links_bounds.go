package polyanya

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/plane"
)

// A shortcut is a link that costs less than walking straight between its ends. With one, the distance to the goal is no longer a
// lower bound. The bound is then the cost of the best way across a plane with no walls, and with the shortcuts. It leaves walls
// out, so no door or obstacle can make it wrong.
//
// Dijkstra's algorithm finds it, back from the goals. Each shortcut that helps becomes a subgoal: a place with a known bound,
// which a cone may head for in place of a goal. The two searches take turns, so a short trip pays little for thousands of links.

// shortcuts are the ends of those links, in blocks that lie close together. They never change.
type shortcuts struct {
	count      int     // of the links that were looked at
	groundCost float64 // it has the links that are shortcuts on ground of this cost
	leastRate  float64 // the least cost of one for each unit of its length
	ends       []shortcutEnd
	blockSize  int
	boxes      []plane.Box // by block
}

type shortcutEnd struct {
	at    plane.Point
	cost  float64
	arc   int32 // the one that arrives here
	other int32 // the end that it comes from
}

// shortcutsOn returns at least the links that are shortcuts on ground of some cost.
func (l *linkList) shortcutsOn(groundCost float64) *shortcuts {
	serves := func(sc *shortcuts) bool { return sc != nil && sc.count == len(l.given) && sc.groundCost >= groundCost }
	if sc := l.shortcuts.Load(); serves(sc) {
		return sc
	}
	l.building.Lock()
	defer l.building.Unlock()
	if !serves(l.shortcuts.Load()) {
		l.shortcuts.Store(l.findShortcuts(groundCost))
	}
	return l.shortcuts.Load()
}

func (l *linkList) findShortcuts(groundCost float64) *shortcuts {
	const margin = 1 - 1e-13 // a cost that is the length, but rounded another way, makes no shortcut
	sc := &shortcuts{count: len(l.given), groundCost: groundCost, leastRate: math.Inf(1)}
	var ends []int32
	for i, link := range l.given {
		if rate := link.Cost / l.ends[2*i].Flat().Distance(l.ends[2*i+1].Flat()); rate < margin*groundCost {
			sc.leastRate, ends = min(sc.leastRate, math.Abs(rate)), append(ends, int32(2*i), int32(2*i+1))
		}
	}
	order, places := plane.HilbertOrder(nil, len(ends), func(i int32) plane.Point { return l.ends[ends[i]].Flat() }), make([]int32, len(ends))
	for place, keyed := range order {
		places[keyed.Number()] = int32(place)
	}
	sc.blockSize = max(8, int(math.Sqrt(float64(len(ends)))))
	for place, keyed := range order {
		end := ends[keyed.Number()]
		at := l.ends[end].Flat()
		sc.ends = append(sc.ends, shortcutEnd{at, l.given[end/2].Cost, end ^ 1, places[keyed.Number()^1]})
		if place%sc.blockSize == 0 {
			sc.boxes = append(sc.boxes, plane.BoxOf())
		}
		sc.boxes[place/sc.blockSize] = sc.boxes[place/sc.blockSize].Union(plane.BoxOf(at))
	}
	return sc
}

// linkBounds is the search back from the goals. Its costs are in lengths of the cheapest ground.
type linkBounds struct {
	*shortcuts           // nil if there are none
	bounds     []float64 // by end, the least so far
	blocks     []block
	subgoals   []subgoal // in order of bound
	occupied   []int32   // the blocks that have any
	horizon    float64   // every subgoal with a lower bound has been found
	rate       float64   // no path costs less than this share of the straight line
	hint       subgoal   // the last that a cone headed for, which the next is likely to as well
	work       int
}

type subgoal struct {
	at    plane.Point
	bound float64
}

type block struct {
	pending, leastKey float64 // the least bound that its ends may get from new subgoals, and that one of its shortcuts offers
	greatest          float64 // of the bounds of its ends
	applied           int32   // the number of subgoals that those take in, or -1 if not even the goals
	best              int32   // the end at which the shortcut of leastKey arrives
	subgoals          []subgoal
	box               plane.Box // of those
}

// The backward search begins with firstWork, and may do workPerCrossing for each side that the forward one crosses. A unit is a distance.
const (
	firstWork       = 1000
	workPerCrossing = 64
)

// startBounds begins the backward search. It stops early once the bound at the start is known.
func (s *search) startBounds() {
	w := &s.linkBounds
	if w.shortcuts = s.list.shortcutsOn(s.leastCost); w.leastRate >= s.leastCost {
		w.shortcuts = nil
		return
	}
	w.bounds = slices.Grow(w.bounds[:0], len(w.ends))[:len(w.ends)]
	for i := range w.bounds {
		w.bounds[i] = math.Inf(1)
	}
	w.blocks = slices.Grow(w.blocks[:0], len(w.boxes))[:len(w.boxes)]
	for i := range w.blocks {
		b := &w.blocks[i]
		b.pending, b.leastKey, b.greatest, b.applied, b.subgoals = s.distanceToGoals(w.boxes[i]), math.Inf(1), math.Inf(1), -1, b.subgoals[:0]
	}
	w.subgoals, w.occupied, w.work = w.subgoals[:0], w.occupied[:0], 0
	w.rate, w.hint = w.leastRate/s.leastCost, subgoal{bound: math.Inf(1)}
	s.extendBounds(firstWork, s.distanceToGoals(plane.Box{Min: s.start, Max: s.start}), true)
}

// extendBounds goes on until it has done some work in all, or the horizon is at a limit.
func (s *search) extendBounds(work int, limit float64, stopsAtStart bool) {
	w := &s.linkBounds
	for {
		next, least := 0, math.Inf(1)
		for i := range w.blocks {
			if b := &w.blocks[i]; b.pending < least || b.leastKey < least {
				next, least = i, min(b.pending, b.leastKey)
			}
		}
		w.horizon, w.work = least, w.work+len(w.blocks)
		if least >= limit || w.work >= work {
			return
		}
		if b := &w.blocks[next]; b.pending > b.leastKey {
			if from := w.ends[b.best].other; least < w.bounds[from] {
				w.addSubgoal(from, least)
				if stopsAtStart {
					limit = min(limit, least+s.start.Distance(w.ends[from].at))
				}
			}
		}
		s.updateBlock(next)
	}
}

func (w *linkBounds) addSubgoal(end int32, bound float64) {
	next, home := subgoal{w.ends[end].at, bound}, end/int32(w.blockSize)
	w.bounds[end], w.subgoals = bound, append(w.subgoals, next)
	b, box := &w.blocks[home], plane.Box{Min: next.at, Max: next.at}
	if len(b.subgoals) == 0 {
		b.box, w.occupied = box, append(w.occupied, home)
	}
	b.subgoals, b.box = append(b.subgoals, next), b.box.Union(box)
	for i := range w.blocks {
		if b, squared := &w.blocks[i], squaredGap(&w.boxes[i], next.at); isBelow(squared, min(b.pending, b.greatest)-bound) {
			b.pending = bound + math.Sqrt(squared)
		}
	}
	w.work += len(w.blocks)
}

// updateBlock brings the bounds of a block's ends up to date, and finds the best of the shortcuts to them that would help.
func (s *search) updateBlock(i int) {
	w := &s.linkBounds
	b, first := &w.blocks[i], i*w.blockSize
	ends := w.ends[first:min(first+w.blockSize, len(w.ends))]
	bounds := w.bounds[first:][:len(ends)]
	if b.applied < 0 {
		b.applied, b.greatest = 0, 0
		for j := range ends {
			bounds[j] = min(bounds[j], s.distanceToGoals(plane.Box{Min: ends[j].at, Max: ends[j].at}))
			b.greatest = max(b.greatest, bounds[j])
		}
		w.work += len(ends)
	}
	for _, next := range w.subgoals[b.applied:] {
		if w.work++; !isBelow(squaredGap(&w.boxes[i], next.at), b.greatest-next.bound) {
			continue
		}
		for j := range ends {
			step := ends[j].at.Minus(next.at)
			if squared := step.Dot(step); isBelow(squared, bounds[j]-next.bound) {
				bounds[j] = next.bound + math.Sqrt(squared)
			}
		}
		w.work += len(ends)
	}
	b.applied, b.pending, b.leastKey, b.greatest = int32(len(w.subgoals)), math.Inf(1), math.Inf(1), 0
	for j := range ends {
		e := &ends[j]
		if key := bounds[j] + float64(e.cost*s.lengthPerCost); key < b.leastKey && key < w.bounds[e.other] && s.arcs[e.arc].isUsable {
			b.leastKey, b.best = key, int32(first+j)
		}
		if bounds[j] > b.greatest {
			b.greatest = bounds[j]
		}
	}
	w.work += len(ends)
}

// isBelow compares the square of a length with a limit, which may be negative.
func isBelow(squared, limit float64) bool { return squared < limit*math.Abs(limit) }

// squaredGap returns the square of the distance from a box to a point. It has no branches.
func squaredGap(b *plane.Box, p plane.Point) float64 {
	gap := plane.Point{
		X: math.Abs(p.X-b.Min.X) + math.Abs(p.X-b.Max.X) - (b.Max.X - b.Min.X),
		Y: math.Abs(p.Y-b.Min.Y) + math.Abs(p.Y-b.Max.Y) - (b.Max.Y - b.Min.Y),
	}
	return float64(gap.Dot(gap) / 4)
}

// boundAt returns a lower bound on the cost from a point to the end of the path, in lengths of the cheapest ground.
func (s *search) boundAt(p plane.Point) float64 {
	direct, w := s.distanceToGoals(plane.Box{Min: p, Max: p}), &s.linkBounds
	if w.shortcuts == nil {
		return direct
	}
	least := min(direct, w.horizon, w.hint.bound+p.Distance(w.hint.at))
	for _, i := range w.occupied {
		b := &w.blocks[i]
		if !isBelow(squaredGap(&b.box, p), least-b.subgoals[0].bound) {
			continue
		}
		for _, next := range b.subgoals {
			if step := next.at.Minus(p); isBelow(step.Dot(step), least-next.bound) {
				least = next.bound + step.Length()
			}
		}
	}
	return max(least, float64(w.rate*direct))
}

// costToGo is boundAt as a cost. It need not be consistent.
func (s *search) costToGo(p plane.Point) float64 { return float64(s.leastCost * s.boundAt(p)) }

// estimateWithShortcuts takes the estimate for a cone without them.
func (s *search) estimateWithShortcuts(c cone, direct float64) float64 {
	w, entry, root := &s.linkBounds, s.entryOf(c), s.roots[c.root].at
	toEntry := plane.Point{}.NearestBetween(entry.right, entry.left).Length()
	least, hint := min(direct, toEntry+w.horizon), w.hint
	if hint.bound < least {
		least = min(least, hint.bound+s.estimateTo(c, hint.at))
	}
	// A path through the entry comes within half of its width of its middle.
	middle, lead := root.Plus(entry.right.Plus(entry.left).Times(0.5)), toEntry-float64(entry.right.Distance(entry.left)/2)
	for _, i := range w.occupied {
		b := &w.blocks[i]
		if !isBelow(squaredGap(&b.box, root), least-b.subgoals[0].bound) {
			continue
		}
		for _, next := range b.subgoals {
			step, onward := next.at.Minus(root), next.at.Minus(middle)
			if !isBelow(step.Dot(step), least-next.bound) || !isBelow(onward.Dot(onward), least-next.bound-lead) || next == hint {
				continue
			}
			if estimate := next.bound + s.estimateTo(c, next.at); estimate < least {
				least, w.hint = estimate, next
			}
		}
	}
	return max(least, float64(w.rate*direct))
}

// sharpenBounds gives the backward search its turn, if it is due and could help, and orders the open list by the new bounds.
func (s *search) sharpenBounds() (hasRun bool) {
	w := &s.linkBounds
	if w.horizon >= s.open.MinKey() || s.crossings*workPerCrossing < w.work {
		return false
	}
	s.extendBounds(3*w.work, s.best.length, false)
	s.successors = s.successors[:0]
	for s.open.Len() > 0 {
		_, c := s.open.Pop()
		s.successors = append(s.successors, c)
	}
	for _, c := range s.successors {
		if c.entry == wall {
			s.pushExit(c.root)
		} else {
			s.push(c)
		}
	}
	return true
}
