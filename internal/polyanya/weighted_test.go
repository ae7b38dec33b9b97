package polyanya

import (
	"testing"

	"github.com/stretchr/testify/require"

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
