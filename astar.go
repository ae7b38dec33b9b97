// Package astar finds shortest paths, exactly and fast, in any graph.
//
// Start with one of these:
//
//   - [Grid.Path] for a tile map. It picks the fastest exact engine by itself.
//   - [Search] for anything else. Describe the graph with a [Digraph], with
//     [GraphFunc], or with one method of your own type (see [Graph]).
//   - [Searcher] to reuse memory, set budgets, cancel and resume.
//   - [KShortest] for the second, third and further best routes.
//   - [Knight] for chess knights.
//
// A nil error means that the goal was reached. With a heuristic that never
// overestimates, or with none, the path is a cheapest one. The same input gives
// the same path in every run. Integer costs never wrap.
package astar

import (
	"context"
	"reflect"
	"sync"

	"golang.org/x/exp/constraints"
)

// Cost is any integer or floating-point type. Costs must not be negative or NaN.
type Cost interface {
	constraints.Integer | constraints.Float
}

// Path is a way through a graph.
type Path[N comparable, C Cost] struct {
	Nodes []N // start first, both ends included
	Cost  C   // the sum of its edges
}

// Search returns a cheapest path from one node of g to another, by A*.
//
// The heuristic must be admissible for the path to be cheapest. It need not be
// consistent. A nil heuristic gives Dijkstra's algorithm.
//
// On an endless graph an unreachable goal is sought for ever: use a [Searcher]
// with a budget or a deadline there.
func Search[N comparable, C Cost](g Graph[N, C], from, to N, h Heuristic[N, C]) (Path[N, C], error) {
	s, idle := borrowSearcher(g, h)
	path, err := s.Search(context.Background(), from, to)
	s.release(idle)
	return path, err
}

// SearchFunc is like [Search], from the best of several starts to the nearest
// node that goal accepts. The heuristic estimates the cost to that node, and may be nil.
func SearchFunc[N comparable, C Cost](g Graph[N, C], from []N, goal func(N) bool, h func(N) C) (Path[N, C], error) {
	s, idle := borrowSearcher(g, nil)
	s.StartFunc(from, goal, h)
	path, err := s.runToPath(context.Background())
	s.release(idle)
	return path, err
}

// idleSearchers holds a *sync.Pool for each type of Searcher.
var idleSearchers sync.Map

// borrowSearcher returns a Searcher whose memory is likely to be warm, and its pool.
func borrowSearcher[N comparable, C Cost](g Graph[N, C], h Heuristic[N, C]) (*Searcher[N, C], *sync.Pool) {
	kind := reflect.TypeFor[*Searcher[N, C]]()
	entry, ok := idleSearchers.Load(kind)
	if !ok {
		entry, _ = idleSearchers.LoadOrStore(kind, new(sync.Pool))
	}
	idle := entry.(*sync.Pool)
	s, ok := idle.Get().(*Searcher[N, C])
	if !ok {
		return NewSearcher(g, h), idle
	}
	s.graph, s.heuristic = g, h
	return s, idle
}

// release pools s without the caller's values. It is not deferred, so that a
// Searcher that a callback's panic interrupted is dropped.
func (s *Searcher[N, C]) release(idle *sync.Pool) {
	s.graph, s.heuristic, s.MaxExpanded = nil, nil, 0
	s.reset(query[N, C]{})
	if cap(s.edges) > 1024 { // or each later search would pay to clear it
		s.edges = nil
	}
	clear(s.edges[:cap(s.edges)])
	idle.Put(s)
}
