package fleet_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/nav"
)

func drawnGrid(t *testing.T, text string, moves astar.Moves) *astar.Grid {
	g, err := astar.ParseGrid(text, map[rune]float64{'h': 0.5, 'x': 1e6}, astar.GridOptions{Moves: moves})
	require.NoError(t, err)
	return g
}

func TestCostsBecomeTicks(t *testing.T) {
	for _, c := range []struct {
		text             string
		option, tickCost float64
		cost             int
	}{
		{".999.\n.....", 0, 1, 6}, // round the slow zone
		{".2...\n.....", 0, 1, 5}, // through it
		{".999.\n.....", 9, 9, 4},
		{"33333", 0, 1, 12},
		{"33333", 2, 2, 8},
		{"hh...", 0, 0.5, 7},
	} {
		for _, m := range []nav.Map{drawnGrid(t, c.text, astar.Four), nav.Customize(drawnGrid(t, c.text, astar.Four), nil, nil)} {
			plan, err := fleet.Solve(t.Context(), m, drawnAgents(t, "0,0 4,0"), fleet.Options{TickCost: c.option})
			require.NoError(t, err)
			assert.Equal(t, fmt.Sprint(c.cost, c.cost, c.tickCost), fmt.Sprint(plan.Cost, plan.Bound, plan.TickCost), c.text)
			plan.TickCost = c.option
			require.NoError(t, fleet.Check(m, nil, plan), c.text)
		}
	}
}

// withHeadings reads a letter for each tick of each agent.
func withHeadings(plan fleet.Plan, letters ...string) fleet.Plan {
	for _, word := range letters {
		var headings []fleet.Heading
		for _, letter := range word {
			headings = append(headings, map[rune]fleet.Heading{'E': fleet.East, 'S': fleet.South, 'W': fleet.West, 'N': fleet.North, '*': fleet.AnyHeading}[letter])
		}
		plan.Headings = append(plan.Headings, headings)
	}
	return plan
}

func TestCheckNamesSlowStepsAndTurns(t *testing.T) {
	for _, c := range []struct {
		paths, headings, kind, want string
	}{
		{"0,0 0,0 1,0", "", "too quick", "agent 0 at tick 2: the step from (0,0) to (1,0) takes 3 ticks, but the plan gives it 2"},
		{"0,0 0,0 0,0 1,0", "SEEE", "too quick", "gives it 2"},
		{"0,0 0,0 0,0 1,0 | 1,0 1,0 2,0", "", "held end", "agents 0 and 1 at tick 3: the step of agent 0 holds (1,0) from tick 1, but agent 1 is there at tick 1"},
		{"0,0 0,0 0,0 1,0 | 1,0 1,0 1,0 2,0", "", "held end", "is there at tick 2"},
		{"0,0 0,0", "EW", "illegal turn", "from east to west in one tick"},
		{"0,0 0,1", "ES", "illegal turn", "during a step"},
		{"0,0 0,1", "EE", "illegal turn", "goes south, but the agent faces east"},
		{"0,0", "*", "illegal turn", "cannot face any heading"},
		{"0,0 0,0", "E*", "illegal turn", "cannot face any heading"},
	} {
		plan := drawnPlan(t, c.paths)
		if c.headings != "" {
			plan = withHeadings(plan, c.headings)
		}
		var got *fleet.Conflict
		require.ErrorAs(t, fleet.Check(drawnGrid(t, ".3.\n...", astar.Four), nil, plan), &got, c.want)
		assert.Equal(t, c.kind, got.Kind.String())
		assert.ErrorContains(t, got, c.want)
	}
}

func TestDiagonalsCrossOnEveryMapOfPoints(t *testing.T) {
	torus, err := nav.NewView(mapgen.Blank(4, 4, astar.GridOptions{Moves: astar.Eight}), nav.Rules{WrapX: true, WrapY: true})
	require.NoError(t, err)
	own := astar.Digraph[astar.Point, float64]{}
	own.Add(astar.Pt(-1, -1), astar.Pt(0, 0), 1)
	own.Add(astar.Pt(0, -1), astar.Pt(-1, 0), 1)
	for paths, g := range map[string]astar.Graph[astar.Point, float64]{
		"3,3 0,0 | 0,3 3,0": torus, "3,1 0,2 | 3,2 0,1": struct{ nav.Map }{torus}, "-1,-1 0,0 | 0,-1 -1,0": own,
	} {
		require.ErrorContains(t, fleet.Check(g, nil, drawnPlan(t, paths)), "cross")
		plan, err := fleet.Optimal(t.Context(), g, drawnAgents(t, paths), fleet.Options{})
		require.NoError(t, err)
		assert.Equal(t, 3, plan.Cost)
	}
}

func TestALongLaneHasAHeadingButALinkHasNone(t *testing.T) {
	var links nav.Links
	require.NoError(t, links.Add(astar.Pt(5, 0), astar.Pt(0, 0), 1))
	view, err := nav.NewView(mapgen.Blank(9, 1, astar.GridOptions{}), nav.Rules{Links: &links})
	require.NoError(t, err)
	lane := astar.Digraph[astar.Point, float64]{}
	lane.Add(astar.Pt(5, 0), astar.Pt(0, 0), 1)
	for want, g := range map[int]astar.Graph[astar.Point, float64]{1: view, 3: lane} {
		plan, err := fleet.Solve(t.Context(), g, drawnAgents(t, "5,0 0,0"), fleet.Options{Turns: true})
		require.NoError(t, err)
		assert.Equal(t, want, plan.Cost)
	}
}

func TestNothingIsIgnored(t *testing.T) {
	g, eight, one := drawnGrid(t, "...\n...", astar.Four), drawnGrid(t, "...\n...", astar.Eight), drawnAgents(t, "0,0 1,0")
	solve := func(m nav.Map, agents []fleet.Agent, o fleet.Options) error {
		_, err := fleet.Solve(t.Context(), m, agents, o)
		return err
	}
	improve := func(plan fleet.Plan, o fleet.Options) error {
		_, err := fleet.Improve(t.Context(), g, plan, fleet.ImproveOptions{Options: o})
		return err
	}
	words := func(g astar.Graph[string, int], o fleet.Options) error {
		_, err := fleet.Solve(t.Context(), g, []fleet.AgentOf[string]{{Start: "a", Goal: "b"}}, o)
		return err
	}
	step, south := drawnPlan(t, "0,0 1,0"), []fleet.Agent{{Goal: astar.Pt(1, 0), Heading: fleet.South}}
	_, badHeading := fleet.Solve(t.Context(), lanes{astar.Digraph[spot, int]{{}: {{To: spot{Floor: 1}}}}, map[[2]spot]fleet.Heading{{{}, {Floor: 1}}: 7}},
		[]fleet.AgentOf[spot]{{}}, fleet.Options{Turns: true})
	for want, err := range map[string]error{
		"agent 0: it faces south, but agents have headings only if": solve(g, south, fleet.Options{}),
		"agent 0: it cannot face Heading(-1)":                       solve(g, []fleet.Agent{{Heading: -1}}, fleet.Options{Turns: true}),
		"give the grid four-way moves":                              solve(eight, one, fleet.Options{Turns: true}),
		"such as that from (0,0) to (1,1)":                          solve(nav.Customize(eight, nil, nil), one, fleet.Options{Turns: true}),
		"TickCost is -1":                                            solve(g, one, fleet.Options{TickCost: -1}),
		"TickCost is NaN":                                           solve(g, one, fleet.Options{TickCost: math.NaN()}),
		"TickCost is +Inf":                                          fleet.Check(g, nil, fleet.Plan{TickCost: math.Inf(1)}),
		"over 4096 ticks":                                           solve(drawnGrid(t, ".x", astar.Four), one, fleet.Options{}),
		"solve it with Turns too":                                   improve(step, fleet.Options{Turns: true}),
		"but the plan was made with 2":                              improve(fleet.Plan{TickCost: 2}, fleet.Options{TickCost: 1}),
		"takes 2 ticks":                                             improve(step, fleet.Options{TickCost: 0.5}),
		"it faces south, but the plan has no Headings":              fleet.Check(g, south, step),
		"begins facing east, but the agent faces south":             fleet.Check(g, south, withHeadings(step, "EE")),
		"1 headings for a path of 2":                                fleet.Check(g, nil, withHeadings(step, "E")),
		"Headings for 2 agents":                                     fleet.Check(g, nil, withHeadings(step, "EE", "E")),
		"no method Heading(from, to string) fleet.Heading":          words(astar.Digraph[string, int]{"a": nil, "b": nil}, fleet.Options{Turns: true}),
		"agent 0: goal b is cut off from start a":                   words(astar.Digraph[string, int]{"a": nil, "b": nil}, fleet.Options{}),
		"the graph has no such node":                                words(astar.Digraph[string, int]{"a": nil}, fleet.Options{}),
		"the edge from a to b costs -1":                             words(astar.Digraph[string, int]{"a": {{To: "b", Cost: -1}}}, fleet.Options{}),
		"the unknown Heading(7)":                                    badHeading,
		"cannot be compared":                                        fleet.Check(astar.Digraph[any, int]{}, nil, fleet.PlanOf[any]{Paths: [][]any{{[]int{}}}}),
	} {
		assert.ErrorContains(t, err, want)
	}
}

func TestEndlessGraphs(t *testing.T) {
	line := astar.GraphFunc(func(from int, add func(int, int)) {
		add(from-1, 1)
		add(from+1, 1)
	})
	agents := []fleet.AgentOf[int]{{Goal: 100}}
	_, err := fleet.Solve(t.Context(), line, agents, fleet.Options{MaxMemory: 1 << 20})
	require.ErrorIs(t, err, astar.ErrBudget)

	ctx, cancel := context.WithCancelCause(t.Context())
	_, err = fleet.Solve(ctx, astar.GraphFunc(func(from int, add func(int, int)) {
		if add(from+1, 1); from == 1000 {
			cancel(errors.ErrUnsupported)
		}
	}), agents, fleet.Options{})
	require.ErrorIs(t, err, errors.ErrUnsupported)

	plan, err := fleet.Optimal(t.Context(), line, agents, fleet.Options{TickCost: 1})
	require.NoError(t, err, "with a TickCost it need not read everything")
	assert.Equal(t, 100, plan.Cost)
}

func TestAPlanKeepsItsRulesThroughJSON(t *testing.T) {
	g := drawnGrid(t, ".4\n#.", astar.Four)
	plan, err := fleet.Solve(t.Context(), g, drawnAgents(t, "0,0 1,1"), fleet.Options{Turns: true, TickCost: 2})
	require.NoError(t, err)
	text, err := json.Marshal(plan)
	require.NoError(t, err)
	assert.Contains(t, string(text), `"Headings":[[0,0,0,1,1]]`)
	var loaded fleet.Plan
	require.NoError(t, json.Unmarshal(text, &loaded))
	better, err := fleet.Improve(t.Context(), g, loaded, fleet.ImproveOptions{})
	require.NoError(t, err)
	assert.Equal(t, plan, better)
}
