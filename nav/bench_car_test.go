package nav_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/nav"
	"github.com/astar/astar/search"
)

// ownCarPath is Hybrid A* as a user would write it on a Problem. It is the baseline, and must not be tuned.
// It has an easier job than Car.Path: it tests points on the outline at the end of each move, and stops near the goal.
func ownCarPath(ctx context.Context, c nav.Car, g *astar.Grid, from, to nav.CarPose) (float64, error) {
	const stride, binSize, headings, near, aligned = 4.0, 2.0, 72, 4.0, 0.15
	fits := func(p nav.CarPose) bool {
		sin, cos := math.Sincos(p.Angle)
		isOpen := func(along, across float64) bool {
			x, y := p.X+along*cos-across*sin, p.Y+along*sin+across*cos
			return !math.IsInf(g.Cost(astar.Pt(int(math.Floor(x)), int(math.Floor(y)))), 1)
		}
		for along := -c.Overhang; along <= c.Length-c.Overhang; along++ {
			if !isOpen(along, -c.Width/2) || !isOpen(along, c.Width/2) {
				return false
			}
		}
		for across := -c.Width / 2; across <= c.Width/2; across++ {
			if !isOpen(-c.Overhang, across) || !isOpen(c.Length-c.Overhang, across) {
				return false
			}
		}
		return true
	}
	var field nav.FlowField
	if err := field.Compute(g, astar.Pt(int(to.X), int(to.Y))); err != nil {
		return 0, err
	}
	gears := map[float64]float64{1: 1, -1: c.ReverseCost}
	plan, err := search.Problem[nav.CarPose, [3]int, float64, float64]{
		Key: func(p nav.CarPose) [3]int {
			heading := int(math.Round(math.Remainder(p.Angle, 2*math.Pi)/(2*math.Pi)*headings)+headings) % headings
			return [3]int{int(p.X / binSize), int(p.Y / binSize), heading}
		},
		Actions: func(p nav.CarPose, add func(float64, nav.CarPose, float64)) {
			for _, gear := range []float64{1, -1} {
				for _, steer := range []float64{0, -1, 1} {
					turn := gear * steer * stride / c.Radius
					sin, cos := math.Sincos(p.Angle + turn/2)
					next := nav.CarPose{X: p.X + gear*stride*cos, Y: p.Y + gear*stride*sin, Angle: p.Angle + turn}
					if gears[gear] > 0 && fits(next) {
						add(steer, next, stride*gears[gear])
					}
				}
			}
		},
		Goal: func(p nav.CarPose) bool {
			return math.Hypot(p.X-to.X, p.Y-to.Y) <= near && math.Abs(math.Remainder(p.Angle-to.Angle, 2*math.Pi)) <= aligned
		},
		Estimate: func(p nav.CarPose) float64 { return field.Cost(astar.Pt(int(p.X), int(p.Y))) },
	}.Solve(ctx, from)
	if err != nil {
		return 0, err
	}
	end := plan.States[len(plan.States)-1]
	return plan.Cost + math.Hypot(end.X-to.X, end.Y-to.Y), nil
}

// carTrips returns pairs of random poses at which the car fits. There need be no path between them.
func carTrips(c nav.Car, count int) (trips [][2]nav.CarPose) {
	r, size := mapgen.Rand(1), c.Map.Bounds().Size()
	draw := func() nav.CarPose {
		for {
			p := nav.CarPose{X: r.Float64() * float64(size.X), Y: r.Float64() * float64(size.Y), Angle: r.Float64() * 2 * math.Pi}
			if c.Check([]nav.CarPose{p}) == nil {
				return p
			}
		}
	}
	for range count {
		trips = append(trips, [2]nav.CarPose{draw(), draw()})
	}
	return trips
}

// BenchmarkCar drives a body of 1.0×0.5 m, with a radius of 1 m, round a depot.
// The baseline also reports its cost over Car.Path's, on the trips that both solve.
// A small car on a long detour across millions of cells is far slower than these trips, and takes seconds.
func BenchmarkCar(b *testing.B) {
	m, err := mapio.LoadROS(dataset.Path(b, "ros/depot.yaml"), mapio.ROSOptions{Grid: astar.GridOptions{Moves: astar.Eight}})
	require.NoError(b, err)
	for reverseCost, name := range []string{"forward", "reversing"} {
		c := nav.Car{Map: m.Grid, Length: 20, Width: 10, Overhang: 4, Radius: 20, ReverseCost: float64(reverseCost)}
		trips := carTrips(c, 40)
		tuned := func(from, to nav.CarPose) (float64, error) {
			path, err := c.Path(b.Context(), from, to)
			return path.Cost, err
		}
		own := func(from, to nav.CarPose) (float64, error) { return ownCarPath(b.Context(), c, m.Grid, from, to) }
		b.Run(name+"/by=Car.Path", func(b *testing.B) { timeCarTrips(b, trips, tuned, tuned) })
		b.Run(name+"/by=baseline", func(b *testing.B) { timeCarTrips(b, trips, own, tuned) })
	}
}

func timeCarTrips(b *testing.B, trips [][2]nav.CarPose, plan, reference func(from, to nav.CarPose) (float64, error)) {
	costs := make([]float64, len(trips))
	for b.Loop() {
		for i, trip := range trips {
			var err error
			if costs[i], err = plan(trip[0], trip[1]); !errors.Is(err, astar.ErrNoPath) {
				require.NoError(b, err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(trips)), "ns/op")
	var solved, sum, referenceSum float64
	for i, trip := range trips {
		if costs[i] == 0 {
			continue
		}
		solved++
		if cost, err := reference(trip[0], trip[1]); err == nil {
			sum, referenceSum = sum+costs[i], referenceSum+cost
		}
	}
	b.ReportMetric(solved, "solved")
	b.ReportMetric(sum/referenceSum, "cost-ratio")
}
