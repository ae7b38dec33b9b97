package plane

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func listed(rings [][]Point) Shapes { return func(i int32) []Point { return rings[i] } }

func TestIndexesMissNoShape(t *testing.T) {
	for seed := range uint64(20) {
		r, rings := rand.New(rand.NewPCG(seed, 1)), make([][]Point, 60)
		offset := float64(r.IntN(2)) * 1e9
		random := func() Point { return Point{offset + float64(r.IntN(30)), float64(r.IntN(30))} }
		for i := range rings {
			for rings[i] == nil || RingArea(rings[i]) <= 0 {
				a, b := random(), random()
				rings[i] = []Point{a, b, b.Plus(Point{float64(r.IntN(3)), 1})}
			}
		}
		tree, buckets := NewSlantedTree(len(rings), listed(rings)), NewBuckets(len(rings), listed(rings), BoxOf(slices.Concat(rings...)...), 1e-6)
		for range 50 {
			p, q := random(), random()
			near, _ := tree.AppendNear(nil, []Point{p, q}, 0)
			for i, ring := range rings {
				if SegmentsTouch(p, q, ring[0], ring[1]) || SegmentsTouch(p, q, ring[1], ring[2]) {
					require.True(t, slices.Contains(near, int32(i)), "seed %d", seed)
				}
				if min(Orientation(ring[0], ring[1], p), Orientation(ring[1], ring[2], p), Orientation(ring[2], ring[0], p)) >= 0 {
					require.True(t, slices.Contains(buckets.At(p), int32(i)), "seed %d", seed)
				}
			}
		}
	}
}

func TestNearPairsOfSlantedShapesTakeLittleWork(t *testing.T) {
	for name, segment := range map[string]func(share float64, r *rand.Rand) []Point{
		"shelves": func(share float64, r *rand.Rand) []Point {
			low, high := r.Float64(), 4-r.Float64()
			return []Point{{share + low, low}, {share + high, high}}
		},
		"chevrons": func(share float64, r *rand.Rand) []Point {
			return []Point{{share, 0}, {share + 3, float64(6*r.IntN(2) - 3)}}
		},
		"spokes": func(share float64, _ *rand.Rand) []Point {
			sin, cos := math.Sincos(2 * math.Pi * share)
			return []Point{{cos, sin}, {9 * cos, 9 * sin}}
		},
	} {
		const count = 8000
		r, rings := rand.New(rand.NewPCG(1, 1)), make([][]Point, count)
		for i := range rings {
			rings[i] = segment(float64(i)/count, r)
		}
		tried, err := NearPairs(0, count, listed(rings), 1e-9, func(_, _ int32) error { return nil })
		require.NoError(t, err)
		assert.Less(t, tried/count, 250, name)
	}
}
