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
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

// instance is a random problem that is known to have a plan, even without rotations.
type instance struct {
	m      nav.Map
	agents []fleet.Agent
	walk   fleet.Plan // a poor plan, padded with waits, that no planner made
	random *rand.Rand
}

// oneTickEach is a TickCost at which no step of an instance is slow.
const oneTickEach = 10

// eachInstance runs a test on so many instances. A failure names the seed.
func eachInstance(t *testing.T, count int, test func(t *testing.T, in instance, o fleet.Options)) {
	for seed := range uint64(oracle.Inputs(count)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			in := instance{random: mapgen.Rand(seed), walk: fleet.Plan{TickCost: oneTickEach}}
			in.m = scatteredMap(t, in.random)
			in.wander()
			test(t, in, fleet.Options{Seed: seed, NoRotations: in.random.IntN(2) == 0, MaxMemory: 2 << 20, TickCost: oneTickEach})
		})
	}
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// scatteredMap has walls and terrain under any movement rule. Half are views, with barriers.
func scatteredMap(t *testing.T, r *rand.Rand) nav.Map {
	sides := []int{1, 2, 3, 5, 7, 8, 9, 12, 17}
	g := mapgen.Blank(pick(r, sides...), pick(r, sides...), astar.GridOptions{Moves: astar.Moves(r.IntN(4))})
	anywhere := func() astar.Point { return astar.Pt(r.IntN(g.Bounds().Dx()), r.IntN(g.Bounds().Dy())) }
	for range g.Len() * r.IntN(5) / 10 {
		require.NoError(t, g.SetCost(anywhere(), pick(r, math.Inf(1), math.Inf(1), 2, 7)))
	}
	if r.IntN(2) == 0 {
		return g
	}
	var barriers nav.Barriers
	for range g.Len() * r.IntN(3) / 16 {
		require.NoError(t, barriers.AddWall(anywhere(), nav.Side(r.IntN(4))))
		require.NoError(t, barriers.SetOneWay(anywhere(), nav.Side(r.IntN(4))))
	}
	terrain := pick(r, nil, map[float64]float64{7: math.Inf(1)}, map[float64]float64{math.Inf(1): 3, 2: math.Inf(1)})
	view, err := nav.NewView(g, nav.Rules{Terrain: terrain, Barriers: &barriers})
	require.NoError(t, err)
	return view
}

// wander scatters agents, and lets them take random steps. Their goals are where they end.
func (in *instance) wander() {
	percent, taken := pick(in.random, 0, 5, 15, 15, 30, 30, 50, 80), map[astar.Point]bool{}
	for _, i := range in.random.Perm(in.m.Len()) {
		p := astar.Pt(i%in.m.Bounds().Dx(), i/in.m.Bounds().Dx())
		if in.m.Validate(p) == nil && in.random.IntN(100) < percent {
			in.walk.Paths = append(in.walk.Paths, []astar.Point{p})
			taken[p] = true
		}
	}
	for tick := range pick(in.random, 0, 3, 10, 30, 30, 60) {
		crossed := map[astar.Point]bool{} // by the sum of a step's ends, which crossing diagonals share
		for a, path := range in.walk.Paths {
			at := path[tick]
			if edges := in.m.AppendEdges(nil, at); len(edges) > 0 {
				if to := pick(in.random, edges...).To; !taken[to] && !crossed[at.Add(to)] {
					taken[at], taken[to], crossed[at.Add(to)] = false, true, true
					at = to
				}
			}
			in.walk.Paths[a] = append(path, at)
		}
	}
	in.agents = []fleet.Agent{}
	for _, path := range in.walk.Paths {
		in.agents = append(in.agents, fleet.Agent{Start: path[0], Goal: path[len(path)-1]})
	}
}

// solved returns Solve's plan, or false if it gave up. A crowd can need a vast search, which MaxMemory cuts short.
func (in instance) solved(t *testing.T, o fleet.Options) (fleet.Plan, bool) {
	plan, err := fleet.Solve(t.Context(), in.m, in.agents, o)
	if errors.Is(err, astar.ErrBudget) {
		return plan, false
	}
	require.NoError(t, err)
	return plan, true
}

// somePlan returns Solve's plan if it can, and else the random walk.
func (in instance) somePlan(t *testing.T, o fleet.Options) fleet.Plan {
	if plan, ok := in.solved(t, o); ok {
		return plan
	}
	return in.walk
}

// requireSound replays a planner's result, and works out its figures again.
func (in instance) requireSound(t *testing.T, plan fleet.Plan, o fleet.Options) {
	require.NoError(t, fleet.Check(in.m, in.agents, plan))
	cost, makespan, bound := 0, 0, 0
	for a, path := range plan.Paths {
		require.Equal(t, len(path)-1, lastArrival(path), "the path ends in a wait")
		cost += len(path) - 1
		makespan = max(makespan, len(path)-1)
		bound += fewestSteps(in.m, in.agents[a])
	}
	require.Equal(t, []int{cost, makespan, bound}, []int{plan.Cost, plan.Makespan, plan.Bound})
	if o.NoRotations {
		schedule, err := fleet.Order(in.m, plan)
		require.NoError(t, err)
		require.Empty(t, schedule.Groups)
	}
}

func lastArrival[N comparable](path []N) int {
	tick := len(path) - 1
	for tick > 0 && path[tick-1] == path[tick] {
		tick--
	}
	return tick
}

// fewestSteps is plain breadth-first search. It returns -1 if there is no way.
func fewestSteps(m nav.Map, a fleet.Agent) int {
	reached := make([]int, m.Len()) // 1 + the steps
	reached[m.Index(a.Start)] = 1
	var edges []astar.Edge[astar.Point, float64]
	for queue := []astar.Point{a.Start}; len(queue) > 0 && reached[m.Index(a.Goal)] == 0; queue = queue[1:] {
		edges = m.AppendEdges(edges[:0], queue[0])
		for _, e := range edges {
			if reached[m.Index(e.To)] == 0 {
				reached[m.Index(e.To)] = reached[m.Index(queue[0])] + 1
				queue = append(queue, e.To)
			}
		}
	}
	return reached[m.Index(a.Goal)] - 1
}
