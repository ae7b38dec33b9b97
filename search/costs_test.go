package search_test

import (
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
)

// These helpers show a graph of int costs to a strategy in another cost type,
// so that the oracle stays exact while the strategy has to round.

// inUnits converts a cost. A float counts in tenths, which it cannot hold exactly.
func inUnits[C astar.Cost](cost int) C {
	if C(1)/2 == 0 {
		return C(cost)
	}
	return C(float64(cost) / 10)
}

// graphInUnits is a live view of g.
func graphInUnits[C astar.Cost](g astar.Digraph[int, int]) astar.Graph[int, C] {
	return astar.GraphFunc(func(from int, add func(int, C)) {
		for _, e := range g[from] {
			add(e.To, inUnits[C](e.Cost))
		}
	})
}

func heuristicInUnits[C astar.Cost](h astar.Heuristic[int, int]) astar.Heuristic[int, C] {
	return func(from, to int) C { return inUnits[C](h(from, to)) }
}

// requireCheapest is oracle.Shortest for a path that was found in units.
func requireCheapest[C astar.Cost](t require.TestingT, g astar.Digraph[int, int], distances map[int]int, from, to int, path astar.Path[int, C], err error) {
	oracle.Shortest(t, g, distances, from, to, astar.Path[int, int]{Nodes: path.Nodes, Cost: distances[to]}, err)
	oracle.Same(t, inUnits[C](distances[to]), path.Cost)
}
