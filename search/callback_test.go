package search_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
)

var errOffline = errors.New("the service is offline")

// never is a call that does not come.
const never = math.MaxInt

// flaky is a service behind all the callbacks of a search. It fails at one call, and answers garbage from then on.
type flaky struct {
	calls, failing int
	fail           func()
}

// failAt counts from 0 again, and returns the context that the given call will cancel.
func (f *flaky) failAt(ctx context.Context, call int, cause error) context.Context {
	ctx, cancel := context.WithCancelCause(ctx)
	*f = flaky{failing: call, fail: func() { cancel(cause) }}
	return ctx
}

func (f *flaky) failed() bool { return f.calls >= f.failing }

// call reports whether the service answers.
func (f *flaky) call() bool {
	f.calls++
	if f.failed() {
		f.fail()
	}
	return !f.failed()
}

// garbage is invalid at one call, and plausible at the next.
func (f *flaky) garbage() float64 { return []float64{math.NaN(), 0}[f.calls%2] }

func flakyGraph[N comparable](f *flaky, g astar.Graph[N, float64]) astar.Graph[N, float64] {
	return astar.GraphFunc(func(from N, add func(N, float64)) {
		if !f.call() {
			add(from, f.garbage())
			return
		}
		for _, e := range g.AppendEdges(nil, from) {
			add(e.To, e.Cost)
		}
	})
}

func flakyHeuristic[N comparable](f *flaky, h astar.Heuristic[N, float64]) astar.Heuristic[N, float64] {
	return func(from, to N) float64 {
		if !f.call() {
			return f.garbage()
		}
		return h(from, to)
	}
}

// flakyQuery is a small search in which every callback goes through f.
func flakyQuery(t *testing.T, f *flaky) query[astar.Point, float64] {
	g, from, to := oracle.Picture(t, "S2.#. .#3.. ...#G", astar.Four)
	return query[astar.Point, float64]{
		g:       flakyGraph(f, g),
		reverse: flakyGraph(f, g.Reverse()),
		from:    from,
		to:      to,
		h:       flakyHeuristic(f, g.Estimate),
		goal:    func(p astar.Point) bool { return !f.call() || p == to },
	}
}

func TestStrategiesStopAtAFailedCallback(t *testing.T) {
	var service flaky
	for name, run := range flakyQuery(t, &service).strategies() {
		_, err := run(service.failAt(t.Context(), never, nil))
		require.NoError(t, err, name)
		calls := service.calls
		for _, cause := range []error{errOffline, astar.ErrBudget, fmt.Errorf("upstream: %w", astar.ErrNoPath), astar.ErrOutOfBounds} {
			for call := 1; call <= calls; call++ {
				path, err := run(service.failAt(t.Context(), call, cause))
				require.ErrorIs(t, err, context.Canceled, "%s, call %d", name, call)
				require.ErrorIs(t, err, cause, "%s, call %d", name, call)
				require.NotErrorIs(t, err, astar.ErrInvalidCost, "%s, call %d", name, call)
				require.Zero(t, path, "%s, call %d", name, call)
				require.Equal(t, call, service.calls, "%s went on", name)
			}
		}
	}
}

// lateTimer has a deadline whose timer never fires, as when every processor is busy.
type lateTimer struct {
	context.Context
	deadline time.Time
}

func (c lateTimer) Deadline() (time.Time, bool) { return c.deadline, true }

func TestStrategiesKeepADeadlineWhenCallbacksAreSlow(t *testing.T) {
	var ctx lateTimer
	var late int // callbacks begun after the deadline
	slow := astar.GraphFunc(func(n int, add func(int, int)) {
		if time.Now().After(ctx.deadline) {
			late++
		}
		time.Sleep(time.Millisecond)
		if n < 100 {
			add(n+2, 1)
		}
	})
	for name, run := range (query[int, int]{g: slow, reverse: slow, from: 0, to: 1}).strategies() {
		ctx = lateTimer{t.Context(), time.Now().Add(10 * time.Millisecond)}
		late = 0
		_, err := run(ctx)
		require.ErrorIs(t, err, context.DeadlineExceeded, name)
		assert.LessOrEqual(t, late, 1, name)
	}
}
