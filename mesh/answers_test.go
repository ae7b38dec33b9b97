package mesh_test

import (
	"io"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/mesh"
)

type answer struct {
	from, to pt
	length   float64 // +Inf for no path
}

// readAnswers takes the columns of the start's x and of the length, and moves both ends by an offset.
func readAnswers(tb testing.TB, name string, first, length int, offset float64) (answers []answer) {
	for line := range strings.Lines(string(must(io.ReadAll(dataset.Open(tb, dataset.Path(tb, "anyangle/"+name)))))) {
		fields := strings.Fields(line)
		if len(fields) <= length || fields[0] == "#" {
			continue
		}
		number := func(i int) float64 { return must(strconv.ParseFloat(fields[i], 64)) }
		a := answer{pt{X: number(first) + offset, Y: number(first+1) + offset}, pt{X: number(first+2) + offset, Y: number(first+3) + offset}, number(length)}
		if a.length < 0 {
			a.length = math.Inf(1)
		}
		answers = append(answers, a)
	}
	require.NotEmpty(tb, answers)
	return answers
}

func fromCorners(tb testing.TB, name string) []answer {
	return readAnswers(tb, name+".lengths.txt", 0, 4, 0)
}
func fromCentres(tb testing.TB, name string) []answer {
	return readAnswers(tb, name+".lengths.txt", 0, 5, 0.5)
}

func readGrid(tb testing.TB, name string) *astar.Grid {
	return must(mapio.ReadGrid(dataset.Open(tb, dataset.Path(tb, "movingai/"+name+".map")), nil, astar.GridOptions{}))
}

func ironHarvest(tb testing.TB) (*mesh.Mesh, []answer) {
	return must(mapio.ReadMesh(dataset.Open(tb, dataset.Path(tb, "anyangle/scene_mp_2p_01.mesh")))), readAnswers(tb, "scene_mp_2p_01.mesh.scen", 4, 8, 0)
}

func aurora(tb testing.TB) (*mesh.Mesh, []answer) {
	return must(mapio.ReadMesh(dataset.Open(tb, dataset.Path(tb, "anyangle/aurora-merged.mesh")))), fromCorners(tb, "aurora-merged")
}

func requireAnswers(t *testing.T, m *mesh.Mesh, answers []answer, by motion) {
	for _, a := range answers {
		path, err := m.Path(by.of(a.from), by.of(a.to))
		requireLength(t, a.length*by.scale, path, err, min(1e-5, 1e-6*a.length)*by.scale)
	}
}

var unmoved = motion{scale: 1}

func TestKnownLengthsOnGrids(t *testing.T) {
	for _, name := range append([]string{"arena"}, dataset.Headline...) {
		t.Run(name, func(t *testing.T) {
			m := must(mesh.FromGrid(readGrid(t, name)))
			requireAnswers(t, m, fromCorners(t, name), unmoved)
			requireAnswers(t, m, fromCentres(t, name), unmoved)
		})
	}
}

func TestKnownLengthsOnMeshes(t *testing.T) {
	m, answers := ironHarvest(t)
	require.Len(t, answers, 2000)
	for _, by := range append([]motion{unmoved}, motions...) {
		data := m.Data()
		data.Vertices, data.Bounds, data.Tolerance = by.ofAll(data.Vertices)[0], [2]pt{}, 0
		requireAnswers(t, must(data.Mesh()), answers, by)
	}
	var open [][]pt
	for i, polygon := range polygonsOf(m) {
		if m.IsOpen(i) {
			open = append(open, polygon)
		}
	}
	requireAnswers(t, must(mesh.FromPolygons(open, mesh.PolygonOptions{})), answers, unmoved)

	m, answers = aurora(t)
	requireAnswers(t, m, answers, unmoved)
	requireAnswers(t, throughJSON(t, m), answers, unmoved)
}
