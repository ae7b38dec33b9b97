package fleet_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/nav"
)

func oneWayAisles(t *testing.T) (*astar.Grid, *nav.View) {
	g, err := astar.NewGrid(26, 13, astar.GridOptions{})
	require.NoError(t, err)
	var barriers nav.Barriers
	for _, p := range mapgen.OpenCells(g) {
		switch {
		case p.X%8 < 2:
		case p.Y%3 == 0:
			require.NoError(t, barriers.SetOneWay(p, []nav.Side{nav.Right, nav.Left}[p.Y%2]))
		default:
			require.NoError(t, g.SetCost(p, math.Inf(1)))
		}
	}
	view, err := nav.NewView(g, nav.Rules{Barriers: &barriers})
	require.NoError(t, err)
	return g, view
}

func TestFirstPlansFillOneWayAislesInOrder(t *testing.T) {
	g, view := oneWayAisles(t)
	open := mapgen.OpenCells(g)
	for seed := range uint64(16) {
		r, o := rand.New(rand.NewPCG(seed, 1)), fleet.Options{Turns: seed%2 == 0}
		agents, starts, goals := make([]fleet.Agent, 30+seed), r.Perm(len(open)), r.Perm(len(open))
		for i := range agents {
			agents[i] = fleet.Agent{Start: open[starts[i]], Goal: open[goals[i]]}
		}
		plan, err := fleet.Solve(t.Context(), view, agents, o)
		require.NoError(t, err, seed)
		require.NoError(t, fleet.Check(view, agents, plan), seed)
		require.Less(t, plan.Cost, 5*plan.Bound/2, seed)
		again, err := fleet.Solve(t.Context(), view, agents, o)
		require.NoError(t, err, seed)
		require.Equal(t, plan, again, seed)
	}
}

func TestAVerySlowCellDoesNotStopParkingInAnAisle(t *testing.T) {
	g, view := oneWayAisles(t)
	require.NoError(t, g.SetCost(astar.Pt(0, 5), 1e9))
	_, err := fleet.Solve(t.Context(), view, []fleet.Agent{{Start: astar.Pt(0, 0), Goal: astar.Pt(4, 0)}}, fleet.Options{})
	require.NoError(t, err)
}
