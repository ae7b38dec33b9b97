package mesh_test

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/mesh"
)

// withKinds makes a quarter of the ground cost 2 and a quarter 4, at random: in some patches, or by polygon if that is 0.
func withKinds(m *mesh.Mesh, patches int) *mesh.Mesh {
	d, r, kinds := m.Data(), rand.New(rand.NewPCG(1, 2)), []string{"", "", "sand", "mud"}
	var centres []pt
	for range patches {
		centres = append(centres, m.Polygon(r.IntN(m.Len()))[0])
	}
	for i := range d.Polygons {
		patch, least := r.IntN(len(kinds)), math.Inf(1)
		for j, centre := range centres {
			if far := distance(centre, m.Polygon(i)[0]); far < least {
				patch, least = j, far
			}
		}
		d.Polygons[i].Kind = kinds[patch%len(kinds)]
	}
	d.Costs = map[string]float64{"sand": 2, "mud": 4}
	return must(d.Mesh())
}

func recastLevel(tb testing.TB, name string) (m *mesh.Mesh, queries [][2]pt) {
	m, _, err := mapio.ReadOBJ(dataset.Open(tb, dataset.Path(tb, "levels/"+name+".navmesh.obj")), mapio.OBJOptions{})
	for row := range strings.Lines(string(must(io.ReadAll(dataset.Open(tb, dataset.Path(tb, "levels/"+name+".queries.txt")))))) {
		var from, to pt
		var length float64
		if must(fmt.Sscan(row, &from.X, &from.Height, &from.Y, &to.X, &to.Height, &to.Y, &length)); length >= 0 {
			queries = append(queries, [2]pt{from, to})
		}
	}
	return must(m, err), queries
}

// weightedLevels has a way to read each public map with unequal costs.
func weightedLevels(yield func(string, func(testing.TB) (*mesh.Mesh, [][2]pt)) bool) {
	for _, name := range []string{"nav_test", "dungeon", "undulating", "IronHarvest"} {
		for _, patches := range []int{0, 12} {
			if !yield(fmt.Sprintf("map=%s/patches=%d", name, patches), func(tb testing.TB) (m *mesh.Mesh, queries [][2]pt) {
				if name != "IronHarvest" {
					m, queries = recastLevel(tb, name)
					return withKinds(m, patches), queries
				}
				m, answers := ironHarvest(tb)
				for i := 0; i < len(answers); i += 40 {
					queries = append(queries, [2]pt{answers[i].from, answers[i].to})
				}
				return withKinds(m, patches), queries
			}) {
				return
			}
		}
	}
	for _, name := range dataset.WeightedMaps {
		if !yield("map="+name, func(tb testing.TB) (m *mesh.Mesh, queries [][2]pt) {
			grid, all := dataset.Weighted(tb, name, astar.Eight)
			for _, q := range dataset.Spaced(all, 20) {
				queries = append(queries, [2]pt{mesh.Centre(q[0]), mesh.Centre(q[1])})
			}
			return must(mesh.FromGrid(grid)), queries
		}) {
			return
		}
	}
}

// evenCosts makes every kind cost 1.
func evenCosts(m *mesh.Mesh) map[string]float64 {
	terrain := map[string]float64{}
	for i := range m.Len() {
		terrain[m.Kind(i)] = 1
	}
	return terrain
}

// BenchmarkUnequalCosts times each map with its own costs, and with all the same.
func BenchmarkUnequalCosts(b *testing.B) {
	for name, read := range weightedLevels {
		b.Run(name, func(b *testing.B) {
			m, queries := read(b)
			d := m.Data()
			d.Costs = evenCosts(m)
			dataset.Time(b, "plain", queries, dataset.Finder(must(d.Mesh()).Path))
			for _, q := range queries { // the first long query makes the landmarks
				must(m.Path(q[0], q[1]))
			}
			dataset.Time(b, "weighted", queries, dataset.Finder(m.Path))
		})
	}
}
