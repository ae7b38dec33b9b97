package fleet_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/hex"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

// world is a graph, with its rules spelled out in the test's own words.
type world[N comparable, C astar.Cost] struct {
	g       astar.Graph[N, C]
	nodes   []N
	heading func(from, to N) fleet.Heading // nil if agents cannot turn
	middle  func(from, to N) (astar.Point, bool)
	options fleet.Options
	random  *rand.Rand
}

// spot is a node of a user's own.
type spot struct {
	Floor int
	Name  string
}

type lanes struct {
	astar.Digraph[spot, int]
	headings map[[2]spot]fleet.Heading
}

func (l lanes) Heading(from, to spot) fleet.Heading { return l.headings[[2]spot{from, to}] }

// randomLanes has loops, parallel and free edges, one-way lanes, and lifts between its floors.
func randomLanes(r *rand.Rand) world[spot, int] {
	l := lanes{astar.Digraph[spot, int]{}, map[[2]spot]fleet.Heading{}}
	w := world[spot, int]{g: l, heading: l.Heading}
	for i := range 3 + r.IntN(14) {
		w.nodes = append(w.nodes, spot{i % 2, fmt.Sprint("bay ", i)})
	}
	for range 2 * len(w.nodes) {
		from, to := pick(r, w.nodes...), pick(r, w.nodes...)
		for range pick(r, 1, 2, 2, 2) {
			l.Add(from, to, pick(r, 0, 1, 1, 1, 2, 3, 5))
			if l.headings[[2]spot{from, to}] = fleet.Heading(r.IntN(4)); from.Floor != to.Floor {
				l.headings[[2]spot{from, to}] = fleet.AnyHeading
			}
			from, to = to, from
		}
	}
	return w
}

func randomHexagons(t *testing.T, r *rand.Rand) world[hex.Hex, float64] {
	g, err := hex.NewGrid(2+r.IntN(4), 2+r.IntN(4), hex.OddRows)
	require.NoError(t, err)
	w := world[hex.Hex, float64]{g: g}
	for i := range 100 {
		if h := (hex.Hex{Q: i%10 - 3, R: i / 10}); g.Validate(h) == nil {
			if require.NoError(t, g.SetCost(h, pick(r, 1, 1, 1, 2.4, 2.6, math.Inf(1)))); g.Validate(h) == nil {
				w.nodes = append(w.nodes, h)
			}
		}
	}
	return w
}

// randomView has terrain, a fence, and perhaps links and joined edges. Half are customized.
func randomView(t *testing.T, r *rand.Rand) world[astar.Point, float64] {
	size, moves := astar.Pt(4+r.IntN(3), 4+r.IntN(3)), pick(r, astar.Four, astar.Four, astar.Eight, astar.EightSqueeze)
	g := mapgen.Blank(size.X, size.Y, astar.GridOptions{Moves: moves})
	anywhere := func() astar.Point { return astar.Pt(r.IntN(size.X), r.IntN(size.Y)) }
	for range r.IntN(12) {
		require.NoError(t, g.SetCost(anywhere(), pick(r, math.Inf(1), 1.2, 2, 3)))
	}
	rules := nav.Rules{WrapX: r.IntN(3) == 0, WrapY: r.IntN(3) == 0, Links: new(nav.Links), Barriers: new(nav.Barriers)}
	require.NoError(t, rules.Barriers.SetOneWay(anywhere(), nav.Side(r.IntN(4))))
	for range r.IntN(3) {
		from := astar.Pt(r.IntN(size.X-2), r.IntN(size.Y))
		require.NoError(t, rules.Links.Add(from, astar.Pt(from.X+2, r.IntN(size.Y)), pick(r, 1.0, 4)))
	}
	view, err := nav.NewView(g, rules)
	require.NoError(t, err)
	offset := func(from, to astar.Point) astar.Point {
		return to.Sub(from).Add(astar.Pt(1, 1)).Mod(g.Bounds()).Sub(astar.Pt(1, 1))
	}
	w := world[astar.Point, float64]{g: pick[nav.Map](r, view, nav.Customize(view, nil, nil)), nodes: mapgen.OpenCells(g)}
	w.middle = func(from, to astar.Point) (astar.Point, bool) {
		d := offset(from, to)
		return from.Mul(2).Add(d).Mod(image.Rectangle{Max: size.Mul(2)}), d.X*d.X == 1 && d.Y*d.Y == 1
	}
	if moves == astar.Four {
		w.heading = func(from, to astar.Point) fleet.Heading {
			return fleet.Heading(slices.Index([]astar.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}, offset(from, to))+5) % 5
		}
	}
	return w
}

// ticks returns how long a step takes, or 0 if there is none.
func (w world[N, C]) ticks(from, to N) (ticks int) {
	for _, e := range w.g.AppendEdges(nil, from) {
		if k := max(1, int(float64(e.Cost)/w.options.TickCost+0.5)); e.To == to && to != from && (ticks == 0 || k < ticks) {
			ticks = k
		}
	}
	return ticks
}

func (w world[N, C]) faces(from, to N, h fleet.Heading) bool {
	return !w.options.Turns || w.heading(from, to) == h || w.heading(from, to) == fleet.AnyHeading
}

// wander lets agents move at random, one at a time, and so makes a poor plan that no planner made.
func (w world[N, C]) wander(most int) (agents []fleet.AgentOf[N], plan fleet.PlanOf[N]) {
	r, taken := w.random, map[N]bool{}
	for _, i := range r.Perm(len(w.nodes))[:min(1+r.IntN(most), len(w.nodes)/2)] {
		a := fleet.AgentOf[N]{Start: w.nodes[i], Goal: w.nodes[i]}
		if w.options.Turns {
			a.Heading = fleet.Heading(r.IntN(4))
		}
		agents, taken[a.Start] = append(agents, a), true
		plan.Paths, plan.Headings = append(plan.Paths, []N{a.Start}), append(plan.Headings, []fleet.Heading{a.Heading})
	}
	for range 8 * len(agents) {
		a := r.IntN(len(agents))
		from, edges := agents[a].Goal, w.g.AppendEdges(nil, agents[a].Goal)
		if len(edges) == 0 {
			continue
		}
		to, h := pick(r, edges...).To, plan.Heading(a, math.MaxInt)
		if taken[to] {
			continue
		}
		add := func(n N) { plan.Paths[a], plan.Headings[a] = append(plan.Paths[a], n), append(plan.Headings[a], h) }
		for len(plan.Paths[a]) <= plan.Makespan {
			add(from)
		}
		for !w.faces(from, to, h) {
			h = (h + 1) % 4
			add(from)
		}
		for range w.ticks(from, to) - 1 {
			add(from)
		}
		add(to)
		taken[from], taken[to], agents[a].Goal, plan.Makespan = false, true, to, len(plan.Paths[a])-1
	}
	if plan.TickCost = w.options.TickCost; !w.options.Turns {
		plan.Headings = nil
	}
	return agents, plan
}

type hold[N comparable] struct {
	node     N
	middle   astar.Point
	isMiddle bool
	tick     int
}

// isSafe lists what each agent holds at each tick. It does not look for rotations.
func (w world[N, C]) isSafe(plan fleet.PlanOf[N]) bool {
	holders, isSafe, ticks := map[hold[N]]int{}, true, 0
	for _, path := range plan.Paths {
		ticks = max(ticks, len(path))
	}
	for a := range plan.Paths {
		take := func(h hold[N]) {
			other, isHeld := holders[h]
			isSafe, holders[h] = isSafe && (!isHeld || other == a), a
		}
		for tick := range ticks {
			from, to, h := plan.At(a, tick-1), plan.At(a, tick), plan.Heading(a, tick)
			if take(hold[N]{node: to, tick: tick}); from == to {
				isSafe = isSafe && (h-plan.Heading(a, tick-1)+4)%4 != 2
				continue
			}
			isSafe = isSafe && w.ticks(from, to) > 0 && w.faces(from, to, h)
			for t := tick - w.ticks(from, to); t < tick; t++ {
				isSafe = isSafe && t >= 0 && plan.At(a, t) == from && plan.Heading(a, t) == h
				take(hold[N]{node: to, tick: t + 1})
				if middle, ok := w.middleOf(from, to); ok {
					take(hold[N]{middle: middle, isMiddle: true, tick: t + 1})
				}
			}
			for other := range plan.Paths {
				isSafe = isSafe && (plan.At(other, tick-1) != to || plan.At(other, tick) != from)
			}
		}
	}
	return isSafe
}

func (w world[N, C]) middleOf(from, to N) (astar.Point, bool) {
	if w.middle == nil {
		return astar.Point{}, false
	}
	return w.middle(from, to)
}

type pose[N comparable] struct {
	node N
	h    fleet.Heading
}

// alone is the fewest ticks of one agent, by the Bellman-Ford algorithm.
func (w world[N, C]) alone(a fleet.AgentOf[N]) int {
	best, least := map[pose[N]]int{{a.Start, a.Heading}: 0}, math.MaxInt
	for queue := []pose[N]{{a.Start, a.Heading}}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		offer := func(to pose[N], ticks int) {
			if old, ok := best[to]; !ok || best[p]+ticks < old {
				best[to], queue = best[p]+ticks, append(queue, to)
			}
		}
		if p.node == a.Goal {
			least = min(least, best[p])
		}
		if w.options.Turns {
			offer(pose[N]{p.node, (p.h + 1) % 4}, 1)
			offer(pose[N]{p.node, (p.h + 3) % 4}, 1)
		}
		for _, e := range w.g.AppendEdges(nil, p.node) {
			if e.To != p.node && w.faces(p.node, e.To, p.h) {
				offer(pose[N]{e.To, p.h}, w.ticks(p.node, e.To))
			}
		}
	}
	return least
}

func (w world[N, C]) requireSound(t *testing.T, agents []fleet.AgentOf[N], plan fleet.PlanOf[N]) {
	require.NoError(t, fleet.Check(w.g, agents, plan))
	require.True(t, w.isSafe(plan))
	require.Equal(t, w.options.Turns, plan.Headings != nil)
	cost, bound := 0, 0
	for a, path := range plan.Paths {
		require.Equal(t, len(path)-1, lastArrival(path), "the path ends in a wait")
		cost, bound = cost+len(path)-1, bound+w.alone(agents[a])
	}
	require.Equal(t, []int{cost, bound}, []int{plan.Cost, plan.Bound})
}

// requireSafeWhenLate starts and finishes moves in a random order. A moving agent holds both ends, and the point between them.
func (w world[N, C]) requireSafeWhenLate(t *testing.T, agents []fleet.AgentOf[N], plan fleet.PlanOf[N]) {
	s, err := fleet.Order(w.g, plan)
	require.NoError(t, err)
	const waiting, started, finished = 0, 1, 2
	robots, states := slices.Clone(agents), make([]int, len(s.Moves))
	collides := func(m fleet.MoveOf[N], j int) bool {
		other := s.Moves[j]
		middle, isDiagonal := w.middleOf(m.From, m.To)
		otherMiddle, _ := w.middleOf(other.From, other.To)
		return states[j] == started && (other.Agent == m.Agent || other.To == m.To || isDiagonal && middle == otherMiddle)
	}
	for slices.ContainsFunc(states, func(state int) bool { return state != finished }) {
		var ready []int
		for i, m := range s.Moves {
			if states[i] != finished && !slices.ContainsFunc(m.After, func(j int) bool { return states[j] != finished }) {
				ready = append(ready, i)
			}
		}
		require.NotEmpty(t, ready, "a deadlock")
		moves := []int{pick(w.random, pick(w.random, ready...), ready[len(ready)-1])}
		if group := s.Moves[moves[0]].Group; group >= 0 {
			moves = s.Groups[group]
		}
		for _, i := range moves {
			m := s.Moves[i]
			robot := &robots[m.Agent]
			if states[i] == started {
				robot.Start, robot.Heading, states[i] = m.To, m.Heading, finished
				continue
			}
			isTaken := slices.ContainsFunc(robots, func(r fleet.AgentOf[N]) bool { return r.Start == m.To })
			isTurn := m.From == m.To && (m.Heading-robot.Heading)%2 != 0
			isStep := m.From != m.To && m.Heading == robot.Heading && w.faces(m.From, m.To, m.Heading) && (!isTaken || m.Group >= 0)
			isSafe := robot.Start == m.From && (isTurn || isStep)
			for j := range s.Moves {
				isSafe = isSafe && !collides(m, j)
			}
			require.True(t, isSafe, m)
			states[i] = started
		}
	}
	for _, robot := range robots {
		require.Equal(t, robot.Goal, robot.Start)
	}
}

// spoiled returns a copy of a plan in which one agent is a tick early or late from some point on, or faces another way at it.
func (w world[N, C]) spoiled(plan fleet.PlanOf[N]) fleet.PlanOf[N] {
	a := w.random.IntN(len(plan.Paths))
	tick, change := w.random.IntN(len(plan.Paths[a])), w.random.IntN(3)
	plan.NoRotations = false
	if plan.Paths = retimed(plan.Paths, a, tick, change); plan.Headings != nil {
		if plan.Headings = retimed(plan.Headings, a, tick, change); change == 1 {
			plan.Headings[a][tick] = fleet.Heading(w.random.IntN(4))
		}
	}
	return plan
}

// retimed returns a copy in which an entry of one path stands so many times, but the path is never empty.
func retimed[T any](paths [][]T, a, tick, times int) [][]T {
	paths = slices.Clone(paths)
	paths[a] = slices.Concat(paths[a][:tick], slices.Repeat(paths[a][tick:tick+1], max(times, 2-len(paths[a]))), paths[a][tick+1:])
	return paths
}

func testWorlds[N comparable, C astar.Cost](t *testing.T, kinds map[fleet.ConflictKind]int, newWorld func(*rand.Rand) world[N, C]) {
	for seed := range uint64(oracle.Inputs(60)) {
		t.Run(fmt.Sprintf("%T/%d", *new(N), seed), func(t *testing.T) {
			r := mapgen.Rand(seed)
			w := newWorld(r)
			w.random, w.options = r, fleet.Options{Seed: seed, NoRotations: r.IntN(2) == 0, TickCost: pick(r, 1, 1, 0.7, 2), MaxMemory: 2 << 20}
			w.options.Turns = w.heading != nil && r.IntN(3) > 0
			agents, walk := w.wander(8)
			if len(agents) == 0 {
				return
			}
			better, err := fleet.Improve(t.Context(), w.g, walk, fleet.ImproveOptionsOf[N]{Options: w.options, Rounds: 2})
			require.NoError(t, err)
			w.requireSound(t, agents, better)
			w.requireSafeWhenLate(t, agents, better)
			for range 30 {
				plan := w.spoiled(better)
				err, conflict := fleet.Check(w.g, nil, plan), new(fleet.ConflictOf[N])
				require.Equal(t, w.isSafe(plan), err == nil, "%v: %v", err, plan)
				if errors.As(err, &conflict) {
					kinds[conflict.Kind]++
				}
			}
			if first, err := fleet.Solve(t.Context(), w.g, agents, w.options); !errors.Is(err, astar.ErrBudget) {
				require.NoError(t, err)
				w.requireSound(t, agents, first)
			}
			if len(agents) > 3 {
				return
			}
			if best, err := fleet.Optimal(t.Context(), w.g, agents, w.options); !errors.Is(err, astar.ErrBudget) {
				require.NoError(t, err)
				w.requireSound(t, agents, best)
				require.LessOrEqual(t, best.Cost, better.Cost)
			}
		})
	}
}

func TestPlansOnAnyGraph(t *testing.T) {
	kinds := map[fleet.ConflictKind]int{}
	testWorlds(t, kinds, randomLanes)
	testWorlds(t, kinds, func(r *rand.Rand) world[hex.Hex, float64] { return randomHexagons(t, r) })
	testWorlds(t, kinds, func(r *rand.Rand) world[astar.Point, float64] { return randomView(t, r) })
	for _, kind := range []fleet.ConflictKind{fleet.SameCell, fleet.Crossing, fleet.IllegalStep, fleet.TooQuick, fleet.HeldEnd, fleet.IllegalTurn} {
		oracle.Covered(t, kinds[kind], 1, kind.String())
	}
}

// A customized map always gets the general engine, and is read whole. The grid gets whichever serves, on a window.
func TestTheEnginesAgree(t *testing.T) {
	feasible, infeasible := 0, 0
	for seed := range uint64(oracle.Inputs(200)) {
		r := mapgen.Rand(seed)
		g := mapgen.Blank(pick(r, 2, 3, 4, 5, 90), pick(r, 1, 2, 3), astar.GridOptions{Moves: astar.Moves(r.IntN(4))})
		for range g.Len() / 4 {
			require.NoError(t, g.SetCost(pick(r, mapgen.OpenCells(g)...), pick(r, math.Inf(1), pick(r, 1, 1.3, 4))))
		}
		open := slices.DeleteFunc(mapgen.OpenCells(g), func(p astar.Point) bool { return p.X > 6 })
		var agents []fleet.Agent
		starts, goals := r.Perm(len(open)), r.Perm(len(open))
		for i := range min(len(open), 2+r.IntN(2)) {
			agents = append(agents, fleet.Agent{Start: open[starts[i]], Goal: open[goals[i]]})
		}
		o, general := fleet.Options{NoRotations: r.IntN(2) == 0, MaxMemory: 2 << 20}, nav.Customize(g, nil, nil)
		first, err := fleet.Solve(t.Context(), g, agents, o)
		other, otherErr := fleet.Solve(t.Context(), general, agents, o)
		if errors.Is(errors.Join(err, otherErr), astar.ErrBudget) {
			continue
		}
		require.Equal(t, []bool{err == nil, errors.Is(err, fleet.ErrNoPlan)}, []bool{otherErr == nil, errors.Is(otherErr, fleet.ErrNoPlan)}, "seed %d: %v, %v", seed, err, otherErr)
		if err != nil {
			infeasible++
			continue
		}
		require.NoError(t, fleet.Check(general, agents, first), seed)
		require.Equal(t, first.Bound, other.Bound, seed)
		best, err := fleet.Optimal(t.Context(), g, agents, o)
		other, otherErr = fleet.Optimal(t.Context(), general, agents, o)
		if err = errors.Join(err, otherErr); !errors.Is(err, astar.ErrBudget) {
			require.NoError(t, err, seed)
			require.NoError(t, fleet.Check(general, agents, best), seed)
			require.Equal(t, best.Cost, other.Cost, seed)
			feasible++
		}
	}
	oracle.Covered(t, feasible, 80, "instances with a plan")
	oracle.Covered(t, infeasible, 20, "instances with none")
}
