package polyanya

import (
	"context"
	"math"
	"slices"

	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/watch"
)

// lookup is the scratch memory for answering a query from the linkTable.
type lookup struct {
	fromStart, toGoal []float64  // by end
	firsts, lasts     []tableArc // with the cost of the walk before or after
	taken             []int32
	walker            *search // for the walks between links
}

// lookUp takes the links of the best path on the bare mesh, and walks between them on the real one. If that costs no more,
// it is the best there too, and is left in the waypoints. Otherwise something is in the way, and the query needs a search.
func (s *search) lookUp(clock *watch.Watch) (isFound bool, err error) {
	if !s.hasLinks || s.Radius > 0 || s.leastCost != 1 || len(s.goalCells) > 1 || len(s.starts) > 1 {
		return false, nil
	}
	t, isFit, err := s.list.tableFor(clock, s.Mesh)
	return isFit && s.lookUpIn(t), err
}

func (s *search) lookUpIn(t *linkTable) (isFound bool) {
	goal, goalCell := s.targets[0].at, s.goalCells[0].cell
	startBase, goalBase := s.identity[s.cells[s.starts[0]].base:][:1], s.identity[s.cells[goalCell].base:][:1]
	l := &s.lookup
	if !s.isInside(startBase[0], s.start) || !s.isInside(goalBase[0], goal) {
		return false
	}
	if l.walker == nil {
		l.walker = new(search)
	}
	l.fromStart, l.toGoal = t.walksTo(l.fromStart, startBase[0], s.start), t.walksTo(l.toGoal, goalBase[0], goal)
	bound := l.chooseLinks(t)
	if l.walker.walkBelow(t.bare, s.start, startBase, goal, goalBase, bound) {
		bound, l.taken = l.walker.best.length, l.taken[:0]
	}
	left := bound + float64(16*s.rounding(bound))
	s.waypoints, s.located = s.waypoints[:0], append(s.located[:0], goalCell)
	from, cells := s.start, s.starts
	for _, arc := range l.taken {
		a := &s.arcs[arc]
		if !a.isUsable || !l.walker.walkBelow(s.Mesh, from, cells, a.from, a.cells, left-a.cost) {
			return false
		}
		l.walker.traceBest()
		s.waypoints = append(s.waypoints, l.walker.waypoints...)
		s.waypoints[len(s.waypoints)-1].link = arc
		from, cells, left = a.to, s.cellsAfter(arc), left-a.cost-l.walker.best.length
	}
	if !l.walker.walkBelow(s.Mesh, from, cells, goal, s.located, left) {
		return false
	}
	l.walker.traceBest()
	s.waypoints, s.best.goal = append(s.waypoints, l.walker.waypoints...), 0
	return true
}

// isInside reports whether p is in a cell, and not on its edge.
func (m *Mesh) isInside(c int32, p plane.Point) bool {
	sides := m.sidesOf(c)
	for i := range sides {
		if plane.Orientation(sides[i].at, m.end(&sides[i]), p) <= 0 {
			return false
		}
	}
	return true
}

// chooseLinks sets taken to the arcs of the best path, and returns its cost. That holds only if no mere walk is cheaper.
func (l *lookup) chooseLinks(t *linkTable) (cost float64) {
	// The first link must beat walking to its far end, and the last must beat walking from its near end.
	l.firsts, l.lasts, l.taken = slices.Grow(l.firsts[:0], len(t.arcs)), slices.Grow(l.lasts[:0], len(t.arcs)), l.taken[:0]
	first, last, cost := int32(noLink), int32(noLink), math.Inf(1)
	firsts, lasts, firstCount, lastCount := l.firsts[:len(t.arcs)], l.lasts[:len(t.arcs)], 0, 0
	for _, a := range t.arcs { // each is written, and kept only if it is counted, which needs no branch
		before, after := l.fromStart[a.arc]+a.cost, l.toGoal[a.arc^1]
		firsts[firstCount], lasts[lastCount] = tableArc{a.arc ^ 1, before}, tableArc{a.arc ^ 1, after}
		firstCount += queue.Bit(before < l.fromStart[a.arc^1])
		lastCount += queue.Bit(after+a.cost < l.toGoal[a.arc])
	}
	l.firsts, l.lasts = firsts[:firstCount], lasts[:lastCount]
	// Both lists name the ends at which the arcs arrive. The nearest to the goal goes first, and rules out those that it beats.
	leastFirst := cheapest(l.firsts).cost
	for exit := cheapest(l.lasts); leastFirst+exit.cost < cost; exit = cheapest(l.lasts) {
		costs := t.columnTo(exit.arc).costs
		for _, a := range l.firsts {
			if total := a.cost + costs[a.arc] + exit.cost; total < cost {
				first, last, cost = a.arc, exit.arc, total
			}
		}
		kept := 0
		for _, a := range l.lasts {
			l.lasts[kept] = a
			kept += queue.Bit(a.cost < costs[a.arc]+exit.cost) & queue.Bit(a.arc != exit.arc)
		}
		l.lasts = l.lasts[:kept]
	}
	if first == noLink {
		return cost
	}
	for arc, c := first^1, t.columnTo(last); arc != noLink; arc = c.arcs[arc^1] {
		l.taken = append(l.taken, arc)
	}
	return cost
}

func cheapest(arcs []tableArc) tableArc {
	least := tableArc{cost: math.Inf(1)}
	for _, a := range arcs {
		if a.cost < least.cost {
			least = a
		}
	}
	return least
}

// walkBelow searches between two points with no links, and reports whether the path is shorter than a limit.
func (s *search) walkBelow(m *Mesh, from plane.Point, starts []int32, to plane.Point, ends []int32, limit float64) bool {
	if from.Distance(to) >= limit || len(starts) == 1 && len(ends) == 1 && m.cells[starts[0]].region != m.cells[ends[0]].region {
		return false
	}
	s.moveTo(m)
	s.start, s.starts, s.targets = from, append(s.starts[:0], starts...), append(s.targets, target{at: to})
	if slices.Contains(ends, starts[0]) {
		s.best = solution{length: from.Distance(to), at: to, cell: starts[0]}
		return true
	}
	for _, c := range ends {
		s.addGoalCell(c, 0)
	}
	s.prepare()
	s.hasOtherAims = len(ends) > 1
	clock := watch.New(context.Background()) // the mesh is small
	return s.runBelow(&clock, limit) == nil
}
