package roadmap_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/roadmap/roadmaptest"
)

// bellmanFord returns the distance from each pose, by trying every turn and step until none helps.
func bellmanFord(g *roadmap.Graph, w roadmap.Weights, goal roadmap.Node) [][4]int32 {
	distances := make([][4]int32, g.Len())
	for v := range distances {
		distances[v] = [4]int32{roadmap.Far, roadmap.Far, roadmap.Far, roadmap.Far}
	}
	distances[goal] = [4]int32{}
	for range 4 * g.Len() {
		for v := range roadmap.Node(g.Len()) {
			for h := range roadmap.Heading(4) {
				at := &distances[v]
				at[h] = min(at[h], at[h.Turn(1)]+w.Turn, at[h.Turn(-1)]+w.Turn)
				for i, a := range g.Entries.Row(v) {
					if a.Heading == h || a.Heading == roadmap.AnyHeading {
						distances[a.To][h] = min(distances[a.To][h], at[h]+w.Entries[int(g.Entries.First[v])+i])
					}
				}
			}
		}
	}
	return distances
}

func TestDistancesMatchBellmanFord(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var d roadmap.Distances
	for round := range 300 {
		g := roadmaptest.Random(random, 2+random.IntN(25), round%3 > 0)
		w := roadmap.Weights{Turn: 1 + random.Int32N(roadmap.MaxTurnWeight)}
		for range g.Entries.Items {
			w.Entries = append(w.Entries, 1+random.Int32N([]int32{3, 30, 60_000}[round/3%3]))
		}
		m := roadmap.NewMeasurer(g, w)
		for _, margin := range []int32{0, 5, roadmap.Far} {
			goal, from := random.Int32N(int32(g.Len())), random.Int32N(int32(g.Len()))
			want := bellmanFord(g, w, goal)
			m.Measure(&d, goal, from, margin)
			require.True(t, d.IsWhole || margin != roadmap.Far)
			for v := range roadmap.Node(g.Len()) {
				if !d.IsWhole && d.Least(v) == roadmap.Far {
					require.Greater(t, want[v][0]+2*w.Turn, d.Least(from)+margin)
					continue
				}
				require.Equal(t, want[v], [4]int32{d.At(v, 0), d.At(v, 1), d.At(v, 2), d.At(v, 3)})
			}
		}
	}
}
