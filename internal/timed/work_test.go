package timed

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/mapf"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/roadmap/roadmaptest"
)

func grid(rows string) *roadmap.Graph {
	g, _ := roadmaptest.Grid(strings.Fields(rows), true)
	return g
}

func square(side int) *roadmap.Graph {
	return grid(strings.Repeat(strings.Repeat(".", side)+" ", side))
}

func graphOf(nodes int, hasArc func(from, to int) bool) *roadmap.Graph {
	var exits csr.Rows[roadmap.Arc]
	for from := range nodes {
		for to := range nodes {
			if from != to && hasArc(from, to) {
				exits.Items = append(exits.Items, roadmap.Arc{To: node(to), Crossing: none, Ticks: 1, Heading: roadmap.AnyHeading})
			}
		}
		exits.EndRow()
	}
	return roadmap.New(exits, false)
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func TestAShortTripMeasuresLittleOfALargeGraph(t *testing.T) {
	in := scatter(seeded(), square(100), 2)
	in.starts[0].Node, in.starts[1].Node, in.goals = 5050, 5053, []node{5053, 5050}
	p, paths, err := in.solve(t)
	require.NoError(t, err)
	in.check(t, "swap", paths)
	measured := 0
	for v := range node(in.graph.Len()) {
		if p.fields[0].Least(v) != roadmap.Far {
			measured++
		}
	}
	require.Less(t, measured, 2000)
}

func TestAnAgentThatIsPushedFarComesBack(t *testing.T) {
	in := scatter(seeded(), grid(strings.Repeat(".", 120)+" "+strings.Repeat("#", 100)+"."), 2)
	in.starts[0].Node, in.starts[1].Node, in.goals = 0, 2, []node{119, 3}
	_, paths, err := in.solve(t)
	require.NoError(t, err)
	in.check(t, "corridor", paths)
}

func TestASlowStepAddsLittleWorkToACorridorSwap(t *testing.T) {
	g := grid("..........9......... ###.")
	for i, arc := range g.Exits.Items {
		if arc.Ticks > 1 {
			g.Exits.Items[i].Ticks = 4000
		}
	}
	in := scatter(seeded(), roadmap.New(g.Exits, true), 2)
	in.starts[0].Node, in.starts[1].Node, in.goals = 0, 19, []node{19, 0}
	p, first, err := in.solve(t)
	require.NoError(t, err)
	s := newCBS(t.Context(), p, first)
	paths, err := s.search([]agentID{0, 1}, nil, sumOfCosts(first), 50_000)
	require.NoError(t, err)
	in.check(t, "swap", paths)
}

func TestFirstPlansGoRoundQueues(t *testing.T) {
	in := scatter(seeded(), grid(strings.Repeat(strings.Repeat("....55..", 3)+" ", 24)), 60)
	p, paths, err := in.solve(t)
	require.NoError(t, err)
	in.check(t, "stripes", paths)
	require.Less(t, sumOfCosts(paths), 3*p.LowerBound/2)

	// Improve starts afresh from a plan that has jammed.
	moves, err := newLaCAM(p).run(t.Context(), 1000)
	require.NoError(t, err)
	jammed := roadmap.Schedule(in.graph, in.starts, moves).Paths()
	require.Greater(t, sumOfCosts(jammed), 3*p.LowerBound/2)
	better := improve(t, p, jammed, 2, 4)
	in.check(t, "afresh", better)
	require.LessOrEqual(t, sumOfCosts(better), sumOfCosts(paths))
	require.Equal(t, better, improve(t, p, jammed, 1, 4))
}

func TestTheSearchGetsThroughAHub(t *testing.T) {
	p, err := scatter(seeded(), graphOf(101, func(from, to int) bool { return from == 0 || to == 0 }), 95).problem(t)
	require.NoError(t, err)
	_, err = newLaCAM(p).run(t.Context(), 500)
	require.NoError(t, err)
}

func TestOneWayLoopsEndWithAPlanOrAProof(t *testing.T) {
	loop := func(from, to int) bool { return to == (from+1)%30 }
	_, _, err := scatter(seeded(), graphOf(30, loop), 12).solve(t)
	require.ErrorIs(t, err, mapf.ErrNoPlan)

	in := scatter(seeded(), graphOf(30, func(from, to int) bool { return loop(from, to) || from == 0 && to == 2 }), 12)
	_, paths, err := in.solve(t)
	require.NoError(t, err)
	in.check(t, "with a siding", paths)
}

func TestTheRulesFinishWhatTheSearchBegan(t *testing.T) {
	in := scatter(seeded(), grid("........... .#.#.#.#.#. .#.#.#.#.#. .#.#.#.#.#."), 16)
	p, err := in.problem(t)
	require.NoError(t, err)
	s := newLaCAM(p)
	_, err = s.run(t.Context(), 3)
	require.ErrorIs(t, err, errDrowned)
	moves, err := s.handOver(t.Context(), 100)
	require.NoError(t, err)
	in.check(t, "comb", roadmap.Schedule(in.graph, in.starts, moves).Paths())
}

func TestLimitsAreKept(t *testing.T) {
	in := scatter(seeded(), square(8), 40)
	p, paths, err := in.solve(t)
	require.NoError(t, err)
	for name, call := range map[string]func(context.Context) error{
		"Solve":       func(ctx context.Context) error { _, err := p.Solve(ctx); return err },
		"Optimal":     func(ctx context.Context) error { _, err := newCBS(ctx, p, paths).run(firstEffort); return err },
		"NewImprover": func(ctx context.Context) error { _, err := p.NewImprover(ctx, slices.Clone(paths), 2); return err },
	} {
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		p.spareMemory = 1 << 30
		require.ErrorIs(t, call(ended), context.Canceled, name)
		p.spareMemory = 4000
		require.ErrorIs(t, call(t.Context()), fault.ErrBudget, name)
	}
	in.options.MaxMemory = 4000
	_, err = in.problem(t)
	require.ErrorIs(t, err, fault.ErrBudget)
}
