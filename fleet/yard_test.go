package fleet_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

// yard is a fleet with a record of what it was told, which every step is held to, and of its moves, which fleet.Check replays.
type yard[N comparable] struct {
	*fleet.FleetOf[N]
	t       testing.TB
	g       astar.Graph[N, float64]
	options fleet.Options
	tick    int
	goals   map[int]N
	awaited map[int]bool
	broken  map[int]bool
	held    map[int]int
	tracks  []*track[N] // since the last change of the map or of the agents
}

type track[N comparable] struct {
	agent    int
	path     []N
	headings []fleet.Heading
	isLegal  bool // Check can follow it: it began on an open node, and in no step that an edit may have changed
}

// longestStep bounds the ticks of any step in these tests.
const longestStep = 9

func newYard[N comparable](t testing.TB, g astar.Graph[N, float64], o fleet.Options) *yard[N] {
	f, err := fleet.New(g, o)
	require.NoError(t, err)
	y := &yard[N]{FleetOf: f, t: t, g: g, options: o, goals: map[int]N{}, awaited: map[int]bool{}, broken: map[int]bool{}, held: map[int]int{}}
	t.Cleanup(y.replay)
	return y
}

// engines runs a test on the bitboard engine, and on the general one without and with turning.
func engines(t *testing.T, test func(t *testing.T, o fleet.Options)) {
	t.Run("bitboard", func(t *testing.T) { test(t, fleet.Options{}) })
	t.Run("general", func(t *testing.T) { test(t, fleet.Options{TickRounds: 1, NoRotations: true}) })
	t.Run("turning", func(t *testing.T) { test(t, fleet.Options{Turns: true}) })
}

// floor is a map with one-way cells.
type floor struct {
	view *nav.View
	grid *astar.Grid
}

// drawFloor is oracle.Picture, in which each of the arrows >v<^ is a one-way cell.
func drawFloor(t testing.TB, picture string) (f floor, start, goal astar.Point) {
	const arrows = ">v<^"
	g, start, goal := oracle.Picture(t, strings.NewReplacer(">", ".", "v", ".", "<", ".", "^", ".").Replace(picture), astar.Four)
	barriers := new(nav.Barriers)
	for y, row := range strings.Fields(picture) {
		for x, letter := range row {
			if side := strings.IndexRune(arrows, letter); side >= 0 {
				require.NoError(t, barriers.SetOneWay(astar.Pt(x, y), nav.Side(side)))
			}
		}
	}
	view, err := nav.NewView(g, nav.Rules{Barriers: barriers})
	require.NoError(t, err)
	return floor{view, g}, start, goal
}

// replay checks the moves that have been recorded. Call it before an edit.
func (y *yard[N]) replay() {
	plan := fleet.PlanOf[N]{NoRotations: y.options.NoRotations, TickCost: y.options.TickCost}
	for _, t := range y.tracks {
		if t.isLegal {
			if plan.Paths = append(plan.Paths, t.path); y.options.Turns {
				plan.Headings = append(plan.Headings, t.headings)
			}
		}
	}
	if y.tracks = nil; len(plan.Paths) > 0 {
		require.NoError(y.t, fleet.Check(y.g, nil, plan))
	}
}

func (y *yard[N]) isOpen(node N) bool {
	v, ok := y.g.(interface{ Validate(N) error })
	return !ok || v.Validate(node) == nil
}

// beginTracks starts a record. If some slow step is under way, all wait at first, so that it has had its time.
func (y *yard[N]) beginTracks() {
	ticks := 1
	for agent := range y.Agents() {
		if _, isInStep := y.Entering(agent); isInStep {
			ticks = longestStep
		}
	}
	for agent, at := range y.Agents() {
		_, isInStep := y.Entering(agent)
		y.tracks = append(y.tracks, &track[N]{agent, slices.Repeat([]N{at}, ticks), slices.Repeat([]fleet.Heading{y.Heading(agent)}, ticks), y.isOpen(at) && !isInStep})
	}
}

func (y *yard[N]) join(at N) int { return y.joinFacing(at, fleet.East) }

func (y *yard[N]) joinFacing(at N, h fleet.Heading) int {
	y.replay()
	agent, err := y.JoinFacing(at, h)
	require.NoError(y.t, err)
	return agent
}

func (y *yard[N]) leave(agent int) {
	y.replay()
	require.NoError(y.t, y.Leave(agent))
	delete(y.goals, agent)
	delete(y.awaited, agent)
	delete(y.broken, agent)
	delete(y.held, agent)
}

func (y *yard[N]) send(agent int, goal N) error {
	err := y.SetGoal(agent, goal)
	if err == nil {
		y.goals[agent], y.awaited[agent] = goal, true
	}
	return err
}

// launch adds an agent with a goal.
func (y *yard[N]) launch(from, to N) int {
	agent := y.join(from)
	require.NoError(y.t, y.send(agent, to))
	return agent
}

func (y *yard[N]) setBroken(agent int, broken bool) {
	require.NoError(y.t, y.SetBroken(agent, broken))
	y.broken[agent] = broken
}

func (y *yard[N]) hold(agent, ticks int) {
	require.NoError(y.t, y.Hold(agent, ticks))
	y.held[agent] = ticks
}

func (y *yard[N]) dismiss(agent int) {
	require.NoError(y.t, y.ClearGoal(agent))
	delete(y.goals, agent)
	delete(y.awaited, agent)
}

// step records a tick, sees that nobody moves who must not, and works out again who has arrived.
func (y *yard[N]) step() []int {
	if y.tracks == nil {
		y.beginTracks()
	}
	mustStay := make([]bool, len(y.tracks))
	for i, t := range y.tracks {
		_, isInStep := y.Entering(t.agent)
		if mustStay[i] = y.broken[t.agent]; y.held[t.agent] > 0 && !isInStep {
			mustStay[i] = true
			y.held[t.agent]--
		}
	}
	arrived, err := y.Step()
	require.NoError(y.t, err)
	y.tick++
	var want []int
	for i, t := range y.tracks {
		at, heading, last := y.At(t.agent), y.Heading(t.agent), len(t.path)-1
		ahead, isInStep := y.Entering(t.agent)
		if mustStay[i] && (at != t.path[last] || heading != t.headings[last] || isInStep && !y.broken[t.agent]) || !y.holds(t.agent, at) || isInStep && !y.holds(t.agent, ahead) {
			y.t.Fatalf("tick %d: agent %d goes from %v to %v", y.tick, t.agent, t.path[last], at)
		}
		t.path, t.headings = append(t.path, at), append(t.headings, heading)
		if y.awaited[t.agent] && y.goals[t.agent] == at && !isInStep && y.Status(t.agent) != fleet.Queuing {
			want, y.awaited[t.agent] = append(want, t.agent), false
		}
	}
	if !slices.Equal(want, arrived) {
		y.t.Fatalf("tick %d: %v arrive, not %v", y.tick, arrived, want)
	}
	return arrived
}

func (y *yard[N]) holds(agent int, node N) bool {
	other, _ := y.AgentAt(node)
	return other == agent
}

func (y *yard[N]) run(ticks int) {
	for range ticks {
		y.step()
	}
}

// finish steps until every agent has been to its goal, and returns how long that took.
func (y *yard[N]) finish(limit int) (ticks int) {
	for ; slices.Contains(slices.Collect(maps.Values(y.awaited)), true); ticks++ {
		require.Less(y.t, ticks, limit, "some still wait: %v", y.awaited)
		y.step()
	}
	return ticks
}

// reachable returns the nodes that can be reached from one, round the broken agents.
func (y *yard[N]) reachable(from N) map[N]float64 {
	return oracle.Distances(astar.GraphFunc(func(p N, add func(N, float64)) {
		for _, e := range y.g.AppendEdges(nil, p) {
			if other, ok := y.AgentAt(e.To); !ok || !y.broken[other] {
				add(e.To, 1)
			}
		}
	}), from)
}
