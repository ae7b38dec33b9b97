package render_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/render"
)

func TestGIFSideHasALimit(t *testing.T) {
	for _, c := range []struct {
		width, height, scale int
		fits                 bool
	}{{65535, 1, 0, true}, {65536, 1, 0, false}, {1, 65536, 0, false}, {32768, 1, 2, false}} {
		g, err := astar.NewGrid(c.width, c.height, astar.GridOptions{})
		require.NoError(t, err)
		scene := render.Scene{Grid: g, Scale: c.scale}
		for _, write := range []func(io.Writer) error{scene.WriteGIF, render.FleetScene{Grid: g, Scale: c.scale}.WriteGIF} {
			if c.fits {
				require.NoError(t, write(io.Discard))
			} else {
				require.ErrorContains(t, write(io.Discard), "limit of 65535 pixels on a side")
			}
		}
		require.NoError(t, scene.WritePNG(io.Discard))
	}
}
