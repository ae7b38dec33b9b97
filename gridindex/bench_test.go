package gridindex_test

import (
	"strconv"
	"testing"

	"github.com/astar/astar"
	"github.com/astar/astar/gridindex"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
)

func benchmarkIndex(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
	x := dataset.TimeBuild(b, func() (*gridindex.Index, error) { return gridindex.Build(b.Context(), g, gridindex.Options{}) })
	dataset.Time(b, "Index.Path", queries, dataset.Finder(x.Path))
	dataset.TimeInParallel(b, "Index.Path", queries, dataset.Finder(x.Path))
	dataset.Time(b, "Distance", queries, func(from, to astar.Point) error {
		_, err := x.Distance(from, to)
		return err
	})
	dataset.Time(b, "Grid.Path", queries, dataset.Finder(g.Path))
	dataset.TimeInParallel(b, "Grid.Path", queries, dataset.Finder(g.Path))
}

func BenchmarkIndex(b *testing.B) {
	dataset.EachMap(b, astar.Eight, func(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
		benchmarkIndex(b, g, queries)
		dataset.Time(b, "textbook", queries, dataset.Textbook(g))
	})
}

// BenchmarkGrowth compares a map with one of ten times the cells.
func BenchmarkGrowth(b *testing.B) {
	for _, side := range []int{512, 1619} {
		b.Run("side="+strconv.Itoa(side), func(b *testing.B) {
			g := mapgen.New("rooms", side, astar.GridOptions{Moves: astar.Eight})
			benchmarkIndex(b, g, mapgen.Queries(g, 200))
		})
	}
}
