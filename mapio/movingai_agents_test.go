package mapio_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/mapio"
)

func readAgents(text string, n int) ([]mapio.ScenarioQuery, error) {
	return mapio.ReadAgentScenario(strings.NewReader(text), mapgen.Blank(5, 6, astar.GridOptions{}), n)
}

func TestAgentScenarioIgnoresTheLastColumn(t *testing.T) {
	const tabbed, spaced = "0\tmy 2 map\t5\t6\t1\t2\t3\t4\t", "0 my 2 map 5 6 1 2 3 4 "
	want := []mapio.ScenarioQuery{{From: astar.Pt(1, 2), To: astar.Pt(3, 4), Map: "my 2 map", Line: 2}}
	for _, row := range []string{
		tabbed + "2.5", tabbed + "-1", tabbed + "NaN", tabbed, tabbed + " ", tabbed + "not known", tabbed + "1\t",
		spaced + "2,5", spaced + "?", "\t" + spaced + "0",
	} {
		got, err := readAgents("version 1\n"+row+"\r\n", -1)
		require.NoError(t, err, row)
		assert.Equal(t, want, got, row)
	}
	for _, row := range []string{"0\tm\t5\t6\t1\t2\t3\t4", "0\tm\t5\t6\t1\t\t3\t4\t0", "\t\t\t\t\t\t\t\t0"} {
		_, err := readAgents(row, -1)
		require.ErrorContains(t, err, `line 1: want "bucket map width`, row)
	}
}

func TestAgentScenarioReadsTheFirstRows(t *testing.T) {
	const two = "0 m 5 6 1 2 3 4 0\n0 m 5 6 0 0 1 1 0\n"
	for n := range 3 {
		got, err := readAgents(two+"damaged", n)
		require.NoError(t, err)
		assert.Len(t, got, n)
	}
	_, err := readAgents(two, 3)
	require.ErrorContains(t, err, "ends after 2 of the 3 agents")
}
