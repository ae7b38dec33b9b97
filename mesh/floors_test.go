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

func TestFloorsMatchTheOracle(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 1))
		b := randomBuilding(r, 3+r.IntN(3), 2+r.IntN(2))
		m, err := mesh.FromPolygons(b.polygons, mesh.PolygonOptions{})
		require.NoError(t, err, "seed %d", seed)
		for range 5 {
			from, to := b.randomSpot(r), b.randomSpot(r)
			want := b.shortest(from, to)
			route, _, err := m.Find(t.Context(), mesh.Query{From: from.at, Goals: []pt{to.at}, Slopes: true})
			if math.IsInf(want, 1) {
				require.ErrorIs(t, err, astar.ErrNoPath, "seed %d", seed)
				continue
			}
			require.NoError(t, err, "seed %d, %v to %v", seed, from, to)
			require.InDelta(t, want, route.Cost, 1e-9, "seed %d, %v to %v", seed, from, to)
			requireOnGround(t, m, route.Nodes)
		}
	}
}

// requireOnGround checks that a path follows the ground between its points too.
func requireOnGround(t *testing.T, m *mesh.Mesh, path []pt) {
	t.Helper()
	for i := 1; i < len(path); i++ {
		for _, share := range []float64{0, 0.1, 0.5, 0.9, 1} {
			p := between(path[i-1], path[i], share)
			p.Height = path[i-1].Height + share*(path[i].Height-path[i-1].Height)
			q, err := m.Snap(p)
			require.NoError(t, err)
			require.InDelta(t, 0, math.Hypot(distance(p, q), p.Height-q.Height), 1e-3, "%v of %v", p, path)
		}
	}
}

// ring3 takes x, y and height by turns.
func ring3(numbers ...float64) (points []pt) {
	for p := range slices.Chunk(numbers, 3) {
		points = append(points, pt{X: p[0], Y: p[1], Height: p[2]})
	}
	return points
}

func up(x, y, height float64) pt { return pt{X: x, Y: y, Height: height} }

func TestBridge(t *testing.T) {
	m := must(mesh.FromPolygons([][]pt{
		mesh.Rectangle(0, 0, 10, 10), ring3(10, 4, 0, 14, 4, 2, 14, 6, 2, 10, 6, 0),
		raised(mesh.Rectangle(14, 4, 16, 8), 2), ring3(14, 6, 2, 14, 8, 2, 2, 9, 5, 2, 7, 5),
	}, mesh.PolygonOptions{}))
	for _, m := range []*mesh.Mesh{must(m.Data().Mesh()), m} {
		least, greatest := m.Bounds()
		assert.Equal(t, []pt{{}, up(16, 10, 5), up(14, 4, 2)}, []pt{least, greatest, m.Polygon(1)[1]})
		assert.Equal(t, []pt{up(6, 7.5, 0), up(10, 6, 0), up(14, 6, 2), up(6, 7.5, 4)}, must(m.Path(up(6, 7.5, 1), up(6, 7.5, 3))).Nodes)
	}
	assert.Equal(t, up(6, 7.5, 4), must(m.Raycast(up(15, 7, 2), up(6, 7.5, 0))).End)
	assert.Equal(t, up(2, 8, 5), must(m.Snap(up(1, 8, 5))), "the bridge is nearer than the ground below")
	edge := up(3, 7-1.0/12-1e-9, 4.75)
	assert.InDelta(t, edge.Height, must(m.Path(edge, up(15, 7, 2))).Nodes[0].Height, 1e-6, "it must not fall off")
	require.ErrorIs(t, m.Validate(up(3, 6.916, 4.75)), astar.ErrBlocked, "nor if it was rounded more coarsely")
	require.NoError(t, m.ClosePolygons(3))
	require.ErrorIs(t, m.Validate(up(6, 7.5, 3)), astar.ErrBlocked)
	require.NoError(t, m.Validate(up(6, 7.5, 1)))
	require.ErrorIs(t, m.Validate(up(1, 1, math.NaN())), astar.ErrOutOfBounds)
}

func TestSpiralRoundAPole(t *testing.T) {
	corners, steps := ring(1, 0, 0, 1, -1, 0, 0, -1), [][]pt(nil)
	for i := range 12 {
		steps = append(steps, raised([]pt{{}, corners[i%4], corners[(i+1)%4]}, float64(i)/4))
		steps = append(steps, append(raised([]pt{{}, corners[i%4]}, float64(i)/4), raised([]pt{corners[i%4], {}}, float64(i-1)/4)...)) // its face
	}
	from, to := up(.3, .4, 0), up(.3, .4, 2)
	_, err := must(mesh.FromPolygons(steps, mesh.PolygonOptions{})).Path(from, to)
	require.ErrorIs(t, err, astar.ErrNoPath)
	m := must(must(mesh.FromPolygons(steps, mesh.PolygonOptions{Step: 0.3})).Data().Mesh())
	assert.InDelta(t, 1, must(m.Path(from, to)).Cost, 1e-12)
	route, _, err := m.Find(t.Context(), mesh.Query{From: up(.25, .25, 0), Goals: []pt{up(-.25, .25, .25)}, Slopes: true})
	require.NoError(t, err)
	assert.Equal(t, ring3(.25, .25, 0, 0, .25, 0, 0, .25, .25, -.25, .25, .25), route.Nodes)
}

// Four quarters and a ramp make more than a full turn, so a path that comes to their vertex may go on either way round it.
func TestPathsTurnBothWaysAtAVertex(t *testing.T) {
	rim, fan := ring3(4, 0, 0, 0, 4, 0, -4, 0, 0, 0, -4, 2, 4, 0, 4, 0, 4, 4, -4, 0, 4), [][]pt(nil)
	for i := range len(rim) - 1 {
		fan = append(fan, []pt{{}, rim[i], rim[i+1]})
	}
	b, r := building{fan, fan}, rand.New(rand.NewPCG(1, 1))
	m := must(mesh.FromPolygons(fan, mesh.PolygonOptions{}))
	for range 300 {
		from, to := b.randomSpot(r), b.randomSpot(r)
		path, err := m.Path(from.at, to.at)
		require.NoError(t, err, "%v to %v", from, to)
		require.InDelta(t, b.shortest(from, to), path.Cost, 1e-9, "%v to %v", from, to)
	}
}

func TestFloorsThatClash(t *testing.T) {
	floor, apart := mesh.Rectangle(0, 0, 4, 4), raised(mesh.Rectangle(0, 0, 1, 1), 9)
	for want, others := range map[string][][]pt{
		"polygons 0 and 2: they overlap":                 {mesh.Rectangle(1, 1, 5, 5)},
		"polygons 0 and 2: they pass through each other": {ring3(1, 1, -1, 3, 1, 1, 3, 3, 1, 1, 3, -1)},
		"polygons 0 and 2: one stands on the other":      {ring3(1, 1, 0, 3, 1, 1, 3, 3, 1, 1, 3, 0)},
		"polygons 0 and 2: they and polygon 3 meet":      {mesh.Rectangle(4, 0, 8, 4), ring3(4, 1, 0, 6, 1, 1, 6, 3, 1, 4, 3, 0)},
	} {
		_, err := mesh.FromPolygons(append([][]pt{floor, apart}, others...), mesh.PolygonOptions{})
		require.ErrorContains(t, err, want)
	}
	for _, step := range []float64{-1, math.NaN(), math.Inf(1)} {
		_, err := mesh.FromPolygons([][]pt{floor, apart}, mesh.PolygonOptions{Step: step})
		require.ErrorContains(t, err, "the step is")
	}
}

// A turned and rounded level has cracks at its T-junctions, in height too, and floors whose edges nearly coincide from above.
func TestTurnedAndRoundedFloorsKeepTheirPaths(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 3))
		b, scale := randomBuilding(r, 5, 3), math.Pow10(2+r.IntN(5))
		sin, cos := math.Sincos(7 * r.Float64())
		moved := func(p pt) pt {
			round := func(x float64) float64 { return math.Round(x*scale) / scale }
			return up(round(10*(cos*p.X-sin*p.Y)), round(10*(sin*p.X+cos*p.Y)), round(p.Height+p.X/3))
		}
		polygons := make([][]pt, len(b.polygons))
		for i, polygon := range b.polygons {
			for _, p := range polygon {
				polygons[i] = append(polygons[i], moved(p))
			}
			if i%2 == 0 {
				slices.Reverse(polygons[i])
			}
		}
		exact := must(mesh.FromPolygons(b.polygons, mesh.PolygonOptions{}))
		m, err := mesh.FromPolygons(polygons, mesh.PolygonOptions{})
		require.NoError(t, err, "seed %d", seed)
		for range 20 {
			from, to := b.randomSpot(r).at, b.randomSpot(r).at
			want, wantErr := exact.Path(from, to)
			got, err := m.Path(moved(from), moved(to))
			require.Equal(t, wantErr, err, "seed %d", seed)
			require.InDelta(t, 10*want.Cost, got.Cost, 30/scale, "seed %d: %v and %v", seed, want, got)
		}
	}
}

func TestSnapFindsTheNearestPointInSpace(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 4))
	b := randomBuilding(r, 4, 3)
	m := must(mesh.FromPolygons(b.polygons, mesh.PolygonOptions{}))
	for range 100 {
		p := up(6*r.Float64()-1, 6*r.Float64()-1, 14*r.Float64()-3)
		away := func(q pt) float64 { return math.Hypot(distance(p, q), p.Height-q.Height) }
		snapped, least := must(m.Snap(p)), math.Inf(1)
		for range 2000 {
			least = min(least, away(b.randomSpot(r).at))
		}
		require.NoError(t, m.Validate(snapped))
		require.LessOrEqual(t, away(snapped), least+1e-9, "%v", p)
	}
}

// Triangles on a small lattice are often vertical, degenerate or in each other's way.
func TestAnyTrianglesGiveAMeshOrAnError(t *testing.T) {
	made := 0
	for seed := range uint64(2000) {
		r := rand.New(rand.NewPCG(seed, 5))
		noise := float64(r.IntN(2)) * 1e-3
		random := func() pt {
			return up(float64(r.IntN(3))+noise*float64(r.IntN(3)), float64(r.IntN(3))+noise*float64(r.IntN(3)), float64(r.IntN(3)))
		}
		polygons := make([][]pt, 2+r.IntN(4))
		for i := range polygons {
			polygons[i] = []pt{random(), random(), random()}
		}
		m, err := mesh.FromPolygons(polygons, mesh.PolygonOptions{Step: float64(r.IntN(2))})
		if err != nil {
			require.ErrorContains(t, err, "polygon", "seed %d", seed)
			continue
		}
		made++
		from, err := m.Snap(random())
		if err != nil { // none has an area
			continue
		}
		to := must(m.Snap(random()))
		require.NoError(t, m.Validate(to), "seed %d", seed)
		if _, _, err := m.Find(t.Context(), mesh.Query{From: from, Goals: []pt{to}, Slopes: true}); err != nil {
			require.ErrorIs(t, err, astar.ErrNoPath, "seed %d", seed)
		}
		require.NoError(t, m.Validate(must(m.Raycast(from, to)).End), "seed %d", seed)
	}
	assert.Greater(t, made, 100)
}
