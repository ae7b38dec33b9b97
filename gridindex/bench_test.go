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

// BenchmarkGrowth compares maps with ones of ten times the cells.
func BenchmarkGrowth(b *testing.B) {
	eight := astar.GridOptions{Moves: astar.Eight}
	for _, kind := range []struct {
		name string
		make func(b *testing.B, side int) *astar.Grid
	}{
		{"Berlin", func(b *testing.B, side int) *astar.Grid {
			g, _ := dataset.Scenario(b, dataset.Path(b, "movingai/Berlin_0_512.map.scen"), nil, astar.Eight)
			return mapgen.Tile(g, side)
		}},
		{"city", func(_ *testing.B, side int) *astar.Grid { return mapgen.City(side, eight) }},
		{"rooms", func(_ *testing.B, side int) *astar.Grid { return mapgen.New("rooms", side, eight) }},
		{"clutter", func(_ *testing.B, side int) *astar.Grid { return mapgen.New("clutter", side, eight) }},
	} {
		for _, side := range []int{512, 1619} {
			b.Run("map="+kind.name+"/side="+strconv.Itoa(side), func(b *testing.B) {
				g := kind.make(b, side)
				benchmarkIndex(b, g, mapgen.Queries(g, 50))
			})
		}
	}
}
