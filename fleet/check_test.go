package fleet_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/nav"
)

// drawnPlan reads paths such as "0,0 1,0 | 2,2".
func drawnPlan(t *testing.T, text string) (plan fleet.Plan) {
	for line := range strings.SplitSeq(text, "|") {
		var path []astar.Point
		for _, cell := range strings.Fields(line) {
			var p astar.Point
			_, err := fmt.Sscanf(cell, "%d,%d", &p.X, &p.Y)
			require.NoError(t, err)
			path = append(path, p)
		}
		plan.Paths = append(plan.Paths, path)
	}
	return plan
}

// fencedYard is 5×3 and 8-way, with a wall at (4,0), a thin wall right of (2,2), and a one-way cell at (4,2).
func fencedYard(t *testing.T) nav.Map {
	g, err := astar.ParseGrid("....#\n.....\n.....", nil, astar.GridOptions{Moves: astar.Eight})
	require.NoError(t, err)
	var barriers nav.Barriers
	require.NoError(t, barriers.AddWall(astar.Pt(2, 2), nav.Right))
	require.NoError(t, barriers.SetOneWay(astar.Pt(4, 2), nav.Up))
	view, err := nav.NewView(g, nav.Rules{Barriers: &barriers})
	require.NoError(t, err)
	return view
}

func TestCheckAcceptsSafePlans(t *testing.T) {
	for name, paths := range map[string]string{
		"a train":             "0,0 1,0 2,0 | 1,0 2,0 3,0",
		"a rotation":          "0,0 1,0 | 1,0 1,1 | 1,1 0,1 | 0,1 0,0",
		"parallel diagonals":  "0,0 1,1 | 1,0 2,1",
		"diagonals in turn":   "0,0 1,1 | 1,0 1,0 0,1",
		"padding":             "0,0 1,0 1,0 1,0 | 2,2",
		"along a one-way":     "3,2 4,2 4,1",
		"a goal that is left": "0,0 1,0 1,1 1,1 1,0 | 2,0 2,0 1,0 0,0",
	} {
		assert.NoError(t, fleet.Check(fencedYard(t), nil, drawnPlan(t, paths)), name)
	}
	assert.NoError(t, fleet.Check(fencedYard(t), []fleet.Agent{}, fleet.Plan{}))
}

func TestCheckNamesTheFirstConflict(t *testing.T) {
	one := []fleet.Agent{{Start: astar.Pt(0, 0), Goal: astar.Pt(1, 0)}}
	for _, c := range []struct {
		paths       string
		agents      []fleet.Agent
		fields, why string
	}{
		{"0,0 | 0,0", nil, "same cell 0 1 0 (0,0)", "agents 0 and 1 at tick 0: both are at (0,0)"},
		{"0,0 1,0 | 2,0 1,0", nil, "same cell 0 1 1 (1,0)", "both are at (1,0)"},
		{"0,0 1,0 2,0 3,0 | 2,0", nil, "same cell 0 1 2 (2,0)", "both are at (2,0)"},
		{"0,0 1,0 | 1,0 1,0", nil, "same cell 0 1 1 (1,0)", "both are at (1,0)"},
		{"2,2 | 0,0 1,0 | 1,0 0,0", nil, "swap 1 2 1 (1,0)", "they swap (0,0) and (1,0)"},
		{"0,0 1,1 | 1,1 0,0", nil, "swap 0 1 1 (1,1)", "they swap"},
		{"0,0 1,1 | 1,0 0,1", nil, "crossing 0 1 1 (1,1)", "steps to (1,1) and (0,1) cross"},
		{"0,0 1,1 | 0,1 1,0", nil, "crossing 0 1 1 (1,1)", "cross"},
		{"0,0 0,0 0,0 9,9 | 1,1 1,1 2,1 | 2,1", nil, "same cell 1 2 2 (2,1)", "at tick 2"},
		{"3,0 4,0", nil, "illegal step 0 -1 1 (4,0)", "agent 0 at tick 1: the step from (3,0) to (4,0) goes into a wall"},
		{"3,0 4,1", nil, "illegal step 0 -1 1 (4,1)", "a diagonal"},
		{"3,2 2,2", nil, "illegal step 0 -1 1 (2,2)", "thin wall"},
		{"4,1 4,2", nil, "illegal step 0 -1 1 (4,2)", "one-way"},
		{"0,0 2,0", nil, "illegal step 0 -1 1 (2,0)", "a jump"},
		{"0,0 -1,0", nil, "illegal step 0 -1 1 (-1,0)", "out of bounds"},
		{"4,0", nil, "illegal step 0 -1 0 (4,0)", "blocked"},
		{"0,3", nil, "illegal step 0 -1 0 (0,3)", "out of bounds"},
		{"0,1 1,0", one, "wrong start 0 -1 0 (0,1)", "the start is (0,0)"},
		{"0,0 1,0 2,0", one, "wrong goal 0 -1 2 (2,0)", "the goal is (1,0)"},
		{"0,0 | ", nil, "empty path 1 -1 0 (0,0)", "agent 1: the path is empty"},
		{"0,0 1,0 | 2,2", one, "path count 1 -1 0 (0,0)", "paths is 2, but that of agents is 1"},
		{"0,0", []fleet.Agent{}, "path count 0 -1 0 (0,0)", "paths is 1"},
	} {
		var got *fleet.Conflict
		require.ErrorAs(t, fleet.Check(fencedYard(t), c.agents, drawnPlan(t, c.paths)), &got, c.paths)
		assert.Equal(t, c.fields, fmt.Sprint(got.Kind, got.Agent, got.Other, got.Tick, got.Cell), c.paths)
		assert.ErrorContains(t, got, c.why, c.paths)
	}
}

func TestCheckRefusesStepsThatOverflow(t *testing.T) {
	for _, far := range []int{math.MinInt, math.MinInt + 1, math.MaxInt} {
		for _, to := range []astar.Point{{X: far}, {Y: far}, {X: far, Y: far}, {X: 1, Y: far}} {
			for _, from := range []astar.Point{{}, {X: 1, Y: 1}} {
				plan := fleet.Plan{Paths: [][]astar.Point{{from, to}}}
				require.ErrorContains(t, fleet.Check(fencedYard(t), nil, plan), "out of bounds", to)
			}
		}
	}
}

func TestCheckDoesNotPayForTheWholeMap(t *testing.T) {
	g, err := astar.NewGrid(1024, 1024, astar.GridOptions{})
	require.NoError(t, err)
	plan := drawnPlan(t, "0,0 1,0 | 1000,1000 1000,1001")
	require.NoError(t, fleet.Check(g, nil, plan))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	require.NoError(t, fleet.Check(g, nil, plan))
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<16))
}

// BenchmarkCheck has 10,000 agents march for 500 ticks.
func BenchmarkCheck(b *testing.B) {
	g, err := astar.NewGrid(600, 100, astar.GridOptions{})
	require.NoError(b, err)
	plan := fleet.Plan{Paths: make([][]astar.Point, 10000)}
	for a := range plan.Paths {
		for tick := range 501 {
			plan.Paths[a] = append(plan.Paths[a], astar.Pt(a%100+tick, a/100))
		}
	}
	for b.Loop() {
		require.NoError(b, fleet.Check(g, nil, plan))
	}
}
