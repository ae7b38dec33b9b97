package mapio_test

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/mesh"
)

var objVertex = regexp.MustCompile(`(?m)^v (\S+) (\S+) (\S+)$`)

// withoutSharing gives each face its own vertices, and names them by negative numbers, in triangles if so asked.
func withoutSharing(text string, asTriangles bool) string {
	vertices, out := objVertex.FindAllString(text, -1), ""
	for _, face := range regexp.MustCompile(`(?m)^f (.*)$`).FindAllStringSubmatch(text, -1) {
		corners := strings.Fields(face[1])
		for _, corner := range corners {
			var number int
			_, _ = fmt.Sscanf(corner, "%d", &number)
			out += vertices[number-1] + "\n"
		}
		whole, fan := "f", ""
		for i := range corners {
			if whole += fmt.Sprint(" ", i-len(corners)); i >= 2 {
				fan += fmt.Sprintf("f %d/1 %d/1 %d/1\n", -len(corners), i-1-len(corners), i-len(corners))
			}
		}
		if asTriangles {
			out += fan
		} else {
			out += whole + "\n"
		}
	}
	return out
}

func TestReadOBJAsExportersWriteIt(t *testing.T) {
	clean := sample(t, "bridge.obj")
	for name, c := range map[string]struct {
		text string
		up   mapio.Axis
	}{
		"clean":             {clean, mapio.YUp},
		"from Windows":      {"\ufeff" + strings.ReplaceAll(strings.ReplaceAll(clean, "\n", "\r\n\r\n"), " ", "\t"), mapio.YUp},
		"in capitals":       {strings.ToUpper(clean), mapio.YUp},
		"z up":              {objVertex.ReplaceAllString(clean, "v $1 $3 $2"), mapio.ZUp},
		"with colours":      {objVertex.ReplaceAllString(clean, "v $1 $2 $3 0.5 0.5 1 # blue"), mapio.YUp},
		"continued lines":   {objVertex.ReplaceAllString(clean, "v $1 \\\n $2 $3"), mapio.YUp},
		"repeated vertices": {withoutSharing(clean, false), mapio.YUp},
		"triangles":         {withoutSharing(clean, true), mapio.YUp},
	} {
		t.Run(name, func(t *testing.T) {
			m, up, err := mapio.ReadOBJ(strings.NewReader(c.text), mapio.OBJOptions{})
			require.NoError(t, err)
			require.Equal(t, c.up, up)
			// From under the bridge to the top of it.
			path, err := m.Path(mesh.Point{X: 5, Y: 7, Height: 0.2}, mesh.Point{X: 5, Y: 7, Height: 3.2})
			require.NoError(t, err)
			assert.InDelta(t, math.Sqrt(10)+4+2+math.Sqrt(26), path.Cost, 1e-9)
			assert.Equal(t, mesh.Point{X: 5, Y: 7, Height: 3}, path.Nodes[len(path.Nodes)-1])
		})
	}
}

func TestReadOBJNamesKinds(t *testing.T) {
	const square = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 2 0 0\nv 2 0 1\n"
	m, _, err := mapio.ReadOBJ(strings.NewReader(square+"f 1 2 3\no yard\nf 1 3 4\ng deep water\nf 2 5 6\nusemtl ice\nf 2 6 3"), mapio.OBJOptions{})
	require.NoError(t, err)
	assert.Equal(t, []string{"", "yard", "deep water", "ice"}, []string{m.Kind(0), m.Kind(1), m.Kind(2), m.Kind(3)})
}

func TestReadOBJRefuses(t *testing.T) {
	const floor = "v 0 0 0\nv 100 0 0\nv 100 0 100\nv 0 0 100\nf 1 2 3 4\n"
	const crate = "v 1 0 1\nv 2 0 1\nv 2 1 1\nf -3 -2 -1\n"
	for text, want := range map[string]string{
		"":                           "no face",
		"mesh\n2\n":                  `line 1: "mesh" is not a statement`,
		floor + crate:                "line 9: this face is a wall, so the file is scenery: it must be baked",
		floor + "f 1 2":              "line 6: a face has 2 vertices",
		floor + "f 1 2 0":            `line 6: a face has the vertex "0"`,
		floor + "f 1 2 -5":           `line 6: a face has the vertex "-5"`,
		floor + "f 1 2 9\nv 0 0 0":   "line 6: a face has the vertex 9, but the file has only 5",
		floor + "v 1,5 0 2":          `line 6: a vertex has "1,5"`,
		floor + "v 1 nan 2":          `line 6: a vertex has "nan"`,
		floor + "v 1 2":              "line 6",
		floor + "v 50 0 10\nf 1 2 5": "line 7: this face and that on line 5: they overlap",
		floor + "curv 0 1 1 2":       `line 6: "curv"`,
	} {
		_, _, err := mapio.ReadOBJ(strings.NewReader(text), mapio.OBJOptions{})
		assert.ErrorContains(t, err, want, text)
	}
	_, _, err := mapio.ReadOBJ(strings.NewReader(floor), mapio.OBJOptions{Up: mapio.ZUp})
	assert.ErrorContains(t, err, "the other axis up")
}

// levelQuery is a trip on a public level, with its exact length, or -1 if there is no way.
type levelQuery struct {
	from, to mesh.Point
	length   float64
}

var levelNames = []string{"nav_test", "dungeon", "undulating"}

func readLevel(tb testing.TB, name string) (text string, queries []levelQuery) {
	level, err := os.ReadFile(dataset.Path(tb, "levels/"+name+".navmesh.obj"))
	require.NoError(tb, err)
	rows, err := os.ReadFile(dataset.Path(tb, "levels/"+name+".queries.txt"))
	require.NoError(tb, err)
	for row := range strings.Lines(string(rows)) {
		var q levelQuery
		_, err := fmt.Sscan(row, &q.from.X, &q.from.Height, &q.from.Y, &q.to.X, &q.to.Height, &q.to.Y, new(float64), &q.length)
		require.NoError(tb, err)
		queries = append(queries, q)
	}
	return string(level), queries
}

func TestLevelsGiveTheirExactLengths(t *testing.T) {
	for _, name := range levelNames {
		text, queries := readLevel(t, name)
		for form, text := range map[string]string{
			"as it is": text, "repeated vertices": withoutSharing(text, false), "triangles": withoutSharing(text, true), "z up": objVertex.ReplaceAllString(text, "v $1 $3 $2"),
		} {
			t.Run(name+"/"+form, func(t *testing.T) {
				m, _, err := mapio.ReadOBJ(strings.NewReader(text), mapio.OBJOptions{})
				require.NoError(t, err)
				for _, q := range queries {
					path, err := m.Path(q.from, q.to)
					if q.length < 0 {
						require.ErrorIs(t, err, astar.ErrNoPath, q)
						continue
					}
					require.NoError(t, err, q)
					require.InDelta(t, q.length, path.Cost, 0.002, q)
					require.InDelta(t, q.to.Height, path.Nodes[len(path.Nodes)-1].Height, 0.002, q)
				}
			})
		}
	}
}

// BenchmarkLevels includes the look-up of both ends.
func BenchmarkLevels(b *testing.B) {
	for _, name := range levelNames {
		b.Run(name, func(b *testing.B) {
			text, queries := readLevel(b, name)
			m, _, err := mapio.ReadOBJ(strings.NewReader(text), mapio.OBJOptions{})
			require.NoError(b, err)
			var points []mesh.Point
			for i := 0; b.Loop(); i++ {
				q := &queries[i%len(queries)]
				if points, _, err = m.AppendPath(points[:0], q.from, q.to); (err != nil) != (q.length < 0) {
					b.Fatal(q, err)
				}
			}
		})
	}
}
