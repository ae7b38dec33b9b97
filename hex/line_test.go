package hex_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar/hex"
	"github.com/astar/astar/internal/testkit/oracle"
)

// coverers returns the cells whose centres are nearest the point so many parts of the way from a to b.
func coverers(a, b hex.Hex, part, parts int) (nearest []hex.Hex) {
	q, r := a.Q*parts+(b.Q-a.Q)*part, a.R*parts+(b.R-a.R)*part
	least := math.MaxInt
	for i := range 9 {
		h := hex.Hex{Q: q/parts + i%3 - 1, R: r/parts + i/3 - 1}
		dq, dr := h.Q*parts-q, h.R*parts-r
		squared := dq*dq + dq*dr + dr*dr
		if squared < least {
			least, nearest = squared, nil
		}
		if squared == least {
			nearest = append(nearest, h)
		}
	}
	return nearest
}

func TestLineTakesTheNearestCells(t *testing.T) {
	a := hex.Hex{Q: 2, R: -3}
	for i := range 25 * 25 {
		b := hex.Hex{Q: i%25 - 12, R: i/25 - 12}
		line, steps := slices.Collect(hex.Line(a, b)), hex.Distance(a, b)
		require.Len(t, line, steps+1)
		require.Equal(t, a, line[0])
		for step := 1; step <= steps; step++ {
			require.Equal(t, coverers(a, b, step, steps)[0], line[step])
			require.Equal(t, 1, hex.Distance(line[step-1], line[step]))
		}
		slices.Reverse(line)
		require.Equal(t, line, slices.Collect(hex.Line(b, a)))
	}
}

func TestLineCopesWithExtremeCells(t *testing.T) {
	assert.Empty(t, slices.Collect(hex.Line(hex.Hex{Q: math.MinInt}, hex.Hex{Q: math.MaxInt})))
	var start []hex.Hex
	for h := range hex.Line(hex.Hex{}, hex.Hex{Q: 1, R: math.MaxInt - 2}) {
		start = append(start, h)
		if len(start) == 3 {
			break
		}
	}
	assert.Equal(t, []hex.Hex{{}, {R: 1}, {R: 2}}, start)
}

func TestLineOfSightMatchesSampling(t *testing.T) {
	// Several samples fall in the shortest piece of such a segment that can lie in a cell.
	const longest, parts = 12, 600
	oracle.Check(t, 150, func(t *rapid.T) {
		b := drawBoard(t)
		isOpen := func(h hex.Hex) bool { return b.grid.Validate(h) == nil }
		for range 10 {
			to, want := b.anyCell(), true
			if hex.Distance(b.start, to) > longest {
				continue
			}
			for part := 0; part <= parts && want; part++ {
				want = slices.ContainsFunc(coverers(b.start, to, part, parts), isOpen)
			}
			require.Equal(t, want, hex.LineOfSight(b.grid, b.start, to), "to %v", to)
			require.Equal(t, want, hex.LineOfSight(b.grid, to, b.start), "from %v", to)
		}
	})
}

func TestSightAlongAnEdgeNeedsOneOpenSide(t *testing.T) {
	for row, want := range map[string]bool{"#0": true, "0#": true, "##": false} {
		g, err := hex.GridData{Version: 1, Width: 2, Height: 3, Costs: []float64{1}, Rows: []string{"00", row, "00"}}.Grid()
		require.NoError(t, err)
		assert.Equal(t, want, hex.LineOfSight(g, hex.Hex{Q: 1}, hex.Hex{R: 2}), row)
	}
}
