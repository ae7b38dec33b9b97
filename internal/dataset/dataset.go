// Package dataset finds the public benchmark data for tests and benchmarks,
// through the ASTAR_DATA variable.
package dataset

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/mapgen"
	"github.com/astar/astar/internal/oracle"
	"github.com/astar/astar/internal/textbook"
	"github.com/astar/astar/mapio"
)

// Headline lists the Moving AI maps on which speeds are stated.
var Headline = []string{"brc202d", "Aftershock", "Berlin_0_512", "maze512-8-0", "random512-20-0", "32room_000"}

// Path returns the path of a data file, or skips the test if there is no data.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("ASTAR_DATA")
	if root == "" {
		tb.Skip("ASTAR_DATA is not set")
	}
	return filepath.Join(root, name)
}

// Open opens a file until the test ends.
func Open(tb testing.TB, path string) io.Reader {
	tb.Helper()
	file, err := mapio.Open(path)
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, file.Close()) })
	return file
}

// Scenario loads a scenario file and the map that it names, which lies beside it.
func Scenario(tb testing.TB, path string, legend map[rune]float64, moves astar.Moves) (*astar.Grid, []mapio.Query) {
	tb.Helper()
	mapPath := strings.TrimSuffix(strings.TrimSuffix(path, ".map.scen"), "-random-1.scen") + ".map"
	g, err := mapio.ReadGrid(Open(tb, mapPath), legend, astar.GridOptions{Moves: moves})
	require.NoError(tb, err)
	queries, err := mapio.ReadScenario(Open(tb, path), g)
	require.NoError(tb, err)
	return g, queries
}

// EachScenario runs test on every Moving AI scenario. A path keeps to the class of
// terrain that it starts in, so water and trees each get a grid through a legend.
func EachScenario(t *testing.T, test func(t *testing.T, g *astar.Grid, queries []mapio.Query)) {
	t.Helper()
	plain, _ := filepath.Glob(Path(t, "movingai/*.scen"))
	multiAgent, _ := filepath.Glob(Path(t, "movingai/mapf/*.scen"))
	require.NotEmpty(t, plain)
	wall := math.Inf(1)
	classes := []map[rune]float64{nil, {'W': 1, '.': wall, 'S': wall}, {'T': 1, '.': wall, 'S': wall}}
	for _, path := range append(plain, multiAgent...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			left := 0
			for i, legend := range classes {
				g, queries := Scenario(t, path, legend, astar.Eight)
				if i == 0 {
					left = len(queries)
				}
				queries = slices.DeleteFunc(queries, func(q mapio.Query) bool { return g.Validate(q.From) != nil })
				test(t, g, queries)
				if left -= len(queries); left == 0 {
					return
				}
			}
			t.Errorf("%d queries start in no class of terrain", left)
		})
	}
}

// Pairs is a list of starts and goals.
type Pairs = [][2]astar.Point

// EachMap runs a benchmark on generated 512×512 maps and, if there is data, on the Headline maps.
// Each has 200 queries: random ones, or evenly spaced through its scenario.
func EachMap(b *testing.B, moves astar.Moves, run func(b *testing.B, g *astar.Grid, queries Pairs)) {
	const count = 200
	for _, kind := range mapgen.Kinds {
		b.Run("map="+kind, func(b *testing.B) {
			g := mapgen.New(kind, 512, astar.GridOptions{Moves: moves})
			run(b, g, mapgen.Queries(g, count))
		})
	}
	for _, name := range Headline {
		b.Run("map="+name, func(b *testing.B) {
			g, all := Scenario(b, Path(b, "movingai/"+name+".map.scen"), nil, moves)
			queries := make(Pairs, count)
			for i := range queries {
				q := all[i*len(all)/count]
				queries[i] = [2]astar.Point{q.From, q.To}
			}
			run(b, g, queries)
		})
	}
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

// Textbook returns the baseline search for a grid under Four or Eight, reading
// cells from a plain slice.
func Textbook(g *astar.Grid) func(from, to astar.Point) error {
	size := g.Bounds().Size()
	costs, weighted := make([]float64, g.Len()), false
	for _, p := range mapgen.OpenCells(g) {
		costs[g.Index(p)] = g.Cost(p)
		weighted = weighted || g.Cost(p) != 1
	}
	cost := func(x, y int) float64 {
		if x < 0 || y < 0 || x >= size.X || y >= size.Y {
			return 0
		}
		return costs[y*size.X+x]
	}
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

// CheckPaths holds find to the published lengths, and walks each path cell by cell.
func CheckPaths(t *testing.T, g *astar.Grid, queries []mapio.Query, find func(from, to astar.Point) (astar.Path[astar.Point, float64], error)) {
	t.Helper()
	plain := oracle.Plain(g)
	for _, q := range queries {
		path, err := find(q.From, q.To)
		if q.Length == 0 && q.From != q.To {
			require.ErrorIs(t, err, astar.ErrNoPath, "line %d", q.Line)
			continue
		}
		require.NoError(t, err, "line %d", q.Line)
		require.InDelta(t, q.Length, path.Cost, 0.0051, "line %d", q.Line)
		require.Equal(t, path.Cost, oracle.Walk(t, plain, path.Nodes, q.From, q.To), "line %d", q.Line)
	}
}
