package main

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
)

func TestFramesMoveUnitsLegallyAndAllocateNothing(t *testing.T) {
	g, err := newGame()
	require.NoError(t, err)
	for range 300 {
		before := g.units[7].at
		require.NoError(t, g.frame(t.Context()))
		require.LessOrEqual(t, astar.Chebyshev[int](before, g.units[7].at), 1)
		for _, u := range g.units {
			require.NoError(t, g.grid.Validate(u.at))
		}
	}
	require.Zero(t, testing.AllocsPerRun(200, func() { err = g.frame(t.Context()) }))
	require.NoError(t, err)
}

func BenchmarkFrame(b *testing.B) {
	g, err := newGame()
	b.ReportAllocs()
	for b.Loop() {
		err = errors.Join(err, g.frame(b.Context()))
	}
	require.NoError(b, err)
}
