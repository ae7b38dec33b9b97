package fleet_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

// drawnAgents reads starts and goals such as "0,0 1,0 | 2,2 0,0".
func drawnAgents(t *testing.T, text string) (agents []fleet.Agent) {
	for _, ends := range drawnPlan(t, text).Paths {
		agents = append(agents, fleet.Agent{Start: ends[0], Goal: ends[1]})
	}
	return agents
}

func TestSolveGivesSoundPlans(t *testing.T) {
	const count = 400
	solved := 0
	eachInstance(t, count, func(t *testing.T, in instance, o fleet.Options) {
		plan, ok := in.solved(t, o)
		if !ok {
			return
		}
		solved++
		in.requireSound(t, plan, o)
		again, _ := in.solved(t, o)
		require.Equal(t, plan, again)
	})
	assert.Greater(t, solved, oracle.Inputs(count)*97/100)
}

func TestAtHoldsAnAgentAtItsEnds(t *testing.T) {
	plan := drawnPlan(t, "0,0 1,0")
	assert.Equal(t, []astar.Point{{}, {}, {X: 1}, {X: 1}}, []astar.Point{plan.At(0, -1), plan.At(0, 0), plan.At(0, 1), plan.At(0, 9)})
}

func TestSolveNamesTheAgentAtFault(t *testing.T) {
	g, err := astar.ParseGrid("...#.\n...#.", nil, astar.GridOptions{})
	require.NoError(t, err)
	for _, c := range []struct {
		second, want string
		is           error
	}{
		{"0,0 2,0", "agent 1: start (0,0) is that of agent 0", nil},
		{"2,0 1,0", "agent 1: goal (1,0) is that of agent 0", nil},
		{"3,0 2,0", "agent 1: start (3,0) is blocked", astar.ErrBlocked},
		{"2,0 3,1", "agent 1: goal (3,1) is blocked", astar.ErrBlocked},
		{"-1,0 2,0", "agent 1: start (-1,0) is out of bounds", astar.ErrOutOfBounds},
		{"2,0 2,2", "agent 1: goal (2,2) is out of bounds", astar.ErrOutOfBounds},
		{"2,0 4,0", "agent 1: goal (4,0) is cut off", astar.ErrNoPath},
	} {
		_, err := fleet.Solve(t.Context(), g, drawnAgents(t, "0,0 1,0 | "+c.second), fleet.Options{})
		require.ErrorContains(t, err, c.want)
		require.NotErrorIs(t, err, fleet.ErrNoPlan)
		if c.is != nil {
			require.ErrorIs(t, err, c.is)
		}
	}
}

func TestNoPlanIsNotOutOfTime(t *testing.T) {
	corridor, agents := mapgen.Blank(5, 1, astar.GridOptions{}), drawnAgents(t, "0,0 4,0 | 4,0 0,0")
	_, err := fleet.Solve(t.Context(), corridor, agents, fleet.Options{})
	require.ErrorIs(t, err, fleet.ErrNoPlan)
	require.ErrorIs(t, err, astar.ErrNoPath)

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = fleet.Solve(ended, corridor, agents, fleet.Options{})
	require.ErrorIs(t, err, context.Canceled)
	require.NotErrorIs(t, err, astar.ErrNoPath)
}

func TestAFullRingMovesOnlyByRotating(t *testing.T) {
	ring, agents := mapgen.Blank(2, 2, astar.GridOptions{}), drawnAgents(t, rotationOfFour)
	plan, err := fleet.Solve(t.Context(), ring, agents, fleet.Options{})
	require.NoError(t, err)
	require.NoError(t, fleet.Check(ring, agents, plan))
	_, err = fleet.Solve(t.Context(), ring, agents, fleet.Options{NoRotations: true})
	require.ErrorIs(t, err, fleet.ErrNoPlan)
}

func TestEveryCallRefusesUnsupportedMapsByName(t *testing.T) {
	g, plan := mapgen.Blank(4, 4, astar.GridOptions{}), drawnPlan(t, "0,0 1,0")
	errorsOn := func(m nav.Map) []error {
		_, solve := fleet.Solve(t.Context(), m, drawnAgents(t, "0,0 1,0"), fleet.Options{})
		_, improve := fleet.Improve(t.Context(), m, plan, fleet.ImproveOptions{})
		_, order := fleet.Order(m, plan)
		return []error{solve, improve, order, fleet.Check(m, nil, plan)}
	}
	maps := map[nav.Map]string{}
	for name, rules := range map[string]nav.Rules{"Rules.Size": {Size: 2}, "Rules.Radius": {Radius: 0.4}} {
		view, err := nav.NewView(g, rules)
		require.NoError(t, err)
		maps[view], maps[nav.Customize(view, nil, nil)], maps[struct{ *nav.View }{view}] = name, name, name
	}
	for m, name := range maps {
		for _, err := range errorsOn(m) {
			require.ErrorIs(t, err, errors.ErrUnsupported)
			require.ErrorContains(t, err, name)
		}
	}
	for _, m := range []nav.Map{nil, (*astar.Grid)(nil), (*nav.View)(nil), nav.Customize(nil, nil, nil)} {
		for _, err := range errorsOn(m) {
			require.ErrorContains(t, err, "nil")
		}
	}
}

func TestSolveKeepsToItsLimits(t *testing.T) {
	corridor := mapgen.Blank(60, 2, astar.GridOptions{})
	agents := drawnAgents(t, "0,0 59,0 | 59,0 0,0 | 10,0 10,0 | 20,0 20,0 | 30,0 30,0 | 40,0 40,0")
	for bytes, want := range map[int64]string{1000: "6 goals on 60×2 cells need", 40_000: "MaxMemory ran out"} {
		_, err := fleet.Solve(t.Context(), corridor, agents, fleet.Options{MaxMemory: bytes})
		require.ErrorIs(t, err, astar.ErrBudget)
		require.ErrorContains(t, err, want)
	}
	_, err := fleet.Solve(t.Context(), corridor, agents, fleet.Options{MaxMemory: -1})
	require.ErrorContains(t, err, "MaxMemory is -1")
	_, err = fleet.Solve(t.Context(), corridor, make([]fleet.Agent, 1<<20+1), fleet.Options{})
	require.ErrorContains(t, err, "1048577 agents is outside the limit")
}

func TestSolvePublishedScenarios(t *testing.T) {
	for name, counts := range map[string][]int{
		"random-32-32-20": {200, 409}, "maze-32-32-2": {100, 333}, "room-64-64-8": {300, 1000},
		"warehouse-10-20-10-2-1": {300, 1000}, "den520d": {1000}, "Paris_1_256": {1000},
	} {
		g, queries := dataset.Scenario(t, dataset.Path(t, "mapf/"+name+"-random-1.scen"), nil, astar.Four)
		var agents []fleet.Agent
		for _, q := range queries {
			agents = append(agents, fleet.Agent{Start: q.From, Goal: q.To})
		}
		for _, count := range counts {
			t.Run(fmt.Sprint(name, "/", count), func(t *testing.T) {
				first := agents[:count]
				plan, err := fleet.Solve(t.Context(), g, first, fleet.Options{})
				require.NoError(t, err)
				require.NoError(t, fleet.Check(g, first, plan))
			})
		}
	}
}

func TestSolveProvesThatAFewAgentsAreStuckAmongManyThatAreFree(t *testing.T) {
	for _, stuck := range []int{2, 3} {
		g := mapgen.Blank(30, 30, astar.GridOptions{})
		mapgen.Fill(g, 0, 1, 30, 1, math.Inf(1))
		mapgen.Fill(g, 8, 0, 22, 1, math.Inf(1))
		var agents []fleet.Agent
		for x := range 30 {
			agents = append(agents, fleet.Agent{Start: astar.Pt(x, 2), Goal: astar.Pt(29-x, 29)})
		}
		for x := range stuck {
			agents = append(agents, fleet.Agent{Start: astar.Pt(x, 0), Goal: astar.Pt(7-x, 0)})
		}
		_, err := fleet.Solve(t.Context(), g, agents, fleet.Options{MaxMemory: 16 << 20})
		require.ErrorIs(t, err, fleet.ErrNoPlan)
	}
}
