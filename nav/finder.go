package nav

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/watch"
)

// Finder is [Find] spread over frames: it stops after some work or at a deadline, and goes
// on from there. Once warm, on a grid or a view, it allocates nothing.
//
// The map may be edited between two Runs. A Finder searches a grid or a view as it was at Start,
// and checks its result against the map as it is. If an edit has broken the path, it starts again.
//
// The zero value is ready for Start. It serves one goroutine, and any map. It holds 8 bytes for
// each cell, a log of the cells met and, until its next Start, a copy of the grid or view.
// So let many units take turns with one.
type Finder struct {
	// MaxWork stops each Run with [astar.ErrBudget] after about so much work. A unit of work is a cell expanded.
	//
	// Beware that 0 is unlimited: when a frame's budget is used up, skip the Run.
	MaxWork int

	m       Map
	unit    unit
	query   Query
	failure error // from Start
	retried bool  // after finding no path on a map that had changed

	search   pausable
	trip     trip
	surface  *lattice.Grid // that the search is of, if the map has one
	revision uint64        // of surface
	present  avoiding      // the map as it now is, to check the path against

	path []astar.Point
	cost float64
}

// Progress tells how a [Finder] stands after a Run.
type Progress struct {
	// End is the last cell of the path so far. Until the search has finished,
	// that is the cell nearest the goal of those it has met.
	End astar.Point
	// Distance is from End to the nearest goal, in a straight line.
	Distance float64
	// Reached means that the path ends at a goal, or within the Radius of one.
	Reached bool
	// Stale means that a grid or a view was edited during the search. The path can be
	// walked, and its cost is true, but there may now be a better one.
	Stale bool
	// Work is what this Run did, in the units of MaxWork.
	Work int
}

// pausable is a search on the fast engine, or the generic one.
type pausable interface {
	run(ctx context.Context, work int) (finished bool, err error)
	Work() int
	Reached() bool
	AppendPath(dst []astar.Point) ([]astar.Point, float64, error)
}

var errNotStarted = errors.New("no query is under way: call Start first")

// Start forgets the last query and sets up a new one for [Finder.Run], which reports any mistake in it.
// It keeps a copy of q, so the caller may reuse its slices.
func (f *Finder) Start(m Map, q Query) {
	f.m, f.query, f.retried = m, q.copyTo(f.query), false
	f.begin()
}

func (f *Finder) begin() {
	f.trip.release()
	f.path, f.cost = f.path[:0], 0
	f.failure = f.query.check(f.m)
	if f.failure != nil {
		return
	}
	f.surface, f.unit = surfaceOf(f.m), unitOf(f.m)
	if f.surface == nil {
		f.search = newGenericSearch(f.m, f.unit, f.query)
		return
	}
	f.revision = f.surface.Revision()
	f.trip.start(f.surface.Snapshot(f.query.Obstacles, f.unit.size, f.query.From), f.query.From, f.query.goal(f.unit))
	f.search = &f.trip
}

// Run searches until it has the answer, and then returns nil. After [astar.ErrBudget]
// or the context's error, the next Run goes on where this one stopped.
func (f *Finder) Run(ctx context.Context) (Progress, error) {
	if f.MaxWork < 0 {
		return Progress{}, fmt.Errorf("MaxWork is %d: want 0 or more", f.MaxWork)
	}
	if f.search == nil && f.failure == nil {
		return Progress{}, errNotStarted
	}
	budget := f.MaxWork
	if budget == 0 {
		budget = math.MaxInt
	}
	work := 0
	for f.failure == nil {
		before := f.search.Work()
		finished, err := f.search.run(ctx, max(budget-work, 1))
		work += max(f.search.Work()-before, 1)
		whole, pathErr := f.takePath()
		switch {
		case !finished && err == nil:
			return f.progress(false, work), astar.ErrBudget
		case !finished:
			return f.progress(false, work), err
		case pathErr == nil && whole:
			return f.progress(f.search.Reached(), work), nil
		case pathErr != nil && (f.retried || !f.mayHaveChanged()):
			return f.progress(false, work), pathErr
		}
		f.retried = f.retried || pathErr != nil
		f.begin()
	}
	return Progress{End: f.query.From, Work: work}, f.failure
}

// AppendPath appends the path as of the last Run, from the query's From to that Run's End, and returns its cost.
// It appends nothing if that Run found that there is no path.
func (f *Finder) AppendPath(dst []astar.Point) (cells []astar.Point, cost float64) {
	return append(dst, f.path...), f.cost
}

// takePath reads the search's path, as far as it can be walked now. It reports whether that is all of it.
func (f *Finder) takePath() (whole bool, err error) {
	f.path, f.cost, err = f.search.AppendPath(f.path[:0])
	if err != nil || !f.mayHaveChanged() {
		return true, err
	}
	// The obstacles count too: a new wall and one of them may close a corner between them.
	f.present.reset(f.m, f.unit, f.query.From, f.query.Obstacles)
	f.cost = 0
	for i := 1; i < len(f.path); i++ {
		cost := f.cost + stepCost(&f.present, f.path[i-1], f.path[i])
		if math.IsInf(cost, 1) {
			f.path = f.path[:i]
			return false, nil
		}
		f.cost = cost
	}
	return f.m.Validate(f.query.From) == nil, nil
}

// mayHaveChanged is always true of a user's own map, which has no revision.
func (f *Finder) mayHaveChanged() bool {
	return f.surface == nil || surfaceOf(f.m) != f.surface || f.surface.Revision() != f.revision
}

func (f *Finder) progress(reached bool, work int) Progress {
	p := Progress{End: f.query.From, Reached: reached, Stale: f.surface != nil && f.mayHaveChanged(), Work: work}
	if len(f.path) > 0 {
		p.End = f.path[len(f.path)-1]
	}
	goal := f.query.goal(f.unit)
	p.Distance = goal.Gap(&f.unit.shape, p.End)
	return p
}

// trip is a search on the fast engine, with the snapshot that it runs on.
type trip struct {
	lattice.Trip
	snapshot *lattice.Snapshot
}

func (t *trip) start(s *lattice.Snapshot, from astar.Point, goal lattice.Goal) {
	t.snapshot = s
	t.Start(s, from, goal)
}

func (t *trip) release() {
	if t.snapshot != nil {
		t.snapshot.Release()
		t.snapshot = nil
	}
}

func (t *trip) run(ctx context.Context, work int) (finished bool, err error) {
	const workPerCheck = 256
	w, before := watch.New(ctx), t.Work()
	for !finished && t.Work()-before < work {
		if err := w.Err(); err != nil {
			return false, err
		}
		finished = t.Run(min(work-(t.Work()-before), workPerCheck))
	}
	return finished, nil
}
