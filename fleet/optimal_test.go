package fleet_test

import (
	"bufio"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

func ExampleOptimal() {
	corridor, err := astar.ParseGrid(`
		.....
		###.#`, nil, astar.GridOptions{})
	if err != nil {
		panic(err)
	}
	// The second agent is at its goal already, but must step aside and come back.
	agents := []fleet.Agent{
		{Start: astar.Pt(0, 0), Goal: astar.Pt(4, 0)},
		{Start: astar.Pt(2, 0), Goal: astar.Pt(2, 0)},
	}
	plan, err := fleet.Optimal(context.Background(), corridor, agents, fleet.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println("cost", plan.Cost, "bound", plan.Bound)
	fmt.Println("at tick 3:", plan.At(0, 3), plan.At(1, 3))
	// Output:
	// cost 9 bound 4
	// at tick 3: (3,0) (3,1)
}

// puzzle returns a map of some size in a grid that is otherwise wall. It lies across the corner of
// four of the engines' 8×8 tiles. Half have the four-way rule, and a third have barriers.
func puzzle(t *testing.T, r *rand.Rand, size astar.Point, isWall func(astar.Point) bool) (m nav.Map, open []astar.Point) {
	corner := astar.Pt(8-r.IntN(min(size.X, 8)), 8-r.IntN(min(size.Y, 8)))
	moves := pick(r, astar.Four, astar.Four, astar.Four, astar.Eight, astar.EightCutCorners, astar.EightSqueeze)
	g := mapgen.Blank(corner.X+size.X, corner.Y+size.Y, astar.GridOptions{Moves: moves})
	for _, p := range mapgen.OpenCells(g) {
		if p.X < corner.X || p.Y < corner.Y || isWall(p.Sub(corner)) {
			require.NoError(t, g.SetCost(p, math.Inf(1)))
		}
	}
	open = mapgen.OpenCells(g)
	if len(open) == 0 || r.IntN(3) > 0 {
		return g, open
	}
	var barriers nav.Barriers
	for range 1 + len(open)/12 {
		require.NoError(t, barriers.AddWall(pick(r, open...), nav.Side(r.IntN(4))))
		require.NoError(t, barriers.SetOneWay(pick(r, open...), nav.Side(r.IntN(4))))
	}
	view, err := nav.NewView(g, nav.Rules{Barriers: &barriers})
	require.NoError(t, err)
	return view, open
}

// placeAgents returns up to so many agents, each of which could reach its goal alone.
func placeAgents(r *rand.Rand, m nav.Map, open []astar.Point, count int) (agents []fleet.Agent) {
	goals := r.Perm(len(open))
	for i, start := range r.Perm(len(open)) {
		if a := (fleet.Agent{Start: open[start], Goal: open[goals[i]]}); len(agents) < count && fewestSteps(m, a) >= 0 {
			agents = append(agents, a)
		}
	}
	return agents
}

// tally shows that some random cases were worth testing.
type tally struct{ hopeless, delayed int }

// holdToOracle checks Optimal's cost, and whether it and Solve find a plan at all.
func (seen *tally) holdToOracle(t *testing.T, m nav.Map, agents []fleet.Agent, o fleet.Options) {
	problem := oracle.Agents{Graph: m, NoRotations: o.NoRotations}
	for _, a := range agents {
		problem.Starts, problem.Goals = append(problem.Starts, a.Start), append(problem.Goals, a.Goal)
	}
	want, possible := problem.LeastCost()
	first, firstErr := fleet.Solve(t.Context(), m, agents, o)
	best, err := fleet.Optimal(t.Context(), m, agents, o)
	if !possible {
		require.ErrorIs(t, firstErr, fleet.ErrNoPlan)
		require.ErrorIs(t, err, fleet.ErrNoPlan)
		seen.hopeless++
		return
	}
	require.NoError(t, firstErr)
	require.NoError(t, err)
	instance{m: m, agents: agents}.requireSound(t, first, o)
	instance{m: m, agents: agents}.requireSound(t, best, o)
	require.Equal(t, want, best.Cost)
	if best.Cost > best.Bound {
		seen.delayed++
	}
}

func eachSeed(t *testing.T, count int, test func(t *testing.T, r *rand.Rand, o fleet.Options)) {
	for seed := range uint64(oracle.Inputs(count)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			test(t, mapgen.Rand(seed), fleet.Options{Seed: seed, NoRotations: seed%2 == 0})
		})
	}
}

func TestOptimalAndSolveAgreeWithAJointSearchOnTinyMaps(t *testing.T) {
	var seen tally
	eachSeed(t, 180, func(t *testing.T, r *rand.Rand, o fleet.Options) {
		size := pick(r, astar.Pt(2, 2), astar.Pt(3, 2), astar.Pt(2, 4), astar.Pt(3, 3), astar.Pt(5, 2), astar.Pt(4, 3))
		m, open := puzzle(t, r, size, func(astar.Point) bool { return r.IntN(5) == 0 })
		count := 2 + r.IntN(3)
		if len(open) < 8 {
			count++
		}
		seen.holdToOracle(t, m, placeAgents(r, m, open, count), o)
	})
	oracle.Covered(t, seen.hopeless, 20)
	oracle.Covered(t, seen.delayed, 45)
}

func TestOptimalAgreesWithAJointSearchInRoomsAndCorridors(t *testing.T) {
	layouts := []string{
		"...#####... ........... ...#####...",
		"..######.. .......... ..######.. ..........",
		"........ ........ ####.### ........ ........",
		"........ ...##### ...#####",
		"......... #.###.#.#",
		"##...## ##...## ....... ....... ....... ##...## ##...##",
	}
	var seen tally
	eachSeed(t, 140, func(t *testing.T, r *rand.Rand, o fleet.Options) {
		rows := strings.Fields(pick(r, layouts...))
		m, open := puzzle(t, r, astar.Pt(len(rows[0]), len(rows)), func(p astar.Point) bool { return rows[p.Y][p.X] == '#' })
		seen.holdToOracle(t, m, placeAgents(r, m, open, pick(r, 2, 3, 3, 3)), o)
	})
	oracle.Covered(t, seen.delayed, 35)
}

// With more agents than the oracle can take, a proof that is wrong shows as a cost that depends on their order.
func TestOptimalCostDependsOnNeitherOrderNorSeed(t *testing.T) {
	eachSeed(t, 20, func(t *testing.T, r *rand.Rand, o fleet.Options) {
		// Pillars leave no dead end, so there is nearly always a plan.
		m, open := puzzle(t, r, astar.Pt(11, 11), func(p astar.Point) bool { return p.X%2 == 1 && p.Y%2 == 1 })
		in := instance{m: m, agents: placeAgents(r, m, open, 11)}
		plan, err := fleet.Optimal(t.Context(), m, in.agents, o)
		require.NoError(t, err)
		in.requireSound(t, plan, o)
		again, err := fleet.Optimal(t.Context(), m, in.agents, o)
		require.NoError(t, err)
		require.Equal(t, plan, again)

		slices.Reverse(in.agents)
		o.Seed++
		other, err := fleet.Optimal(t.Context(), m, in.agents, o)
		require.NoError(t, err)
		require.Equal(t, plan.Cost, other.Cost)
	})
}

func TestOptimalLeavesAgentsAtTheirGoalsAlone(t *testing.T) {
	g := mapgen.Blank(3, 3, astar.GridOptions{})
	for _, agents := range [][]fleet.Agent{nil, drawnAgents(t, "0,0 0,0 | 1,1 1,1")} {
		plan, err := fleet.Optimal(t.Context(), g, agents, fleet.Options{})
		require.NoError(t, err)
		require.Len(t, plan.Paths, len(agents))
		require.Zero(t, plan.Cost)
	}
}

func TestOptimalPaysForAvoidingARotation(t *testing.T) {
	in := instance{m: mapgen.Blank(3, 2, astar.GridOptions{}), agents: drawnAgents(t, rotationOfFour)}
	for o, want := range map[fleet.Options]int{{}: 4, {NoRotations: true}: 6} {
		plan, err := fleet.Optimal(t.Context(), in.m, in.agents, o)
		require.NoError(t, err)
		in.requireSound(t, plan, o)
		require.Equal(t, want, plan.Cost)
	}
}

func TestOptimalGivesNoPlanWhenTimeRunsOut(t *testing.T) {
	g := mapgen.Blank(12, 12, astar.GridOptions{})
	crowd := placeAgents(mapgen.Rand(1), g, mapgen.OpenCells(g), 100)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	plan, err := fleet.Optimal(ctx, g, crowd, fleet.Options{})
	require.ErrorIs(t, err, context.DeadlineExceeded)
	require.Zero(t, plan)
}

func TestOptimalKeepsToItsLimits(t *testing.T) {
	g := mapgen.Blank(64, 64, astar.GridOptions{})
	agents := placeAgents(mapgen.Rand(1), g, mapgen.OpenCells(g), 80)
	tight := fleet.Options{MaxMemory: 512 << 10}
	_, err := fleet.Solve(t.Context(), g, agents, tight)
	require.NoError(t, err, "only the proof should be out of reach")
	plan, err := fleet.Optimal(t.Context(), g, agents, tight)
	require.ErrorIs(t, err, astar.ErrBudget)
	require.Zero(t, plan)

	_, err = fleet.Optimal(t.Context(), g, make([]fleet.Agent, 4097), fleet.Options{})
	require.ErrorContains(t, err, "4097 agents is outside the limit of 0 to 4096")
}

// knownOptimum is a line of optimal.txt.
type knownOptimum struct {
	instance
	name        string
	bound, cost int
}

func knownOptima(tb testing.TB) (all []knownOptimum) {
	lines := bufio.NewScanner(dataset.Open(tb, dataset.Path(tb, "mapf/optimal.txt")))
	for lines.Scan() {
		if lines.Text() == "" || strings.HasPrefix(lines.Text(), "#") {
			continue
		}
		var known knownOptimum
		var mapFile, scenario string
		var count int
		_, err := fmt.Sscan(lines.Text(), &mapFile, &scenario, &count, &known.bound, &known.cost)
		require.NoError(tb, err)
		g, queries := dataset.Scenario(tb, dataset.Path(tb, "mapf/"+scenario), nil, astar.Four)
		known.m, known.name = g, fmt.Sprint(strings.TrimSuffix(mapFile, ".map"), "/", count)
		for _, q := range queries[:count] {
			known.agents = append(known.agents, fleet.Agent{Start: q.From, Goal: q.To})
		}
		all = append(all, known)
	}
	require.NoError(tb, lines.Err())
	require.NotEmpty(tb, all)
	return all
}

func TestOptimalPublishedScenarios(t *testing.T) {
	for _, known := range knownOptima(t) {
		t.Run(known.name, func(t *testing.T) {
			plan, err := fleet.Optimal(t.Context(), known.m, known.agents, fleet.Options{})
			require.NoError(t, err)
			require.NoError(t, fleet.Check(known.m, known.agents, plan))
			require.Equal(t, known.cost, plan.Cost)
			require.Equal(t, known.bound, plan.Bound)
		})
	}
}

// BenchmarkOptimal solves the instances with a known cost, of 10 to 40 agents. Other sets of 30 to 50 in the maze
// or the rooms can take over ten seconds.
func BenchmarkOptimal(b *testing.B) {
	for _, known := range knownOptima(b) {
		b.Run(known.name, func(b *testing.B) {
			for b.Loop() {
				plan, err := fleet.Optimal(b.Context(), known.m, known.agents, fleet.Options{})
				require.NoError(b, err)
				require.Equal(b, known.cost, plan.Cost)
			}
		})
	}
}
