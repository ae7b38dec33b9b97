package mesh_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strconv"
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

// BenchmarkMeshes runs on published meshes. To time Polyanya beside it, lower that program's tolerance to 10⁻⁸,
// or it is wrong on Iron Harvest.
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

// BenchmarkGrowth scatters rocks evenly, on levels of 1, 10 and 16 times the area. Short trips are the same on each.
func BenchmarkGrowth(b *testing.B) {
	for _, times := range []int{1, 10, 16} {
		b.Run("area="+strconv.Itoa(times), func(b *testing.B) {
			side := int(math.Round(50 * math.Sqrt(float64(times))))
			level := mesh.Outlines{Boundary: mesh.Rectangle(0, 0, float64(side), float64(side))}
			for i := range side * side {
				x, y := i%side, i/side
				r := rand.New(rand.NewPCG(uint64(x), uint64(y)))
				rock := motion{scale: 0.1 + 0.2*r.Float64(), angle: r.Float64()}.ofAll(mesh.Rectangle(-1, -1, 1, 1))[0]
				for j, p := range rock {
					rock[j] = mesh.Pt(float64(x)+0.5+p.X, float64(y)+0.5+p.Y)
				}
				level.Obstacles = append(level.Obstacles, rock)
			}
			b.Run("by=FromOutlines", func(b *testing.B) {
				var m *mesh.Mesh
				before := dataset.HeapInUse()
				for b.Loop() {
					m = must(mesh.FromOutlines(level))
				}
				b.ReportMetric((dataset.HeapInUse()-before)/1e6, "MB-kept")
				b.ReportMetric(float64(m.Len()), "polygons")
			})
			m, r := must(mesh.FromOutlines(level)), rand.New(rand.NewPCG(1, 1))
			within := func(side int) pt { return mesh.Pt(float64(r.IntN(side)), float64(r.IntN(side))) }
			var short, long [][2]pt
			for range 200 {
				from := within(45)
				short = append(short, [2]pt{from, mesh.Pt(from.X+3, from.Y+2)})
			}
			for range 50 {
				long = append(long, [2]pt{within(side), within(side)})
			}
			dataset.Time(b, "short", short, dataset.Finder(m.Path))
			dataset.Time(b, "long", long, dataset.Finder(m.Path))
			dataset.Time(b, "door", short, func(at, _ pt) error {
				polygon, _ := m.PolygonAt(at)
				return errors.Join(m.ClosePolygons(polygon), m.OpenPolygons(polygon))
			})
			dataset.Time(b, "Raycast", short, func(from, to pt) error {
				_, err := m.Raycast(from, to)
				return err
			})
		})
	}
}
