package dataset

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/mapio"
)

// WeightedMaps lists the maps with terrain whose answers are known.
var WeightedMaps = []string{"dustwallowkeys", "nighthaven", "Map1", "depot-inflated"}

// Weighted loads one of the WeightedMaps under Four or Eight. Each query's
// Length is its least cost under that rule, to 6 decimals.
func Weighted(tb testing.TB, name string, moves astar.Moves) (*astar.Grid, []mapio.ScenarioQuery) {
	tb.Helper()
	require.Contains(tb, []astar.Moves{astar.Four, astar.Eight}, moves, "no answers are known for this rule")
	stem := Path(tb, "weighted/"+name)
	g, err := mapio.ReadGrid(Open(tb, stem+".map.gz"), readLegend(tb, stem+".legend"), astar.GridOptions{Moves: moves})
	require.NoError(tb, err)
	var queries []mapio.ScenarioQuery
	for i, line := range readLines(tb, stem+".queries") {
		q := mapio.ScenarioQuery{Map: name, Line: i + 1}
		var fourWay float64
		_, err := fmt.Sscan(line, &q.From.X, &q.From.Y, &q.To.X, &q.To.Y, &q.Length, &fourWay)
		require.NoError(tb, err, "line %d", q.Line)
		if moves == astar.Four {
			q.Length = fourWay
		}
		queries = append(queries, q)
	}
	return g, queries
}

func readLegend(tb testing.TB, path string) map[rune]float64 {
	tb.Helper()
	legend := map[rune]float64{}
	for _, line := range readLines(tb, path) {
		letter, number, _ := strings.Cut(line, " ")
		require.Len(tb, letter, 1, "in %q", line)
		cost, err := strconv.ParseFloat(number, 64)
		require.NoError(tb, err)
		legend[rune(letter[0])] = cost
	}
	return legend
}

func readLines(tb testing.TB, path string) (lines []string) {
	tb.Helper()
	scanner := bufio.NewScanner(Open(tb, path))
	for scanner.Scan() {
		lines = append(lines, scanner.Text())
	}
	require.NoError(tb, scanner.Err())
	require.NotEmpty(tb, lines, path)
	return lines
}
