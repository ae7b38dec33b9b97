package mesh_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/astar/astar/mesh"
)

// shelves are long, slanted strips whose boxes all overlap. Their ends are ragged.
func shelves(count int) (o mesh.Outlines) {
	r, size := rand.New(rand.NewPCG(1, 2)), float64(4*count)
	for i := range count {
		x, low, high := float64(2*i), float64(r.IntN(count)), size-float64(r.IntN(count))
		o.Obstacles = append(o.Obstacles, ring(x+low, low, x+low+1, low, x+high+1, high, x+high, high))
	}
	o.Boundary = mesh.Rectangle(-1, -1, 2*size, size+1)
	return o
}

// BenchmarkShelves is a hard case for making a mesh: thousands of slanted shelves that each span the map take seconds.
func BenchmarkShelves(b *testing.B) {
	for _, count := range []int{1000, 4000, 16000} {
		o, sloping := shelves(count), shelves(count).Obstacles
		for _, shelf := range sloping {
			raised(shelf[2:], 1)
		}
		b.Run(fmt.Sprint("outlines/", count), func(b *testing.B) {
			for b.Loop() {
				must(mesh.FromOutlines(o))
			}
		})
		for name, polygons := range map[string][][]pt{"polygons/": o.Obstacles, "floors/": sloping} {
			b.Run(fmt.Sprint(name, count), func(b *testing.B) {
				for b.Loop() {
					must(mesh.FromPolygons(polygons, mesh.PolygonOptions{}))
				}
			})
		}
	}
}
