package timed

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lns"
	"github.com/astar/astar/internal/mapf"
	"github.com/astar/astar/internal/pebble"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/roadmap/roadmaptest"
	"github.com/astar/astar/internal/watch"
)

type instance struct {
	graph   *roadmap.Graph
	starts  []roadmap.Pose
	goals   []node
	options mapf.Options
}

// scatter gives some agents random starts and goals.
func scatter(random *rand.Rand, g *roadmap.Graph, agents int) instance {
	in := instance{graph: g, options: mapf.Options{Seed: random.Uint64(), MaxMemory: 1 << 30}}
	starts, goals := random.Perm(g.Len()), random.Perm(g.Len())
	for a := range agents {
		in.starts, in.goals = append(in.starts, roadmap.Pose{Node: node(starts[a])}), append(in.goals, node(goals[a]))
		if g.Turns {
			in.starts[a].Heading = roadmap.Heading(random.IntN(4))
		}
	}
	return in
}

func randomInstance(seed uint64, maxNodes, maxAgents int) instance {
	random := rand.New(rand.NewPCG(seed, 0))
	g := roadmaptest.Random(random, 3+random.IntN(maxNodes-2), seed%2 == 0)
	in := scatter(random, g, 1+random.IntN(min(maxAgents, g.Len())))
	in.options.NoRotations = seed%3 == 0
	return in
}

func (in instance) problem(tb testing.TB) (*Problem, error) {
	return NewProblem(tb.Context(), in.graph, in.starts, in.goals, in.options)
}

func (in instance) solve(tb testing.TB) (*Problem, []Path, error) {
	p, err := in.problem(tb)
	if err != nil {
		return nil, nil, err
	}
	paths, err := p.Solve(tb.Context())
	return p, paths, err
}

func (in instance) check(tb testing.TB, name any, paths []Path) {
	tb.Helper()
	if err := roadmaptest.Replay(in.graph, paths, in.options.NoRotations); err != nil || len(paths) != len(in.starts) {
		tb.Fatalf("%v: %d paths: %v", name, len(paths), err)
	}
	for a, path := range paths {
		if path[0] != in.starts[a] || path[cost(path)].Node != in.goals[a] || cost(path) > 0 && path[cost(path)-1].Node == in.goals[a] {
			tb.Fatalf("%v: agent %d has the path %v", name, a, path)
		}
	}
}

// bruteAgent is an agent in bruteForce. If ticksLeft is above 0, it is part of the way along an arc.
type bruteAgent struct {
	roadmap.Pose
	arc       roadmap.Arc
	ticksLeft uint16
	isParked  bool
}

// successors returns what an agent may be a tick later.
func (in instance) successors(b bruteAgent, goal node) (all []bruteAgent) {
	goOn := func(arc roadmap.Arc, ticks uint16) bruteAgent {
		if ticks == 1 {
			return bruteAgent{Pose: arc.Arrive(b.Heading), arc: arc}
		}
		return bruteAgent{Pose: b.Pose, arc: arc, ticksLeft: ticks - 1}
	}
	if b.ticksLeft > 0 {
		return append(all, goOn(b.arc, b.ticksLeft))
	}
	if b.Node == goal {
		all = append(all, bruteAgent{Pose: roadmap.Pose{Node: goal}, isParked: true})
	}
	if b.isParked {
		return all
	}
	for quarters := -1; quarters <= 1; quarters++ {
		if quarters == 0 || in.graph.Turns {
			all = append(all, bruteAgent{Pose: roadmap.Pose{Node: b.Node, Heading: b.Heading.Turn(quarters)}})
		}
	}
	for _, arc := range in.graph.Exits.Row(b.Node) {
		if b.Heading.TurnsTo(arc.Heading) == 0 {
			all = append(all, goOn(arc, arc.Ticks))
		}
	}
	return all
}

func (b bruteAgent) holds() []node {
	if b.arc.Ticks == 0 {
		return []node{b.Node}
	}
	return []node{b.Node, b.arc.To, b.arc.Crossing}
}

type bruteState [4]bruteAgent

func (in instance) hasBadCycle(from, to bruteState) bool {
	for a := range in.starts {
		for b, length := a, 1; b >= 0 && from[b].Node != to[b].Node; length++ {
			b = slices.IndexFunc(from[:len(in.starts)], func(other bruteAgent) bool { return other.Node == to[b].Node })
			if b == a {
				if length == 2 || in.options.NoRotations {
					return true
				}
				break
			}
		}
	}
	return false
}

// bruteForce returns the least sum of costs, or -1, by Dijkstra's algorithm over the agents' joint states, tick by tick.
func (in instance) bruteForce() int {
	var start bruteState
	for a, pose := range in.starts {
		start[a].Pose = pose
	}
	open, costs := map[int][]bruteState{0: {start}}, map[bruteState]int{start: 0}
	for total := 0; len(open) > 0; total++ {
		for _, from := range open[total] {
			isDone := false
			var extend func(to bruteState, a, sum int, held []node)
			extend = func(to bruteState, a, sum int, held []node) {
				if a < len(in.starts) {
					for _, to[a] = range in.successors(from[a], in.goals[a]) {
						if holds := to[a].holds(); !slices.ContainsFunc(holds, func(v node) bool { return v != none && slices.Contains(held, v) }) {
							if to[a].ticksLeft == 0 {
								to[a].arc = roadmap.Arc{}
							}
							extend(to, a+1, sum+map[bool]int{false: 1}[to[a].isParked], append(held, holds...))
						}
					}
					return
				}
				isDone = isDone || sum == total
				if old, isKnown := costs[to]; sum > total && (!isKnown || sum < old) && !in.hasBadCycle(from, to) {
					costs[to], open[sum] = sum, append(open[sum], to)
				}
			}
			if costs[from] == total {
				extend(from, 0, total, nil)
			}
			if isDone {
				return total
			}
		}
		delete(open, total)
	}
	return -1
}

func TestSolveFindsAPlanExactlyWhenThereIsOne(t *testing.T) {
	outcomes := map[string]int{}
	for seed := range uint64(250) {
		in := randomInstance(seed, 6, 3+int(seed%2))
		p, paths, err := in.solve(t)
		want := in.bruteForce()
		if (want < 0) != errors.Is(err, fault.ErrNoPath) || want >= 0 && err != nil {
			t.Fatalf("seed %d: got %v, but the least cost is %d", seed, err, want)
		}
		if p != nil {
			in.checkRules(t, seed, p, want >= 0)
		}
		outcomes[fmt.Sprint(err == nil, errors.Is(err, mapf.ErrNoPlan))]++
		if err != nil {
			continue
		}
		in.check(t, seed, paths)
		if p.LowerBound > want || len(paths) == 1 && (p.LowerBound != want || cost(paths[0]) != want) {
			t.Fatalf("seed %d: the bound is %d and the cost is %d, but the least cost is %d", seed, p.LowerBound, sumOfCosts(paths), want)
		}
	}
	if len(outcomes) != 3 {
		t.Errorf("want plans, proofs and cut-off goals, but got %v", outcomes)
	}
}

// checkRules holds the rules to an answer, since a search this small never turns to them.
func (in instance) checkRules(t *testing.T, seed uint64, p *Problem, hasPlan bool) {
	moves, err := p.solveByRules(t.Context(), newLaCAM(p).states[0].config, 1<<24)
	if err == nil {
		paths := roadmap.Schedule(in.graph, in.starts, moves).Paths()
		in.check(t, seed, paths)
	} else if !errors.Is(err, pebble.ErrUndecided) && (hasPlan || !errors.Is(err, mapf.ErrNoPlan)) {
		t.Fatalf("seed %d: the rules say %v", seed, err)
	}
}

func improve(tb testing.TB, p *Problem, paths []Path, workers, rounds int) []Path {
	im, err := p.NewImprover(tb.Context(), paths, workers)
	for ; err == nil && rounds > 0; rounds-- {
		err = im.Round(tb.Context())
	}
	if err != nil || im.Cost() != sumOfCosts(im.Paths()) {
		tb.Fatalf("the error is %v, or the cost is wrong", err)
	}
	return im.Paths()
}

func TestImproveIsSoundAndRepeatsOnAnyNumberOfWorkers(t *testing.T) {
	improved := 0
	for seed := range uint64(200) {
		in := roomyInstance(seed, 30, 8)
		p, first, err := in.solve(t)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		better := improve(t, p, first, 1, 3)
		in.check(t, seed, better)
		if again := improve(t, p, first, 3, 3); !slices.EqualFunc(better, again, slices.Equal) || sumOfCosts(better) > sumOfCosts(first) {
			t.Fatalf("seed %d: %v became %v and %v", seed, first, better, again)
		}
		improved += min(sumOfCosts(first)-sumOfCosts(better), 1)
	}
	if improved < 20 {
		t.Errorf("only %d plans got better", improved)
	}
}

// roomyInstance has a plan, because its goals are where a random walk ends.
func roomyInstance(seed uint64, maxNodes, maxAgents int) instance {
	in, random := randomInstance(seed, maxNodes, maxAgents), rand.New(rand.NewPCG(seed, 1))
	for a, start := range in.starts {
		in.goals[a] = start.Node
	}
	for range 10 * maxNodes {
		a := random.IntN(len(in.goals))
		if exits := in.graph.Exits.Row(in.goals[a]); len(exits) > 0 {
			if to := exits[random.IntN(len(exits))].To; !slices.Contains(in.goals, to) {
				in.goals[a] = to
			}
		}
	}
	return in
}

func TestOptimalMatchesBruteForce(t *testing.T) {
	improved := 0
	for seed := range uint64(200) {
		in := roomyInstance(seed, 7, 3+int(seed%2))
		p, first, err := in.solve(t)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		want := in.bruteForce()
		for _, effort := range []int{8, firstEffort} { // so that groups merge at once, or seldom
			paths, err := newCBS(t.Context(), p, first).run(effort)
			if err != nil || sumOfCosts(paths) != want {
				t.Fatalf("seed %d, effort %d: got %v and %v, want a cost of %d", seed, effort, paths, err, want)
			}
			in.check(t, seed, paths)
		}
		improved += min(sumOfCosts(first)-want, 1)
	}
	if improved < 5 {
		t.Errorf("only %d plans got better", improved)
	}
}

// The joint search is held to brute force above. Here it is the oracle, with the other agents' paths as its constraints.
func TestSIPPFindsAQuickestPath(t *testing.T) {
	delayed := 0
	for seed := range uint64(400) {
		in := roomyInstance(seed, 14, 6)
		in.options.NoRotations = false
		p, paths, err := in.solve(t)
		require.NoError(t, err)
		s := sipp{reservations: reservations{Problem: p}, Trial: &lns.Trial[Path]{Paths: paths, Clock: watch.New(t.Context()), Effort: lns.Efforts - 1}, maxLabels: 1 << 20}
		s.Reset()
		var constraints []constraint
		for a := agentID(1); int(a) < len(paths); a++ {
			s.Toggle(a, paths[a])
			eachHold(in.graph, a, paths[a], func(place node, h hold) {
				if constraints = append(constraints, constraint{0, place, none, h.from, h.until}); h.next != none {
					constraints = append(constraints, constraint{0, place, h.next, h.until, h.until + 1})
				}
			})
		}
		want, err := newCBS(t.Context(), p, paths).search([]agentID{0}, constraints, cost(paths[0]), math.MaxInt)
		require.NoError(t, err)
		paths[0] = s.Replan(0, 1000)
		require.Len(t, paths[0], len(want[0]), "seed %d", seed)
		in.check(t, seed, paths)
		delayed += min(cost(paths[0])-p.distances[0], 1)
	}
	require.Greater(t, delayed, 20)
}
