package fleet_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
)

// trimmed returns a copy of a plan's paths without their last waits, and their cost.
func trimmed(plan fleet.Plan) (paths [][]astar.Point, cost int) {
	paths = [][]astar.Point{}
	for _, path := range plan.Paths {
		paths = append(paths, slices.Clone(path[:lastArrival(path)+1]))
		cost += lastArrival(path)
	}
	return paths, cost
}

func TestImproveGivesEverBetterSoundPlans(t *testing.T) {
	improved := 0
	eachInstance(t, 150, func(t *testing.T, in instance, o fleet.Options) {
		given := pick(in.random, in.walk, in.somePlan(t, o))
		before, cost := trimmed(given)
		o.MaxMemory = 0
		var seen []fleet.Plan
		best, err := fleet.Improve(t.Context(), in.m, given, fleet.ImproveOptions{
			Options: o, Rounds: 4, OnBetter: func(p fleet.Plan) { seen = append(seen, p) },
		})
		require.NoError(t, err)
		in.requireSound(t, best, o)
		for _, plan := range seen { // only now, since a caller may keep them
			in.requireSound(t, plan, o)
			require.Less(t, plan.Cost, cost)
			cost = plan.Cost
		}
		require.Equal(t, cost, best.Cost)
		after, _ := trimmed(given)
		require.Equal(t, before, after, "the plan given was changed")
		improved += min(len(seen), 1)
	})
	assert.Greater(t, improved, 40)
}

func TestImproveRepeatsOnAnyNumberOfWorkers(t *testing.T) {
	eachInstance(t, 80, func(t *testing.T, in instance, o fleet.Options) {
		o.MaxMemory = 0
		var plans []fleet.Plan
		for _, workers := range []int{1, 2, 5} {
			plan, err := fleet.Improve(t.Context(), in.m, in.walk, fleet.ImproveOptions{Options: o, Rounds: 5, Workers: workers})
			require.NoError(t, err)
			plans = append(plans, plan)
			require.Equal(t, plans[0], plan, "%d workers", workers)
		}
	})
}

func TestImproveReturnsThePlanGivenIfTheContextHasEnded(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	eachInstance(t, 30, func(t *testing.T, in instance, o fleet.Options) {
		for _, a := range in.agents {
			in.walk.Bound += fewestSteps(in.m, a)
		}
		plan, err := fleet.Improve(ended, in.m, in.walk, fleet.ImproveOptions{Options: o})
		require.NoError(t, err)
		in.requireSound(t, plan, o)
		want, _ := trimmed(in.walk)
		require.Equal(t, want, plan.Paths)
	})
}

// passingPlan is slow, and even the best plan for its agents costs more than the bound.
const passingPlan = "0,0 0,0 0,0 0,0 0,0 1,0 2,0 | 2,0 2,1 1,1 0,1 0,1 0,1 0,1 0,0"

func TestImproveKeepsTheBestPlanWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last fleet.Plan
	plan, err := fleet.Improve(ctx, mapgen.Blank(3, 2, astar.GridOptions{}), drawnPlan(t, passingPlan), fleet.ImproveOptions{
		OnBetter: func(p fleet.Plan) {
			last = p
			cancel()
		},
	})
	require.NoError(t, err)
	assert.Equal(t, last, plan)
}

func TestImproveEndsByItselfIfTheContextCannot(t *testing.T) {
	endless := context.WithoutCancel(t.Context())
	plan, err := fleet.Improve(endless, mapgen.Blank(3, 2, astar.GridOptions{}), drawnPlan(t, passingPlan), fleet.ImproveOptions{})
	require.NoError(t, err)
	assert.Equal(t, []int{6, 4}, []int{plan.Cost, plan.Bound})
}

func TestImproveRefusesAnUnsafePlan(t *testing.T) {
	for _, paths := range []string{"0,0 1,0 | 1,0 0,0", "0,0 900,-900 0,0", "0,0 2,0", "0,0 | ", "0,0 1,0 | 2,0 1,0"} {
		plan := drawnPlan(t, paths)
		_, err := fleet.Improve(t.Context(), fencedYard(t), plan, fleet.ImproveOptions{Rounds: 1})
		require.Error(t, err, paths)
		assert.Equal(t, fleet.Check(fencedYard(t), nil, plan), err, paths)
	}
}

func TestImproveRefusesWhatItsOptionsForbid(t *testing.T) {
	for want, o := range map[string]fleet.ImproveOptions{
		"agent 0 at tick 1: the step to (1,0) is part of a rotation of 4": {Options: fleet.Options{NoRotations: true}},
		"MaxMemory allows": {Options: fleet.Options{MaxMemory: 100}},
		"Rounds is -1":     {Rounds: -1},
		"Workers is -1":    {Workers: -1},
	} {
		_, err := fleet.Improve(t.Context(), fencedYard(t), drawnPlan(t, rotationOfFour), o)
		require.ErrorContains(t, err, want)
	}
}
