package mesh_test

import (
	"math"
	"testing"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/mesh"
)

func timePaths(b *testing.B, m *mesh.Mesh, answers []answer) {
	var queries [][2]pt
	for _, a := range answers {
		if !math.IsInf(a.length, 1) {
			queries = append(queries, [2]pt{a.from, a.to})
		}
	}
	dataset.Time(b, "Path", queries, dataset.Finder(m.Path))
}

// BenchmarkGrids goes between the centres of cells.
func BenchmarkGrids(b *testing.B) {
	for _, name := range dataset.Headline {
		b.Run("map="+name, func(b *testing.B) {
			g, answers := readGrid(b, name), fromCentres(b, name)
			b.Run("by=FromGrid", func(b *testing.B) {
				for b.Loop() {
					must(mesh.FromGrid(g))
				}
			})
			timePaths(b, must(mesh.FromGrid(g)), answers)
			var cells [][2]astar.Point
			for _, a := range answers {
				if !math.IsInf(a.length, 1) {
					cells = append(cells, [2]astar.Point{astar.Pt(int(a.from.X), int(a.from.Y)), astar.Pt(int(a.to.X), int(a.to.Y))})
				}
			}
			dataset.Time(b, "textbook", cells, dataset.Textbook(g))
		})
	}
}

func BenchmarkMeshes(b *testing.B) {
	for name, read := range map[string]func(testing.TB) (*mesh.Mesh, []answer){"IronHarvest": ironHarvest, "Aurora": aurora} {
		b.Run("map="+name, func(b *testing.B) {
			b.Run("by=ReadMesh", func(b *testing.B) {
				for b.Loop() {
					read(b)
				}
			})
			m, answers := read(b)
			timePaths(b, m, answers)
		})
	}
}
