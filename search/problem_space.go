package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/watch"
)

// stateSpace presents a Problem to A* as a graph of keys, and remembers which state
// stands for each. It adds costs just as the Searcher does, so the two always agree
// on the cheapest way to a key.
type stateSpace[S any, K comparable, A any, C astar.Cost] struct {
	problem  Problem[S, K, A, C]
	cheapest map[keyNode[K]]*visit[S, A]
	outcomes []outcome[S, A, C] // of the state being expanded
	watch    watch.Watch        // checked after each callback, before its answer is used
	failure  error              // AppendEdges cannot return one
}

// keyNode is a node of a stateSpace. All goals share one node, whatever their keys,
// so that no other state can crowd them out.
type keyNode[K comparable] struct {
	key    K
	isGoal bool
}

// String names the node in the Searcher's errors.
func (n keyNode[K]) String() string { return fmt.Sprintf("key %v", n.key) }

// outcome is what the user gave to one call of add.
type outcome[S, A any, C astar.Cost] struct {
	action A
	to     S
	cost   C
}

// visit is a state and the way to it. It never changes, so the way stays true
// even after a cheaper state has taken over one of the keys along it.
type visit[S, A any] struct {
	state    S
	action   A            // that led here
	previous *visit[S, A] // nil at the start
	total    num.Total    // the cost from the start
}

// chain lists the states and actions from the start to v.
func (v *visit[S, A]) chain() (states []S, actions []A) {
	for ; v.previous != nil; v = v.previous {
		states = append(states, v.state)
		actions = append(actions, v.action)
	}
	states = append(states, v.state)
	slices.Reverse(states)
	slices.Reverse(actions)
	return states, actions
}

// search returns the visit at which the plan ends.
func (s *stateSpace[S, K, A, C]) search(ctx context.Context, from S) (*visit[S, A], error) {
	start, err := s.nodeOf(from)
	if err != nil {
		return nil, err
	}
	s.cheapest[start] = &visit[S, A]{state: from}

	searcher := astar.NewSearcher(s, nil)
	searcher.Weight = cmp.Or(s.problem.Weight, 1)
	searcher.MaxExpanded = s.problem.MaxExpanded
	searcher.StartFunc([]keyNode[K]{start}, s.endsAt, s.estimate)
	goal, err := searcher.Run(ctx)
	if err := cmp.Or(s.failure, err); err != nil {
		return nil, err
	}
	return s.cheapest[goal], nil
}

// endsAt stops the Searcher at a goal, or at once after a failure.
func (s *stateSpace[S, K, A, C]) endsAt(n keyNode[K]) bool { return n.isGoal || s.failure != nil }

func (s *stateSpace[S, K, A, C]) estimate(n keyNode[K]) C {
	if n.isGoal || s.problem.Estimate == nil {
		return 0
	}
	return s.problem.Estimate(s.cheapest[n].state)
}

// AppendEdges implements [astar.Graph].
func (s *stateSpace[S, K, A, C]) AppendEdges(dst []astar.Edge[keyNode[K], C], from keyNode[K]) []astar.Edge[keyNode[K], C] {
	edges, err := s.expand(dst, s.cheapest[from])
	if err != nil {
		s.failure = err
		return dst
	}
	return edges
}

// expand appends an edge for each action that can be taken from a visit.
func (s *stateSpace[S, K, A, C]) expand(edges []astar.Edge[keyNode[K], C], from *visit[S, A]) ([]astar.Edge[keyNode[K], C], error) {
	s.outcomes = s.outcomes[:0]
	s.problem.Actions(from.state, s.add)
	if err := s.watch.Err(); err != nil {
		return nil, err
	}
	for _, o := range s.outcomes {
		if !num.Valid(o.cost) {
			return nil, fmt.Errorf("%w: the action %v from %v costs %v", astar.ErrInvalidCost, o.action, from.state, o.cost)
		}
		to, err := s.nodeOf(o.to)
		if err != nil {
			return nil, err
		}
		s.keepIfCheapest(to, from, o)
		edges = append(edges, astar.Edge[keyNode[K], C]{To: to, Cost: o.cost})
	}
	return edges, nil
}

func (s *stateSpace[S, K, A, C]) add(action A, to S, cost C) {
	if !num.IsInf(cost) {
		s.outcomes = append(s.outcomes, outcome[S, A, C]{action, to, cost})
	}
}

// keepIfCheapest lets an outcome stand for its node, unless one as cheap already does.
func (s *stateSpace[S, K, A, C]) keepIfCheapest(n keyNode[K], from *visit[S, A], o outcome[S, A, C]) {
	total, fits := num.Extend(from.total, o.cost, num.Limit(num.Max[C]()))
	if known := s.cheapest[n]; fits && (known == nil || total < known.total) {
		s.cheapest[n] = &visit[S, A]{state: o.to, action: o.action, previous: from, total: total}
	}
}

func (s *stateSpace[S, K, A, C]) nodeOf(state S) (keyNode[K], error) {
	isGoal := s.problem.Goal(state)
	if err := s.watch.Err(); err != nil || isGoal {
		return keyNode[K]{isGoal: isGoal}, err
	}
	key := s.problem.Key(state)
	if err := s.watch.Err(); err != nil {
		return keyNode[K]{}, err
	}
	return keyNode[K]{key: key}, fault.End(nil, "key", key)
}
