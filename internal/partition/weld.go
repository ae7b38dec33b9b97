package partition

import (
	"math"

	"github.com/astar/astar/internal/plane"
)

// A welder numbers points, and gives one that is within a tolerance of an earlier one the same number.
type welder struct {
	tolerance float64
	points    []plane.Point
	latest    map[square]int32 // the last point in each square
	earlier   []int32          // by point, the one before it in its square
}

type square struct{ x, y int64 }

// squareOf uses squares much wider than the tolerance, with round numbers in their middles, so that one look-up is usually enough.
func (w *welder) squareOf(p plane.Point) square {
	side := 16 * w.tolerance
	return square{int64(math.Round(p.X / side)), int64(math.Round(p.Y / side))}
}

func (w *welder) number(p plane.Point) int32 {
	around := plane.BoxOf(p).Grown(w.tolerance)
	low, high := w.squareOf(around.Min), w.squareOf(around.Max)
	for x := low.x; x <= high.x; x++ {
		for y := low.y; y <= high.y; y++ {
			for v := w.latestIn(square{x, y}); v != none; v = w.earlier[v] {
				if w.points[v].Distance(p) <= w.tolerance {
					return v
				}
			}
		}
	}
	v, home := int32(len(w.points)), w.squareOf(p)
	w.points, w.earlier = append(w.points, p), append(w.earlier, w.latestIn(home))
	w.latest[home] = v
	return v
}

func (w *welder) latestIn(s square) int32 {
	if v, found := w.latest[s]; found {
		return v
	}
	return none
}
