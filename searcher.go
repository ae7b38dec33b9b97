package astar

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/nodes"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/pool"
	"github.com/astar/astar/internal/saving"
	"github.com/astar/astar/internal/watch"
)

// Searcher is [Search] with settings, and with memory that it keeps: once warm,
// Start, Run and AppendPath allocate nothing. It serves one goroutine.
// Make one with [NewSearcher].
type Searcher[N comparable, C Cost] struct {
	// Weight multiplies the heuristic, and is preset to 1. Above 1 is weighted A*:
	// usually quicker, at no more than Weight times the least cost. +Inf is greedy
	// best-first, which bounds nothing. Lowering it and calling Run again improves
	// on the path found so far. The bound holds for any admissible heuristic, consistent or not.
	Weight float64
	// MaxExpanded stops each Run with [ErrBudget] after so many nodes. 0 is unlimited.
	MaxExpanded int
	// MaxCost leaves out nodes that cost more than this to reach.
	// It is preset to the largest C, so 0 means 0. It may change between Runs.
	MaxCost C
	// OnExpand, if set, is called with each node and its cost, before its edges are followed.
	OnExpand func(N, C)

	noEncoding `yaml:",inline"`

	graph     Graph[N, C]
	heuristic Heuristic[N, C]
	query[N, C]

	known nodes.Tree[N, C] // the nodes met
	costs nodes.List[C]    // of the edge from each one's parent; see keepCost
	open  openSet

	// Scratch.
	edges     []Edge[N, C]    // out of the node being expanded
	add       func(N, C)      // appends to edges, for a GraphFunc
	addsTo    *Searcher[N, C] // which is not this one in a copy
	ancestors []int32
	edited    []N
}

// noEncoding makes encoders refuse the types that embed it.
type noEncoding struct {
	SearchIsNotSaved saving.Remake
	saving.NoGob
}

// Stats counts the work of a search since it was started.
type Stats struct {
	Expanded  int // nodes whose edges were followed, counting repeats; never the goal
	Generated int // distinct nodes met, the starts among them
	Reopened  int // times that an expanded node was queued again at a lower cost
}

// query is all that Start resets.
type query[N comparable, C Cost] struct {
	started bool
	goal    goal[N, C]
	pass    pass
	limit   costLimit

	log      EditLog[N] // the graph, if it is one
	revision uint64     // of the log, up to which the search is right
	paused   bool       // the last Run ended at its budget or with its context

	listEdges func(N, func(N, C)) // of the graph, if it is a GraphFunc

	starts     int32 // the first records are theirs
	estimated  int32 // records that have their h
	current    int32 // the node being expanded, with which the next Run takes up; or none
	counted    bool  // current is in stats, and OnExpand has seen it
	keepsCosts bool
	stats      Stats
	failure    error // ends the search for good

	nearest       int32 // the expanded node with the least h
	nearestRecord *nodes.Record[C]

	watch  watch.Watch // of the Run under way
	budget int         // the stats.Expanded at which that Run stops, or none
}

// goal is one node, or a test with its own heuristic.
type goal[N comparable, C Cost] struct {
	node     N
	isNode   bool
	refusal  error // the Validator's, which is returned in place of ErrNoPath
	accepts  func(N) bool
	estimate func(N) C
}

// none stands in for the number of a node or an arc.
const none = -1

// NewSearcher returns a Searcher for g. The heuristic may be nil.
func NewSearcher[N comparable, C Cost](g Graph[N, C], h Heuristic[N, C]) *Searcher[N, C] {
	s := new(Searcher[N, C])
	s.Reset(g, h)
	return s
}

// Reset makes s what [NewSearcher] returns, with its preset settings, but keeps its memory.
func (s *Searcher[N, C]) Reset(g Graph[N, C], h Heuristic[N, C]) {
	s.Weight, s.MaxExpanded, s.MaxCost, s.OnExpand = 1, 0, num.Max[C](), nil
	s.graph, s.heuristic, s.query = g, h, query[N, C]{}
	s.forgetNodes(nil)
	if cap(s.edges) > 1024 { // or each later Reset would pay to clear it
		s.edges = nil
	}
	clear(s.edges[:cap(s.edges)])
}

// borrowSearcher returns a Searcher whose memory is likely to be warm, and its pool.
func borrowSearcher[N comparable, C Cost](g Graph[N, C], h Heuristic[N, C]) (*Searcher[N, C], *sync.Pool) {
	idle := pool.Shared[Searcher[N, C]]()
	s := idle.Get().(*Searcher[N, C])
	s.Weight, s.MaxCost, s.graph, s.heuristic = 1, num.Max[C](), g, h
	return s, idle
}

// release pools s without the caller's values. It is not deferred, so that a
// Searcher that a callback's panic interrupted is dropped.
func (s *Searcher[N, C]) release(idle *sync.Pool) {
	s.Reset(nil, nil)
	idle.Put(s)
}

// Search starts a search, runs it and returns its path in new memory.
// It fails at once if the graph is a [Validator] that refuses either end.
func (s *Searcher[N, C]) Search(ctx context.Context, from, to N) (Path[N, C], error) {
	s.Start(from, to)
	if s.goal.refusal != nil {
		return Path[N, C]{}, fault.Ends(validatorOf(s.graph), from, to)
	}
	return s.runToPath(ctx)
}

// Start forgets the last search and sets up a new one for [Searcher.Run].
func (s *Searcher[N, C]) Start(from, to N) {
	s.reset(goal[N, C]{node: to, isNode: true})
	s.checkEnds()
	s.addStart(from)
}

// StartFunc is like Start, with the arguments of [SearchFunc]; h takes the place
// of the Searcher's heuristic. A nil goal accepts no node, so Run expands all
// that it can reach and then returns [ErrNoPath].
func (s *Searcher[N, C]) StartFunc(from []N, goal func(N) bool, h func(N) C) {
	s.reset(goalByTest(goal, h))
	for _, n := range from {
		s.addStart(n)
	}
}

func goalByTest[N comparable, C Cost](accepts func(N) bool, h func(N) C) goal[N, C] {
	return goal[N, C]{accepts: accepts, estimate: h}
}

// Run searches until it reaches a goal, which it returns. On failure, end is the
// expanded node nearest the goal by the heuristic, or a start. So that there is
// such a node, Run searches even when the goal is blocked, and says so at the end.
//
// After [ErrBudget] or the context's error, Run goes on where it stopped. It drops
// the answer of a callback during which the context ended, and asks again next time.
//
// If the graph is an [EditLog], it may be edited between two Runs. The search goes on if no node
// that it has expanded was edited. Otherwise Run returns [ErrStale], and you must start again.
func (s *Searcher[N, C]) Run(ctx context.Context) (end N, err error) {
	if !s.started {
		return end, fault.ErrNotStarted
	}
	s.watch = watch.New(ctx)
	id, err := s.run()
	s.watch, s.paused = watch.Watch{}, fault.IsPaused(err) || watch.Ended(err)
	if err != nil {
		id = s.nearest
	}
	if id < s.known.Len() {
		end = s.known.Node(id)
	}
	return end, err
}

// Stats returns the work done since the last Start or StartFunc.
func (s *Searcher[N, C]) Stats() Stats {
	stats := s.stats
	stats.Generated = int(s.known.Len())
	return stats
}

func (s *Searcher[N, C]) run() (int32, error) {
	if err := s.checkSettings(); err != nil {
		return none, err
	}
	s.known.Refresh()
	s.followEdits()
	if s.failure != nil {
		return none, s.failure
	}
	if err := s.watch.Err(); err != nil {
		return none, err
	}
	if err := s.estimateAll(); err != nil {
		return none, err
	}
	s.applySettings()
	return s.searchWithinWeight()
}

func (s *Searcher[N, C]) checkSettings() error {
	switch {
	case !num.Valid(s.Weight):
		return fmt.Errorf("%w: Weight is %v", ErrInvalidCost, s.Weight)
	case !num.Valid(s.MaxCost):
		return fmt.Errorf("%w: MaxCost is %v", ErrInvalidCost, s.MaxCost)
	}
	_, err := limit.Budget(s.MaxExpanded)
	return err
}

// applySettings begins a pass on the first Run, and whenever Weight or MaxCost has changed.
func (s *Searcher[N, C]) applySettings() {
	s.budget = none
	if s.MaxExpanded > 0 {
		s.budget = num.Sum(s.stats.Expanded, s.MaxExpanded)
	}
	most := num.Limit(s.MaxCost)
	if s.pass.begun && s.Weight == s.pass.asked && most == s.limit.most {
		return
	}
	s.setLimit(most)
	s.beginPass(firstPass(s.Weight))
}

// checkEnds asks the Validator about the goal, and about the starts so far.
func (s *Searcher[N, C]) checkEnds() {
	if s.goal.isNode {
		validator := validatorOf(s.graph)
		if s.isDigraph() {
			validator = nil // it may have to read all its edges, so it is asked only once the search has failed
		}
		s.goal.refusal = fault.End(validator, "goal", s.goal.node)
		if s.goal.refusal != nil && !nodes.EqualsItself(s.goal.node) {
			s.failure = s.goal.refusal
		}
	}
	for id := range s.starts {
		s.checkStart(s.known.Node(id))
	}
}

func (s *Searcher[N, C]) isDigraph() bool {
	_, ok := s.graph.(Digraph[N, C])
	return ok
}

func (s *Searcher[N, C]) reset(to goal[N, C]) {
	s.query = query[N, C]{started: true, goal: to, current: none, keepsCosts: num.IsFloat[C]()}
	if s.graph == nil {
		s.failure = fault.ErrNilGraph
	}
	if s.log, _ = s.graph.(EditLog[N]); s.log != nil {
		_, s.revision, _ = s.log.AppendEdits(nil, 0)
	}
	if f, ok := s.graph.(*funcGraph[N, C]); ok {
		if s.listEdges = f.edges; s.addsTo != s {
			s.addsTo, s.add = s, func(to N, cost C) { s.edges = append(s.edges, Edge[N, C]{to, cost}) }
		}
	}
	indexer, _ := s.graph.(nodes.Indexer[N])
	s.forgetNodes(indexer)
}

func (s *Searcher[N, C]) forgetNodes(indexer nodes.Indexer[N]) {
	s.known.Reset(indexer)
}

func (s *Searcher[N, C]) runToPath(ctx context.Context) (Path[N, C], error) {
	end, err := s.Run(ctx)
	if err != nil {
		return Path[N, C]{}, err
	}
	nodes, cost, _ := s.AppendPath(nil, end)
	return Path[N, C]{nodes, cost}, nil
}

// readLog returns the graph's revision, and whether the search has expanded a node that was edited.
func (s *Searcher[N, C]) readLog() (revision uint64, isSpoiled bool) {
	if s.log == nil {
		return s.revision, false
	}
	var known bool
	s.edited, revision, known = s.log.AppendEdits(s.edited[:0], s.revision)
	return revision, !known && s.stats.Expanded > 0 || slices.ContainsFunc(s.edited, func(n N) bool {
		id, met := s.known.Find(n)
		return met && s.known.At(id).WasExpanded()
	})
}

// followEdits brings the search up to date with the graph, or ends it if it has used edges that have changed.
func (s *Searcher[N, C]) followEdits() {
	switch revision, isSpoiled := s.readLog(); {
	case isSpoiled:
		s.reset(s.goal)
		s.failure = ErrStale
	case revision != s.revision:
		s.revision = revision
		s.checkEnds()
		// An edit anywhere may lower the heuristic, as cheaper terrain does, so the open set must be made afresh.
		s.estimated, s.pass.begun = 0, false
	}
}

// findUnspoiled knows no node of a paused search that the next Run would call stale.
func (s *Searcher[N, C]) findUnspoiled(n N) (int32, bool) {
	if s.paused {
		if _, isSpoiled := s.readLog(); isSpoiled {
			return none, false
		}
	}
	return s.known.Find(n)
}
