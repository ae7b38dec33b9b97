package fleet_test

import (
	"errors"
	"maps"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

func TestAFleetGoesRoundAClosedCellAndABrokenAgent(t *testing.T) {
	g, from, to := oracle.Picture(t, "S.....G .#####. .......", astar.Four)
	y := newYard(t, g, fleet.Options{})
	agent, other := y.join(from), y.join(astar.Pt(5, 0))
	require.NoError(t, y.send(agent, to))
	y.setBroken(other, true)
	require.Equal(t, 10, y.finish(20))

	y.replay()
	require.NoError(t, g.SetCost(astar.Pt(3, 2), math.Inf(1)))
	require.NoError(t, y.send(agent, from))
	y.step()
	require.Equal(t, fleet.CutOff, y.Status(agent))
	y.leave(other)
	require.Equal(t, 6, y.finish(20))
}

func TestAFleetFollowsMoreEditsThanTheMapRemembers(t *testing.T) {
	g := mapgen.Blank(40, 40, astar.GridOptions{})
	y := newYard(t, g, fleet.Options{})
	require.NoError(t, y.send(y.join(astar.Pt(0, 0)), astar.Pt(39, 0)))
	y.step()
	y.replay()
	mapgen.Fill(g, 2, 0, 36, 39, math.Inf(1))
	require.Equal(t, 38+2*39, y.finish(200))
}

func TestAWarmFleetDoesNotAllocate(t *testing.T) {
	for _, stay := range []int{0, 5} {
		checkWarmFleet(t, stay)
	}
}

// checkWarmFleet has each robot stay for some ticks at each goal.
func checkWarmFleet(t *testing.T, stay int) {
	g, r := mapgen.New("rooms", 48, astar.GridOptions{}), mapgen.Rand(1)
	open := mapgen.OpenCells(g)
	f, err := fleet.New(g, fleet.Options{})
	require.NoError(t, err)
	for _, i := range r.Perm(len(open))[:200] {
		agent, err := f.Join(open[i])
		require.NoError(t, err)
		require.NoError(t, f.SetGoal(agent, pick(r, open...)))
	}
	goals := 0
	tick := func() {
		arrived, _ := f.Step()
		for _, agent := range arrived {
			goals++
			err = errors.Join(err, f.Hold(agent, stay), f.SetGoal(agent, pick(r, open...)))
		}
	}
	for range 1000 + 400*stay {
		tick()
	}
	require.Zero(t, testing.AllocsPerRun(20, func() {
		for range 10 {
			tick()
		}
	}))
	require.NoError(t, err)
	require.Greater(t, goals, 1000)
}

func TestAgentsShareTheMemoryForAGoal(t *testing.T) {
	g := mapgen.Blank(64, 64, astar.GridOptions{})
	y := newYard(t, g, fleet.Options{MaxMemory: 1 << 19})
	var err error
	agent := 0
	for x := 0; err == nil; x++ {
		agent = y.join(astar.Pt(x%64, x/64))
		err = y.send(agent, astar.Pt(x%64, 63-x/64))
	}
	require.ErrorIs(t, err, astar.ErrBudget)
	require.Less(t, agent, 128)
	require.NoError(t, y.send(agent, y.goals[0]))
	require.ErrorIs(t, y.send(0, astar.Pt(30, 30)), astar.ErrBudget)
	require.NoError(t, y.send(1, astar.Pt(30, 30)))
	y.finish(200)
}

func TestAFleetNamesEachMistake(t *testing.T) {
	g, from, to := oracle.Picture(t, "S.#G", astar.Four)
	var links nav.Links
	view, err := nav.NewView(g, nav.Rules{Links: &links})
	require.NoError(t, err)
	y := newYard(t, view, fleet.Options{})
	y.join(from)
	for want, err := range map[string]error{
		"agent 1: start (0,0) is where agent 0 is":  errorOf(y.Join(from)),
		"agent 1: start (2,0) is blocked":           errorOf(y.Join(astar.Pt(2, 0))),
		"agent 1: start (9,0) is out of bounds":     errorOf(y.Join(astar.Pt(9, 0))),
		"not made by New":                           errorOf(new(fleet.Fleet).Join(from)),
		"agent 0: goal (2,0) is blocked":            y.SetGoal(0, astar.Pt(2, 0)),
		"agent 0: goal (0,-1) is out of bounds":     y.SetGoal(0, astar.Pt(0, -1)),
		"agent 0: goal (3,0) is cut off from (0,0)": y.SetGoal(0, to),
		"agent 1 is not in the fleet":               y.SetGoal(1, from),
		"agent -1 is not in the fleet":              y.Leave(-1),
		"agent 2 is not in the fleet":               y.SetBroken(2, true),
		"agent 4 is not in the fleet":               y.Hold(4, 1),
		"agent 0: a hold of -1 ticks":               y.Hold(0, -1),
		"only if Options.Turns is set":              errorOf(y.JoinFacing(to, fleet.North)),
		"TickTime is -1ns":                          errorOf(fleet.New(g, fleet.Options{TickTime: -1})),
		"TickRounds is -1":                          errorOf(fleet.New(g, fleet.Options{TickRounds: -1})),
		"want at most one":                          errorOf(fleet.New(g, fleet.Options{TickTime: 1, TickRounds: 1})),
		"for a fleet that never stops":              errorOf(fleet.Solve(t.Context(), g, nil, fleet.Options{TickRounds: 1})),
		"agent 3 is not in the fleet":               y.ClearGoal(3),
	} {
		require.ErrorContains(t, err, want)
	}
	require.Equal(t, fleet.Absent, y.Status(1))
	_, err = fleet.New(new(nav.View), fleet.Options{})
	require.ErrorContains(t, err, "the graph is nil")

	require.NoError(t, links.Add(from, to, 1))
	require.NoError(t, y.send(0, to))
	arrived, err := y.Step()
	require.NoError(t, err)
	require.Equal(t, []int{0}, arrived)
	links.Remove(from, to)
	*g = *mapgen.Blank(2, 2, astar.GridOptions{})
	_, err = y.Step()
	require.ErrorContains(t, err, "another size")
}

func errorOf[T any](_ T, err error) error { return err }

func TestTheFirstSlowCellKeepsGoalsHoldsAndPockets(t *testing.T) {
	m, from, to := drawFloor(t, `
		S.>>>>>>>.G
		..#######..
		...........`)
	y := newYard(t, m.view, fleet.Options{})
	held, broken := y.join(to), y.join(astar.Pt(1, 1))
	queuer, barred := y.launch(astar.Pt(7, 2), to), y.launch(from, astar.Pt(3, 0))
	y.hold(held, 20)
	y.setBroken(broken, true)
	require.NoError(t, m.grid.SetCost(astar.Pt(6, 0), math.Inf(1)))
	y.run(6)
	y.replay()
	require.NoError(t, m.grid.SetCost(to, 3))
	for agent, want := range map[int]fleet.Status{held: fleet.Held, broken: fleet.Broken, queuer: fleet.Queuing, barred: fleet.CutOff} {
		require.Equal(t, want, y.Status(agent))
	}
	slowTicks := 0
	for y.awaited[queuer] {
		require.Less(t, y.tick, 30)
		y.step()
		if ahead, isInStep := y.Entering(queuer); isInStep && ahead == to {
			slowTicks++
		}
	}
	require.Equal(t, 2, slowTicks)
}

func TestAGraphWithNoLogIsReadAgainWhenAsked(t *testing.T) {
	roads := astar.Digraph[string, float64]{}
	road := func(from, to string, cost float64) {
		roads[from] = append(roads[from], astar.Edge[string, float64]{To: to, Cost: cost})
	}
	road("dock", "shelf", 4)
	road("lift", "dock", 1)
	y := newYard(t, roads, fleet.Options{})
	robot := y.launch("dock", "shelf")
	require.Equal(t, 4, y.finish(9))
	require.ErrorIs(t, y.send(robot, "roof"), astar.ErrOutOfBounds)
	road("shelf", "lift", 1)
	require.ErrorIs(t, y.send(robot, "lift"), astar.ErrNoPath)
	require.NoError(t, y.Reread())
	require.NoError(t, y.send(robot, "dock"))
	require.Equal(t, 2, y.finish(9))
	require.Empty(t, y.At(7))
}

func TestAFleetRefusesAGraphThatItHasNoMemoryFor(t *testing.T) {
	endless := astar.GraphFunc(func(n int, add func(int, int)) { add(n+1, 1) })
	f, err := fleet.New(endless, fleet.Options{MaxMemory: 1 << 20})
	require.NoError(t, err)
	require.ErrorIs(t, errorOf(f.Join(0)), astar.ErrBudget)

	g := mapgen.Blank(64, 64, astar.GridOptions{})
	y := newYard(t, g, fleet.Options{MaxMemory: 1 << 20})
	y.launch(astar.Pt(0, 0), astar.Pt(9, 0))
	require.NoError(t, g.SetCost(astar.Pt(5, 5), 2))
	require.ErrorIs(t, errorOf(y.Step()), astar.ErrBudget)
	require.NoError(t, g.SetCost(astar.Pt(5, 5), 1))
	require.Equal(t, 9, y.finish(20))
}

func TestRoundsRepeatAndTimeIsSafe(t *testing.T) {
	w := newWarehouse(t, 2, 2, 3, false)
	run := func(o fleet.Options) map[int]astar.Point {
		s := w.begin(t, 20, o)
		require.NoError(t, s.Prepare(t.Context()))
		for range 40 {
			s.work(true)
		}
		require.Positive(t, s.drops)
		return maps.Collect(s.Agents())
	}
	o := fleet.Options{Turns: true, TickRounds: 3}
	require.Equal(t, run(o), run(o))
	run(fleet.Options{Turns: true, TickTime: time.Millisecond})
}
