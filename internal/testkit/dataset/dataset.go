// Package dataset finds the public benchmark data for tests and benchmarks,
// through the ASTAR_DATA variable.
package dataset

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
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
func Scenario(tb testing.TB, path string, legend map[rune]float64, moves astar.Moves) (*astar.Grid, []mapio.ScenarioQuery) {
	tb.Helper()
	mapPath := regexp.MustCompile(`(\.map|-random-1|-10000agents-1)\.scen$`).ReplaceAllString(path, ".map")
	g, err := mapio.ReadGrid(Open(tb, mapPath), legend, astar.GridOptions{Moves: moves})
	require.NoError(tb, err)
	queries, err := mapio.ReadScenario(Open(tb, path), g)
	require.NoError(tb, err)
	return g, queries
}

// EachScenario runs test on every Moving AI scenario. A path keeps to the class of
// terrain that it starts in, so water and trees each get a grid through a legend.
func EachScenario(t *testing.T, test func(t *testing.T, g *astar.Grid, queries []mapio.ScenarioQuery)) {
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
				queries = slices.DeleteFunc(queries, func(q mapio.ScenarioQuery) bool { return g.Validate(q.From) != nil })
				test(t, g, queries)
				left -= len(queries)
				if left == 0 {
					return
				}
			}
			t.Errorf("%d queries start in no class of terrain", left)
		})
	}
}

// CheckPaths holds find to the published lengths, and walks each path cell by cell.
func CheckPaths(t *testing.T, g *astar.Grid, queries []mapio.ScenarioQuery, find func(from, to astar.Point) (astar.Path[astar.Point, float64], error)) {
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
