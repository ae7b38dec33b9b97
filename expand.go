package astar

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/num"
)

// This file is the A* loop (Hart, Nilsson and Raphael, 1968), with reopening.

func (s *Searcher[N, C]) addStart(n N) {
	if s.query.failure != nil {
		return
	}
	if s.query.failure = fault.End(s.validator(), "start", n); s.query.failure != nil {
		return
	}
	id := s.table.Number(n)
	if uint(id) < uint(len(s.records)) {
		return // listed twice
	}
	if s.query.failure = s.meet(n, id); s.query.failure != nil {
		return
	}
	r := &s.records[id]
	r.parent, r.waiting = noParent, true
	s.open.push(openEntry[C]{r.h, 0, int32(id)})
	if r.h < s.records[s.query.nearest].h {
		s.query.nearest = int32(id)
	}
}

// meet makes the record of a node that has just been numbered.
func (s *Searcher[N, C]) meet(n N, id int) error {
	if id < 0 {
		return fault.Unnumbered(n, id)
	}
	var h C
	if s.query.estimate != nil {
		h = s.query.estimate(n)
	} else if s.query.hasTo && s.heuristic != nil {
		h = s.heuristic(n, s.query.to)
	}
	if !num.Valid(h) {
		return fault.Estimate(n, h)
	}
	s.records = append(s.records, record[C]{h: h})
	return nil
}

// run returns the number of the node at which the search ends.
func (s *Searcher[N, C]) run(ctx context.Context) (int32, error) {
	if err := s.applySettings(); err != nil {
		return s.query.nearest, err
	}
	limit := min(s.MaxCost, num.MaxFinite[C]())
	for count := 0; s.query.failure == nil; count++ {
		if err := fault.Poll(ctx, count); err != nil {
			return s.query.nearest, err
		}
		id, ok := s.open.pop(s.records)
		if !ok && s.greedy() && s.query.pruned && !s.query.reopensAll {
			// A cheaper way to an expanded node may bring a pruned edge within the limit.
			s.query.reopensAll = true
			s.requeue()
			id, ok = s.open.pop(s.records)
		}
		if !ok {
			if s.query.badGoal != nil {
				return s.query.nearest, s.query.badGoal
			}
			return s.query.nearest, fault.Exhausted(s.query.overflowed)
		}
		n := s.table.Nodes[id]
		if s.query.hasTo && n == s.query.to || s.query.isGoal != nil && s.query.isGoal(n) {
			s.enqueue(id) // so that the next Run takes up from here
			return id, nil
		}
		if count == s.MaxExpanded && count > 0 {
			s.enqueue(id)
			return s.query.nearest, ErrBudget
		}
		s.query.failure = s.expand(id, n, limit)
	}
	return s.query.nearest, s.query.failure
}

// applySettings checks the exported fields, and reorders the open set if they have changed.
func (s *Searcher[N, C]) applySettings() error {
	switch {
	case !num.Valid(s.Weight):
		return fmt.Errorf("%w: Weight is %v", ErrInvalidCost, s.Weight)
	case !num.Valid(s.MaxCost):
		return fmt.Errorf("%w: MaxCost is %v", ErrInvalidCost, s.MaxCost)
	case s.MaxExpanded < 0:
		return fmt.Errorf("MaxExpanded is %d: want 0 or more", s.MaxExpanded)
	case s.Weight == s.query.queuedWeight && s.MaxCost == s.query.queuedLimit:
		return nil
	}
	if s.MaxCost > s.query.queuedLimit && s.query.pruned {
		for id := range s.records {
			s.records[id].waiting = true // any of them may have an edge that now fits
		}
	}
	s.query.queuedWeight, s.query.queuedLimit = s.Weight, s.MaxCost
	s.requeue()
	return nil
}

// requeue makes the open set afresh from the nodes that wait.
func (s *Searcher[N, C]) requeue() {
	s.open.reset()
	for id := range s.records {
		if r := &s.records[id]; r.g > s.query.queuedLimit {
			s.query.pruned = true
		} else if r.waiting {
			s.enqueue(int32(id))
		}
	}
}

func (s *Searcher[N, C]) expand(id int32, n N, limit C) error {
	r := &s.records[id]
	r.waiting, r.expanded = false, true
	base := r.g
	if best := &s.records[s.query.nearest]; r.h < best.h || r.h == best.h && base < best.g {
		s.query.nearest = id
	}
	s.query.stats.Expanded++
	if s.OnExpand != nil {
		s.OnExpand(n, base)
	}
	s.edges = s.graph.AppendEdges(s.edges[:0], n)
	s.keys = slices.Grow(s.keys[:0], len(s.edges))
	edges, keys := s.edges, s.keys[:len(s.edges)]
	if indexer := s.table.Indexer(); indexer != nil { // as Key would, without a call for each edge
		for i := range edges {
			keys[i] = uint(indexer.Index(edges[i].To))
		}
	} else {
		for i := range edges {
			keys[i] = s.table.Key(edges[i].To)
		}
	}
	for i := range edges {
		e := &edges[i]
		g := base + e.Cost
		if !num.Valid(e.Cost) {
			return fault.Edge(n, e.To, e.Cost)
		}
		if g < base || g > limit {
			s.query.pruned = true
			// Under a lower MaxCost the edge is too dear whether or not it overflows.
			s.query.overflowed = s.query.overflowed || limit == num.MaxFinite[C]() && !num.IsInf(e.Cost)
			continue
		}
		next := int(s.table.Indexed(keys[i]))
		if uint(next) >= uint(len(s.records)) {
			next = s.table.NumberKey(e.To, keys[i])
		}
		if uint(next) >= uint(len(s.records)) {
			if err := s.meet(e.To, next); err != nil {
				return err
			}
		} else if g >= s.records[next].g {
			continue
		}
		r := &s.records[next]
		reopens := r.expanded && !r.waiting
		r.g, r.step, r.parent, r.edge, r.waiting = g, e.Cost, id, int32(i), true
		if r.expanded && s.greedy() && !s.query.reopensAll {
			continue // greedy promises no bound, so expanding it again would buy nothing
		}
		if reopens {
			s.query.stats.Reopened++
		}
		s.enqueue(int32(next))
	}
	return nil
}

func (s *Searcher[N, C]) greedy() bool { return s.query.queuedWeight > math.MaxFloat64 }

func (s *Searcher[N, C]) enqueue(id int32) {
	r := &s.records[id]
	var f C
	switch w := s.query.queuedWeight; {
	case w == 1:
		f = num.Sum(r.g, r.h)
	case w == 0:
		f = r.g
	case s.greedy():
		f = r.h
	default:
		f = num.Sum(r.g, num.FromFloat[C](w*float64(r.h)))
	}
	s.open.push(openEntry[C]{f, r.g, id})
}
