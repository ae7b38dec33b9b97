package road_test

import (
	"testing"

	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/road"
)

// BenchmarkAlternatives runs 1,000 random trips of over 100 nodes.
func BenchmarkAlternatives(b *testing.B) {
	b.Run("map=town", func(b *testing.B) { benchmarkAlternatives(b, mapgen.Town(316)) })
	for _, metric := range []string{"t", "d"} {
		b.Run("map=NY-"+metric, func(b *testing.B) {
			g, _ := newYork(b, metric)
			benchmarkAlternatives(b, g)
		})
	}
}

func benchmarkAlternatives(b *testing.B, g *road.Graph) {
	for i, r := range bothRouters(b, g) {
		b.Run([]string{"Hierarchy", "Live"}[i], func(b *testing.B) {
			trips := longTrips(g, r, 1000)
			second, third := successRates(b, r, trips)
			b.Logf("a second route for %.1f%%, and a third for %.1f%%", 100*second, 100*third)
			dataset.Time(b, "Path", trips, dataset.Finder(r.Path))
			dataset.Time(b, "Alternatives", trips, func(from, to int) error {
				_, err := r.Alternatives(from, to, road.AlternativeOptions{})
				return err
			})
		})
	}
}
