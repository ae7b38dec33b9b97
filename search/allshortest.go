package search

import (
	"context"
	"iter"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/watch"
)

// PathSet is all the cheapest paths between two nodes that repeat no node.
// Paths differ by their nodes, so equal parallel edges count once.
// Any number of goroutines may use it.
type PathSet[N comparable, C astar.Cost] struct {
	Cost C // of each path

	nodes []N     // the goal first
	next  [][]int // by node, its successors on cheapest paths
	start int
}

const goalNumber = 0

// AllShortest finds every cheapest path, in little more time than finding one.
// The heuristic must be admissible, or nil. Float costs are compared as for
// [astar.DistinctCosts]. Endlessly many nodes must not tie with the goal.
func AllShortest[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], from, to N, h astar.Heuristic[N, C]) (*PathSet[N, C], error) {
	if h == nil {
		h = func(N, N) C { return 0 }
	}
	validator, _ := g.(astar.Validator[N])
	if err := fault.Ends(validator, from, to); err != nil {
		return nil, err
	}
	// Go on past the goal, through every node that ties with it.
	s := astar.NewSearcher(g, nil)
	s.StartFunc([]N{from}, func(n N) bool {
		here, _ := s.Cost(n)
		least, found := s.Cost(to)
		return found && num.Exceeds(num.Sum(here, h(n, to)), least)
	}, func(n N) C { return h(n, to) })
	_, err := s.Run(ctx)
	least, found := s.Cost(to)
	if err != nil && (!fault.IsExhausted(err) || !found) {
		return nil, err
	}
	parents, err := tightParents(ctx, g, s, to)
	if err != nil {
		return nil, err
	}
	set := &PathSet[N, C]{Cost: least, nodes: []N{to}, next: [][]int{nil}}
	numbers := map[N]int{to: goalNumber}
	for v := 0; v < len(set.nodes); v++ {
		for _, parent := range parents[set.nodes[v]] {
			if _, ok := numbers[parent]; !ok {
				numbers[parent] = len(set.nodes)
				set.nodes, set.next = append(set.nodes, parent), append(set.next, nil)
			}
			set.next[numbers[parent]] = append(set.next[numbers[parent]], v)
		}
	}
	set.start = numbers[from]
	return set, nil
}

// tightParents lists, for each node, the expanded nodes through which it is reached at its least cost.
func tightParents[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], s *astar.Searcher[N, C], goal N) (map[N][]N, error) {
	parents := map[N][]N{}
	var edges []astar.Edge[N, C]
	for n, here := range s.Reached() {
		if err := watch.Err(ctx); err != nil {
			return nil, err
		}
		if n == goal {
			continue
		}
		edges = g.AppendEdges(edges[:0], n)
		for _, e := range edges {
			via, fits := num.Add(here, e.Cost)
			if least, met := s.Cost(e.To); fits && met && isTight(via, least, e.Cost) {
				if known := parents[e.To]; len(known) == 0 || known[len(known)-1] != n {
					parents[e.To] = append(known, n)
				}
			}
		}
	}
	return parents, nil
}

// isTight reports whether an edge arrives at the least cost. On a very dear path the
// tolerance could swallow whole edges, so rounding must also be small beside the edge.
func isTight[C astar.Cost](via, least, edge C) bool {
	return !num.Exceeds(via, least) && (edge == 0 || via <= least || via-least <= edge/64)
}

// All yields the paths one by one, each in new memory, always in the same order.
// If the context ends, its error is the last thing yielded.
func (p *PathSet[N, C]) All(ctx context.Context) iter.Seq2[astar.Path[N, C], error] {
	return func(yield func(astar.Path[N, C], error) bool) {
		err := p.walk(ctx, p.start, make([]bool, len(p.nodes)), func(int) bool { return true }, func(trail []int) bool {
			if trail[len(trail)-1] != goalNumber {
				return true
			}
			nodes := make([]N, len(trail))
			for i, v := range trail {
				nodes[i] = p.nodes[v]
			}
			return yield(astar.Path[N, C]{Nodes: nodes, Cost: p.Cost}, nil)
		})
		if err != nil {
			yield(astar.Path[N, C]{}, err)
		}
	}
}

// walk visits every trail from a node that repeats no node and keeps to those
// allowed, until visit returns false. onTrail is scratch, all false.
func (p *PathSet[N, C]) walk(ctx context.Context, from int, onTrail []bool, allowed func(v int) bool, visit func(trail []int) bool) error {
	trail, tried := []int{from}, []int{0}
	for w := watch.New(ctx); len(trail) > 0; {
		if err := w.Err(); err != nil {
			return err
		}
		top := len(trail) - 1
		v := trail[top]
		if !onTrail[v] && !visit(trail) {
			return nil
		}
		onTrail[v] = true
		untried := p.next[v][tried[top]:]
		if i := slices.IndexFunc(untried, func(w int) bool { return !onTrail[w] && allowed(w) }); i >= 0 {
			tried[top] += i + 1
			trail, tried = append(trail, untried[i]), append(tried, 0)
		} else {
			onTrail[v], trail, tried = false, trail[:top], tried[:top]
		}
	}
	return nil
}
