package views

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/playground/internal/scene"
)

func TestPreviewHasThePathThatSolveFinds(t *testing.T) {
	s := scene.First()
	s.Left.Algorithm = "gridpath"
	for _, m := range []scene.Map{s.Map, {Width: 3, Height: 1, Cells: ".#.", Goal: 2}} {
		s.Map = m
		solved, err := Solve(t.Context(), s)
		require.NoError(t, err)
		preview, err := Preview(s)
		require.NoError(t, err)
		assert.Equal(t, []Panel{{Path: solved[0].Path}}, preview)
	}
}
