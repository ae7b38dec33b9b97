package polyanya

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/queue"
)

func TestOtherGroundFarAwayAddsNoWork(t *testing.T) {
	plain, err := crossings(t, field(t, 30, pillars(30)), at(1, 1), at(9, 7))
	require.NoError(t, err)
	for _, cost := range []float64{0.01, 100} {
		m := field(t, 30, pillars(30))
		m.SetKinds([]float64{1, cost}, func(base int32) int32 { return int32(queue.Bit(m.box(base).Min.Y > 25)) })
		work, err := crossings(t, m, at(1, 1), at(9, 7))
		require.NoError(t, err)
		require.Equal(t, plain, work)
	}
}

// patchwork has cells that cost 1, 2 and 4 at random.
func patchwork(t *testing.T, side int) *Mesh {
	m, r := field(t, float64(side), pillars(side)), rand.New(rand.NewPCG(1, 1))
	m.SetKinds([]float64{1, 2, 4}, func(int32) int32 { return r.Int32N(3) })
	return m
}

func TestLandmarksSaveWorkAndOnlyLongQueriesMakeThem(t *testing.T) {
	m := patchwork(t, 30)
	_, err := crossings(t, m, at(10, 10), at(10.5, 10))
	require.NoError(t, err)
	require.Empty(t, m.landmarks.tables)
	work, err := crossings(t, m, at(1, 1), at(19, 16))
	require.NoError(t, err)
	require.Len(t, m.landmarks.tables, 1)
	*m.landmarks.tables[0].islands[0] = island{}
	without, err := crossings(t, m, at(1, 1), at(19, 16))
	require.NoError(t, err)
	require.Less(t, 3*work, without)
}

func TestCancelledQueryLeavesItsLandmarksToTheNext(t *testing.T) {
	path := func(ctx context.Context, m *Mesh) ([]plane.Position, error) {
		nodes, _, err := AppendPath(ctx, m, nil, at(1, 1).At(0), []plane.Position{at(9, 7).At(0)}, Options{}, nil)
		return nodes, err
	}
	want, err := path(t.Context(), patchwork(t, 10))
	require.NoError(t, err)
	m := patchwork(t, 10)
	table := m.landmarks.tableFor(m.kindCosts)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = path(ctx, m)
	require.ErrorIs(t, err, context.Canceled)
	_, err = table.islandAt(ctx, m.landmarks.bare, 0)
	require.ErrorIs(t, err, context.Canceled, "while it floods")
	table.lock <- struct{}{}
	_, err = table.islandAt(ctx, m.landmarks.bare, 0)
	require.ErrorIs(t, err, context.Canceled, "while it waits for another")
	<-table.lock
	got, err := path(t.Context(), m)
	require.NoError(t, err)
	require.Equal(t, want, got)
}
