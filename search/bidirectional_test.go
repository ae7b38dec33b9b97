package search_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/search"
)

func TestBidirectionalMatchesDijkstra(t *testing.T) {
	t.Run("int", bidirectionalMatchesDijkstra[int])
	t.Run("uint16", bidirectionalMatchesDijkstra[uint16])
	t.Run("float32", bidirectionalMatchesDijkstra[float32])
	t.Run("float64", bidirectionalMatchesDijkstra[float64])
}

func bidirectionalMatchesDijkstra[C astar.Cost](t *testing.T) {
	oracle.Check(t, 60, func(t *rapid.T) {
		g, count := oracle.Digraph(t, 150)
		distances := oracle.Distances(g, 0)
		reverse := graphInUnits[C](oracle.Reverse(g))
		for _, h := range []astar.Heuristic[int, C]{nil, heuristicInUnits[C](oracle.Erratic(t, g, count))} {
			for to := range count {
				path, err := search.Bidirectional(t.Context(), graphInUnits[C](g), reverse, 0, to, h)
				requireCheapest(t, g, distances, 0, to, path, err)
				require.Len(t, slices.Compact(slices.Sorted(slices.Values(path.Nodes))), len(path.Nodes), "a loop")
			}
		}
	})
}

func TestBidirectionalLooksPastTheFirstMeeting(t *testing.T) {
	g := oracle.Edges[int]("S M 4, M S 4, M G 4, G M 4, S A 1, A S 1, A B 5, B A 5, B G 1, G B 1")
	path, err := search.Bidirectional(t.Context(), g, g, "S", "G", nil)
	require.NoError(t, err)
	assert.Equal(t, astar.Path[string, int]{Nodes: []string{"S", "A", "B", "G"}, Cost: 7}, path)
}
