package mesh_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

func roundedJunction() [][]pt {
	return [][]pt{ring(0, 0, 3, 0, 3, 1), ring(0, 0, 2, .667, 0, 2), ring(2, .667, 3, 1, 3, 2, 0, 2)}
}

func TestRoundedJunctionIsClosed(t *testing.T) {
	m := must(mesh.FromPolygons(roundedJunction(), mesh.PolygonOptions{}))
	for _, m := range []*mesh.Mesh{m, must(m.Data().Mesh())} {
		assert.InDelta(t, 1.4, must(m.Path(mesh.Pt(2, .1), mesh.Pt(2, 1.5))).Cost, 1e-9)
	}
}

func TestThinWallsStay(t *testing.T) {
	for name, polygons := range map[string][][]pt{
		"upright": {mesh.Rectangle(10, 0, 11, 1), mesh.Rectangle(11.001, 0, 13, 1)},
		"slanted": {ring(10, 0, 11, 0, 12, 1, 10, 1), ring(11.001, 0, 13, 0, 13, 1, 12.001, 1)},
	} {
		_, err := must(mesh.FromPolygons(polygons, mesh.PolygonOptions{})).Path(mesh.Pt(10.1, .5), mesh.Pt(12.9, .5))
		require.ErrorIs(t, err, astar.ErrNoPath, name)
		_, err = mesh.FromPolygons(append(roundedJunction(), polygons...), mesh.PolygonOptions{})
		require.ErrorContains(t, err, "rounding has left a crack", name)
	}
}

// shattered cuts a tilted square along random lines, so that nearly every vertex is a T-junction on a slanted edge.
func shattered(r *rand.Rand, size, tilt float64) [][]pt {
	pieces := [][]pt{mesh.Rectangle(0, 0, size, size)}
	for range 25 {
		i := r.IntN(len(pieces))
		first := r.IntN(len(pieces[i]))
		p := slices.Concat(pieces[i][first:], pieces[i][:first])
		j := 1 + r.IntN(len(p)-1)
		a, b := between(p[0], p[1], 0.3+0.4*r.Float64()), between(p[j], p[(j+1)%len(p)], 0.3+0.4*r.Float64())
		if min(distance(p[0], p[1]), distance(p[j], p[(j+1)%len(p)]), distance(a, b)) > size/8 {
			pieces = append(pieces, nil)
			pieces[i], pieces[len(pieces)-1] = slices.Concat([]pt{a}, p[1:j+1], []pt{b}), slices.Concat([]pt{b}, p[j+1:], []pt{p[0], a})
		}
	}
	for _, piece := range pieces {
		for i, p := range piece {
			piece[i].Height = tilt * (p.X + p.Y/3)
		}
	}
	return pieces
}

func middleOf(polygon []pt) (middle pt) {
	for _, p := range polygon {
		middle.X, middle.Y = middle.X+p.X/float64(len(polygon)), middle.Y+p.Y/float64(len(polygon))
	}
	return middle
}

func TestRoundingLeavesNoSilentCrack(t *testing.T) {
	const levels = 100
	refused := 0
	for seed := range uint64(levels) {
		r := rand.New(rand.NewPCG(seed, 2))
		scale, jitter := math.Pow10(2+r.IntN(5)), float64(r.IntN(2))/100
		round := func(x float64) float64 { return math.Round(x*scale+jitter*r.Float64()) / scale }
		polygons := shattered(r, 10+40*r.Float64(), float64(r.IntN(2))*r.Float64())
		for _, polygon := range polygons {
			for i, p := range polygon {
				polygon[i] = pt{X: round(p.X), Y: round(p.Y), Height: round(p.Height)}
			}
		}
		m, err := mesh.FromPolygons(polygons, mesh.PolygonOptions{})
		if err != nil {
			require.ErrorContains(t, err, "rounding has left a crack", "seed %d", seed)
			refused++
			continue
		}
		requireNoCracks(t, m, polygons, 3/scale)
	}
	assert.Less(t, refused, levels/20)
}

func TestMixedRoundingLeavesNoSilentCrack(t *testing.T) {
	far := mesh.Rectangle(20, 0, 20+math.Pi, 1)
	ramp := func(x0, x1, h0, h1 float64) []pt {
		return []pt{{X: x0, Height: h0}, {X: x1, Height: h1}, {X: x1, Y: 2, Height: h1}, {X: x0, Y: 2, Height: h0}}
	}
	for name, polygons := range map[string][][]pt{
		"one polygon is not rounded": append(roundedJunction(), far),
		"one has more decimals":      append(roundedJunction(), mesh.Rectangle(20, 0, 21.123456, 1)),
		"only one side is rounded":   {mesh.Rectangle(0, 0, 3, 0.333), mesh.Rectangle(0, 1.0/3, 3, 2)},
		"only one height is":         {ramp(0, 1, 0, 0.667), ramp(1, 3, 2.0/3, 2)},
	} {
		_, err := mesh.FromPolygons(polygons, mesh.PolygonOptions{})
		require.ErrorContains(t, err, "rounding has left a", name)
		m := must(mesh.FromPolygons(polygons, mesh.PolygonOptions{Tolerance: 0.0015, Step: 0.003}))
		assert.True(t, must(m.Reachable(mesh.Pt(0.9, 0.1), mesh.Pt(2.5, 1.5))), name)
	}
	for _, width := range []float64{1e-4, 5e-4, 0.002, math.Pi / 100} {
		m := must(mesh.FromPolygons([][]pt{mesh.Rectangle(10, 0, 11.25, 1), mesh.Rectangle(11.25+width, 0, 13, 1), far}, mesh.PolygonOptions{}))
		assert.False(t, must(m.Reachable(mesh.Pt(10.1, .5), mesh.Pt(12.9, .5))), "a wall %v wide", width)
	}
}

func TestRoundingSomePolygonsLeavesNoSilentCrack(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 3))
		scale, polygons := math.Pow10(2+r.IntN(5)), shattered(r, 10+40*r.Float64(), float64(r.IntN(2))*r.Float64())
		round := func(x float64) float64 { return math.Round(x*scale) / scale }
		for _, polygon := range polygons[:1+r.IntN(len(polygons))] {
			for i, p := range polygon {
				polygon[i] = pt{X: round(p.X), Y: round(p.Y), Height: round(p.Height)}
			}
		}
		m, err := mesh.FromPolygons(polygons, mesh.PolygonOptions{})
		if err != nil {
			require.ErrorContains(t, err, "rounding has left a", "seed %d", seed)
			m = must(mesh.FromPolygons(polygons, mesh.PolygonOptions{Tolerance: 1.5 / scale, Step: 3 / scale}))
		}
		requireNoCracks(t, m, polygons, 3/scale)
	}
}

// requireNoCracks checks that the path between the middles of any two polygons is straight.
func requireNoCracks(t *testing.T, m *mesh.Mesh, polygons [][]pt, slack float64) {
	t.Helper()
	for i, polygon := range polygons {
		for _, other := range polygons[:i] {
			from, to := middleOf(polygon), middleOf(other)
			path, err := m.Path(from, to)
			require.NoError(t, err)
			require.InDelta(t, distance(from, to), path.Cost, slack, path)
		}
	}
}
