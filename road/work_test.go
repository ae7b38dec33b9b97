package road

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
)

// The answers stay right when a fast path is lost, so these tests count work.
// Those of the hierarchy are in internal/ch.

const townSide = 40

// slopingTown returns a lattice of streets with a random cost each way. Its first
// two nodes are an island. mapgen.Town would be an import cycle.
func slopingTown(t *testing.T) *Graph {
	r := rand.New(rand.NewPCG(1, 1))
	var arcs []Arc
	join := func(a, b int) {
		arcs = append(arcs, Arc{a, b, 100 + r.Int64N(50)}, Arc{b, a, 100 + r.Int64N(50)})
	}
	join(0, 1)
	locations := make([]Location, townSide*townSide)
	for v := range locations {
		locations[v] = Location{Lat: float64(v/townSide) / 1000, Lon: float64(v%townSide) / 1000}
		if v%townSide > 0 && v-1 > 1 {
			join(v, v-1)
		}
		if v-townSide > 1 {
			join(v, v-townSide)
		}
	}
	g, err := NewGraph(len(locations), arcs)
	require.NoError(t, err)
	g, err = g.WithLocations(locations)
	require.NoError(t, err)
	return g
}

// shareOfDijkstra returns the expansions of random searches with h, for each one without.
func shareOfDijkstra(t *testing.T, g *Graph, h astar.Heuristic[int, int64]) float64 {
	expanded := func(h astar.Heuristic[int, int64]) (total float64) {
		s, r := astar.NewSearcher(g, h), rand.New(rand.NewPCG(2, 2))
		for range 100 {
			_, err := s.Search(t.Context(), 2+r.IntN(g.Len()-2), 2+r.IntN(g.Len()-2))
			require.NoError(t, err)
			total += float64(s.Stats().Expanded)
		}
		return total
	}
	return expanded(h) / expanded(nil)
}

func TestLandmarksSpareMostExpansions(t *testing.T) {
	g := slopingTown(t)
	h, err := g.Landmarks(t.Context(), 4)
	require.NoError(t, err)
	assert.Less(t, shareOfDijkstra(t, g, h), 0.13)
}

func TestGreatCircleSparesExpansions(t *testing.T) {
	g := slopingTown(t)
	h, err := g.GreatCircle()
	require.NoError(t, err)
	assert.Less(t, shareOfDijkstra(t, g, h), 0.55)
}
