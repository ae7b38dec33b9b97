package main

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryShiftDeliversSafely(t *testing.T) {
	w, err := newWarehouse()
	require.NoError(t, err)
	require.NoError(t, w.run())
	require.Greater(t, slices.Min(w.delivered), 3)

	for robot := range robots { // a few ticks are enough to draw
		w.record.Paths[robot], w.record.Headings[robot] = w.record.Paths[robot][:3], w.record.Headings[robot][:3]
	}
	require.NoError(t, w.draw(filepath.Join(t.TempDir(), "day.gif")))
}
