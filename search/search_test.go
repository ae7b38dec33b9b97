package search_test

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/search"
)

func TestIDAMatchesDijkstra(t *testing.T) {
	oracle.Check(t, 200, func(t *rapid.T) {
		g, count := oracle.Digraph(t, 9)
		h, distances := oracle.Erratic(t, g, count), oracle.Distances(g, 0)
		for to := range count {
			path, err := search.IDA(t.Context(), g, 0, func(n int) bool { return n == to }, func(n int) int { return h(n, to) })
			oracle.Shortest(t, g, distances, 0, to, path, err)
		}
	})
}

func TestIDAEndsOnADeepFreeCycle(t *testing.T) {
	g := astar.Digraph[int, int]{}
	for n := range 300 {
		g.Add(n, n+1, 0)
		g.Add(n, n/2, 0)
	}
	_, err := search.IDA(t.Context(), g, 0, func(n int) bool { return n < 0 }, nil)
	require.ErrorIs(t, err, astar.ErrNoPath)
}

func TestBidirectionalMatchesDijkstra(t *testing.T) {
	oracle.Check(t, 100, func(t *rapid.T) {
		g, count := oracle.Digraph(t, 150)
		distances, reverse := oracle.Distances(g, 0), oracle.Reverse(g)
		for _, h := range []astar.Heuristic[int, int]{nil, oracle.Erratic(t, g, count)} {
			for to := range count {
				path, err := search.Bidirectional(t.Context(), g, reverse, 0, to, h)
				oracle.Shortest(t, g, distances, 0, to, path, err)
				require.Len(t, slices.Compact(slices.Sorted(slices.Values(path.Nodes))), len(path.Nodes), "a loop")
			}
		}
	})
}

func TestBidirectionalLooksPastTheFirstMeeting(t *testing.T) {
	g := oracle.Edges[int]("S M 4, M S 4, M G 4, G M 4, S A 1, A S 1, A B 5, B A 5, B G 1, G B 1")
	path, err := search.Bidirectional(t.Context(), g, g, "S", "G", nil)
	require.NoError(t, err)
	assert.Equal(t, astar.Path[string, int]{Nodes: []string{"S", "A", "B", "G"}, Cost: 7}, path)
}

func TestAnytimeKeepsItsBounds(t *testing.T) {
	oracle.Check(t, 200, func(t *rapid.T) {
		g := oracle.SmallGrid(t, 25, oracle.Terrains)
		cell := oracle.Cells(t, g)
		from, to := cell(), cell()
		distances := oracle.GridDistances(g, from)
		last := search.Solution[astar.Point, float64]{Bound: math.Inf(1)}
		var failure error
		for s, err := range search.Anytime(t.Context(), g, from, to, g.Estimate) {
			if failure = err; err == nil {
				oracle.Same(t, s.Cost, oracle.Walk(t, g, s.Nodes, from, to))
				require.LessOrEqual(t, s.Cost, s.Bound*distances[to]*(1+1e-12))
				require.True(t, last.Nodes == nil || s.Cost <= last.Cost && s.Bound <= last.Bound)
				last = s
			}
		}
		oracle.Shortest(t, g, distances, from, to, last.Path, failure)
		require.True(t, failure != nil || last.Bound == 1)
	})
}

func listed[N comparable, C astar.Cost](t require.TestingT, set *search.PathSet[N, C]) (paths []string) {
	for path, err := range set.All(context.Background()) {
		require.NoError(t, err)
		paths = append(paths, strings.Trim(fmt.Sprint(path.Nodes), "[]"))
	}
	return paths
}

func TestAllShortestMatchesListingEveryPath(t *testing.T) {
	oracle.Check(t, 1500, func(t *rapid.T) {
		g, count := oracle.Digraph(t, 9)
		least, reachable := oracle.Distances(g, 0)[count-1]
		set, err := search.AllShortest(t.Context(), g, 0, count-1, oracle.Erratic(t, g, count))
		if !reachable {
			require.ErrorIs(t, err, astar.ErrNoPath)
			return
		}
		require.NoError(t, err)
		paths, used := map[string]bool{}, map[int]bool{}
		oracle.EachLoopless(g, 0, count-1, func(nodes []int, cost int) {
			for _, n := range nodes {
				if cost == least {
					paths[strings.Trim(fmt.Sprint(nodes), "[]")], used[n] = true, true
				}
			}
		})
		require.Equal(t, least, set.Cost)
		require.ElementsMatch(t, slices.Collect(maps.Keys(paths)), listed(t, set))
		total, err := set.Count(t.Context())
		require.NoError(t, err)
		require.Equal(t, int64(len(paths)), total.Int64())
		nodes, err := set.Nodes(t.Context())
		require.NoError(t, err)
		require.ElementsMatch(t, slices.Collect(maps.Keys(used)), nodes)
	})
}

func TestAllShortestCases(t *testing.T) {
	for list, want := range map[string][]string{
		"S A 0.1, A B 0.2, B G 0.3, S C 0.3, C D 0.2, D G 0.1":   {"S A B G", "S C D G"},
		"S A 1e12, A G 1, A B 1, B A 1, B G 1":                   {"S A G"},
		"S A 0, A S 0, A B 2, B B 0, B C 0, C B 0, B G 1, C G 1": {"S A B G", "S A B C G"},
	} {
		set, err := search.AllShortest(t.Context(), oracle.Edges[float64](list), "S", "G", nil)
		require.NoError(t, err)
		assert.ElementsMatch(t, want, listed(t, set))
	}
	g := mapgen.Blank(101, 101, astar.GridOptions{})
	set, err := search.AllShortest(t.Context(), g, astar.Pt(0, 0), astar.Pt(100, 100), g.Estimate)
	require.NoError(t, err)
	count, err := set.Count(t.Context())
	require.NoError(t, err)
	assert.Equal(t, new(big.Int).Binomial(200, 100).String(), count.String())
}

func TestReplannerMatchesDijkstraOnGraphs(t *testing.T) {
	oracle.Check(t, 300, func(t *rapid.T) {
		g, count := oracle.Digraph(t, 25)
		reverse, r := oracle.Reverse(g), mapgen.Rand(rapid.Uint64().Draw(t, "edits"))
		planner := search.NewReplanner(g, reverse, 0, nil)
		for range 15 {
			from := r.IntN(count)
			path, err := planner.Path(t.Context(), from)
			oracle.Shortest(t, g, oracle.Distances(g, from), from, 0, path, err)
			edited := r.IntN(count)
			g[edited] = g[edited][:r.IntN(len(g[edited])+1)]
			for range r.IntN(3) {
				g.Add(edited, r.IntN(count), r.IntN(3))
			}
			clear(reverse)
			maps.Copy(reverse, oracle.Reverse(g))
			planner.Update(edited)
		}
	})
}

func edit(g *astar.Grid, planner *search.Replanner[astar.Point, float64], p astar.Point, cost float64) {
	mapgen.Fill(g, p.X, p.Y, 1, 1, cost)
	for i := range 9 {
		planner.Update(p.Add(astar.Pt(i%3-1, i/3-1)))
	}
}

func TestReplannerMatchesDijkstraOnGrids(t *testing.T) {
	costs := []float64{math.Inf(1), math.Inf(1), 1, 0.1, 0.7}
	oracle.Check(t, 200, func(t *rapid.T) {
		g := oracle.SmallGrid(t, 16, append([][]float64{{0.1, 0.2, 0.3, 0.7}}, oracle.Terrains...))
		cell := oracle.Cells(t, g)
		from, to := cell(), cell()
		planner := search.NewReplanner(g, g.Reverse(), to, g.Estimate)
		for round := range 12 {
			path, err := planner.Path(t.Context(), from)
			oracle.Shortest(t, g, oracle.GridDistances(g, from), from, to, path, err)
			if from = cell(); len(path.Nodes) > 3 && round%4 > 0 {
				from = path.Nodes[1]
				edit(g, planner, path.Nodes[2], costs[round%len(costs)])
			}
			edit(g, planner, cell(), costs[(round+2)%len(costs)])
		}
	})
}

func TestReplannerWhenRoundingHidesAGain(t *testing.T) {
	g, reverse := oracle.Edges[float64]("S A 10, A G 0.8"), oracle.Edges[float64]("A S 10, G A 0.8")
	planner := search.NewReplanner(g, reverse, "G", nil)
	_, err := planner.Path(t.Context(), "S")
	require.NoError(t, err)
	maps.Copy(g, oracle.Edges[float64]("A G 0.8, A B 0.1, B G 0.7"))
	maps.Copy(reverse, oracle.Edges[float64]("G A 0.8, B A 0.1, G B 0.7"))
	planner.Update("A", "B")
	path, err := planner.Path(t.Context(), "S")
	oracle.Shortest(t, g, map[string]float64{"G": 10.8}, "S", "G", path, err)
}

func TestReplannerRecoversFromCancellationAndPanic(t *testing.T) {
	g := mapgen.New("clutter", 50, astar.GridOptions{})
	q := mapgen.Queries(g, 1)[0]
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	planner := search.NewReplanner(g, g.Reverse(), q[1], func(a, b astar.Point) float64 {
		if calls++; calls == 5 {
			panic("from the heuristic")
		} else if calls == 10 {
			cancel()
		}
		return g.Estimate(a, b)
	})
	require.Panics(t, func() { _, _ = planner.Path(ctx, q[0]) })
	_, err := planner.Path(ctx, q[0])
	require.ErrorIs(t, err, context.Canceled)
	path, err := planner.Path(t.Context(), q[0])
	oracle.Shortest(t, g, oracle.GridDistances(g, q[0]), q[0], q[1], path, err)
}

// failures runs every strategy and returns their errors.
func failures[N comparable, C astar.Cost](ctx context.Context, g, reverse astar.Graph[N, C], from, to N) []error {
	errs := make([]error, 5)
	_, errs[0] = search.IDA(ctx, g, from, func(n N) bool { return n == to }, nil)
	_, errs[1] = search.Bidirectional(ctx, g, reverse, from, to, nil)
	_, errs[2] = search.AllShortest(ctx, g, from, to, nil)
	_, errs[3] = search.NewReplanner(g, reverse, to, nil).Path(ctx, from)
	for _, err := range search.Anytime(ctx, g, from, to, nil) {
		errs[4] = err
	}
	return errs
}

func TestStrategiesShareTheCoreErrors(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	dear, negative := oracle.Edges[int8]("S A 100, A S 100, A G 100, G A 100"), oracle.Edges[int]("S G -1, G S -1")
	g, _, open := oracle.Picture(t, "#G", astar.Four)
	for want, errs := range map[error][]error{
		astar.ErrOverflow:    failures(t.Context(), dear, dear, "S", "G"),
		astar.ErrInvalidCost: failures(t.Context(), negative, negative, "S", "G"),
		astar.ErrBlocked:     failures(t.Context(), g, g.Reverse(), astar.Pt(0, 0), open),
		astar.ErrOutOfBounds: failures(t.Context(), g, g.Reverse(), astar.Pt(9, 9), open),
		context.Canceled:     failures(cancelled, oracle.Endless(), oracle.Endless(), astar.Pt(0, 0), astar.Pt(5, 5)),
	} {
		for i, err := range errs {
			require.ErrorIs(t, err, want, "strategy %d", i)
		}
	}
}
