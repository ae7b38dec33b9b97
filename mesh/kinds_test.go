package mesh_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

func randomTerrain(r *rand.Rand, o astar.GridOptions) *astar.Grid {
	g, costs := must(astar.NewGrid(2+r.IntN(9), 2+r.IntN(9), o)), []float64{1, 1, 1.5, 9, 100, 0.5, math.Inf(1)}
	for range r.IntN(12) {
		x, y, cost, width := r.IntN(10), r.IntN(10), costs[r.IntN(len(costs))], 1+r.IntN(4)
		for i := range width * (1 + r.IntN(4)) {
			_ = g.SetCost(astar.Pt(x+i%width, y+i/width), cost)
		}
	}
	return g
}

func kindAt(t *testing.T, m *mesh.Mesh, p pt) string {
	t.Helper()
	polygon, found := m.PolygonAt(p)
	require.True(t, found, p)
	return m.Kind(polygon)
}

func TestGridsKeepTheirTerrain(t *testing.T) {
	eachSeed(t, 100, func(r *rand.Rand) {
		g := randomTerrain(r, astar.GridOptions{FullCell: r.IntN(2) == 0})
		for _, m := range []*mesh.Mesh{must(mesh.FromGrid(g)), must(mesh.FromOutlines(mesh.OutlinesOf(g)))} {
			for i := range g.Len() {
				cell := astar.Pt(i%g.Bounds().Dx(), i/g.Bounds().Dx())
				switch cost := g.Cost(cell); cost {
				case math.Inf(1):
					require.Error(t, m.Validate(mesh.Centre(cell)))
				case 1:
					require.Empty(t, kindAt(t, m, mesh.Centre(cell)))
				default:
					require.Equal(t, strconv.FormatFloat(cost, 'g', -1, 64), kindAt(t, m, mesh.Centre(cell)))
				}
			}
		}
	})
}

func TestLaterAreasCoverEarlierOnes(t *testing.T) {
	m := must(mesh.FromOutlines(mesh.Outlines{Boundary: mesh.Rectangle(0, 0, 10, 10), Areas: []mesh.Area{
		{mesh.Rectangle(-5, 0, 8, 10), "water"}, {mesh.Rectangle(2, 2, 6, 6), ""}, {mesh.Rectangle(3, 3, 4, 4), "water"},
	}}))
	for x, want := range map[float64]string{1: "water", 2.5: "", 3.5: "water", 9: ""} {
		require.Equal(t, want, kindAt(t, m, mesh.Pt(x, 3.5)))
	}
	require.Empty(t, m.Kind(-1))
}

func TestBadAreasAndCostsAreErrors(t *testing.T) {
	room := mesh.Rectangle(0, 0, 10, 10)
	_, err := mesh.FromOutlines(mesh.Outlines{Boundary: room, Areas: []mesh.Area{{room[:2], "road"}}})
	require.EqualError(t, err, "area 0: it has no area")
	for _, cost := range []float64{0, -1, math.NaN(), math.Inf(1), 1e300} {
		_, err = mesh.FromOutlines(mesh.Outlines{Boundary: room, Costs: map[string]float64{"road": cost}})
		require.ErrorIs(t, err, astar.ErrInvalidCost)
		require.ErrorContains(t, err, `"road"`)
	}
}

func TestBadTerrainIsAnError(t *testing.T) {
	find := func(terrain map[string]float64) error {
		_, _, err := fourRooms().Find(t.Context(), mesh.Query{From: mesh.Pt(1, 1), Goals: []pt{mesh.Pt(3, 3)}, Terrain: terrain})
		return err
	}
	require.ErrorContains(t, find(map[string]float64{"mad": 2, "mud": 2}), `no ground of kind "mad"`)
	for _, cost := range []float64{0, -1, math.NaN(), math.Inf(-1)} {
		require.ErrorIs(t, find(map[string]float64{"mud": cost}), astar.ErrInvalidCost)
	}
	_, err := mesh.FromPolygons([][]pt{mesh.Rectangle(0, 0, 1, 1)}, mesh.PolygonOptions{Kinds: []string{"a", "b"}})
	require.ErrorContains(t, err, "2 kinds for 1 polygons")
}

func TestAGridsCostsCount(t *testing.T) {
	slowZone := must(mesh.FromGrid(must(astar.ParseGrid(".999.\n.....", nil, astar.GridOptions{}))))
	path := must(slowZone.Path(mesh.Pt(0.5, 0.5), mesh.Pt(4.5, 0.5)))
	require.Equal(t, []pt{mesh.Pt(0.5, 0.5), mesh.Pt(1, 1), mesh.Pt(4, 1), mesh.Pt(4.5, 0.5)}, path.Nodes)
	require.InDelta(t, 3+math.Sqrt2, path.Cost, 1e-12)
	require.Equal(t, path, must(must(slowZone.Data().Mesh()).Path(mesh.Pt(0.5, 0.5), mesh.Pt(4.5, 0.5))))
	allSlow := must(mesh.FromGrid(must(astar.ParseGrid("22222", nil, astar.GridOptions{}))))
	require.InDelta(t, 8, must(allSlow.Path(mesh.Pt(0.5, 0.5), mesh.Pt(4.5, 0.5))).Cost, 1e-12)
}

func TestOutlinesAreLevel(t *testing.T) {
	deck := []pt{{0, 0, 3}, {4, 0, 3}, {0, 4, 3}}
	require.Equal(t, []pt{{1, 1, 3}, {2, 1, 3}}, must(must(mesh.FromOutlines(mesh.Outlines{Boundary: deck})).Path(mesh.Pt(1, 1), mesh.Pt(2, 1))).Nodes)
	deck[1].Height = 4
	_, err := mesh.FromOutlines(mesh.Outlines{Boundary: deck})
	require.ErrorContains(t, err, "FromPolygons")
}
