package road_test

import (
	"bytes"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/textbook"
	"github.com/astar/astar/road"
)

func BenchmarkTown(b *testing.B) {
	for _, side := range []int{316, 1000} {
		b.Run("nodes="+strconv.Itoa(side*side), func(b *testing.B) {
			g, r := mapgen.Town(side), mapgen.Rand(1)
			queries := make([][2]int, 200)
			for i := range queries { // on the main streets, which all connect
				queries[i] = [2]int{r.IntN(side/8)*8*side + r.IntN(side), r.IntN(side/8)*8*side + r.IntN(side)}
			}
			benchmarkHierarchy(b, g, queries)
		})
	}
}

func BenchmarkNewYork(b *testing.B) {
	g, queries := newYork(b, "d")
	dataset.Time(b, "textbook", queries, func(from, to int) error {
		var buffer [8]astar.Edge[int, int64]
		textbook.AStar(from, to, func(v int) []textbook.Edge[int] {
			arcs := g.AppendEdges(buffer[:0], v)
			edges := make([]textbook.Edge[int], len(arcs))
			for i, a := range arcs {
				edges[i] = textbook.Edge[int]{To: a.To, Cost: float64(a.Cost)}
			}
			return edges
		}, func(int) float64 { return 0 })
		return nil
	})
	greatCircle, err := g.GreatCircle()
	require.NoError(b, err)
	landmarks, err := g.Landmarks(b.Context(), 16)
	require.NoError(b, err)
	for i, h := range []astar.Heuristic[int, int64]{greatCircle, landmarks} {
		dataset.Time(b, []string{"GreatCircle", "Landmarks"}[i], queries, func(from, to int) error {
			_, err := astar.Search(g, from, to, h)
			return err
		})
	}
	benchmarkHierarchy(b, g, queries)
}

func benchmarkHierarchy(b *testing.B, g *road.Graph, queries [][2]int) {
	var saved bytes.Buffer
	h := dataset.TimeBuild(b, func() (*road.Hierarchy, error) { return road.Contract(b.Context(), g, road.Options{}) })
	require.NoError(b, h.Save(&saved))
	b.Run("by=Load", func(b *testing.B) {
		for b.Loop() {
			_, err := road.Load(bytes.NewReader(saved.Bytes()), g)
			require.NoError(b, err)
		}
		b.ReportMetric(float64(saved.Len())/1e6, "MB-saved")
	})
	runtime.GC()
	path := dataset.Finder(h.Path)
	dataset.Time(b, "Path", queries, path)
	dataset.TimeInParallel(b, "Path", queries, path)
	dataset.Time(b, "Distance", queries, func(from, to int) error {
		_, err := h.Distance(from, to)
		return err
	})
	// Too many to stay in the cache, as a few hundred do.
	var many [][2]int
	for _, a := range queries {
		for _, c := range queries {
			many = append(many, [2]int{(a[0] + len(many)*61) % g.Len(), (c[1] + len(many)*97) % g.Len()})
		}
	}
	many = slices.DeleteFunc(many, func(q [2]int) bool { return path(q[0], q[1]) != nil })
	dataset.Time(b, "Path-cold", many, path)
}
