package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/mesh"
	"github.com/astar/astar/render"
)

func ExampleMeshScene() {
	room, _ := mesh.FromOutlines(mesh.Outlines{
		Boundary:  mesh.Rectangle(0, 0, 8, 4),
		Obstacles: [][]mesh.Point{mesh.Rectangle(3, 0, 5, 3)},
	})
	path, _ := room.Path(mesh.Point{X: 1, Y: 1}, mesh.Point{X: 7, Y: 1})
	scene := render.MeshScene{Mesh: room, Path: path.Nodes, Size: 420}

	var file bytes.Buffer
	fmt.Println(scene.WritePNG(&file))
	picture, _ := scene.Image()
	fmt.Println(picture.Bounds())
	// Output:
	// <nil>
	// (0,0)-(420,220)
}

const margin = 10

// corridor is six unit squares in a row, above a wall as large: two with a fence between, a plain one,
// a closed one, an open door and a closed door. place moves each point.
func corridor(t *testing.T, isClockwise bool, place func(x, y float64) mesh.Point) render.MeshScene {
	d := mesh.Data{Version: 1, Bounds: [2]mesh.Point{place(0, 0), place(6, 2)}}
	for x := range 7 {
		d.Vertices = append(d.Vertices, place(float64(x), 0), place(float64(x), 1))
	}
	for i := range 6 {
		vertices := []int{2 * i, 2*i + 2, 2*i + 3, 2*i + 1}
		if isClockwise {
			slices.Reverse(vertices)
		}
		d.Polygons = append(d.Polygons, mesh.PolygonData{Vertices: vertices, Closed: i == 3})
	}
	d.Polygons[0].Fences = []int{1}
	d.Doors = []mesh.DoorData{{Polygons: []int{4}}, {Polygons: []int{5}, Closed: true}}
	m, err := d.Mesh()
	require.NoError(t, err)
	return render.MeshScene{Mesh: m, Size: 600 + 2*margin, Path: []mesh.Point{place(1.25, 0.25), place(2.25, 0.25), place(2.75, 0.75)}}
}

func inPlace(x, y float64) mesh.Point { return mesh.Point{X: x, Y: y} }

func imageOf(t *testing.T, scene render.MeshScene) *image.RGBA {
	picture, err := scene.Image()
	require.NoError(t, err)
	return picture
}

func TestMeshPictureShowsEachThingWhereItIs(t *testing.T) {
	picture := imageOf(t, corridor(t, false, inPlace))
	pixel := func(x, y int) color.RGBA { return picture.RGBAAt(margin+x, margin+y) }
	isStriped := func(x int) bool { return pixel(x, 50) != pixel(x+4, 50) }
	floor, wall, edge := pixel(50, 50), pixel(50, 150), pixel(200, 75)
	assert.True(t, floor.R > 230 && wall.R < 60, "pale and dark")
	assert.Equal(t, wall, pixel(100, 50), "the fence")
	assert.True(t, edge.R < floor.R && edge.R > 200, "a faint edge")
	assert.Equal(t, []bool{false, true, false, true}, []bool{isStriped(50), isStriped(348), isStriped(448), isStriped(548)})
	assert.Less(t, pixel(348, 50).B-pixel(348, 50).R, uint8(30), "a closed polygon is grey")
	assert.Greater(t, pixel(448, 50).B-pixel(448, 50).R, uint8(60), "a door is blue")

	start, line, bend, goal := pixel(125, 25), pixel(175, 25), pixel(225, 25), pixel(275, 75)
	assert.True(t, start.G > start.R && line.R > 200 && line.B < 100 && bend.B > 200 && goal.G < line.G, "green, orange, white, red")
	assert.NotEqual(t, start, pixel(125+5, 25+5), "the start is round")
	assert.Equal(t, goal, pixel(275+5, 75+5), "the goal is square")
}

func TestMeshPictureDoesNotDependOnPlaceUnitOrWinding(t *testing.T) {
	want := imageOf(t, corridor(t, false, inPlace))
	flipped := corridor(t, false, func(x, y float64) mesh.Point { return inPlace(x, -y) })
	flipped.YUp = true
	for name, scene := range map[string]render.MeshScene{
		"clockwise": corridor(t, true, inPlace),
		"far away":  corridor(t, false, func(x, y float64) mesh.Point { return inPlace(x-1e9, y+1e9) }),
		"tiny":      corridor(t, false, func(x, y float64) mesh.Point { return inPlace(x*0x1p-40, y*0x1p-40) }),
		"huge":      corridor(t, false, func(x, y float64) mesh.Point { return inPlace(x*0x1p40, y*0x1p40) }),
		"y up":      flipped,
	} {
		assert.True(t, bytes.Equal(want.Pix, imageOf(t, scene).Pix), name)
	}
}

// The rasteriser changes its arithmetic above 512 pixels, and carries its rounding from one row to the next.
func TestMeshPictureAgreesWithItsGrid(t *testing.T) {
	const side = 40
	random := rand.New(rand.NewPCG(1, 2))
	g, err := astar.NewGrid(side, side, astar.GridOptions{})
	require.NoError(t, err)
	for range side * side / 3 {
		require.NoError(t, g.SetCost(astar.Pt(random.IntN(side), random.IntN(side)), math.Inf(1)))
	}
	m, err := mesh.FromGrid(g)
	require.NoError(t, err)
	for _, cell := range []int{11, 29} {
		picture := imageOf(t, render.MeshScene{Mesh: m, Size: side*cell + 2*margin})
		for i := range side * side {
			p := astar.Pt(i%side, i/side)
			red := picture.RGBAAt(margin+p.X*cell+cell/2, margin+p.Y*cell+cell/2).R
			if g.Validate(p) == nil {
				require.Greater(t, red, uint8(200), p)
			} else {
				require.InDelta(t, picture.RGBAAt(0, 0).R, red, 2, p)
			}
		}
	}
}

func TestMeshPictureHasTheSizeAskedFor(t *testing.T) {
	for _, height := range []float64{1e-6, 1, 1e6} {
		m, err := mesh.FromOutlines(mesh.Outlines{Boundary: mesh.Rectangle(0, 0, 1, height)})
		require.NoError(t, err)
		for size, want := range map[int]int{0: 1000, 1: 1, 2: 2, 5: 5, 99: 99} {
			got := imageOf(t, render.MeshScene{Mesh: m, Size: size, Path: []mesh.Point{{}}}).Rect.Size()
			assert.Equal(t, want, max(got.X, got.Y))
			assert.Positive(t, min(got.X, got.Y))
		}
	}
}

func TestBadMeshScenes(t *testing.T) {
	m := corridor(t, false, inPlace).Mesh
	for _, c := range []struct {
		scene render.MeshScene
		want  string
	}{
		{render.MeshScene{}, "no mesh"},
		{render.MeshScene{Mesh: new(mesh.Mesh)}, "no mesh"},
		{render.MeshScene{Mesh: m, Size: -1}, "outside the limit"},
		{render.MeshScene{Mesh: m, Size: 8193}, "outside the limit of 0 to 8192"},
		{render.MeshScene{Mesh: m, Path: []mesh.Point{{X: 7}}}, "point (7,0) is out of bounds"},
		{render.MeshScene{Mesh: m, Path: []mesh.Point{{Y: math.NaN()}}}, "out of bounds"},
	} {
		require.ErrorContains(t, c.scene.WritePNG(io.Discard), c.want)
	}
}

func BenchmarkMeshScene(b *testing.B) {
	for _, name := range []string{"scene_mp_2p_01", "aurora-merged"} {
		m, err := mapio.ReadMesh(dataset.Open(b, dataset.Path(b, "anyangle/"+name+".mesh")))
		require.NoError(b, err)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err = render.MeshScene{Mesh: m}.Image()
			}
			require.NoError(b, err)
		})
	}
}
