package polyanya

import (
	"context"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/watch"
)

// This file is the search on ground of unequal costs: the weighted region problem (Mitchell and Papadimitriou, 1991).
//
// It is A* over corridors of cells. A node is a front: the cost of every point of an edge by way of one corridor, as a spline.
// Paths refract, bend round vertices and follow cheaper edges within that one function, so no points are fixed beforehand,
// and thin cells and steep ratios of cost do no harm. A front is dropped if others on its edge are everywhere about as cheap.

// weighted is the scratch memory of such a search.
type weighted struct {
	fronts      []front // the first is not used
	samples     []sample
	latest      []int32 // by edge, the last front on it
	edges       []int32 // those that have one
	arcCosts    map[int32]float64
	open        queue.Heap[float64, int32]
	bound       costBound
	byLandmarks landmarkBound
	best        ending
	crossings   []crossing
	bends       []bend
	around      []int32
}

// An ending is the cheapest way to a goal so far.
type ending struct {
	cost  float64
	front int32 // 0 for the shortest path
	at    plane.Point
}

// enough is how much cheaper than the best so far a path must promise to be, for the search to follow it. The open list weights
// the cost to go by the same factor (Pohl, 1970). The fronts' own errors take up the rest of the 2% that is promised.
const enough = 1.008

// A search turns to landmarks once it has taken a step for so many sides of the mesh. So a local one never pays for them.
const sidesPerStep = 512

func (s *search) costOf(cell int32) float64 { return s.costs[s.cells[cell].kind] }

// runWeighted leaves the path in the search's waypoints, and returns its cost.
func (s *search) runWeighted(ctx context.Context, clock *watch.Watch) (cost float64, err error) {
	w := &s.weighted
	w.reset(len(s.sides))
	if err := s.run(clock); err != nil {
		return 0, err
	}
	s.traceBest()
	cost, least := s.costOfShortest()
	if least = s.setBound(cost, least); cost <= mul(least, enough) {
		return cost, nil
	}
	w.best = ending{cost: cost}
	for _, cell := range s.starts {
		s.addPoint(front{origin: s.start, cell: cell, arc: noLink}, 0, least)
	}
	for steps := 0; w.open.Len() > 0 && w.open.MinKey() < w.best.cost; steps++ {
		// This does not ask whether the landmarks are ready, so that the path does not depend on earlier queries.
		if steps == len(s.twins)/sidesPerStep && !s.hasLinks {
			if err := s.useLandmarks(ctx); err != nil {
				return 0, err
			}
		}
		if err := clock.Err(); err != nil {
			return 0, err
		}
		_, i := w.open.Pop()
		if path := max(w.fronts[i].least, least); mul(path, enough) < w.best.cost {
			s.advance(i, path)
		}
	}
	if w.best.front == 0 {
		if cost == never {
			return 0, fault.ErrNoPath
		}
		return cost, nil
	}
	if found := s.traceFronts(); found < cost {
		s.waypoints, cost = s.waypoints[:0], found
		for _, b := range w.bends {
			s.waypoints = append(s.waypoints, b.waypoint)
		}
	}
	return cost, nil
}

func (w *weighted) reset(sides int) {
	for _, edge := range w.edges {
		w.latest[edge] = 0
	}
	w.latest = append(w.latest, make([]int32, max(0, sides-len(w.latest)))...)
	w.fronts, w.samples, w.edges = append(w.fronts[:0], front{}), w.samples[:0], w.edges[:0]
	clear(w.arcCosts)
	w.byLandmarks.island, w.byLandmarks.rows = nil, nil
	w.open.Reset()
}

// costOfShortest returns the cost of the waypoints, and what they would cost if all ground were the cheapest.
func (s *search) costOfShortest() (cost, least float64) {
	for i, to := range s.waypoints[1:] {
		if from := s.waypoints[i]; from.link == noLink {
			cost, least = cost+s.costOfLine(from, to), least+mul(s.leastCost, from.at.Distance(to.at))
		} else {
			cost, least = cost+s.arcs[from.link].cost, least+s.arcs[from.link].cost
		}
	}
	return cost, least
}

func (s *search) addPoint(f front, cost, key float64) {
	w := &s.weighted
	f.along, f.side, f.limit, f.left, f.least = plane.Point{X: 1}, wall, never, wall, key
	f.first, f.end, f.doubt = int32(len(w.samples)), int32(len(w.samples)+1), w.fronts[f.parent].doubt
	w.samples, w.fronts = append(w.samples, sample{cost: cost}), append(w.fronts, f)
	w.open.Push(key, int32(len(w.fronts)-1))
}

// advance takes a front across its cell. The path through it costs at least so much.
func (s *search) advance(i int32, path float64) {
	w := &s.weighted
	f := &w.fronts[i]
	switch {
	case f.isReturn && w.fronts[f.parent].isBeaten:
		return
	case !f.isReturn && f.side != wall && w.latest[s.edgeNumber(f.side)] != i:
		if _, _, isLeft := s.unbeaten(f, i, path); !isLeft {
			f.isBeaten = true
			return
		}
	}
	cell, entry := f.cell, f.side
	w.profileOf(f).refract(s.costOf(cell))
	for _, g := range s.goalsIn(cell) {
		s.tryGoal(i, g)
	}
	for _, arc := range s.arcsFrom(cell) {
		s.tryArc(i, arc)
	}
	for out := s.cells[cell].first; out < s.cells[cell].end; out++ {
		if out != entry && s.sides[out].across != wall {
			s.trySide(i, &s.sides[out], path)
		}
	}
}

func (s *search) trySide(parent int32, out *side, path float64) {
	w := &s.weighted
	isDeadEnd := !s.isWorthCrossing(out)
	if isDeadEnd && s.costOf(out.cell) <= w.bound.rate { // nothing in there is a short cut
		return
	}
	if s.costOf(s.sides[out.across].cell) == never { // only a landmark's flood meets closed kinds
		return
	}
	s.crossings++
	f := s.cross(parent, out, path)
	key := s.keyOf(&f, path)
	if key == never {
		w.samples = w.samples[:f.first]
		return
	}
	if f.cell == f.left {
		f.limit, f.left = never, wall
	} else if isDeadEnd && f.left == wall {
		box := s.box(out.cell)
		f.limit, f.left = w.profileOf(&f).withSlope(0).cost+mul(s.costOf(out.cell), box.Min.Distance(box.Max)), out.cell
	}
	i, edge := int32(len(w.fronts)), s.edgeNumber(f.side)
	if f.rival, w.latest[edge] = w.latest[edge], i; f.rival == 0 {
		w.edges = append(w.edges, edge)
	}
	w.fronts = append(w.fronts, f)
	w.open.Push(key, i)
	if f.firstCrossing > 0 || f.lastCrossing < f.length {
		w.fronts = append(w.fronts, s.turnedBack(i))
		w.open.Push(key, i+1)
	}
}

// keyOf sets a front's lower bound, and returns its key in the open list, or never if it is of no use.
func (s *search) keyOf(f *front, path float64) float64 {
	w := &s.weighted
	low, high, isLeft := s.unbeaten(f, int32(len(w.fronts)), path)
	if !isLeft || f.left != wall && f.cell != f.left && w.profileOf(f).withSlope(0).cost > f.limit {
		return never
	}
	soFar := w.profileOf(f).lowest(0, low.t, high.t)
	if len(s.targets) == 0 { // it is a flood
		f.least = soFar
		return soFar
	}
	switch {
	case w.byLandmarks.island == nil:
	case int(f.side) < len(s.twins):
		f.least = s.leastByLandmarks(f, low, high)
	default: // an obstacle has made this side
		f.least = path
	}
	if f.least = s.leastThrough(f, low, high, soFar); mul(f.least, enough) >= w.best.cost {
		return never
	}
	return soFar + mul(enough, f.least-soFar)
}

func (s *search) tryGoal(i int32, g goalCell) {
	w := &s.weighted
	f := &w.fronts[i]
	costFrom := func(t float64) float64 {
		end, _ := s.endIn(g, f.point(t))
		return w.profileOf(f).at(t).cost + mul(s.costOf(f.cell), end.Distance(f.point(t)))
	}
	low, high := 0.0, f.length
	if s.Radius > 0 && f.side != wall { // the best end depends on where the path comes from, and the cost is convex in that
		for range 24 {
			if third := (high - low) / 3; costFrom(low+third) < costFrom(high-third) {
				high -= third
			} else {
				low += third
			}
		}
	}
	if end, ok := s.endIn(g, f.point(mul(0.5, low+high))); ok {
		if cost, _ := s.reach(f, end); cost < w.best.cost {
			w.best = ending{cost, i, end}
		}
	}
}

func (s *search) tryArc(i, arc int32) {
	w, a := &s.weighted, &s.arcs[arc]
	cost, _ := s.reach(&w.fronts[i], a.from)
	cost += a.cost
	if known, isKnown := w.arcCosts[arc]; isKnown && known <= cost {
		return
	}
	if w.arcCosts == nil {
		w.arcCosts = map[int32]float64{}
	}
	w.arcCosts[arc] = cost
	for _, cell := range s.cellsAfter(arc) {
		s.addPoint(front{origin: a.to, cell: cell, parent: i, arc: arc}, cost, cost+s.costToGo(a.to))
	}
}
