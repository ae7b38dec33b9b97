package hex_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar"
	"github.com/astar/astar/hex"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
)

var layouts = []hex.Layout{hex.OddRows, hex.EvenRows, hex.OddColumns, hex.EvenColumns}

func TestOffsetsLieWhereTheirLayoutSays(t *testing.T) {
	for i, l := range layouts {
		for n := range 81 {
			p := astar.Pt(n%9-4, n/9-4)
			require.Equal(t, p, l.ToOffset(l.FromOffset(p)))
			along, across := p.X, p.Y
			x, y := l.ToPixel(l.FromOffset(p), 2)
			if l >= hex.OddColumns {
				along, across = across, along
				x, y = y, x
			}
			shift := float64(across&1) * []float64{0.5, -0.5}[i%2]
			require.InDeltaSlice(t, []float64{2 * math.Sqrt(3) * (float64(along) + shift), 3 * float64(across)}, []float64{x, y}, 1e-9)
		}
	}
}

func TestFromPixelFindsTheNearestCentre(t *testing.T) {
	r := mapgen.Rand(1)
	for i := range 4000 {
		l, x, y := layouts[i%4], r.Float64()*200-100, r.Float64()*200-100
		distance := func(h hex.Hex) float64 {
			cx, cy := l.ToPixel(h, 7)
			return math.Hypot(cx-x, cy-y)
		}
		h := l.FromPixel(x, y, 7)
		for _, n := range h.Neighbours() {
			require.LessOrEqual(t, distance(h), distance(n))
		}
	}
}

func TestDistanceIsExact(t *testing.T) {
	g, err := hex.NewGrid(15, 15, hex.OddRows)
	require.NoError(t, err)
	centre := hex.OddRows.FromOffset(astar.Pt(7, 7))
	distances := oracle.Distances(g, centre)
	require.Len(t, distances, 225)
	for h, steps := range distances {
		require.Equal(t, int(steps), hex.Distance(centre, h))
	}
	assert.Equal(t, math.MaxInt, hex.Distance(hex.Hex{Q: math.MinInt, R: math.MinInt}, hex.Hex{Q: math.MaxInt, R: math.MaxInt}))
}

func TestPathMatchesDijkstra(t *testing.T) {
	oracle.Check(t, 200, func(t *rapid.T) {
		costs, l := oracle.SmallGrid(t, 14, oracle.Terrains), rapid.SampledFrom(layouts).Draw(t, "layout")
		size, cell := costs.Bounds().Size(), oracle.Cells(t, costs)
		from := cell()
		require.NoError(t, costs.SetCost(from, 1))
		g, err := hex.NewGrid(size.X, size.Y, l)
		require.NoError(t, err)
		for i := range g.Len() {
			p := astar.Pt(i%size.X, i/size.X)
			require.NoError(t, g.SetCost(l.FromOffset(p), costs.Cost(p)))
		}
		plain := astar.GraphFunc(func(h hex.Hex, add func(hex.Hex, float64)) {
			for _, n := range h.Neighbours() {
				add(n, costs.Cost(l.ToOffset(n)))
			}
		})
		start, to := l.FromOffset(from), l.FromOffset(cell())
		path, err := g.Path(start, to)
		oracle.Shortest(t, plain, oracle.Distances(plain, start), start, to, path, err)
		back, _ := astar.Search(g.Reverse(), to, start, nil)
		oracle.Same(t, path.Cost, back.Cost)
		_, err = g.Path(start, hex.Hex{Q: -50})
		require.ErrorIs(t, err, astar.ErrOutOfBounds)
	})
}
