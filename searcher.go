package astar

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/nodes"
	"github.com/astar/astar/internal/num"
)

// Searcher is [Search] with settings, and with memory that it keeps: once warm,
// Start, Run and AppendPath allocate nothing. It serves one goroutine.
// Make one with [NewSearcher].
type Searcher[N comparable, C Cost] struct {
	// Weight multiplies the heuristic, and is preset to 1. Above 1 is weighted A*:
	// usually quicker, at no more than Weight times the least cost. +Inf is greedy
	// best-first, which bounds nothing. Lowering it and calling Run again improves
	// on the path found so far.
	Weight float64
	// MaxExpanded stops each Run with [ErrBudget] after so many nodes. 0 is unlimited.
	MaxExpanded int
	// MaxCost leaves out nodes that cost more than this to reach.
	// It is preset to the largest C, so 0 means 0. It may change between Runs.
	MaxCost C
	// OnExpand, if set, is called with each node and its cost, before its edges are followed.
	OnExpand func(N, C)

	graph     Graph[N, C]
	heuristic Heuristic[N, C]
	query     query[N, C]
	table     nodes.Table[N]
	records   []record[C] // by number in table
	open      openSet[C]
	edges     []Edge[N, C]
	keys      []uint
	ancestors []int32
}

// Stats counts the work of a search since it was started.
type Stats struct {
	Expanded  int // nodes whose edges were followed, counting repeats; never the goal
	Generated int // distinct nodes met, the starts among them
	Reopened  int // times that an expanded node was queued again at a lower cost
}

// query is all that Start resets.
type query[N comparable, C Cost] struct {
	started  bool
	to       N
	hasTo    bool // the goal is to; otherwise isGoal and estimate apply
	isGoal   func(N) bool
	estimate func(N) C

	queuedWeight float64 // the Weight by which the open set is ordered
	queuedLimit  C       // the MaxCost that it is within
	pruned       bool    // some edge led past that
	reopensAll   bool    // even if greedy
	nearest      int32   // the expanded node with the least estimate
	stats        Stats
	overflowed   bool
	badGoal      error // returned in place of ErrNoPath
	failure      error // ends the search for good
}

// record is what is known of a node.
type record[C Cost] struct {
	g, h     C
	step     C     // the cost of the edge from parent
	parent   int32 // noParent for a start
	edge     int32 // that edge's place among the parent's
	waiting  bool  // its edges have not been followed at this g
	expanded bool
}

const noParent = -1

var errNotStarted = errors.New("no search is under way: call Start or StartFunc first")

// NewSearcher returns a Searcher for g. The heuristic may be nil.
func NewSearcher[N comparable, C Cost](g Graph[N, C], h Heuristic[N, C]) *Searcher[N, C] {
	return &Searcher[N, C]{Weight: 1, MaxCost: num.Max[C](), graph: g, heuristic: h}
}

// Search starts a search, runs it and returns its path in new memory.
// It fails at once if the graph is a [Validator] that refuses either end.
func (s *Searcher[N, C]) Search(ctx context.Context, from, to N) (Path[N, C], error) {
	s.Start(from, to)
	if s.query.badGoal != nil {
		return Path[N, C]{}, fault.Ends(s.validator(), from, to)
	}
	return s.runToPath(ctx)
}

// Start forgets the last search and sets up a new one for [Searcher.Run].
func (s *Searcher[N, C]) Start(from, to N) {
	s.reset(query[N, C]{to: to, hasTo: true, badGoal: fault.End(s.validator(), "goal", to)})
	s.addStart(from)
}

// StartFunc is like Start, with the arguments of [SearchFunc]; h takes the place
// of the Searcher's heuristic. A nil goal accepts no node, so Run expands all
// that it can reach and then returns [ErrNoPath].
func (s *Searcher[N, C]) StartFunc(from []N, goal func(N) bool, h func(N) C) {
	s.reset(query[N, C]{isGoal: goal, estimate: h})
	for _, n := range from {
		s.addStart(n)
	}
}

// Run searches until it reaches a goal, which it returns. On failure, end is the
// expanded node nearest the goal by the heuristic, or a start. So that there is
// such a node, Run searches even when the goal is blocked, and says so at the end.
//
// After [ErrBudget] or the context's error, Run goes on where it stopped.
func (s *Searcher[N, C]) Run(ctx context.Context) (end N, err error) {
	if !s.query.started {
		return end, errNotStarted
	}
	id, err := s.run(ctx)
	if int(id) < len(s.records) {
		end = s.table.Nodes[id]
	}
	return end, err
}

// AppendPath appends the best path found from a start to any node that the
// search has met. If it has not met to, ok is false and dst is unchanged.
func (s *Searcher[N, C]) AppendPath(dst []N, to N) (nodes []N, cost C, ok bool) {
	last, ok := s.find(to)
	if !ok {
		return dst, 0, false
	}
	trail := s.trail(last)
	dst = slices.Grow(dst, len(trail))
	for _, id := range slices.Backward(trail) {
		dst = append(dst, s.table.Nodes[id])
		// A reopened ancestor may have made the path cheaper than the last g.
		cost += s.records[id].step
	}
	return dst, cost, true
}

// AppendPathEdges tells which edges the path of [Searcher.AppendPath] takes. For
// each step it appends the edge's place among those that its node appended.
func (s *Searcher[N, C]) AppendPathEdges(dst []int, to N) (edges []int, ok bool) {
	last, ok := s.find(to)
	if !ok {
		return dst, false
	}
	trail := s.trail(last)
	for _, id := range slices.Backward(trail[:len(trail)-1]) {
		dst = append(dst, int(s.records[id].edge))
	}
	return dst, true
}

// Cost returns, in constant time, the least cost at which the search has met n.
func (s *Searcher[N, C]) Cost(n N) (cost C, ok bool) {
	id, ok := s.find(n)
	if !ok {
		return 0, false
	}
	return s.records[id].g, true
}

// Reached yields each expanded node once, with its cost, in the order first met.
func (s *Searcher[N, C]) Reached() iter.Seq2[N, C] {
	return func(yield func(N, C) bool) {
		for id := 0; id < len(s.records); id++ {
			if r := &s.records[id]; r.expanded && !yield(s.table.Nodes[id], r.g) {
				return
			}
		}
	}
}

// Stats returns the work done since the last Start or StartFunc.
func (s *Searcher[N, C]) Stats() Stats {
	stats := s.query.stats
	stats.Generated = len(s.records)
	return stats
}

func (s *Searcher[N, C]) validator() Validator[N] {
	v, _ := s.graph.(Validator[N])
	return v
}

func (s *Searcher[N, C]) reset(q query[N, C]) {
	s.query = q
	s.query.started, s.query.queuedWeight, s.query.queuedLimit = true, 1, num.Max[C]()
	if s.graph == nil {
		s.query.failure = fault.ErrNilGraph
	}
	indexer, _ := s.graph.(nodes.Indexer[N])
	s.table.Reset(indexer)
	s.records = s.records[:0]
	s.open.reset()
}

func (s *Searcher[N, C]) runToPath(ctx context.Context) (Path[N, C], error) {
	end, err := s.Run(ctx)
	if err != nil {
		return Path[N, C]{}, err
	}
	nodes, cost, _ := s.AppendPath(nil, end)
	return Path[N, C]{nodes, cost}, nil
}

func (s *Searcher[N, C]) find(n N) (int32, bool) {
	id, ok := s.table.Find(n)
	return int32(id), ok && id < len(s.records)
}

// trail lists a node and its ancestors, in scratch memory.
func (s *Searcher[N, C]) trail(id int32) []int32 {
	s.ancestors = s.ancestors[:0]
	for ; id != noParent; id = s.records[id].parent {
		s.ancestors = append(s.ancestors, id)
	}
	return s.ancestors
}
