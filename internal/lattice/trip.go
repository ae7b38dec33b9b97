package lattice

import (
	"image"
	"math"
	"slices"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/num"
)

// Trip is one query for a path, with its scratch memory. It can pause between any two
// calls of Run, so long as its grid is not edited. The zero Trip is ready for Start.
type Trip struct {
	grid     *Grid
	snapshot *Snapshot // that holds grid, if the search is to go forward
	goal     Goal
	start    [1]uint32
	ends     []uint32
	stage    stage
	settled  bool // the ends are only the closest cells to the goal

	search   search
	flood    Flood
	checkAt  int // the work at which the regions are next asked
	previous int // the work of earlier stages

	nearest   int // the cell met that is nearest the ends
	examined  int // how many of those met have been looked at for that
	stretches []stretch
}

type stage uint8

const (
	searching stage = iota
	flooding
	atStart // the next four are final
	searched
	flooded
	cutOff
)

// A search asks the regions whether its ends are joined when it has done firstCheck
// work, and at each doubling of that. It lets them do a share of that work, so neither a
// hopeless search nor the check can cost much more than the other would have.
const (
	firstCheck = 128
	checkShare = 4
)

// AppendPath appends a cheapest path from an open point to a goal. reached is false if it only comes closest.
func (g *Grid) AppendPath(dst []image.Point, from image.Point, goal Goal) (path []image.Point, cost float64, reached bool, err error) {
	t := g.trips.Get()
	t.begin(g, nil, from, goal)
	t.Run(math.MaxInt)
	path, cost, err = t.AppendPath(dst)
	reached = err == nil && t.Reached()
	t.forget()
	g.trips.Put(t)
	return path, cost, reached, err
}

// Start sets up a query from an open point. It searches forward, so that it has a path to show at any pause.
func (t *Trip) Start(s *Snapshot, from image.Point, goal Goal) { t.begin(s.Grid, s, from, goal) }

func (t *Trip) begin(g *Grid, s *Snapshot, from image.Point, goal Goal) {
	g.settle()
	t.grid, t.snapshot = g, s
	t.goal = Goal{append(t.goal.Cells[:0], goal.Cells...), goal.Radius, max(goal.Size, 1), goal.Closest}
	t.start[0] = uint32(g.Cell(from))
	t.settled, t.previous, t.stage = false, 0, atStart
	if !t.goal.Accepts(&g.shape, from) {
		t.ends = g.appendEnds(t.ends[:0], &t.goal)
		t.beginSearch()
	}
}

// forget lets go of the grid, which a pool must not keep in memory.
func (t *Trip) forget() {
	t.grid, t.search.grid, t.search.sketch.grid, t.flood.grid = nil, nil, nil, nil
	t.search.prices.terrain, t.search.prices.shape = nil, nil
	t.search.estimate.shape, t.search.spare.shape = nil, nil
}

func (t *Trip) beginSearch() {
	t.nearest, t.examined = int(t.start[0]), 0
	switch {
	case len(t.ends) == 0:
		t.fail()
		return
	case t.settled && slices.Contains(t.ends, t.start[0]):
		t.stage = atStart
		return
	case t.snapshot != nil:
		t.snapshot.pin(t.ends)
		t.search.start(t.grid, Forward, t.start[:], t.ends)
	case len(t.ends) == 1 && t.grid.uniform():
		t.search.start(t.grid, Forward, t.start[:], t.ends)
	default:
		t.search.start(t.grid, Backward, t.ends, t.start[:])
	}
	t.stage, t.checkAt = searching, firstCheck
}

// fail moves on from ends that cannot be reached.
func (t *Trip) fail() {
	t.stage = cutOff
	if t.goal.Closest && !t.settled {
		t.settled = true
		t.ends = t.grid.appendClosest(t.ends[:0], int(t.start[0]), &t.goal)
		t.beginSearch()
	}
}

// Work returns the number of cells expanded so far, counting long jumps as several.
func (t *Trip) Work() int {
	switch t.stage {
	case searching:
		return t.previous + t.search.work
	case flooding:
		return t.previous + t.flood.work
	default:
		return t.previous
	}
}

// Run does about so much more work. It reports whether the query has finished.
func (t *Trip) Run(work int) (finished bool) {
	limit := num.Sum(t.Work(), work)
	for t.stage < atStart && t.Work() < limit {
		if t.stage == searching {
			t.runSearch(limit - t.previous)
		} else {
			t.runFlood(limit - t.previous)
		}
	}
	return t.stage >= atStart
}

func (t *Trip) runSearch(limit int) {
	s := &t.search
	if !s.run(min(limit, t.checkAt)) {
		if s.work >= t.checkAt {
			t.checkRegions()
		}
		return
	}
	t.previous += s.work
	switch {
	case s.found != noCell:
		t.stage = searched
	case t.grid.anyReachable(int(t.start[0]), t.ends, math.MaxInt) == joined: // but beyond the horizon
		t.stage = flooding
		t.flood.reset(t.grid, int(t.start[0]))
		for _, cell := range t.ends {
			t.flood.offer(int(cell), floodLabel(0), atSource)
		}
	default:
		t.fail()
	}
}

// checkRegions ends a search that cannot succeed. How soon depends on what the regions
// remember, and never affects the path. A query that pauses does not wait for a later
// check, so that the pause at which it ends is the same on every machine too.
func (t *Trip) checkRegions() {
	verdict, allowance := joined, t.search.work/checkShare
	if t.snapshot != nil {
		allowance = math.MaxInt
	}
	if !t.settled && t.search.found == noCell {
		verdict = t.grid.anyReachable(int(t.start[0]), t.ends, allowance)
	}
	switch verdict {
	case joined:
		t.checkAt = math.MaxInt
	case undecided:
		t.checkAt = num.Sum(t.search.work, t.search.work)
	case apart:
		t.previous += t.search.work
		t.fail()
	}
}

func (t *Trip) runFlood(limit int) {
	if t.flood.run(limit) {
		t.previous += t.flood.work
		t.stage = flooded
	}
}

// Reached reports whether the query has found a path to its goal, and not just one that comes closest.
func (t *Trip) Reached() bool { return t.stage >= atStart && t.stage != cutOff && !t.settled }

// AppendPath appends the path that the query found. Before it has finished, that
// is the path to the cell met so far that is nearest the goal. On failure dst is unchanged.
func (t *Trip) AppendPath(dst []image.Point) ([]image.Point, float64, error) {
	start := int(t.start[0])
	t.stretches = t.stretches[:0]
	switch t.stage {
	case cutOff:
		return dst, 0, fault.ErrNoPath
	case searched:
		t.stretches = t.search.trace(t.stretches, t.search.found)
	case flooded:
		if t.flood.labels[start] == 0 {
			return dst, 0, fault.ErrOverflow
		}
		t.stretches = t.flood.trace(t.stretches, start)
	case searching, flooding:
		t.stretches = t.search.trace(t.stretches, t.nearestMet())
	case atStart:
	}
	path, cost := t.grid.appendStretches(dst, t.grid.Point(start), t.stretches)
	if math.IsInf(cost, 1) && t.stage >= atStart {
		return dst, 0, fault.ErrOverflow
	}
	return path, cost, nil
}

// nearestMet looks only at the cells met since it was last called.
func (t *Trip) nearestMet() int {
	s := &t.search
	if s.labels[t.nearest] == 0 || t.examined > len(s.visits) { // the search has started again
		t.nearest, t.examined = int(t.start[0]), 0
	}
	least := s.estimate.at(t.grid.Point(t.nearest))
	for _, v := range s.visits[t.examined:] {
		if h := s.estimate.at(t.grid.Point(int(v.cell))); h < least {
			t.nearest, least = int(v.cell), h
		}
	}
	t.examined = len(s.visits)
	return t.nearest
}
