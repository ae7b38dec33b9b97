package mesh_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/mesh"
)

func lengthOf(m *mesh.Mesh, from, to pt) float64 {
	path, err := m.Path(from, to)
	return either(err == nil, path.Cost, math.Inf(1))
}

func TestInflatedPathsKeepFromWallsDoorsAndObstacles(t *testing.T) {
	found := 0
	eachSeed(t, 50, func(r *rand.Rand) {
		l, by := randomLevel(r, 4, 1), anyMotion(r)
		radius := [...]float64{0.01, 0.25, 0.5, 1, r.Float64()}[r.IntN(5)]
		o := mesh.Outlines{Boundary: by.ofAll(l.Boundary)[0], Obstacles: by.ofAll(l.Obstacles...), Doors: by.ofAll(l.Doors...)}
		m, isClosed := must(mesh.FromOutlines(o)), false
		change := func() {
			outline, shapes := randomShape(r, 4)
			o.Obstacles, l.walls, isClosed = append(o.Obstacles, by.ofAll(outline)[0]), append(l.walls, shapes...), r.IntN(2) == 0
			addObstacle(t, m, by.ofAll(outline)[0])
			require.NoError(t, either(isClosed, m.CloseDoors, m.OpenDoors)(0))
		}
		change()
		m = must(m.Inflate(radius * by.scale))
		change()
		if r.IntN(4) == 0 {
			m = throughJSON(t, m)
		}
		if isClosed {
			o.Obstacles, l.walls = append(o.Obstacles, o.Doors...), append(l.walls, l.doorShapes[0]...)
		}
		o.Radius = 1.0201 * radius * by.scale
		wider, walls := must(mesh.FromOutlines(o)), grown(l.walls, radius-hair, 32)
		back := func(p pt) pt {
			return motion{scale: 1 / by.scale, angle: -by.angle}.of(mesh.Pt(p.X-by.shift, p.Y-by.shift))
		}
		for range 8 {
			from, to := by.of(somewhere(r)), by.of(somewhere(r))
			require.LessOrEqual(t, lengthOf(m, from, to), lengthOf(wider, from, to)+slack*by.scale)
			path, _ := m.Path(from, to)
			for i := 1; i < len(path.Nodes); i++ {
				require.True(t, walls.sees(back(path.Nodes[i-1]), back(path.Nodes[i])), path.Nodes)
				found++
			}
		}
	})
	oracle.Covered(t, found, 200)
}

func TestInflateMatchesTheRadiusOfOutlines(t *testing.T) {
	eachSeed(t, 30, func(r *rand.Rand) {
		o := mesh.OutlinesOf(randomTiles(r).Grid)
		m := must(mesh.FromOutlines(o))
		o.Radius = [...]float64{0.25, 0.5, r.Float64()}[r.IntN(3)]
		want, got := must(mesh.FromOutlines(o)), must(must(m.Inflate(o.Radius/2)).Inflate(o.Radius/2))
		require.Equal(t, m.Len(), got.Len())
		for range 10 {
			requireSamePath(t, want, got, somewhere(r), somewhere(r), 1e-9)
		}
	})
}

// A point fits if no ray from it meets a wall within the radius. Rays stay on their own floor.
func TestInflateHeedsOnlyTheWallsOfEachFloor(t *testing.T) {
	fits := 0
	eachSeed(t, 25, func(r *rand.Rand) {
		b, radius := randomBuilding(r, 3+r.IntN(3), 2+r.IntN(2)), 0.05+0.4*r.Float64()
		m := must(mesh.FromPolygons(b.polygons, mesh.PolygonOptions{}))
		inflated := must(m.Inflate(radius))
		isClear := func(p pt, reach float64) bool {
			const rays = 64
			for i := range rays {
				sin, cos := math.Sincos(0.01 + 2*math.Pi*float64(i)/rays)
				if must(m.Raycast(p, pt{X: p.X + reach*cos, Y: p.Y + reach*sin, Height: p.Height})).Blocked {
					return false
				}
			}
			return true
		}
		isNearRamp := func(p pt) bool { // rays may pass the corner of one on both sides, one above the other
			return slices.ContainsFunc(b.tiles, func(tile []pt) bool {
				return tile[0].Height != tile[2].Height && slices.ContainsFunc(tile, func(q pt) bool { return distance(p, q) < 1.02*radius })
			})
		}
		for range 40 {
			p := b.randomSpot(r).at
			if inflated.Validate(p) == nil {
				require.True(t, isClear(p, radius-hair), p)
				fits++
			} else if !isNearRamp(p) {
				require.False(t, isClear(p, 1.2*radius), p)
			}
		}
	})
	oracle.Covered(t, fits, 300)
}

func TestInflateAndClosedPolygons(t *testing.T) {
	m := must(mesh.FromPolygons([][]pt{mesh.Rectangle(0, 0, 4, 4), mesh.Rectangle(4, 0, 8, 4)}, mesh.PolygonOptions{}))
	require.NoError(t, m.ClosePolygons(1))
	inflated, near := must(m.Inflate(1)), mesh.Pt(3.5, 2)
	require.ErrorIs(t, inflated.Validate(near), astar.ErrBlocked)
	inflated = throughJSON(t, inflated)
	require.NoError(t, inflated.OpenPolygons(1, 1))
	require.NoError(t, inflated.Validate(near))
	assert.False(t, m.IsOpen(1))

	walled := throughJSON(t, must(throughJSON(t, m).Inflate(1)))
	require.ErrorIs(t, walled.Validate(near), astar.ErrBlocked)
	require.ErrorContains(t, walled.OpenPolygons(1), "made it a wall")
	d := walled.Data()
	d.Inflation.Walls[0] = 0
	_, err := d.Mesh()
	require.ErrorContains(t, err, "not a closed polygon")
}

func TestInflateKeepsLinksAndKinds(t *testing.T) {
	m := must(mesh.FromPolygons([][]pt{mesh.Rectangle(0, 0, 9, 9), raised(mesh.Rectangle(0, 0, 4, 4), 1), raised(mesh.Rectangle(5, 5, 6, 6), 1)},
		mesh.PolygonOptions{Kinds: []string{"mud", "", ""}}))
	for _, top := range []pt{{X: 4, Y: 2, Height: 1}, {X: 5.5, Y: 5.5, Height: 1}} {
		must(m.AddLink(mesh.Link{From: mesh.Pt(5, 2), To: top, Cost: 10}))
	}
	m = must(m.Inflate(1))
	assert.Equal(t, m.Links(), throughJSON(t, m).Links())
	assert.Equal(t, pt{X: 3, Y: 2, Height: 1}, m.Links()[0].To)
	assert.Equal(t, pt{X: 5.5, Y: 5.5, Height: 1}, m.Links()[1].To, "it fits nowhere on its floor")
	route, _, err := m.Find(t.Context(), mesh.Query{From: mesh.Pt(7, 2), Goals: []pt{{X: 2, Y: 2, Height: 1}}, Terrain: map[string]float64{"mud": 3}})
	require.NoError(t, err)
	assert.InDelta(t, 2*3+10+1, route.Cost, 1e-9)
}

func TestInflateChecksItsRadius(t *testing.T) {
	for _, radius := range []float64{-1, math.NaN(), math.Inf(1)} {
		_, err := hall().Inflate(radius)
		require.ErrorContains(t, err, "the radius is")
	}
	for _, radius := range []float64{3, 1e15} {
		_, err := must(hall().Inflate(radius)).Snap(mesh.Pt(1, 1))
		require.ErrorIs(t, err, astar.ErrBlocked)
	}
	for _, radius := range []float64{0, 1e-300, 1e-13} {
		requireSamePath(t, hall(), must(hall().Inflate(radius)), mesh.Pt(1, 1), mesh.Pt(9, 1), 1e-9)
	}
	_, err := new(mesh.Mesh).Inflate(1)
	require.Error(t, err)
}

func BenchmarkInflate(b *testing.B) {
	m, answers := ironHarvest(b)
	for name, radius := range map[string]float64{"0.5": 0.5, "2": 2} {
		b.Run("radius="+name, func(b *testing.B) {
			b.Run("by=Inflate", func(b *testing.B) {
				for b.Loop() {
					must(m.Inflate(radius))
				}
			})
			inflated := must(m.Inflate(radius))
			timePaths(b, inflated, slices.DeleteFunc(slices.Clone(answers), func(a answer) bool { return math.IsInf(lengthOf(inflated, a.from, a.to), 1) }))
		})
	}
}
