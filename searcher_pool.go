package astar

import (
	"reflect"
	"sync"
)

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
	s.reset(goal[N, C]{})
	if cap(s.edges) > 1024 { // or each later search would pay to clear it
		s.edges = nil
	}
	clear(s.edges[:cap(s.edges)])
	idle.Put(s)
}
