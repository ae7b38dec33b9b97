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

// ring takes x and y by turns.
func ring(numbers ...float64) (points []pt) {
	for xy := range slices.Chunk(numbers, 2) {
		points = append(points, mesh.Pt(xy[0], xy[1]))
	}
	return points
}

// rowsOf covers a grid's open cells with strips, whose vertices lie in the middle of each other's edges.
func rowsOf(r *rand.Rand, g tiles) (strips [][]pt) {
	for y := range g.Bounds().Dy() {
		for x := 0.0; x < float64(g.Bounds().Dx()); x++ {
			first := x
			for g.isOpen(x, float64(y)) {
				x++
			}
			if x > first {
				strips = append(strips, untidy(r, mesh.Rectangle(first, float64(y), x, float64(y+1))))
			}
		}
	}
	return strips
}

func TestNeighboursAreFoundInAnExport(t *testing.T) {
	for name, c := range map[string]struct {
		round             func(float64) float64
		tolerance, within float64
	}{
		"float64":        {func(x float64) float64 { return x }, 0, 1e-9},
		"float32":        {func(x float64) float64 { return float64(float32(x)) }, 0, 1e-4},
		"three decimals": {func(x float64) float64 { return math.Round(x*1000) / 1000 }, 0.002, 0.02},
	} {
		t.Run(name, func(t *testing.T) {
			eachSeed(t, 60, func(r *rand.Rand) {
				g, by := randomTiles(r), motion{scale: 1, angle: 7 * r.Float64()}
				strips := by.ofAll(rowsOf(r, g)...)
				for _, strip := range strips {
					for i, p := range strip {
						strip[i] = mesh.Pt(c.round(p.X), c.round(p.Y))
					}
				}
				m := must(mesh.FromPolygons(strips, mesh.PolygonOptions{Tolerance: c.tolerance}))
				require.Equal(t, strips, polygonsOf(m))
				for range 10 {
					somewhere := func() pt { return mesh.Centre(astar.Pt(r.IntN(g.Bounds().Dx()), r.IntN(g.Bounds().Dy()))) }
					from, to := somewhere(), somewhere()
					if g.isWalkable(from) && g.isWalkable(to) {
						path, err := m.Path(by.of(from), by.of(to))
						requireLength(t, shortest(g.corners(), g.sees, from, to), path, err, c.within)
					}
				}
			})
		})
	}
}

func TestAPolygonWithADentOfRoundingIsSplit(t *testing.T) {
	m := must(mesh.FromPolygons([][]pt{ring(0, 0, 5, 0.001, 10, 0, 10, 10, 0, 10)}, mesh.PolygonOptions{}))
	assert.Equal(t, ring(0, 0, 5, 0.001, 10, 0), must(m.Path(pt{}, mesh.Pt(10, 0))).Nodes)
	require.Equal(t, 1, m.Len())
	require.NoError(t, m.ClosePolygons(0))
	require.ErrorIs(t, m.Validate(mesh.Pt(1, 5)), astar.ErrBlocked)
	require.ErrorIs(t, m.Validate(mesh.Pt(9, 5)), astar.ErrBlocked)
	_, err := m.Snap(pt{})
	require.ErrorIs(t, err, astar.ErrBlocked)
}

func TestAPolygonWithNoArea(t *testing.T) {
	m := must(mesh.FromPolygons([][]pt{mesh.Rectangle(0, 0, 1, 1), mesh.Rectangle(1, 0, 1, 1), mesh.Rectangle(1, 0, 2, 1)}, mesh.PolygonOptions{}))
	assert.InDelta(t, 2, must(m.Path(pt{}, mesh.Pt(2, 0))).Cost, 0)
	require.ErrorContains(t, m.ClosePolygons(1), "polygon 1 has no area")
	data := m.Data()
	data.Polygons[1].Closed = true
	_, err := must(data.Mesh()).Path(pt{}, mesh.Pt(2, 0))
	require.ErrorIs(t, err, astar.ErrNoPath)
}

func TestBadPolygonsAreNamed(t *testing.T) {
	for want, bad := range map[string][]pt{
		"polygon 1: vertex 2: (NaN,1) is out of bounds":              ring(5, 0, 6, 0, math.NaN(), 1),
		"polygon 1: vertex 0: (1e+16,0) is out of bounds":            ring(1e16, 0, 6, 0, 5, 1),
		"polygon 1: it has 2 vertices":                               ring(5, 0, 6, 0),
		"polygon 1: it is not convex: it has a dent 1 deep at (7,1)": ring(5, 0, 7, 1, 9, 0, 7, 5),
		"polygon 1: it crosses itself near (6,1)":                    ring(5, 0, 7, 2, 7, 0, 5, 2),
		"polygons 0 and 1: they overlap near (4,":                    mesh.Rectangle(3, 1, 5, 2),
		"polygons 0 and 1: they overlap near (1.":                    mesh.Rectangle(1, 1, 2, 2),
	} {
		_, err := mesh.FromPolygons([][]pt{mesh.Rectangle(0, 0, 4, 4), bad}, mesh.PolygonOptions{})
		require.ErrorContains(t, err, want)
	}
	_, err := mesh.FromPolygons(nil, mesh.PolygonOptions{Tolerance: -1})
	require.ErrorContains(t, err, "the tolerance is -1")
}

func TestBadOutlinesAreNamed(t *testing.T) {
	room := mesh.Rectangle(0, 0, 9, 9)
	for want, bad := range map[string]mesh.Outlines{
		"the boundary: it has no points":             {},
		"the boundary: it has no area":               {Boundary: ring(0, 0, 1, 1, 2, 2)},
		"the boundary: it crosses itself at (1,1)":   {Boundary: ring(0, 0, 2, 2, 2, 0, 0, 2)},
		"obstacle 1: it crosses itself, and makes":   {Boundary: room, Obstacles: [][]pt{ring(1, 1), ring(0, 0, 1, 1, 2, 2, 2, 0, 1, 1, 0, 2)}},
		"obstacle 0: it crosses itself, and makes":   {Boundary: room, Obstacles: [][]pt{slices.Concat(room, room)}},
		"obstacle 0: it crosses itself at":           {Boundary: room, Obstacles: [][]pt{ring(5, 9, 2, 1, 9, 6, 1, 6, 8, 1)}},
		"door 0: vertex 1: (+Inf,0) is out of bound": {Boundary: room, Doors: [][]pt{ring(0, 0, math.Inf(1), 0, 1, 1)}},
		"door 0: it has no area":                     {Boundary: room, Doors: [][]pt{ring(0, 0, 1, 1)}},
		"are over the limit of 64":                   {Boundary: room, Doors: slices.Repeat([][]pt{room}, 65)},
		"the radius is NaN":                          {Boundary: room, Radius: math.NaN()},
		"vertices is outside the limit":              {Boundary: room, Obstacles: slices.Repeat([][]pt{make([]pt, 1<<13)}, 1<<10)},
	} {
		_, err := mesh.FromOutlines(bad)
		require.ErrorContains(t, err, want)
	}
}

func TestOutlinesMayTouchThemselves(t *testing.T) {
	keyhole := ring(0, 0, 9, 0, 9, 9, 0, 9, 0, 3, 3, 3, 3, 6, 6, 6, 6, 3, 0, 3) // a slit leads to a hole
	m := must(mesh.FromOutlines(mesh.Outlines{Boundary: keyhole}))
	assert.Equal(t, ring(1, 2, 6, 3, 6, 6, 3, 6, 1, 4), must(m.Path(mesh.Pt(1, 2), mesh.Pt(1, 4))).Nodes)
}

func TestARadiusClosesNarrowGaps(t *testing.T) {
	for radius, isOpen := range map[float64]bool{0.499: true, 0.5: false, 100: false} {
		m := must(mesh.FromOutlines(mesh.Outlines{
			Boundary: mesh.Rectangle(0, 0, 9, 9), Obstacles: [][]pt{mesh.Rectangle(4, 0, 5, 4), mesh.Rectangle(4, 5, 5, 9)}, Radius: radius,
		}))
		_, err := m.Path(mesh.Pt(1, 1), mesh.Pt(8, 1))
		assert.Equal(t, isOpen, err == nil, radius)
	}
}

func TestAPostAndARoundedFenceKeepTheirRadius(t *testing.T) {
	m := must(mesh.FromOutlines(mesh.Outlines{
		Boundary: mesh.Rectangle(0, 0, 20, 20), Obstacles: [][]pt{ring(3, 3), ring(7, 11, 9, 12.333333333333334, 10, 13)}, Radius: 1,
	}))
	for _, centre := range ring(3, 3, 7, 11, 10, 13) {
		for angle := 0.0; angle < 7; angle += 0.05 {
			require.ErrorIs(t, m.Validate(mesh.Pt(centre.X+0.999*math.Cos(angle), centre.Y+0.999*math.Sin(angle))), astar.ErrBlocked)
		}
	}
	require.NoError(t, m.Validate(mesh.Pt(3, 4.02)))
}
