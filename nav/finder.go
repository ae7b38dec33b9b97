package nav

import (
	"context"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/saving"
	"github.com/astar/astar/internal/watch"
	"github.com/astar/astar/search"
)

// Finder is [Find] spread over frames: it stops after some work or at a deadline, and goes
// on from there. Once warm, on a grid or a view, it allocates nothing.
//
// The map may be edited between two Runs, and the answer is right for the map as it then is.
// A Finder searches a grid or a view as it was at Start, and starts again if an edit may have changed the answer.
// On a map of your own, every edit may have.
//
// The zero value is ready for Start. It serves one goroutine, and any map. It holds 8 bytes for
// each cell, a log of the cells met and, until its next Start, a copy of the grid or view.
// So let many units take turns with one.
type Finder struct {
	// MaxExpanded stops each Run with [astar.ErrBudget] after about so many cells. 0 is unlimited.
	// All other work counts as the cells that take as long: a long jump, and the setting up of goals, obstacles and links.
	// Each cell that an obstacle closes counts as 8.
	MaxExpanded int

	noEncoding `yaml:",inline"`

	m           Map
	query       Query
	isGoal      func(astar.Point) bool // or nil
	failure     error                  // a mistake in the query
	restarts    int                    // since Start
	hasReturned bool                   // a Run has, since the search last started

	// The search under way.
	resolved resolved
	revision uint64 // of the map
	escape   escape // comes before what the search finds
	test     goalTest
	tuned    tunedSearch
	generic  genericSearch

	check pathCheck

	path []astar.Point
	cost float64

	closest [2][]uint32 // the cells settled for, before and after a restart
}

// noEncoding makes encoders refuse the types that embed it.
type noEncoding struct {
	NavQueryIsNotSaved saving.Remake
	saving.NoGob
}

// maxRestarts is how often edits may make a search start again, before a path that can be walked must do.
const maxRestarts = 3

// Progress tells how a [Finder] stands after a Run.
type Progress struct {
	// End is the last cell of the path so far. Until the search has finished,
	// that is the cell nearest the goal of those it has met.
	End astar.Point
	// Distance is from End to the nearest of the Goals, in a straight line. With none it is +Inf.
	Distance float64
	// Reached means that the path ends at a goal, or within the Radius of one.
	Reached bool
	// Expanded is what this Run spent of MaxExpanded.
	Expanded int
}

// pausable is a search on the tuned engine, or the generic one.
type pausable interface {
	// run returns the cells that it expanded, and then ErrBudget or the context's error if it has not finished.
	run(ctx context.Context, budget int) (expanded int, err error)
	Reached() bool
	AppendPath(dst []astar.Point) ([]astar.Point, float64, error)
}

func (f *Finder) search() pausable {
	if f.resolved.surface != nil {
		return &f.tuned
	}
	return &f.generic
}

// Start forgets the last query and sets up a new one for [Finder.Run], which reports any mistake in it.
// It keeps a copy of q, so the caller may reuse its slices.
//
// It brings the finder's copy of a grid or a view up to date. The first finder on a map makes that copy, which takes time
// for every cell. MaxExpanded does not count it, so that a player who has just loaded a game pauses in the same frames as the others.
func (f *Finder) Start(m Map, q Query) { f.StartFunc(m, q, nil) }

// StartFunc is like [Finder.Start], with the test of [FindFunc]. Its answers should not change during the search: if they do, start again.
func (f *Finder) StartFunc(m Map, q Query, isGoal func(astar.Point) bool) {
	f.query = Query{ // field by field, so that the caller's slices do not escape
		From: q.From, Radius: q.Radius, InSight: q.InSight, FromAnyCell: q.FromAnyCell, Closest: q.Closest,
		Goals: append(f.query.Goals[:0], q.Goals...), Obstacles: append(f.query.Obstacles[:0], q.Obstacles...),
	}
	f.m, f.isGoal, f.restarts = m, isGoal, 0
	f.path, f.cost = f.path[:0], 0
	f.check.forget()
	f.begin()
}

func (f *Finder) begin() {
	f.tuned.release()
	q, r := &f.query, &f.resolved
	if *r, f.failure = q.resolve(f.m, f.isGoal != nil); f.failure != nil {
		return
	}
	if q, f.failure = f.escape.plan(*r, q); f.failure != nil {
		return
	}
	f.revision, f.hasReturned = revisionOf(f.m), false
	var test lattice.Filter
	if f.test.inSight = false; f.isGoal != nil || q.InSight {
		test = f.test.reset(*r, q, f.isGoal)
	}
	if r.surface == nil {
		f.generic.graph.reset(*r, q.From, q.Obstacles)
		generic, isGoal := q.generic(*r, test)
		f.generic.finder.StartFunc(&f.generic.graph, generic, isGoal)
		return
	}
	f.tuned.snapshot = r.snapshot(q.From, q.Obstacles)
	f.tuned.Start(f.tuned.snapshot, q.From, q.goal(r.size), test)
}

// Run searches until it has the answer, and then returns nil. After [astar.ErrBudget]
// or the context's error, the next Run goes on where this one stopped.
//
// If edits keep spoiling the answer, it ends with [astar.ErrStale] after four searches. The
// path is then whole and can be walked, and its cost is true, but there may be a cheaper one.
func (f *Finder) Run(ctx context.Context) (Progress, error) {
	budget, err := limit.Budget(f.MaxExpanded)
	if err != nil {
		return Progress{}, err
	}
	if f.m == nil && f.failure == nil {
		return Progress{}, fault.ErrNotStarted
	}
	if f.failure != nil { // an edit may have opened a blocked end
		f.begin()
	}
	defer func() { f.hasReturned = true }()
	work := 0
	for f.failure == nil {
		expanded, err := f.search().run(ctx, max(budget-work, 1))
		work += max(expanded, 1)
		foundCost, whole, pathErr := f.takePath()
		if err != nil {
			return f.progress(false, work), err
		}
		reached := f.search().Reached()
		isConfirmed, spent := f.confirmOrRestart(foundCost, whole, reached)
		if work += spent; isConfirmed {
			return f.progress(reached, work), pathErr
		}
		if f.restarts++; f.restarts > maxRestarts && pathErr == nil && whole {
			return f.progress(reached, work), astar.ErrStale
		}
	}
	f.path, f.cost = f.path[:0], 0
	return Progress{End: f.query.From, Expanded: work}, f.failure
}

// AppendPath appends the path as of the last Run, from the query's From to that Run's End, and returns its cost.
// It appends nothing if that Run found that there is no path.
//
// A unit may set off along the path of a paused search, but the final path also starts at From, and may go another way.
func (f *Finder) AppendPath(dst []astar.Point) (cells []astar.Point, cost float64) {
	return append(dst, f.path...), f.cost
}

// takePath reads the search's path, as far as it can be walked now, and reports whether that is all of it.
// It also returns the cost that the search found, which is +Inf if it found no path.
func (f *Finder) takePath() (foundCost float64, whole bool, err error) {
	f.path, f.cost, err = f.escape.appendPath(f.path[:0], f.search())
	if err != nil {
		return math.Inf(1), true, err
	}
	foundCost = f.cost
	if !f.mayHaveChanged() {
		return foundCost, true, nil
	}
	present, _ := resolve(f.m)
	var searched *lattice.Snapshot
	if present.surface == f.resolved.surface {
		searched = f.tuned.snapshot
	}
	length := len(f.path)
	f.path, f.cost = f.check.walk(present, searched, &f.query, f.path)
	return foundCost, len(f.path) == length && fault.End(f.m, "start", f.query.From) == nil, nil
}

// mayHaveChanged cannot rely on the revision of a user's own map, whose rules may read anything.
func (f *Finder) mayHaveChanged() bool {
	return revisionOf(f.m) != f.revision || f.test.hasEdits() || f.resolved.surface == nil && f.hasReturned
}

// confirmOrRestart reports whether a finished search's answer is right for the map as it now is. If not, it starts again.
func (f *Finder) confirmOrRestart(foundCost float64, whole, reached bool) (isConfirmed bool, work int) {
	if !f.mayHaveChanged() {
		return true, 0
	}
	isIntact := whole && f.cost <= foundCost*(1+tolerance) && f.escape.isCurrent(f.m, &f.query) && !f.test.isSpoiled(f.path, reached)
	if f.resolved.surface == nil {
		// Of an edit that the map does not log, only a broken path can tell. Before it gives up, the search looks once more.
		if isIntact && revisionOf(f.m) == f.revision && (reached || f.restarts > 0) {
			return true, 0
		}
		f.begin()
		return false, 0
	}
	gain := 0.0
	if present, _ := resolve(f.m); isIntact && present.surface == f.resolved.surface {
		gain = f.tuned.MinCostViaEdits()
	}
	if math.IsInf(gain, 1) || reached && gain > foundCost {
		return true, 0
	}
	f.closest[0] = f.tuned.AppendClosest(f.closest[0][:0])
	if f.begin(); f.failure != nil || reached || f.restarts < maxRestarts {
		return false, 0
	}
	// Any edit may have opened a way, so if they never stop, only an answer within one Run can be "no path".
	f.tuned.Settle()
	f.closest[1] = f.tuned.AppendClosest(f.closest[1][:0])
	return gain > foundCost && slices.Equal(f.closest[0], f.closest[1]), f.tuned.Work()
}

func (f *Finder) progress(reached bool, work int) Progress {
	p := Progress{End: f.query.From, Reached: reached, Expanded: work}
	if len(f.path) > 0 {
		p.End = f.path[len(f.path)-1]
	}
	goal := f.query.goal(f.resolved.size)
	p.Distance = goal.Gap(&f.resolved.shape, p.End)
	return p
}

// tunedSearch is a search on the tuned engine, with the snapshot that it runs on.
type tunedSearch struct {
	lattice.Query
	snapshot *lattice.Snapshot
}

func (t *tunedSearch) release() {
	if t.snapshot != nil {
		t.snapshot.Release()
		t.snapshot = nil
	}
}

func (t *tunedSearch) run(ctx context.Context, budget int) (expanded int, err error) {
	const workPerCheck = 256
	w, before := watch.New(ctx), t.Work()
	for ; expanded < budget; expanded = t.Work() - before {
		if err := w.Err(); err != nil {
			return expanded, err
		}
		if t.Run(min(budget-expanded, workPerCheck)) {
			return t.Work() - before, nil
		}
	}
	return expanded, astar.ErrBudget
}

// genericSearch is a search of package search, with the result of its last run.
type genericSearch struct {
	finder  search.Finder[astar.Point, float64]
	graph   avoiding
	path    cellPath
	reached bool
	failure error
}

func (s *genericSearch) run(ctx context.Context, budget int) (expanded int, err error) {
	s.finder.MaxExpanded, s.graph.expanded, s.failure = budget, 0, nil
	s.path, s.reached, err = s.finder.Run(ctx)
	if fault.IsExhausted(err) {
		s.failure, err = err, nil
	}
	return s.graph.expanded, err
}

func (s *genericSearch) Reached() bool { return s.reached }

func (s *genericSearch) AppendPath(dst []astar.Point) ([]astar.Point, float64, error) {
	return append(dst, s.path.Nodes...), s.path.Cost, s.failure
}
