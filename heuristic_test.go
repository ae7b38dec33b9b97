package astar_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
)

func TestDistances(t *testing.T) {
	type cell struct{ X, Y int }
	for x := -40; x <= 40; x++ {
		for y := -40; y <= 40; y++ {
			a, b := cell{3, -2}, cell{3 + x, y - 2}
			dx, dy := math.Abs(float64(x)), math.Abs(float64(y))
			want := []float64{dx + dy, math.Sqrt(dx*dx + dy*dy), max(dx, dy), max(dx, dy) + (math.Sqrt2-1)*min(dx, dy)}
			floats := []float64{astar.Manhattan[float64](a, b), astar.Euclidean[float64](a, b), astar.Chebyshev[float64](a, b), astar.Octile[float64](a, b)}
			whole := []uint8{astar.Manhattan[uint8](a, b), astar.Euclidean[uint8](a, b), astar.Chebyshev[uint8](a, b), astar.Octile[uint8](a, b)}
			require.InDeltaSlice(t, want, floats, 1e-9)
			require.Equal(t, []uint8{uint8(want[0]), uint8(want[1]), uint8(want[2]), uint8(want[3])}, whole)
			p, q := []int{a.X, a.Y}, []int{b.X, b.Y}
			require.InDeltaSlice(t, want[:3], []float64{float64(astar.ManhattanN(p, q)), astar.EuclideanN(p, q), float64(astar.ChebyshevN(p, q))}, 1e-9)
		}
	}
}

func TestDistancesDoNotWrap(t *testing.T) {
	low, high := astar.Pt(math.MinInt, math.MinInt), astar.Pt(math.MaxInt, math.MaxInt)
	for _, h := range []astar.Heuristic[astar.Point, int]{
		astar.Manhattan[int, astar.Point], astar.Euclidean[int, astar.Point], astar.Chebyshev[int, astar.Point],
		astar.Octile[int, astar.Point], astar.Knight{}.Estimate,
	} {
		assert.Equal(t, math.MaxInt, h(low, high))
	}
	assert.Equal(t, uint8(255), astar.Manhattan[uint8](astar.Pt(0, 0), astar.Pt(200, 200)))
	assert.Equal(t, int64(1<<30), astar.Euclidean[int64](astar.Pt(0, 0), astar.Pt(1<<30, 46340)))
	assert.InEpsilon(t, 4*float64(math.MaxInt), astar.Manhattan[float64](low, high), 1e-6)
	assert.Equal(t, uint(7), astar.ManhattanN([]uint{1, 9}, []uint{5, 6}))
	assert.Equal(t, int8(127), astar.ChebyshevN([]int8{-128}, []int8{127}))
	assert.Equal(t, 255.0, astar.EuclideanN([]int8{-128}, []int8{127}))
	assert.InEpsilon(t, 5e300, astar.EuclideanN([]float64{3e300, 4e300}, nil), 1e-12)
}

func TestHamming(t *testing.T) {
	assert.Equal(t, 2, astar.Hamming([]int{1, 0, 2}, []int{0, 1, 2}))
	assert.Equal(t, 1, astar.Hamming([]int{1, 0, 2}, []int{0, 1, 2}, 0))
	assert.Equal(t, 2, astar.Hamming([]byte("a"), []byte("abc")))
	assert.Equal(t, 2, astar.Hamming([]byte("abc"), []byte("a")))
}

func TestGridEstimateIsConsistent(t *testing.T) {
	oracle.Check(t, 200, func(t *rapid.T) {
		g := oracle.SmallGrid(t, 12, oracle.Terrains)
		to := oracle.Cells(t, g)()
		require.NoError(t, g.SetCost(to, 1))
		report, err := astar.CheckHeuristic(t.Context(), g, []astar.Point{to}, to, g.Estimate)
		require.NoError(t, err)
		require.Equal(t, astar.HeuristicReport[astar.Point]{Admissible: true, Consistent: true}, report)
	})
}
