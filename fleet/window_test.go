package fleet_test

import (
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

// The planners look first at a window round the agents. These tests have maps far larger than that.

func TestALocalPlanDoesNotPayForTheMap(t *testing.T) {
	for moves := range astar.EightSqueeze + 1 {
		g, r := mapgen.Blank(1000, 1000, astar.GridOptions{Moves: moves}), mapgen.Rand(1)
		mapgen.Fill(g, 506, 500, 1, 7, math.Inf(1))
		in := instance{m: g}
		for y, goal := range r.Perm(6) {
			in.agents = append(in.agents, fleet.Agent{Start: astar.Pt(503, 501+y), Goal: astar.Pt(510, 501+goal)})
		}
		require.Less(t, oracle.Allocated(func() {
			plan, err := fleet.Solve(t.Context(), g, in.agents, fleet.Options{})
			require.NoError(t, err)
			require.NoError(t, fleet.Check(g, in.agents, plan))
			plan, err = fleet.Improve(t.Context(), g, plan, fleet.ImproveOptions{Rounds: 2, Workers: 1})
			require.NoError(t, err)
			require.NoError(t, fleet.Check(g, in.agents, plan))
		}), uint64(g.Len()))
	}
}

func TestTheGeneralEngineReadsOnlyAWindow(t *testing.T) {
	g, reads := mapgen.Blank(1000, 1000, astar.GridOptions{}), 0
	mapgen.Fill(g, 506, 500, 1, 7, 3)
	counted := nav.Customize(g, func(_ astar.Point, moves []astar.Edge[astar.Point, float64]) []astar.Edge[astar.Point, float64] {
		reads++
		return moves
	}, nil)
	agents := drawnAgents(t, "503,501 510,503 | 510,501 503,503 | 10,10 20,20")
	for m, o := range map[nav.Map]fleet.Options{g: {Turns: true}, counted: {TickCost: 1}} {
		require.Less(t, oracle.Allocated(func() {
			plan, err := fleet.Solve(t.Context(), m, agents, o)
			require.NoError(t, err)
			plan, err = fleet.Improve(t.Context(), m, plan, fleet.ImproveOptions{Rounds: 2, Workers: 1})
			require.NoError(t, err)
			require.NoError(t, fleet.Check(m, agents, plan))
		}), uint64(16*g.Len()))
	}
	require.Less(t, reads, g.Len()/50)
}

func TestAGoalThatIsCutOffDoesNotPayForTheMap(t *testing.T) {
	g := mapgen.Blank(600, 600, astar.GridOptions{})
	mapgen.Fill(g, 590, 0, 1, 600, math.Inf(1))
	_, err := fleet.Solve(t.Context(), g, drawnAgents(t, "0,0 599,0"), fleet.Options{Turns: true, MaxMemory: 4 << 20})
	require.ErrorContains(t, err, "agent 0: goal (599,0) is cut off")
}

// The general engine would not fit in this MaxMemory.
func TestAFarSwampLeavesThePlanItsFastEngine(t *testing.T) {
	g := mapgen.Blank(200, 200, astar.GridOptions{})
	mapgen.Fill(g, 150, 150, 20, 20, 9)
	agents, o := drawnAgents(t, "0,5 199,5 | 199,5 0,5 | 5,0 5,199 | 5,199 5,0"), fleet.Options{MaxMemory: 3 << 20}
	first, err := fleet.Solve(t.Context(), g, agents, o)
	require.NoError(t, err)
	better, err := fleet.Improve(t.Context(), g, first, fleet.ImproveOptions{Options: o, Workers: 1})
	require.NoError(t, err)
	best, err := fleet.Optimal(t.Context(), g, agents[:2], o)
	require.NoError(t, err)
	require.NoError(t, errors.Join(fleet.Check(g, agents, better), fleet.Check(g, agents[:2], best)))
	_, err = fleet.Solve(t.Context(), g, drawnAgents(t, "0,160 199,160"), o)
	require.ErrorIs(t, err, astar.ErrBudget)
}

func TestASlowBayIsUsedWhenItPays(t *testing.T) {
	g, agents := drawnGrid(t, "..............\n######2#####.#", astar.Four), drawnAgents(t, "0,0 8,0 | 7,0 0,0")
	first, err := fleet.Solve(t.Context(), g, agents, fleet.Options{})
	require.NoError(t, err)
	better, err := fleet.Improve(t.Context(), g, first, fleet.ImproveOptions{})
	require.NoError(t, err)
	best, err := fleet.Optimal(t.Context(), g, agents, fleet.Options{})
	require.NoError(t, err)
	require.NoError(t, fleet.Check(g, agents, best))
	require.Equal(t, []int{21, 21}, []int{better.Cost, best.Cost})
}

func TestPlansUseRoomThatIsFarAway(t *testing.T) {
	const row = 100
	swap := []fleet.Agent{{Start: astar.Pt(100, row), Goal: astar.Pt(102, row)}, {Start: astar.Pt(102, row), Goal: astar.Pt(100, row)}}
	for name, c := range map[string]struct {
		agents      []fleet.Agent
		dig         func(open func(left, top, width, height int))
		cost, bound int
	}{
		"the only bay": {swap, func(open func(int, int, int, int)) {
			open(100, row, 42, 1)
			open(140, row, 1, 2)
		}, 161, 4},
		"a loop that is quicker than a bay in the window": {swap, func(open func(int, int, int, int)) {
			open(100, row, 3, 1)
			open(99, row-15, 1, 1)
			open(100, row-20, 1, 20)
			open(102, row-20, 1, 20)
			open(100, row-20, 3, 1)
		}, 44, 4},
		"a way that is shorter than one in the window": {swap[:1], func(open func(int, int, int, int)) {
			open(100, row-19, 1, 36)
			open(102, row-19, 1, 20)
			open(100, row-19, 3, 1)
			open(100, row+16, 16, 1)
			open(115, row, 1, 16)
			open(102, row, 14, 1)
		}, 40, 40},
	} {
		t.Run(name, func(t *testing.T) {
			g := mapgen.Blank(300, 300, astar.GridOptions{})
			mapgen.Fill(g, 0, 0, 300, 300, math.Inf(1))
			c.dig(func(left, top, width, height int) { mapgen.Fill(g, left, top, width, height, 1) })
			first, err := fleet.Solve(t.Context(), g, c.agents, fleet.Options{})
			require.NoError(t, err)
			instance{m: g, agents: c.agents}.requireSound(t, first, fleet.Options{})
			best, err := fleet.Optimal(t.Context(), g, c.agents, fleet.Options{})
			require.NoError(t, err)
			require.Equal(t, []int{c.cost, c.bound}, []int{best.Cost, best.Bound})
			best, err = fleet.Optimal(t.Context(), nav.Customize(g, nil, nil), c.agents, fleet.Options{TickCost: 1})
			require.NoError(t, err)
			require.Equal(t, []int{c.cost, c.bound}, []int{best.Cost, best.Bound}, "on the general engine")
		})
	}
}
