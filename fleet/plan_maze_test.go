package fleet_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/nav"
)

// crowdedMaze returns a narrow maze with some more doors, and agents with random ends on a share of its cells.
func crowdedMaze(r *rand.Rand, side, doors int, share float64, moves astar.Moves) (*astar.Grid, []fleet.Agent) {
	g := narrowMap(r, side, 0, moves)
	for range doors {
		mapgen.Fill(g, 2*r.IntN(side-1)+1, 2*r.IntN(side), 1, 1, 1)
	}
	open := mapgen.OpenCells(g)
	agents, starts, goals := make([]fleet.Agent, int(share*float64(len(open)))), r.Perm(len(open)), r.Perm(len(open))
	for i := range agents {
		agents[i] = fleet.Agent{Start: open[starts[i]], Goal: open[goals[i]]}
	}
	return g, agents
}

// The limit on memory stands in for one on work: a search that drowns soon runs out.
func TestSolveEndsInCrowdedMazes(t *testing.T) {
	plans, proofs := 0, 0
	for seed := range uint64(24) {
		r := mapgen.Rand(seed)
		g, agents := crowdedMaze(r, 4+r.IntN(3), pick(r, 0, 2, 12), pick(r, 0.5, 0.7, 0.9, 0.97, 1), astar.Moves(pick(r, 0, 0, 1, 2, 3)))
		o := fleet.Options{Seed: seed, NoRotations: seed%2 == 0, MaxMemory: 64 << 20}
		plan, err := fleet.Solve(t.Context(), g, agents, o)
		if errors.Is(err, fleet.ErrNoPlan) {
			proofs++
			continue
		}
		require.NoError(t, err, seed)
		require.NoError(t, fleet.Check(g, agents, plan), seed)
		if plans++; seed%4 == 0 {
			again, _ := fleet.Solve(t.Context(), g, agents, o)
			require.Equal(t, plan, again)
		}
	}
	require.Greater(t, min(plans, proofs), 4)
}

func TestSolveKnowsTheFifteenPuzzle(t *testing.T) {
	g := mapgen.Blank(4, 4, astar.GridOptions{})
	var agents []fleet.Agent
	for _, p := range mapgen.OpenCells(g)[:15] {
		agents = append(agents, fleet.Agent{Start: p, Goal: p})
	}
	agents[13].Goal, agents[14].Goal = agents[14].Goal, agents[13].Goal
	_, err := fleet.Solve(t.Context(), g, agents, fleet.Options{NoRotations: true})
	require.ErrorIs(t, err, fleet.ErrNoPlan)

	agents[0].Goal, agents[10].Goal = agents[10].Goal, agents[0].Goal
	plan, err := fleet.Solve(t.Context(), g, agents, fleet.Options{NoRotations: true})
	require.NoError(t, err)
	require.NoError(t, fleet.Check(g, agents, plan))
}

// The two could pass by backing out of the lane, were it not one-way. Only a search can tell.
func TestSolveProvesThatTwoAgentsCannotPassInAOneWayLane(t *testing.T) {
	g := mapgen.Blank(30, 30, astar.GridOptions{})
	mapgen.Fill(g, 1, 1, 29, 1, math.Inf(1))
	var lanes nav.Barriers
	require.NoError(t, lanes.SetOneWay(astar.Pt(1, 0), nav.Right))
	view, err := nav.NewView(g, nav.Rules{Barriers: &lanes})
	require.NoError(t, err)
	agents := drawnAgents(t, "3,0 9,0 | 4,0 8,0")
	for x := range 30 {
		agents = append(agents, fleet.Agent{Start: astar.Pt(x, 20), Goal: astar.Pt(29-x, 29)})
	}
	_, err = fleet.Solve(t.Context(), view, agents, fleet.Options{MaxMemory: 64 << 20})
	require.ErrorIs(t, err, fleet.ErrNoPlan)
}

func BenchmarkSolveInAMaze(b *testing.B) {
	for _, side := range []int{6, 10, 20} {
		b.Run(fmt.Sprint("side=", 2*side-1), func(b *testing.B) {
			g, agents := crowdedMaze(mapgen.Rand(1), side, side/2, 0.55, astar.Four)
			for b.Loop() {
				plan, err := fleet.Solve(b.Context(), g, agents, fleet.Options{})
				require.NoError(b, err)
				b.ReportMetric(float64(plan.Makespan), "makespan")
			}
		})
	}
}
