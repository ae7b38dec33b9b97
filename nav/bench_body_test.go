package nav_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/nav"
)

// BenchmarkSensorUpdate times some cells closing or opening, and then a short path, on depots that make 11 million cells.
// Scattered edits cost the most: a thousand of them under a round body can take a second or two.
func BenchmarkSensorUpdate(b *testing.B) {
	depot, err := mapio.LoadROS(dataset.Path(b, "ros/depot.yaml"), mapio.ROSOptions{Grid: astar.GridOptions{Moves: astar.Eight}})
	require.NoError(b, err)
	g := mapgen.Tile(depot.Grid, 3320)
	here, random := astar.Pt(150, 150).Add(depot.Grid.Bounds().Size().Mul(2)), mapgen.Rand(1)
	spots := func(count int, at func(i float64) astar.Point) (cells []astar.Point) {
		for i := range count {
			if p := at(float64(i)); g.Validate(p) == nil {
				cells = append(cells, p)
			}
		}
		return cells
	}
	scan := func(count int) []astar.Point { // a spiral, with about a cell from each hit to the next
		return spots(count, func(i float64) astar.Point {
			distance := 100 + i/50
			return here.Add(astar.Pt(int(distance*math.Cos(i/100)), int(distance*math.Sin(i/100))))
		})
	}
	updates := []struct {
		name  string
		cells []astar.Point
	}{
		{"5-together", scan(5)}, {"300-of-a-scan", scan(300)}, {"3000-of-a-scan", scan(3000)},
		{"5-far-apart", spots(5, func(float64) astar.Point { return astar.Pt(random.IntN(3320), random.IntN(3320)) })},
	}
	for _, rules := range []nav.Rules{{Radius: 6}, {Radius: 6, Margin: 5, Penalty: 2}, {Radius: 20, Margin: 40, Penalty: 2}} {
		b.Run(fmt.Sprintf("radius=%v/margin=%v", rules.Radius, rules.Margin), func(b *testing.B) {
			b.Run("NewView", func(b *testing.B) {
				for b.Loop() {
					newView(b, g, rules)
				}
			})
			robot := newView(b, g, rules)
			for _, update := range updates {
				b.Run(update.name, func(b *testing.B) {
					var path []astar.Point
					set := func(cost float64) {
						for _, p := range update.cells {
							_ = g.SetCost(p, cost)
						}
						path, _, err = robot.AppendPath(path[:0], here, here.Add(astar.Pt(10, 5)))
						require.NoError(b, err)
					}
					set(1)
					for i := 0; b.Loop(); i++ {
						set([]float64{wall, 1}[i%2])
					}
					set(1)
				})
			}
		})
	}
}
