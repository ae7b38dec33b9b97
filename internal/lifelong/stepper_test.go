package lifelong

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/roadmap/roadmaptest"
	"github.com/astar/astar/internal/testkit/oracle"
)

// recording runs a Stepper, and keeps the paths of its agents.
type recording struct {
	*Stepper
	paths [][]roadmap.Pose
}

func record(g *roadmap.Graph, o Options, starts ...roadmap.Node) *recording {
	o.MaxMemory, o.Workers = 1<<30, max(o.Workers, 1)
	r := &recording{Stepper: NewStepper(g, o)}
	for a, v := range starts {
		r.Add(roadmap.Pose{Node: v})
		r.paths = append(r.paths, []roadmap.Pose{r.Pose(a)})
	}
	return r
}

func (r *recording) step(ctx context.Context, rounds int) {
	r.Step(ctx, rounds)
	for a := range r.paths {
		r.paths[a] = append(r.paths[a], r.Pose(a))
	}
}

// IsAtGoal reports whether an agent has a goal and stands on it.
func (s *Stepper) IsAtGoal(a int) bool {
	t, now := s.agents[a].table, &s.path(agentID(a))[0]
	return t != nil && t.Goal == now.node && now.left == 0
}

// work gives each agent a random goal whenever it has none or arrives, and returns the arrivals and the longest trip.
func (r *recording) work(ticks int, step func()) (arrivals, longest int) {
	random, since := rand.New(rand.NewPCG(3, 4)), make([]int, len(r.paths))
	for tick := range ticks {
		for a := range r.paths {
			if tick == 0 || r.IsAtGoal(a) {
				r.SetGoal(a, random.Int32N(int32(r.graph.Len())))
				arrivals, since[a] = arrivals+min(tick, 1), tick
			}
			longest = max(longest, tick-since[a])
		}
		step()
	}
	return arrivals, longest
}

func someNodes(random *rand.Rand, g *roadmap.Graph, count int) (nodes []roadmap.Node) {
	for _, v := range random.Perm(g.Len())[:count] {
		nodes = append(nodes, roadmap.Node(v))
	}
	return nodes
}

// requireSound checks the table of holders against the paths.
func requireSound(t *testing.T, s *Stepper) {
	t.Helper()
	fresh := plan{noRotations: s.noRotations, holders: make([]agentID, len(s.holders))}
	fresh.copyPaths(s.plan)
	for a := range s.count() {
		require.True(t, fresh.fits(s.path(a)), "agent %d", a)
		fresh.insert(a)
	}
	require.True(t, slices.Equal(fresh.holders, s.holders))
}

func TestRandomEventsKeepTheRules(t *testing.T) {
	scripts := 0
	for seed := range uint64(oracle.Inputs(150)) {
		random := rand.New(rand.NewPCG(seed, 0))
		g := roadmaptest.Random(random, 4+random.IntN(30), seed%3 > 0)
		o := Options{Seed: seed, NoRotations: seed%2 == 0, Workers: 1 + int(seed%4)}
		r := record(g, o, someNodes(random, g, 1+random.IntN(g.Len()))...)
		stillUntil := make([]int, len(r.paths))
		for tick := range 120 {
			switch a := random.IntN(len(r.paths)); random.IntN(40) {
			case 0, 1, 2, 3, 4, 5:
				r.SetGoal(a, random.Int32N(int32(g.Len())))
			case 6:
				r.ClearGoal(a)
			case 7:
				ticks := random.IntN(12)
				r.Hold(a, ticks)
				if stillUntil[a] = 0; r.Entering(a) == none {
					stillUntil[a] = tick + ticks
				}
			case 8:
				r.Freeze(a, random.IntN(3) == 0)
			case 9:
				r.Avoid(random.Int32N(int32(g.Len())), random.IntN(2) == 0)
			case 11, 12, 13, 14:
				r.agents[a].stalled += 5000 // so that the deadlock breaker steps in
			case 10:
				r.SetGraph(g.Filter(func(from roadmap.Node, arc roadmap.Arc) bool {
					other := r.Occupant(from)
					return other != none && r.Entering(other) == arc.To || random.IntN(10) > 0
				}))
			}
			before, couldArrive := slices.Clone(r.agents), make([]bool, len(r.paths))
			for a := range before {
				couldArrive[a] = before[a].table != nil && r.CanReachGoal(a)
			}
			if ctx, cancel := context.WithTimeout(t.Context(), 50*time.Microsecond); seed%5 == 0 {
				r.step(ctx, UntilDeadline)
				cancel()
			} else {
				cancel()
				r.step(t.Context(), int(seed%7))
			}
			requireSound(t, r.Stepper)
			for a, path := range r.paths {
				if before[a].isFrozen || tick < stillUntil[a] {
					require.Equal(t, path[tick], path[tick+1], "seed %d: agent %d moved while held", seed, a)
				}
				require.True(t, !couldArrive[a] || r.CanReachGoal(a), "seed %d: agent %d was cut off at tick %d", seed, a, tick)
			}
		}
		require.NoError(t, roadmaptest.Replay(g, r.paths, o.NoRotations), "seed %d", seed)
		scripts += r.deadlock.scripts
	}
	oracle.Covered(t, scripts, 100)
}

// leastRegret tries every sequence of actions from a tick on.
func leastRegret(s *Stepper, a agentID, tick int) int32 {
	path := s.path(a)
	if tick == len(path)-1 {
		return s.regret(a)
	}
	now, guide := path[tick], s.agents[a].guide
	if guide != nil && slices.ContainsFunc(path[:tick+1], func(s state) bool { return s.node == guide.Goal && s.left == 0 }) {
		guide = nil
	}
	options := []state{now.next()}
	if now.left == 0 && s.graph.Turns {
		options = append(options, standing(now.node, now.heading.Turn(1)), standing(now.node, now.heading.Turn(-1)))
	}
	for _, arc := range s.graph.Exits.Row(now.node) {
		if now.left == 0 && now.heading.TurnsTo(arc.Heading) == 0 && s.mayTake(guide, now.node, arc.To) {
			options = append(options, now.begin(arc))
		}
	}
	least := int32(roadmap.Far)
	for _, path[tick+1] = range options {
		if s.conflict(path, tick+1) == none {
			least = min(least, leastRegret(s, a, tick+1))
		}
	}
	return least
}

func TestSearchMatchesEverySequenceOfActions(t *testing.T) {
	for seed := range uint64(oracle.Inputs(300)) {
		random := rand.New(rand.NewPCG(seed, 1))
		g := roadmaptest.Random(random, 6+random.IntN(12), seed%3 > 0)
		// Lifts are left out, since the search does not think of turning while it waits for one.
		g = g.Filter(func(_ roadmap.Node, arc roadmap.Arc) bool { return !g.Turns || arc.Heading != roadmap.AnyHeading })
		r := record(g, Options{Seed: seed}, someNodes(random, g, g.Len()/2)...)
		r.work(5, func() { r.step(t.Context(), 0) })
		r.assignGuides()
		for a := range r.count() {
			r.stopIfAstray(a)
			r.rank(a)
		}
		for a := range r.count() {
			r.commit(a)
		}
		w := r.annealer.workers[0]
		w.begin()
		w.earliest = 0
		w.takeOut(0)
		want := leastRegret(r.Stepper, 0, int(r.agents[0].committed))
		cost, ok := w.search(0, 1<<20, false)
		require.True(t, ok)
		require.Equal(t, r.regret(0), cost, "seed %d", seed)
		require.Equal(t, want, cost, "seed %d", seed)
	}
}

func TestOneAgentTakesAQuickestWay(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 2))
		g := roadmaptest.Random(random, 5+random.IntN(40), seed%3 > 0)
		ends := someNodes(random, g, 2)
		var d roadmap.Distances
		roadmap.NewMeasurer(g, roadmap.TickWeights(g)).Measure(&d, ends[1], none, roadmap.Far)
		r := record(g, Options{Seed: seed}, ends[0])
		r.SetGoal(0, ends[1])
		require.Equal(t, d.At(ends[0], 0) != roadmap.Far, r.CanReachGoal(0))
		if r.CanReachGoal(0) {
			for range d.At(ends[0], 0) {
				r.step(t.Context(), 0)
			}
			require.True(t, r.IsAtGoal(0), "seed %d", seed)
		}
	}
}

func TestNobodyWaitsForEverInDeadEnds(t *testing.T) {
	oracle.Long(t)
	for name, rows := range map[string][]string{
		"a long corridor with one bay": {strings.Repeat(".", 41), strings.Repeat("#", 20) + "." + strings.Repeat("#", 20)},
		"a comb":                       {".........", ".#.#.#.#.", ".#.#.#.#.", ".#.#.#.#.", ".#.#.#.#.", ".#.#.#.#."},
		"a slow comb":                  {"....3....", ".#.#.#.#.", "2#2#2#2#2", ".#.#.#.#.", ".#.#.#.#."},
	} {
		for _, turns := range []bool{false, true} {
			g, _ := roadmaptest.Grid(rows, turns)
			r := record(g, Options{}, someNodes(rand.New(rand.NewPCG(1, 1)), g, g.Len()/8)...)
			_, longest := r.work(3000, func() { r.step(t.Context(), 0) })
			require.Less(t, longest, 1500, "%s, turning: %v", name, turns)
			require.NoError(t, roadmaptest.Replay(g, r.paths, false))
		}
	}
}

func TestThoseInADeadEndLeaveFirst(t *testing.T) {
	rows := append(slices.Repeat([]string{strings.Repeat(".", 39)}, 2), slices.Repeat([]string{strings.Repeat(".#", 19) + "."}, 6)...)
	g, _ := roadmaptest.Grid(rows, true)
	r := record(g, Options{}, someNodes(rand.New(rand.NewPCG(1, 1)), g, 40)...)
	arrivals, _ := r.work(500, func() { r.step(t.Context(), 0) })
	require.Greater(t, arrivals, 550) // about 300 arrive if those on their way in weigh as much
}

func TestAnAgentThatMustWaitComesUpAndStandsStill(t *testing.T) {
	for _, turns := range []bool{false, true} {
		g, nodes := roadmaptest.Grid(slices.Repeat([]string{strings.Repeat(".", 20)}, 3), turns)
		goal := nodes[image.Pt(19, 0)]
		r := record(g, Options{}, nodes[image.Pt(0, 0)], goal)
		r.Hold(1, Forever)
		r.SetGoal(0, goal)
		for range 100 {
			r.step(t.Context(), 0)
		}
		require.Equal(t, []roadmap.Pose{{Node: nodes[image.Pt(18, 0)]}}, slices.Compact(r.paths[0][18:]))
	}
}

func shelves(columns, rows int) (lines []string) {
	for range rows {
		lines = append(lines, strings.Repeat(".", 6*columns+1), strings.Repeat(".#####", columns)+".")
	}
	return append(lines, lines[0])
}

func TestWorkRepeatsAndLanesPay(t *testing.T) {
	oracle.Long(t)
	g, _ := roadmaptest.Grid(shelves(4, 4), true)
	run := func(workers int, isGuided bool) (*recording, int) {
		r := record(g, Options{Seed: 5, Workers: workers}, someNodes(rand.New(rand.NewPCG(1, 1)), g, 90)...)
		if !isGuided {
			r.guidance.agents = len(r.agents) // so that it learns nothing
		}
		arrivals, _ := r.work(200, func() { r.step(t.Context(), 2) })
		return r, arrivals
	}
	alone, guided := run(1, true)
	shared, _ := run(3, true)
	require.Equal(t, alone.paths, shared.paths)
	_, unguided := run(1, false)
	require.Greater(t, guided, unguided*9/8)
}

func TestALocalTripMeasuresLittleOfALargeMap(t *testing.T) {
	g, nodes := roadmaptest.Grid(slices.Repeat([]string{strings.Repeat(".", 400)}, 400), true)
	r := record(g, Options{}, nodes[image.Pt(5, 5)])
	r.SetGoal(0, nodes[image.Pt(15, 5)])
	for range 10 {
		r.step(t.Context(), 0)
	}
	require.True(t, r.IsAtGoal(0))
	require.Equal(t, 1, r.tables.measurements)
	require.EqualValues(t, roadmap.Far, r.agents[0].table.Least(nodes[image.Pt(100, 100)]))
}

func TestAnEditRenewsTheTablesOverSomeTicks(t *testing.T) {
	g, _ := roadmaptest.Grid(shelves(8, 8), true)
	random := rand.New(rand.NewPCG(1, 1))
	r := record(g, Options{}, someNodes(random, g, 100)...)
	for a, goal := range someNodes(random, g, 100) {
		r.SetGoal(a, goal)
	}
	r.step(t.Context(), 0)
	before := r.tables.measurements
	r.SetGraph(g.Filter(func(from roadmap.Node, arc roadmap.Arc) bool { return from != 2 || arc.To != 3 }))
	r.step(t.Context(), 0)
	require.Less(t, r.tables.measurements-before, 20)
	for range 16 {
		r.step(t.Context(), 0)
	}
	require.Equal(t, 100, r.tables.measurements-before)
}
