package pebble

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/roadmap/roadmaptest"
)

var graphs = flag.Uint64("graphs", 300, "how many random graphs each test of Solve tries")

const plenty = 1 << 30

func (g *lists) Timing(_, _ Node) (isQuick bool, crossing int32) { return true, none }

// rotationsOf lists every directed cycle of three nodes or more round which agents may rotate.
func rotationsOf(g TimedGraph) (cycles [][]Node) {
	var extend func(path []Node, crossings []int32)
	extend = func(path []Node, crossings []int32) {
		for _, next := range g.AppendExits(nil, path[len(path)-1]) {
			switch isQuick, crossing := g.Timing(path[len(path)-1], next); {
			case !isQuick, crossing >= 0 && slices.Contains(crossings, crossing):
			case next == path[0] && len(path) > 2:
				cycles = append(cycles, slices.Clone(path))
			case next > path[0] && !slices.Contains(path, next):
				extend(append(path, next), append(crossings, crossing))
			}
		}
	}
	for n := range Node(g.Len()) {
		extend([]Node{n}, nil)
	}
	return cycles
}

// arrangement holds 1 + the agent on each node.
type arrangement [12]int8

func arrange(positions []Node) (a arrangement) {
	for agent, n := range positions {
		a[n] = int8(agent + 1)
	}
	return a
}

// everyArrangement tries every move and every rotation.
func everyArrangement(g TimedGraph, starts []Node, noRotations bool) (all []arrangement, seen map[arrangement]bool) {
	var cycles, exits [][]Node
	if !noRotations {
		cycles = rotationsOf(g)
	}
	for n := range Node(g.Len()) {
		exits = append(exits, g.AppendExits(nil, n))
	}
	seen = map[arrangement]bool{}
	visit := func(a arrangement) {
		if !seen[a] {
			seen[a], all = true, append(all, a)
		}
	}
	visit(arrange(starts))
	for i := 0; i < len(all); i++ {
		for from, row := range exits {
			for _, to := range row {
				if next := all[i]; next[to] == 0 && next[from] != 0 {
					next[from], next[to] = 0, next[from]
					visit(next)
				}
			}
		}
		for _, cycle := range cycles {
			next := all[i]
			for j, n := range cycle {
				next[cycle[(j+1)%len(cycle)]] = all[i][n]
			}
			visit(next)
		}
	}
	return all, seen
}

// replay returns where some moves leave the agents, or the first rule that they break.
func replay(g TimedGraph, starts []Node, moves []Move, noRotations bool) ([]Node, error) {
	positions, counts := slices.Clone(starts), make([]int, g.Len())
	for _, n := range starts {
		counts[n]++
	}
	var rotation []Move
	var crossings []int32
	for _, m := range moves {
		if positions[m.Agent] != m.From || !slices.Contains(g.AppendExits(nil, m.From), m.To) {
			return nil, fmt.Errorf("%v is no step", m)
		}
		positions[m.Agent], counts[m.From], counts[m.To] = m.To, counts[m.From]-1, counts[m.To]+1
		if !m.IsRotation {
			if counts[m.To] > 1 || len(rotation) > 0 {
				return nil, fmt.Errorf("%v collides", m)
			}
			continue
		}
		isQuick, crossing := g.Timing(m.From, m.To)
		if noRotations || !isQuick || crossing >= 0 && slices.Contains(crossings, crossing) ||
			len(rotation) > 0 && (rotation[len(rotation)-1].To != m.From || rotation[len(rotation)-1].From == m.To) {
			return nil, fmt.Errorf("%v cannot be in a rotation", m)
		}
		if rotation, crossings = append(rotation, m), append(crossings, crossing); m.To == rotation[0].From {
			rotation, crossings = nil, nil
		}
	}
	return positions, nil
}

// outcome solves a problem, and checks any plan.
func outcome(t *testing.T, g TimedGraph, starts, goals []Node, noRotations bool) error {
	t.Helper()
	moves, err := Solve(t.Context(), g, starts, goals, Options{noRotations, plenty})
	if err == nil {
		ends, err := replay(g, starts, moves, noRotations)
		require.NoError(t, err)
		require.Equal(t, goals, ends)
	}
	return err
}

// compare holds Solve to everyArrangement, on goals that can be reached, that nearly can, and any others. It counts the outcomes.
func compare(t *testing.T, r *rand.Rand, g TimedGraph, agents int, outcomes map[error]int) (undecided string) {
	t.Helper()
	starts, noRotations := randomNodes(r, g.Len(), agents), r.IntN(2) == 0
	all, seen := everyArrangement(g, starts, noRotations)
	for i := range 9 {
		goals := randomNodes(r, g.Len(), agents)
		for n, agent := range all[r.IntN(len(all))] {
			if agent != 0 && i%3 > 0 {
				goals[agent-1] = Node(n)
			}
		}
		if a, b := r.IntN(agents), r.IntN(agents); i%3 == 1 {
			goals[a], goals[b] = goals[b], goals[a]
		}
		err := outcome(t, g, starts, goals, noRotations)
		outcomes[err]++
		if errors.Is(err, ErrUndecided) {
			undecided = fmt.Sprint(g, starts, goals, noRotations, seen[arrange(goals)])
		} else if seen[arrange(goals)] != (err == nil) {
			t.Fatal(g, starts, goals, noRotations, err)
		}
	}
	return undecided
}

// randomShape returns a tree, a ring, a theta graph, a tree with more edges, or two such graphs.
func randomShape(r *rand.Rand, nodes int) *lists {
	switch shape := r.IntN(8); {
	case shape < 2:
		g := &lists{rows: make([][]Node, nodes)}
		for n := range nodes {
			g.join(n, (n+1)%(nodes-shape*r.IntN(nodes/2+1)))
		}
		g.join(shape*r.IntN(nodes), shape*(nodes-1))
		return g
	case shape == 2 && nodes > 3:
		g := randomShape(r, 2+r.IntN(nodes-3))
		first := g.Len()
		g.rows = append(g.rows, make([][]Node, nodes-first)...)
		for a, row := range randomShape(r, nodes-first).rows {
			for _, b := range row {
				g.join(first+a, first+int(b))
			}
		}
		return g
	}
	return randomGraph(r, nodes, r.IntN(4))
}

func TestSolveAgreesWithBruteForce(t *testing.T) {
	outcomes := map[error]int{}
	for seed := range *graphs {
		r := rand.New(rand.NewPCG(seed, 1))
		g := randomShape(r, 3+r.IntN(5+int(seed/300%3)))
		agents := max(g.Len()-r.IntN(5), 1)
		if undecided := compare(t, r, g, agents, outcomes); undecided != "" {
			t.Error(seed, undecided)
		}
	}
	t.Log(outcomes)
	require.Greater(t, min(outcomes[nil], outcomes[ErrNoPlan]), 500)
}

func TestSolveKnowsWilsonsException(t *testing.T) {
	g, outcomes := &lists{rows: make([][]Node, 7)}, map[error]int{}
	for n := range 6 {
		g.join(n, (n+1)%6)
	}
	g.join(0, 6)
	g.join(3, 6)
	for seed := range uint64(8) {
		require.Empty(t, compare(t, rand.New(rand.NewPCG(seed, 0)), g, 6, outcomes))
	}
	require.Positive(t, outcomes[ErrNoPlan])
}

func TestSolveIsNeverWrongOnOneWaySlowAndCrossingArcs(t *testing.T) {
	outcomes := map[error]int{}
	for seed := range *graphs {
		r := rand.New(rand.NewPCG(seed, 2))
		g := roadmaptest.Random(r, 3+r.IntN(4), false)
		if twoWay := g; seed%4 > 0 {
			g = g.Filter(func(from Node, a roadmap.Arc) bool { return twoWay.Find(a.To, from) != none })
		}
		compare(t, r, Roadmap{g}, max(g.Len()-r.IntN(4), 1), outcomes)
	}
	t.Log(outcomes)
	require.Greater(t, min(outcomes[nil], outcomes[ErrNoPlan]), max(500, outcomes[ErrUndecided]))
}

// These graphs are too large for brute force. A goal that random moves have reached must get a plan, and any other an answer.
func TestSolveDecidesLargerGraphs(t *testing.T) {
	for seed := range *graphs {
		r := rand.New(rand.NewPCG(seed, 3))
		g, noRotations := randomShape(r, 10+r.IntN(25)), r.IntN(2) == 0
		starts := randomNodes(r, g.Len(), g.Len()-r.IntN(8))
		goals, cycles := slices.Clone(starts), rotationsOf(g)
		for range 3000 {
			a := r.IntN(len(goals))
			if row := g.rows[goals[a]]; len(row) > 0 {
				if to := row[r.IntN(len(row))]; !slices.Contains(goals, to) {
					goals[a] = to
				}
			}
			if len(cycles) > 0 && !noRotations && r.IntN(20) == 0 {
				cycle := cycles[r.IntN(len(cycles))]
				for a, n := range goals {
					if i := slices.Index(cycle, n); i >= 0 {
						goals[a] = cycle[(i+1)%len(cycle)]
					}
				}
			}
		}
		if err := outcome(t, g, starts, goals, noRotations); err != nil {
			t.Error(seed, err, g, starts, goals, noRotations)
		}
		for range 3 {
			a, b := r.IntN(len(goals)), r.IntN(len(goals))
			goals[a], goals[b] = goals[b], goals[a]
			if err := outcome(t, g, starts, goals, noRotations); errors.Is(err, ErrUndecided) {
				t.Error(seed, err, g, starts, goals, noRotations)
			}
		}
	}
}

// endsAfter is a context that ends when it has been asked so many times.
type endsAfter struct {
	context.Context
	count *int
}

func (c endsAfter) Err() error {
	if *c.count--; *c.count < 0 {
		return context.Canceled
	}
	return nil
}

func TestSolveThatIsCutShortIsNeverWrong(t *testing.T) {
	outcomes := map[error]int{}
	for seed := range *graphs / 3 {
		r := rand.New(rand.NewPCG(seed, 4))
		g, o := randomGraph(r, 5+r.IntN(15), r.IntN(12)), Options{r.IntN(2) == 0, plenty}
		agents := g.Len() - r.IntN(5)
		starts, goals := randomNodes(r, g.Len(), agents), randomNodes(r, g.Len(), agents)
		want := outcome(t, g, starts, goals, o.NoRotations)
		for i := range 6 {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			count := r.IntN(8)
			if o.MaxMemory = r.Int64N(100 << r.IntN(13)); i%2 == 0 {
				ctx, o.MaxMemory = endsAfter{ctx, &count}, plenty
			}
			moves, err := Solve(ctx, g, starts, goals, o)
			outcomes[err]++
			require.Contains(t, []error{want, ErrUndecided, context.Canceled}, err, seed)
			require.LessOrEqual(t, moveBytes*int64(len(moves)), o.MaxMemory)
			if ends, _ := replay(g, starts, moves, o.NoRotations); err == nil {
				require.Equal(t, goals, ends, seed)
			}
		}
	}
	require.Greater(t, min(outcomes[nil], outcomes[ErrUndecided], outcomes[context.Canceled]), 20)
}

func TestShortenDropsRoundTripsThatMadeWayForNothing(t *testing.T) {
	// Agent 1 steps aside for agent 0, which only comes back. Its own last move stays.
	moves := []Move{{1, 1, 2, false}, {0, 0, 1, false}, {0, 1, 0, false}, {1, 2, 1, false}, {1, 1, 3, false}}
	require.Equal(t, []Move{{1, 1, 3, false}}, shorten(moves, []Node{0, 1}, 4))
}
