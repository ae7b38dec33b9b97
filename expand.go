package astar

import (
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/nodes"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/queue"
)

// This file holds the parts of A* that call the user's code. A callback fails by
// ending the context, so each call is followed by a check, before its answer is used.

// step is an edge out of the current node.
type step struct {
	g    num.Total // of the node that it leads to, by this edge
	to   int32     // that node's number, or none if it is new
	edge int32     // its place in Searcher.edges
}

func (s *Searcher[N, C]) isGoal(id int32) (bool, error) {
	if s.goal.accepts == nil {
		return s.goal.isNode && s.table.Nodes[id] == s.goal.node, nil
	}
	accepted := s.goal.accepts(s.table.Nodes[id])
	return accepted, s.watch.Err()
}

// stepsFrom expands a node. It leaves out the steps that cannot improve on anything.
func (s *Searcher[N, C]) stepsFrom(id int32) ([]step, error) {
	n := s.table.Nodes[id]
	if !s.counted {
		if s.stats.Expanded == s.budget {
			return nil, ErrBudget
		}
		s.count(id)
		if s.OnExpand != nil {
			s.OnExpand(n, num.Narrow[C](s.g[id]))
			if err := s.watch.Err(); err != nil {
				return nil, err
			}
		}
	}
	s.edges = s.graph.AppendEdges(s.edges[:0], n)
	if err := s.watch.Err(); err != nil {
		return nil, err
	}
	return s.promisingSteps(id)
}

func (s *Searcher[N, C]) count(id int32) {
	s.counted = true
	s.stats.Expanded++
	r := &s.records[id]
	r.expanded = true
	if least := s.records[s.nearest].h; r.h < least || r.h == least && s.g[id] < s.g[s.nearest] {
		s.nearest = id
	}
}

// promisingSteps picks from s.edges those that lead to a new node, or beat the g of an old one.
func (s *Searcher[N, C]) promisingSteps(id int32) ([]step, error) {
	if len(s.edges) > len(s.steps) {
		s.steps, s.targets = make([]step, 2*len(s.edges)), make([]uint32, 2*len(s.edges))
	}
	nodes.FindTargets(&s.table, s.edges, s.targets)
	steps, allFit := s.sift(s.g[id])
	if !allFit {
		return steps, s.prune(id)
	}
	return steps, nil
}

// sift is the dense loop of promisingSteps. Few edges are promising, and no processor
// can guess which, so it picks them without a branch, and calls nothing.
func (s *Searcher[N, C]) sift(here num.Total) (promising []step, allFit bool) {
	edges, steps, most := s.edges, s.steps, s.limit.most
	unmet := uint32(len(s.g))
	known := s.g[:unmet+1] // number leaves room, so that an unmet node has a g to read
	kept, allFit := 0, true
	for i, to := range s.targets[:len(edges)] {
		g, fits := num.Extend(here, edges[i].Cost, most)
		if !fits || edges[i].Cost < 0 {
			allFit = false
			continue
		}
		isNew := queue.Bit(to == unmet)
		steps[kept] = step{g, int32(to) | int32(isNew)*none, int32(i)}
		kept += isNew | queue.Bit(g < known[to])
	}
	return steps[:kept], allFit
}

// meet returns the number of the node that a step leads to. A new node gets its number and its h.
func (s *Searcher[N, C]) meet(by step) (id int32, isNew bool, err error) {
	if by.to != none {
		return by.to, false, nil
	}
	n := s.edges[by.edge].To
	h, err := s.estimate(n)
	if err != nil {
		return none, false, err
	}
	return s.number(n, h)
}

// number finds or makes the record of n.
func (s *Searcher[N, C]) number(n N, h C) (id int32, isNew bool, err error) {
	number := s.table.Number(n)
	switch {
	case number < 0:
		return none, false, s.fail(fault.Unnumbered(n, number))
	case number < len(s.records):
		return int32(number), false, nil
	}
	s.g = append(s.g, 0, 0)[:number+1]
	s.records = append(s.records, record[C]{})
	r := &s.records[number]
	r.h, r.parent = h, none
	return int32(number), true, nil
}

func (s *Searcher[N, C]) estimate(n N) (h C, err error) {
	switch {
	case s.goal.isNode && s.heuristic != nil:
		h = s.heuristic(n, s.goal.node)
	case s.goal.estimate != nil:
		h = s.goal.estimate(n)
	default:
		return 0, nil
	}
	if err := s.watch.Err(); err != nil {
		return 0, err
	}
	if !num.Valid(h) {
		return 0, s.fail(fault.Estimate(n, h))
	}
	return h, nil
}

// addStart leaves h to estimateStarts, which has a context to check.
func (s *Searcher[N, C]) addStart(n N) {
	if s.failure == nil {
		s.failure = fault.End(s.validator(), "start", n)
	}
	if s.failure == nil {
		_, _, s.failure = s.number(n, 0)
	}
}

func (s *Searcher[N, C]) estimateStarts() error {
	for ; !s.pass.begun && s.estimated < len(s.records); s.estimated++ {
		h, err := s.estimate(s.table.Nodes[s.estimated])
		if err != nil {
			return err
		}
		s.records[s.estimated].h = h
		if h < s.records[s.nearest].h {
			s.nearest = int32(s.estimated)
		}
	}
	return nil
}

// fail ends the search for good.
func (s *Searcher[N, C]) fail(err error) error {
	s.failure = err
	return err
}
