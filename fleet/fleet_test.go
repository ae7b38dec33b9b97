package fleet_test

import (
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

// yard is a Fleet with a record of what it was told, which every step is held to.
type yard struct {
	*fleet.Fleet
	t       *testing.T
	m       nav.Map
	options fleet.Options
	goals   map[int]astar.Point
	awaited map[int]bool
	broken  map[int]bool
}

func newYard(t *testing.T, m nav.Map, o fleet.Options) *yard {
	f, err := fleet.New(m, o)
	require.NoError(t, err)
	return &yard{f, t, m, o, map[int]astar.Point{}, map[int]bool{}, map[int]bool{}}
}

func (y *yard) join(at astar.Point) int {
	agent, err := y.Join(at)
	require.NoError(y.t, err)
	return agent
}

func (y *yard) send(agent int, goal astar.Point) error {
	err := y.SetGoal(agent, goal)
	if err == nil {
		y.goals[agent], y.awaited[agent] = goal, true
	}
	return err
}

func (y *yard) setBroken(agent int, broken bool) {
	require.NoError(y.t, y.SetBroken(agent, broken))
	y.broken[agent] = broken
}

func (y *yard) dismiss(agent int) {
	require.NoError(y.t, y.ClearGoal(agent))
	delete(y.goals, agent)
	delete(y.awaited, agent)
}

// step replays a tick as a plan, and works out again who has arrived.
func (y *yard) step() []int {
	before := maps.Collect(y.Agents())
	arrived, err := y.Step()
	require.NoError(y.t, err)
	var plan fleet.Plan
	var want []int
	cells := map[astar.Point]bool{}
	for agent, at := range y.Agents() {
		from := before[agent]
		require.False(y.t, cells[at] || y.broken[agent] && at != from, "agent %d goes from %v to %v", agent, from, at)
		cells[at] = true
		if y.m.Validate(from) == nil {
			plan.Paths = append(plan.Paths, []astar.Point{from, at})
		} else if at != from {
			require.NoError(y.t, y.m.Validate(at))
			require.Equal(y.t, 1, astar.Manhattan[int](from, at))
		}
		if y.awaited[agent] && y.goals[agent] == at {
			want, y.awaited[agent] = append(want, agent), false
		}
	}
	require.True(y.t, slices.Equal(want, arrived), "%v arrive, not %v", want, arrived)
	schedule, err := fleet.Order(y.m, plan)
	require.NoError(y.t, err)
	require.False(y.t, y.options.NoRotations && len(schedule.Groups) > 0)
	return arrived
}

// finish steps until every agent has been to its goal, and returns how long that took.
func (y *yard) finish(limit int) (ticks int) {
	for ; slices.Contains(slices.Collect(maps.Values(y.awaited)), true); ticks++ {
		require.Less(y.t, ticks, limit, "some still wait: %v", y.awaited)
		y.step()
	}
	return ticks
}

// status works out what an agent's should be.
func (y *yard) status(agent int) fleet.Status {
	goal, hasGoal := y.goals[agent]
	roundBroken := astar.GraphFunc(func(p astar.Point, add func(astar.Point, float64)) {
		for _, e := range y.m.AppendEdges(nil, p) {
			if other, ok := y.AgentAt(e.To); !ok || !y.broken[other] {
				add(e.To, 1)
			}
		}
	})
	switch _, hasWay := oracle.Distances(roundBroken, y.At(agent))[goal]; {
	case y.broken[agent]:
		return fleet.Broken
	case !hasGoal:
		return fleet.Idle
	case goal == y.At(agent):
		return fleet.AtGoal
	case hasWay:
		return fleet.UnderWay
	}
	return fleet.CutOff
}

func (y *yard) changeSomething(r *rand.Rand, g *astar.Grid, barriers *nav.Barriers) {
	p := astar.Pt(r.IntN(g.Bounds().Dx()), r.IntN(g.Bounds().Dy()))
	agents := slices.Sorted(maps.Keys(maps.Collect(y.Agents())))
	_, isTaken := y.AgentAt(p)
	switch change := r.IntN(40); {
	case change < 8 && !isTaken && y.m.Validate(p) == nil:
		require.NotContains(y.t, agents, y.join(p))
	case change == 8 || change == 9:
		require.NoError(y.t, g.SetCost(p, pick(r, 1, 1, math.Inf(1))))
	case change == 10 && barriers != nil:
		_ = pick(r, barriers.AddWall, barriers.RemoveWall, barriers.SetOneWay)(p, nav.Side(r.IntN(4))) // there may be none
	case len(agents) == 0:
	case change == 11:
		agent := pick(r, agents...)
		y.dismiss(agent)
		delete(y.broken, agent)
		require.NoError(y.t, y.Leave(agent))
	case change == 12:
		y.dismiss(pick(r, agents...))
	case change < 16:
		y.setBroken(pick(r, agents...), change == 15)
	case change < 24:
		agent := pick(r, agents...)
		if y.m.Validate(y.At(agent)) == nil {
			if want, got := y.status(agent), y.Status(agent); want != fleet.UnderWay || got != fleet.Blocked && (got != fleet.CutOff || barriers == nil) {
				require.Equal(y.t, want, got)
			}
		}
	default:
		agent := pick(r, agents...)
		hasWay, _ := nav.Reachable(y.m, y.At(agent), p)
		if err := y.send(agent, p); y.m.Validate(y.At(agent)) == nil {
			require.Equal(y.t, !hasWay, errors.Is(err, astar.ErrNoPath), err)
		}
	}
}

func TestStepsAreSafeWhateverHappensBetweenThem(t *testing.T) {
	for seed := range uint64(60) {
		r := mapgen.Rand(seed)
		g := mapgen.Blank(2+r.IntN(16), 1+r.IntN(11), astar.GridOptions{Moves: astar.Moves(pick(r, 0, r.IntN(4)))})
		for range g.Len() * r.IntN(5) / 10 {
			mapgen.Fill(g, r.IntN(g.Bounds().Dx()), r.IntN(g.Bounds().Dy()), 1, 1, math.Inf(1))
		}
		barriers := pick(r, nil, new(nav.Barriers))
		view, err := nav.NewView(g, nav.Rules{Barriers: barriers})
		require.NoError(t, err)
		y := newYard(t, view, fleet.Options{Seed: seed, NoRotations: seed%2 == 0})
		for range 200 {
			for range pick(r, 0, 0, 0, 0, 1, 6) {
				y.changeSomething(r, g, barriers)
			}
			y.step()
		}
	}
}

func TestAFleetGoesRoundAClosedCellAndABrokenAgent(t *testing.T) {
	g, from, to := oracle.Picture(t, "S.....G .#####. .......", astar.Four)
	y := newYard(t, g, fleet.Options{})
	agent, other := y.join(from), y.join(astar.Pt(5, 0))
	require.NoError(t, y.send(agent, to))
	y.setBroken(other, true)
	require.Equal(t, 10, y.finish(20))

	require.NoError(t, g.SetCost(astar.Pt(3, 2), math.Inf(1)))
	require.NoError(t, y.send(agent, from))
	y.step()
	require.Equal(t, fleet.CutOff, y.Status(agent))
	require.NoError(t, y.Leave(other))
	require.Equal(t, 6, y.finish(20))
}

func TestAFleetFollowsMoreEditsThanTheMapRemembers(t *testing.T) {
	g := mapgen.Blank(40, 40, astar.GridOptions{})
	y := newYard(t, g, fleet.Options{})
	require.NoError(t, y.send(y.join(astar.Pt(0, 0)), astar.Pt(39, 0)))
	y.step()
	mapgen.Fill(g, 2, 0, 36, 39, math.Inf(1))
	require.Equal(t, 38+2*39, y.finish(200))
}

func TestAWarmFleetDoesNotAllocate(t *testing.T) {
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
			err = errors.Join(err, f.SetGoal(agent, pick(r, open...)))
		}
	}
	for range 1000 {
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
	join := func(f *fleet.Fleet, p astar.Point) error { _, err := f.Join(p); return err }
	for want, err := range map[string]error{
		"agent 1: start (0,0) is where agent 0 is":  join(y.Fleet, from),
		"agent 1: start (2,0) is blocked":           join(y.Fleet, astar.Pt(2, 0)),
		"agent 1: start (9,0) is out of bounds":     join(y.Fleet, astar.Pt(9, 0)),
		"not made by New":                           join(new(fleet.Fleet), from),
		"agent 0: goal (2,0) is blocked":            y.SetGoal(0, astar.Pt(2, 0)),
		"agent 0: goal (0,-1) is out of bounds":     y.SetGoal(0, astar.Pt(0, -1)),
		"agent 0: goal (3,0) is cut off from (0,0)": y.SetGoal(0, to),
		"agent 1 is not in the fleet":               y.SetGoal(1, from),
		"agent -1 is not in the fleet":              y.Leave(-1),
		"agent 2 is not in the fleet":               y.SetBroken(2, true),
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
