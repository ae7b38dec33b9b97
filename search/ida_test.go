package search_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/search"
)

func TestIDAMatchesDijkstra(t *testing.T) {
	t.Run("int", idaMatchesDijkstra[int])
	t.Run("uint16", idaMatchesDijkstra[uint16])
	t.Run("float32", idaMatchesDijkstra[float32])
	t.Run("float64", idaMatchesDijkstra[float64])
}

func idaMatchesDijkstra[C astar.Cost](t *testing.T) {
	oracle.Check(t, 200, func(t *rapid.T) {
		g, count := oracle.Digraph(t, 9)
		h := heuristicInUnits[C](oracle.Erratic(t, g, count))
		distances := oracle.Distances(g, 0)
		for to := range count {
			path, err := search.IDA(t.Context(), graphInUnits[C](g), 0, func(n int) bool { return n == to }, func(n int) C { return h(n, to) })
			requireCheapest(t, g, distances, 0, to, path, err)
		}
	})
}

func TestIDAEndsOnADeepFreeCycle(t *testing.T) {
	g := astar.Digraph[int, int]{}
	for n := range 300 {
		g.Add(n, n+1, 0)
		g.Add(n, n/2, 0)
	}
	_, err := search.IDA(t.Context(), g, 0, func(n int) bool { return n < 0 }, nil)
	require.ErrorIs(t, err, astar.ErrNoPath)
}
