package astar_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
)

var errDatabase = errors.New("the database is down")

func TestFailedLookUp(t *testing.T) {
	// A cause that matches one of our own errors must not be taken for it.
	for _, cause := range []error{errDatabase, fmt.Errorf("inner search: %w", astar.ErrNoPath), astar.ErrBudget} {
		ctx, fail := context.WithCancelCause(t.Context())
		flights, down := oracle.Edges[int]("a b 1, a t 50, b t 1"), true
		g := astar.GraphFunc(func(from string, add func(string, int)) {
			if from == "b" && down {
				fail(cause)
				return
			}
			for _, e := range flights[from] {
				add(e.To, e.Cost)
			}
		})
		s := astar.NewSearcher(g, nil)
		path, err := s.Search(ctx, "a", "t")
		require.ErrorIs(t, err, context.Canceled)
		require.ErrorIs(t, err, cause)
		assert.Empty(t, path.Nodes)

		down = false
		end, err := s.Run(t.Context())
		require.NoError(t, err)
		_, cost, _ := s.AppendPath(nil, end)
		assert.Equal(t, 2, cost)
	}
}

// flaky makes every so many callbacks fail, and give nonsense.
type flaky struct {
	graph         astar.Graph[int, int]
	period, calls int
	ctx           context.Context
	fail          context.CancelCauseFunc
}

func (f *flaky) renew() { f.ctx, f.fail = context.WithCancelCause(context.Background()) }

func (f *flaky) fails() bool {
	f.calls++
	if f.calls%f.period == 0 {
		f.fail(errDatabase)
	}
	return f.ctx.Err() != nil
}

func (f *flaky) AppendEdges(dst []astar.Edge[int, int], from int) []astar.Edge[int, int] {
	if f.fails() {
		return append(dst, astar.Edge[int, int]{To: 1, Cost: -1})
	}
	return f.graph.AppendEdges(dst, from)
}

func (f *flaky) estimate(h int) int {
	if f.fails() {
		return -1
	}
	return h
}

func TestSearcherGoesOnAfterAnyCallbackFails(t *testing.T) {
	oracle.Check(t, 300, func(t *rapid.T) {
		g, count := oracle.Digraph(t, 40)
		h, to := oracle.Erratic(t, g, count), count-1
		f := &flaky{graph: g, period: rapid.IntRange(4, 30).Draw(t, "period")}
		s := astar.NewSearcher(f, nil)
		s.StartFunc([]int{0}, func(n int) bool { return f.fails() || n == to }, func(n int) int { return f.estimate(h(n, to)) })
		err := errDatabase
		for errors.Is(err, errDatabase) {
			f.renew()
			_, err = s.Run(f.ctx)
			require.Equal(t, f.ctx.Err() != nil, errors.Is(err, errDatabase))
		}
		var path astar.Path[int, int]
		path.Nodes, path.Cost, _ = s.AppendPath(nil, to)
		oracle.Shortest(t, g, oracle.Distances(g, 0), 0, to, path, err)
	})
}

func TestSnapshotsStopAtAFailedCallback(t *testing.T) {
	g := astar.Digraph[int, int]{0: {{To: 1, Cost: 1}, {To: 2, Cost: 5}}, 1: {{To: 2, Cost: 1}}}
	for period := 1; period <= 6; period++ {
		f := &flaky{graph: g, period: period}
		f.renew()
		_, err := astar.CheckHeuristic(f.ctx, f, []int{0}, 2, func(int, int) int { return f.estimate(0) })
		require.ErrorIs(t, err, errDatabase)
	}
	for _, ranking := range rankings {
		f := &flaky{graph: g, period: 2}
		f.renew()
		_, err := astar.KthShortest(f.ctx, f, 0, 2, 1, ranking)
		require.ErrorIs(t, err, errDatabase)
	}
}

func TestDeadlineHoldsWhenEdgesAreSlow(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	deadline, _ := ctx.Deadline()
	late := 0
	g := astar.GraphFunc(func(n int, add func(int, int)) {
		if time.Now().After(deadline) {
			late++
		}
		time.Sleep(2 * time.Millisecond)
		add(n+1, 1)
	})
	_, err := astar.NewSearcher(g, nil).Search(ctx, 0, -1)
	require.ErrorIs(t, err, context.DeadlineExceeded)
	assert.LessOrEqual(t, late, 1)
}

// Under js/wasm no timer fires while a search runs, unless the search makes room for it.
func TestDeadlineEndsAnEndlessSearch(t *testing.T) {
	s := astar.NewSearcher(oracle.Endless(), nil)
	s.MaxExpanded = 3_000_000 // so that a failure is no hang
	for range 2 {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		_, err := s.Search(ctx, astar.Pt(0, 0), astar.Pt(1<<30, 0))
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded)
	}
}

func TestNodesMustEqualThemselves(t *testing.T) {
	for _, bad := range []any{math.NaN(), []int{1}, struct{ x any }{map[int]int{}}} {
		g := astar.GraphFunc(func(_ any, add func(any, int)) { add(bad, 1) })
		for _, ends := range [][2]any{{0, 1}, {bad, 1}, {0, bad}} {
			_, err := astar.Search(g, ends[0], ends[1], nil)
			require.ErrorContains(t, err, "cannot be compared")
			_, err = astar.KthShortest(t.Context(), g, ends[0], ends[1], 1, astar.Loopless)
			require.ErrorContains(t, err, "cannot be compared")
		}
	}
}

// growing is an Indexer that counts the nodes that it has handed out.
type growing struct{ count int }

func (g *growing) Len() int      { return g.count }
func (*growing) Index(n int) int { return n }

func (g *growing) AppendEdges(dst []astar.Edge[int, int], from int) []astar.Edge[int, int] {
	g.count = max(g.count, from+3)
	return append(dst, astar.Edge[int, int]{To: from + 1, Cost: 2}, astar.Edge[int, int]{To: from + 2, Cost: 3})
}

func TestIndexerMayGrow(t *testing.T) {
	s := astar.NewSearcher(&growing{count: 1}, nil)
	for _, to := range []int{10, 5000, 20} {
		path, err := s.Search(t.Context(), 0, to)
		require.NoError(t, err)
		assert.Equal(t, to/2*3, path.Cost)
	}
}
