package mapio_test

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/mesh"
)

func describeMesh(r io.Reader) (string, error) {
	m, err := mapio.ReadMesh(r)
	return fmt.Sprint(m.Data()), err
}

func readMesh(t *testing.T, text string) *mesh.Mesh {
	m, err := mapio.ReadMesh(strings.NewReader(text))
	require.NoError(t, err)
	return m
}

// edited returns a sample with each old text, which must be there, replaced by the new one after it.
func edited(t *testing.T, name string, edits ...string) string {
	text := sample(t, name)
	for i := 0; i < len(edits); i += 2 {
		require.Contains(t, text, edits[i])
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	return text
}

func TestMeshLinesMayBreakAnywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"yard.mesh", "hall.mesh"} {
		want, words := readMesh(t, sample(t, name)).Data(), strings.Fields(sample(t, name))
		texts := []string{strings.Join(words, " "), strings.Join(words, "\n")}
		for range 50 {
			var text strings.Builder
			for _, word := range words {
				text.WriteString(word + []string{" ", "\t", "\n", "\r\n", " \n\n "}[random.IntN(5)])
			}
			texts = append(texts, text.String())
		}
		for _, text := range texts {
			require.Equal(t, want, readMesh(t, text).Data(), text)
		}
	}
}

func TestMeshWallsAreWhereTheFileSays(t *testing.T) {
	const noPath = -1
	open := []string{"0 4 2 3", "1 4 2 3"}
	for name, c := range map[string]struct {
		text     string
		from, to mesh.Point
		want     float64
	}{
		"a wall with no thickness": {sample(t, "yard.mesh"), mesh.Point{X: -1.5, Y: -2}, mesh.Point{X: 1.5, Y: -2}, 5},
		"no such wall": {
			edited(t, "yard.mesh", "3 -1 -1 -1 2", "3 -1 -1 1 2", "4 -1 -1 -1 3", "4 0 -1 -1 3"),
			mesh.Point{X: -1.5, Y: -2}, mesh.Point{X: 1.5, Y: -2}, 3,
		},
		"a clockwise polygon": {
			edited(t, "yard.mesh", "4 0 1 4 3 -1 -1 -1 2", "4 3 4 1 0 -1 2 -1 -1"),
			mesh.Point{X: -1.5, Y: -2}, mesh.Point{X: 1.5, Y: -2}, 5,
		},
		"a closed polygon": {sample(t, "hall.mesh"), mesh.Point{X: 1}, mesh.Point{X: 4}, noPath},
		"an open one":      {edited(t, "hall.mesh", append(open, "-2", "2", "-2", "2")...), mesh.Point{X: 1}, mesh.Point{X: 4}, 3},
		"open ones that may not enter each other": {
			edited(t, "hall.mesh", append(open, "6 1 0", "6 -1 0", "7 -2", "7 2")...), mesh.Point{X: 1}, mesh.Point{X: 4}, noPath,
		},
		"open ones that are not neighbours": {
			edited(t, "hall.mesh", append(open, "6 1 0", "6 0 0", "-2", "0", "-2", "2")...), mesh.Point{X: 1}, mesh.Point{X: 4}, noPath,
		},
		"a closed polygon with no area": {
			edited(t, "hall.mesh", "3 0\n5", "2 0\n5", "3 1.5", "2 1.5"), mesh.Point{X: 1, Y: 1}, mesh.Point{X: 4, Y: 1}, noPath,
		},
		"a closed polygon as thin as rounding": {
			edited(t, "hall.mesh", "3 0\n5", "2.000000000000001 0\n5", "3 1.5", "2.000000000000001 1.5"), mesh.Point{X: 1, Y: 1}, mesh.Point{X: 4, Y: 1}, noPath,
		},
		"an open polygon with no area": {
			edited(t, "hall.mesh", append(open, "-2", "2", "-2", "2", "3 0\n5", "2 0\n5", "3 1.5", "2 1.5")...), mesh.Point{X: 1, Y: 1}, mesh.Point{X: 4, Y: 1}, 3,
		},
		"a dent from rounding": {
			"mesh 3 5 1  0 0  2 0  2 2  1 1.9999  0 2  1 5 1 2 3 4 5 0 0 0 0 0", mesh.Point{Y: 1}, mesh.Point{X: 2, Y: 1}, 2,
		},
	} {
		t.Run(name, func(t *testing.T) {
			path, err := readMesh(t, c.text).Path(c.from, c.to)
			if c.want == noPath {
				require.ErrorIs(t, err, astar.ErrNoPath)
				return
			}
			require.NoError(t, err)
			assert.InDelta(t, c.want, path.Cost, 1e-12)
		})
	}
}

func TestMeshPolygonsThatAreClosedCanBeOpened(t *testing.T) {
	hall := readMesh(t, sample(t, "hall.mesh"))
	assert.Equal(t, []bool{true, false, true}, []bool{hall.IsOpen(0), hall.IsOpen(1), hall.IsOpen(2)})
	require.NoError(t, hall.OpenPolygons(1))
	path, err := hall.Path(mesh.Point{X: 1, Y: 1}, mesh.Point{X: 4, Y: 1})
	require.NoError(t, err)
	assert.InDelta(t, 3, path.Cost, 1e-12)
}

func TestMeshFaultsNameTheLineAndThePolygon(t *testing.T) {
	yard := func(edits ...string) string { return edited(t, "yard.mesh", edits...) }
	hall := func(edits ...string) string { return edited(t, "hall.mesh", edits...) }
	for _, c := range []struct{ text, want string }{
		{yard("mesh", "type octile"), `line 1: want "mesh", got "type octile"`},
		{yard("2\n9", "1\n9"), `line 2: the version is "1"`},
		{yard("9 4", "8388609 4"), `line 3: the number of vertices is "8388609", want a whole number from 0 to 8388608`},
		{yard("9 4", "9 -4"), `line 3: the number of polygons is "-4"`},
		{yard("0 -2 3", "NaN -2 3"), `line 5: a vertex's x is "NaN", .* \(in vertex 1\)`},
		{hall("2 0\n", "2 Inf\n"), `line 5: a vertex's y is "Inf", .* \(in vertex 2\)`},
		{hall("2 0\n", "2e15 0\n"), `line 5: a vertex's x is "2e15", want a number from -1e\+15 to 1e\+15`},
		{hall("0 1.5", "0 1,5"), `line 8: a vertex's y is "1,5"`},
		{yard("3 1 0 -1", "3 4 0 -1"), `line 5: a polygon at a vertex is "4", .* \(in vertex 1\)`},
		{yard("4 1 2 5 4", "2 1 2"), `line 14: a polygon's number of vertices is "2", .* \(in polygon 1\)`},
		{yard("4 1 2 5 4", "4 1 2 9 4"), `line 14: a polygon's vertex is "9", want a whole number from 0 to 8 \(in polygon 1\)`},
		{hall("4 2 3 7", "4 0 3 7"), `line 13: a polygon's vertex is "0", want a whole number from 1 to 8 \(in polygon 2\)`},
		{hall("0 4 2 3", "2 4 2 3"), `line 13: whether a polygon is open is "2", .* \(in polygon 2\)`},
		{yard("-1 -1 -1 3", "-1 -1 -2 3"), `line 14: a neighbour is "-2", .* \(in polygon 1\)`},
		{hall("1 0 3 0", "1 0 4 0"), `line 13: a neighbour is "4", .* \(in polygon 2\)`},

		{yard("2 2 2 3", "0.5 0.5 2 3"), `line 16: polygon 3: it is not convex`},
		{hall("5 1.5", "3.5 0.5"), `line 14: polygon 3: it is not convex`},
		{hall("5 0", "5 1.5", "5 1.5\n1", "5 0\n1"), `line 14: polygon 3: it (crosses itself|is not convex)`},
		{"mesh 3 5 1\n0 10 6 -8 -10 3 10 3 -6 -8\n1 5 1 2 3 4 5 0 0 0 0 0", `line 3: polygon 1: it (crosses itself|is not convex)`},
		{hall("5 0", "1 0", "5 1.5", "1 1.5"), `line 14: polygons [12] and 3: they overlap`},
		{"mesh 2 3 2\n0 0 0 1 0 0 0 1 0\n3 0 1 2 -1 -1 -1\n3 0 1 2 -1 -1 -1", `line 4: polygons 0 and 1: they overlap`},
		{"mesh 3 6 2\n0 0 9 0 0 9 1 1 2 1 1 2\n1 3 1 2 3 0 0 0\n0 3 4 5 6 0 0 0", `line 4: polygons 1 and 2: they overlap`},

		{yard("3 -1 -1 -1 2", "3 -1 -1 1 2"), `line 13: polygons 1 and 0: they disagree .* from vertex 1 to 4`},
		{yard("3 -1 -1 -1 2", "3 -1 -1 -1 3"), `line 13: polygons 3 and 0: they disagree .* from vertex 3 to 4`},
		{yard("3 -1 -1 -1 2", "3 0 -1 -1 2"), `line 13: polygon 0: it is its own neighbour .* from vertex 0 to 3`},
		{hall("1 0 3 0", "1 0 0 0"), `line 14: polygons 2 and 3: they disagree .* from vertex 3 to 7`},
		{hall("0 4 2 3", "1 4 2 3"), `line 12: polygons 2 and 1: they disagree`},

		{yard("9 4", "10 4"), `line 13: .* \(in (vertex|polygon) \d\)`},
		{yard("9 4", "8 4"), `line 12: a polygon's number of vertices is "2", .* \(in polygon 0\)`},
		{yard("9 4", "9 5"), `line 16: the file ends where a polygon's number of vertices should be \(in polygon 4\)`},
		{hall("8 3", "8 2"), `line 13: a neighbour is "3", .* \(in polygon 2\)`},
		{hall("-2 0 0 0\n", "-2 0"), `line 14: the file ends where a neighbour should be \(in polygon 3\)`},
		{hall("-2 0 0 0\n", "-2 0 0 0 0"), `line 14: the file goes on after the 3 polygons`},
		{hall() + "\nend", `line 16: the file goes on after the 3 polygons`},
	} {
		path := write(t, "bad.mesh", c.text)
		m, err := mapio.ReadMesh(dataset.Open(t, path))
		assert.Nil(t, m)
		require.ErrorContains(t, err, path+": line", c.want)
		assert.Regexp(t, c.want, err.Error())
	}
}

func TestMeshCutOffAnywhereIsRefused(t *testing.T) {
	for _, name := range []string{"yard.mesh", "hall.mesh"} {
		words := strings.Fields(sample(t, name))
		for count := 1; count < len(words); count++ {
			_, err := mapio.ReadMesh(strings.NewReader(strings.Join(words[:count], "\n")))
			require.ErrorContains(t, err, fmt.Sprintf("line %d: the file ends where", count))
		}
	}
}

func TestMeshCountsAreBelievedOnlyAsFarAsTheFileGoes(t *testing.T) {
	for _, text := range []string{"mesh 3 8000000 20000000 0 0", "mesh 2 1 1 0 0 60000000 0", "mesh 3 1 20000000 0 0 1 60000000 1"} {
		var err error
		assert.Less(t, oracle.Allocated(func() { _, err = mapio.ReadMesh(strings.NewReader(text)) }), uint64(1<<20), text)
		require.ErrorContains(t, err, "the file ends where")
	}
}

// FuzzReadMesh checks that a file is refused with a line, or else gives paths that are as long both ways.
func FuzzReadMesh(f *testing.F) {
	for _, text := range []string{sample(f, "yard.mesh"), sample(f, "hall.mesh"), "mesh 2 0 0", "mesh 3 3 1 0 0 1 0 2 0 1 3 1 2 3 0 0 0"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := mapio.ReadMesh(strings.NewReader(text))
		if err != nil {
			require.Regexp(t, `^line \d+: `, err.Error())
			return
		}
		var ends []mesh.Point
		for i := range min(m.Len(), 6) {
			corners := m.Polygon(i)
			a, b, c := corners[0], corners[1], corners[2]
			ends = append(ends, a, mesh.Point{X: (a.X + b.X + c.X) / 3, Y: (a.Y + b.Y + c.Y) / 3})
		}
		checkBothWays(t, m, ends)
		for i := range m.Len() {
			if err := m.OpenPolygons(i); err != nil {
				require.ErrorContains(t, err, "has no area")
			}
		}
		checkBothWays(t, m, ends)
	})
}

func checkBothWays(t *testing.T, m *mesh.Mesh, ends []mesh.Point) {
	least, greatest := m.Bounds()
	slack := 1e-9 * max(-least.X, -least.Y, greatest.X, greatest.Y)
	for i, from := range ends {
		for _, to := range ends[:i] {
			there, err := m.Path(from, to)
			back, backErr := m.Path(to, from)
			require.Equal(t, err == nil, backErr == nil, "%v to %v: %v, but back: %v", from, to, err, backErr)
			if err == nil {
				require.InDelta(t, there.Cost, back.Cost, slack, "%v to %v", from, to)
				require.GreaterOrEqual(t, there.Cost+slack, math.Hypot(to.X-from.X, to.Y-from.Y))
			}
		}
	}
}
