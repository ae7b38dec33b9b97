package textbook

import (
	"image"
	"math"
)

// Terrain returns neighbours in the manner of Octile, for 4-way grids and for
// terrain costs. cost must be 0 for a wall and outside the map.
func Terrain(cost func(x, y int) float64, eight bool) func(image.Point) []Edge[image.Point] {
	ways := steps[:4]
	if eight {
		ways = steps[:]
	}
	return func(p image.Point) []Edge[image.Point] {
		edges := make([]Edge[image.Point], 0, len(ways))
		for i, d := range ways {
			q := p.Add(d)
			switch c := cost(q.X, q.Y); {
			case c == 0:
			case i < 4:
				edges = append(edges, Edge[image.Point]{q, c})
			case cost(q.X, p.Y) > 0 && cost(p.X, q.Y) > 0:
				edges = append(edges, Edge[image.Point]{q, c * math.Sqrt2})
			}
		}
		return edges
	}
}
