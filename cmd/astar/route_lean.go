package main

import (
	"context"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/road"
)

// leanFromNodes is the size of graph from which a leanSearch answers.
const leanFromNodes = 1 << 19

// leanSearch is A* in 13 bytes a node. A Searcher can pause, resume and report, and as its lists
// grow it takes over ten times that: for a route across a large graph, twice as much as the graph.
type leanSearch struct {
	graph    *road.Graph
	estimate astar.Heuristic[int, int64] // or nil

	// By node. cost and parent mean nothing until it is met.
	state  []nodeState
	cost   []int64
	parent []int32

	open  queue.Wide[int64, int32] // a node that improves gets a new entry, which comes out first
	edges []astar.Edge[int, int64]
}

type nodeState uint8

const (
	unmet nodeState = iota
	waiting
	expanded
)

func newLeanSearch(g *road.Graph, estimate astar.Heuristic[int, int64]) *leanSearch {
	n := g.Len()
	return &leanSearch{graph: g, estimate: estimate, state: make([]nodeState, n), cost: make([]int64, n), parent: make([]int32, n)}
}

// search takes two nodes of the graph.
func (s *leanSearch) search(ctx context.Context, from, to int) (astar.Path[int, int64], error) {
	const checkEvery = 1024
	clear(s.state)
	s.open = queue.Wide[int64, int32]{}
	s.reach(from, from, 0, to)
	for pops := 0; s.open.Len() > 0; pops++ {
		if pops%checkEvery == 0 && ctx.Err() != nil {
			return astar.Path[int, int64]{}, context.Cause(ctx)
		}
		total, popped := s.open.Pop()
		node := int(popped)
		switch {
		case s.state[node] == expanded:
			continue
		case total == math.MaxInt64: // sums stop here, and the general search can tell whether one overflowed
			return astar.NewSearcher(s.graph, s.estimate).Search(ctx, from, to)
		case node == to:
			return s.path(from, to), nil
		}
		s.state[node] = expanded
		s.edges = s.graph.AppendEdges(s.edges[:0], node)
		for _, e := range s.edges {
			if cost := num.Sum(s.cost[node], e.Cost); s.state[e.To] == unmet || cost < s.cost[e.To] {
				s.reach(e.To, node, cost, to)
			}
		}
	}
	return astar.Path[int, int64]{}, astar.ErrNoPath
}

// reach records the best way yet to a node, and queues it.
func (s *leanSearch) reach(node, parent int, cost int64, goal int) {
	s.state[node], s.cost[node], s.parent[node] = waiting, cost, int32(parent)
	total := cost
	if s.estimate != nil {
		total = num.Sum(cost, s.estimate(node, goal))
	}
	s.open.Push(total, int32(node))
}

func (s *leanSearch) path(from, to int) astar.Path[int, int64] {
	nodes := []int{to}
	for node := to; node != from; {
		node = int(s.parent[node])
		nodes = append(nodes, node)
	}
	slices.Reverse(nodes)
	return astar.Path[int, int64]{Nodes: nodes, Cost: s.cost[to]}
}
