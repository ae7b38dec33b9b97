package astar

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/watch"
)

// Ranking says which routes [KShortest] counts.
// Under each, parallel edges give different routes.
type Ranking uint8

// The rankings.
const (
	// Walks may repeat nodes and edges, and may pass through the goal.
	// Each further one takes logarithmic time, by Eppstein's sidetrack heaps.
	// A zero-cost cycle gives endlessly many of one cost; DistinctCosts gets past it.
	Walks Ranking = iota
	// DistinctCosts is Walks with one route for each cost. Float costs count as
	// equal within one part in 10¹⁰ (for float32, in 10⁶) of the cheaper. Routes are always farther
	// apart than that. Rounding may hide a cost that is up to twice as far from a listed one.
	//
	// It is about as quick as Walks, but where very many routes tie, each takes a pass over the nodes that they cover.
	// It is slowest, after a few hundred routes, where unequal sums are only about one such part apart.
	// That happens on a grid with a DiagonalCost of 1.4, which is rounded up; 1.5 is held exactly.
	DistinctCosts
	// Loopless routes never repeat a node. On a road map, they are nearly all alike.
	// By Yen's algorithm, each further one usually takes one short search, and at worst one for each node of the last route.
	Loopless
)

// Route is one result of [KShortest]. It builds its path only when asked, and stays valid on any goroutine.
type Route[N comparable, C Cost] struct {
	Cost C

	noEncoding `yaml:",inline"`

	graph *snapshot[N, C]
	last  *detour
}

// detour is a sidetrack: an arc that leaves the tree of cheapest paths to the
// goal. A route is known by its detours alone, and routes share earlier ones.
type detour struct {
	previous *detour
	arc      int32     // none in the first, which stands for the cheapest route
	cost     num.Total // of the route that makes no further detour
}

// Path builds the route's path, with both ends.
func (r Route[N, C]) Path() Path[N, C] {
	if r.graph == nil {
		return Path[N, C]{}
	}
	nodes := []N{r.graph.nodes.Node(0)}
	for _, id := range r.graph.arcsOf(r.last) {
		nodes = append(nodes, r.graph.nodes.Node(r.graph.arcs[id].to))
	}
	return Path[N, C]{nodes, r.Cost}
}

// Edges builds a list that gives, for each step, its place among the edges that its node appended.
func (r Route[N, C]) Edges() []int {
	if r.graph == nil {
		return nil
	}
	arcs := r.graph.arcsOf(r.last)
	places := make([]int, len(arcs))
	for i, id := range arcs {
		places[i] = int(id - r.graph.first[r.graph.arcs[id].from])
	}
	return places
}

// KShortest yields the routes between two nodes, cheapest first, finding each
// only when it is asked for. If there are no more, or none, it just ends. An
// error is the last thing that it yields.
//
// It first reads all of g that from can reach, which must be finite: at most 2²⁶
// nodes and 2²⁸ edges. That, and one search back from the goal, is most of the time for the first few routes.
//
// Zero costs, loops and parallel edges are allowed. When from is to, the first route has no steps,
// and is the only loopless one. If the routes end because their costs overflow, the error is [ErrOverflow].
//
// For routes that a driver would call different, use
// [github.com/astar/astar/road.Hierarchy.Alternatives].
func KShortest[N comparable, C Cost](ctx context.Context, g Graph[N, C], from, to N, r Ranking) iter.Seq2[Route[N, C], error] {
	return func(yield func(Route[N, C], error) bool) {
		if err := rank(ctx, g, from, to, r, func(route Route[N, C]) bool { return yield(route, nil) }); err != nil {
			yield(Route[N, C]{}, err)
		}
	}
}

// KthShortest returns route k of [KShortest], counting from 1, or [ErrNoPath] if
// there are fewer. A k above 2²⁶ is refused with [ErrBudget].
func KthShortest[N comparable, C Cost](ctx context.Context, g Graph[N, C], from, to N, k int, r Ranking) (Path[N, C], error) {
	if k < 1 {
		return Path[N, C]{}, fmt.Errorf("k is %d: it counts from 1", k)
	}
	if k > limit.Routes {
		return Path[N, C]{}, fmt.Errorf("%w: k is %d, over the limit of %d", ErrBudget, k, limit.Routes)
	}
	count := 0
	for route, err := range KShortest(ctx, g, from, to, r) {
		count++
		switch {
		case err != nil:
			return Path[N, C]{}, err
		case count == k:
			return route.Path(), nil
		}
	}
	return Path[N, C]{}, fmt.Errorf("%w: route %d of %d", ErrNoPath, k, count)
}

// ranker returns the next route after the first, or nil when there are no more.
type ranker func(ctx context.Context) (*detour, error)

// rank calls emit until it returns false, the routes end, or there is an error.
func rank[N comparable, C Cost](ctx context.Context, g Graph[N, C], from, to N, r Ranking, emit func(Route[N, C]) bool) error {
	if r > Loopless {
		return fmt.Errorf("unknown Ranking %d", r)
	}
	s, err := takeSnapshot(ctx, g, []N{from}, to)
	if err != nil {
		return err
	}
	var route *detour
	var more ranker
	if s.leadsToGoal(0) {
		route = &detour{arc: none, cost: s.remaining[0]}
	}
	w := watch.New(ctx)
	for route != nil {
		if !emit(Route[N, C]{Cost: num.Narrow[C](route.cost), graph: s, last: route}) {
			return nil
		}
		if err := w.Err(); err != nil {
			return err
		}
		if more == nil {
			more = s.newRanker(r, route)
		}
		route, err = more(ctx)
		if err != nil {
			return err
		}
	}
	if s.overflowed {
		return ErrOverflow
	}
	return nil
}

func (s *snapshot[N, C]) newRanker(r Ranking, cheapest *detour) ranker {
	switch r {
	case Walks:
		w := newWalks(s, cheapest)
		return func(context.Context) (*detour, error) { return w.next(), nil }
	case DistinctCosts:
		return newDistinct(s, cheapest).next
	default:
		return newLoopless(s, cheapest).next
	}
}

// excess returns what taking an arc adds to the cheapest cost from its tail.
// It reports false if no route of countable cost takes the arc.
func (s *snapshot[N, C]) excess(id int32) (num.Total, bool) {
	a := &s.arcs[id]
	if !s.leadsToGoal(a.to) {
		return 0, false
	}
	via, ok := s.add(num.Widen(a.cost), s.remaining[a.to])
	if !ok {
		return 0, false
	}
	return num.Minus[C](via, s.remaining[a.from]), true
}

func (s *snapshot[N, C]) add(a, b num.Total) (num.Total, bool) {
	sum, ok := num.Join[C](a, b)
	if !ok {
		s.overflowed = true
	}
	return sum, ok
}

// extend adds an arc to a list of detours, if it is one. It returns nil if the cost overflows.
func (s *snapshot[N, C]) extend(before *detour, id int32) *detour {
	if id == s.onward[s.arcs[id].from] {
		return before
	}
	excess, usable := s.excess(id)
	if cost, ok := s.add(before.cost, excess); usable && ok {
		return &detour{before, id, cost}
	}
	return nil
}

// arcsOf lists every arc of a route, by following the tree between its detours.
func (s *snapshot[N, C]) arcsOf(last *detour) (arcs []int32) {
	var detours []int32
	for d := last; d.arc != none; d = d.previous {
		detours = append(detours, d.arc)
	}
	at := int32(0)
	follow := func(to int32) {
		for at != to {
			arcs = append(arcs, s.onward[at])
			at = s.arcs[s.onward[at]].to
		}
	}
	for _, id := range slices.Backward(detours) {
		follow(s.arcs[id].from)
		arcs = append(arcs, id)
		at = s.arcs[id].to
	}
	follow(s.goal)
	return arcs
}
