package hex_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar/hex"
	"github.com/astar/astar/internal/testkit/oracle"
)

func TestDataComesBackWhole(t *testing.T) {
	oracle.Check(t, 50, func(t *rapid.T) {
		b := drawBoard(t)
		oracle.RoundTrips(t, b.grid.Data())
		back, err := b.grid.Data().Grid()
		require.NoError(t, err)
		require.Equal(t, b.grid.Len(), back.Len())
		for _, h := range b.cells {
			require.Equal(t, b.grid.Index(h), back.Index(h))
			require.Equal(t, b.grid.Cost(h), back.Cost(h))
		}
	})
}

func TestDataOfVersion1StillOpens(t *testing.T) {
	g, err := hex.NewGrid(3, 2, hex.EvenColumns)
	require.NoError(t, err)
	require.NoError(t, g.SetCost(hex.Hex{Q: 1, R: -1}, wall))
	require.NoError(t, g.SetCost(hex.Hex{Q: 2, R: 0}, 0.1))
	oracle.FilesHold(t, "testdata/grid-v1", g.Data())
}

func TestDamagedDataIsRefused(t *testing.T) {
	for want, d := range map[string]hex.GridData{
		"no Version":        (*hex.Grid)(nil).Data(),
		"it is empty":       new(hex.Grid).Data(),
		"unknown Version 2": {Version: 2},
		"unknown Layout 4":  {Version: 1, Layout: 4},
		"over the limit":    {Version: 1, Width: 1 << 16, Height: 1 << 16},
		`has the code "0"`:  {Version: 1, Width: 1, Height: 1, Rows: []string{"0"}},
	} {
		_, err := d.Grid()
		assert.ErrorContains(t, err, want)
	}
}
