package dataset

import (
	"io"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/textbook"
	"github.com/astar/astar/mapio"
)

// Pairs is a list of starts and goals.
type Pairs = [][2]astar.Point

// EachMap runs a benchmark on generated 512×512 maps and, if there is data, on the Headline maps.
// The first have 50 random queries, and the second 200 evenly spaced through their scenarios.
func EachMap(b *testing.B, moves astar.Moves, run func(b *testing.B, g *astar.Grid, queries Pairs)) {
	const count = 200
	for _, kind := range mapgen.Kinds {
		b.Run("map="+kind, func(b *testing.B) {
			g := mapgen.New(kind, 512, astar.GridOptions{Moves: moves})
			run(b, g, mapgen.Queries(g, count/4))
		})
	}
	for _, name := range Headline {
		b.Run("map="+name, func(b *testing.B) {
			g, all := Scenario(b, Path(b, "movingai/"+name+".map.scen"), nil, moves)
			run(b, g, Spaced(all, count))
		})
	}
}

// Spaced returns so many queries, evenly spaced through a scenario.
func Spaced(all []mapio.ScenarioQuery, count int) Pairs {
	queries := make(Pairs, count)
	for i := range queries {
		q := all[i*len(all)/count]
		queries[i] = [2]astar.Point{q.From, q.To}
	}
	return queries
}

// Time runs one contestant over whole passes of the queries, so that each is
// timed on the same work. It reports the mean time of a query as ns/op.
func Time[N comparable](b *testing.B, name string, queries [][2]N, query func(from, to N) error) {
	b.Run("by="+name, func(b *testing.B) {
		for b.Loop() {
			for _, q := range queries {
				if err := query(q[0], q[1]); err != nil {
					b.Fatal(err)
				}
			}
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(queries)), "ns/op")
	})
}

// Costs copies a grid to a plain slice, for the baseline. A wall costs 0.
func Costs(g *astar.Grid) func(x, y int) float64 {
	size, costs := g.Bounds().Size(), make([]float64, g.Len())
	for _, p := range mapgen.OpenCells(g) {
		costs[g.Index(p)] = g.Cost(p)
	}
	return func(x, y int) float64 {
		if x < 0 || y < 0 || x >= size.X || y >= size.Y {
			return 0
		}
		return costs[y*size.X+x]
	}
}

// Textbook returns the baseline search for a grid under Four or Eight.
func Textbook(g *astar.Grid) func(from, to astar.Point) error {
	cost := Costs(g)
	weighted := slices.ContainsFunc(mapgen.OpenCells(g), func(p astar.Point) bool { return g.Cost(p) != 1 })
	open := func(x, y int) bool { return cost(x, y) > 0 }
	eight := g.Options().Moves != astar.Four
	return func(from, to astar.Point) error {
		var path []astar.Point
		if eight && !weighted {
			path, _ = textbook.Octile(open, from, to)
		} else {
			path, _ = textbook.AStar(from, to, textbook.Terrain(cost, eight), func(p astar.Point) float64 { return g.Estimate(p, to) })
		}
		if path == nil {
			return astar.ErrNoPath
		}
		return nil
	}
}

// TimeInParallel is like Time, on GOMAXPROCS goroutines. Its ns/op is the inverse of throughput.
func TimeInParallel[N comparable](b *testing.B, name string, queries [][2]N, query func(from, to N) error) {
	b.Run("by="+name+"-parallel", func(b *testing.B) {
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				for _, q := range queries {
					if err := query(q[0], q[1]); err != nil {
						b.Error(err)
					}
				}
			}
		})
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(queries)), "ns/op")
	})
}

// TimeBuild times the building of an index, reports the memory that it holds, and returns it.
func TimeBuild[T interface{ Save(io.Writer) error }](b *testing.B, build func() (T, error)) T {
	var index T
	built := false
	rebuild := func(b *testing.B) {
		var err error
		index, err = build()
		require.NoError(b, err)
		built = true
	}
	before := HeapInUse()
	b.Run("by=Build", func(b *testing.B) {
		for b.Loop() {
			rebuild(b)
		}
		b.ReportMetric((HeapInUse()-before)/1e6, "MB-held")
	})
	if !built { // -bench left it out
		rebuild(b)
	}
	return index
}

// Finder adapts a Path method for Time.
func Finder[N comparable, C astar.Cost](find func(from, to N) (astar.Path[N, C], error)) func(from, to N) error {
	return func(from, to N) error {
		_, err := find(from, to)
		return err
	}
}

// HeapInUse returns the bytes that are left after a collection.
func HeapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools take two
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
