package textbook

import (
	"image"
	"math"
)

var steps = [8]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// Octile runs AStar on an 8-way grid without corner cutting.
// open must report false outside the map.
func Octile(open func(x, y int) bool, from, to image.Point) ([]image.Point, float64) {
	neighbours := func(p image.Point) []Edge[image.Point] {
		edges := make([]Edge[image.Point], 0, len(steps))
		for i, d := range steps {
			q := p.Add(d)
			switch {
			case !open(q.X, q.Y):
			case i < 4:
				edges = append(edges, Edge[image.Point]{q, 1})
			case open(q.X, p.Y) && open(p.X, q.Y):
				edges = append(edges, Edge[image.Point]{q, math.Sqrt2})
			}
		}
		return edges
	}
	estimate := func(p image.Point) float64 {
		dx, dy := max(p.X-to.X, to.X-p.X), max(p.Y-to.Y, to.Y-p.Y)
		return float64(max(dx, dy)) + (math.Sqrt2-1)*float64(min(dx, dy))
	}
	return AStar(from, to, neighbours, estimate)
}
