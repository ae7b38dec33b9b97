package mapio

import (
	"math"

	"github.com/astar/astar/mesh"
)

// firstWall returns a polygon which shows that a level is scenery, or -1.
//
// A baked mesh may have a few steep slivers, even upright ones, where a polygon was cut into triangles. So a wall
// is a polygon that stands on an upright edge, or any steep one if those make up much of the level.
func firstWall(polygons [][]mesh.Point) int {
	const steepCosine, uprightCosine, steepShare = 0.3, 0.01, 0.1
	var total, steep float64
	firstSteep := -1
	for i, polygon := range polygons {
		area, fromAbove := areas(polygon)
		total += area
		if fromAbove >= steepCosine*area {
			continue
		}
		if fromAbove < uprightCosine*area && hasUprightEdge(polygon) {
			return i
		}
		if steep += area; firstSteep < 0 {
			firstSteep = i
		}
	}
	if steep > steepShare*total {
		return firstSteep
	}
	return -1
}

// areas returns twice a polygon's area in space, and seen from above, by Newell's method.
func areas(polygon []mesh.Point) (inSpace, fromAbove float64) {
	var x, y, up float64
	first := polygon[0]
	for i := 2; i < len(polygon); i++ {
		a, b := minus(polygon[i-1], first), minus(polygon[i], first)
		x, y, up = x+a.Y*b.Height-a.Height*b.Y, y+a.Height*b.X-a.X*b.Height, up+a.X*b.Y-a.Y*b.X
	}
	return math.Sqrt(x*x + y*y + up*up), math.Abs(up)
}

func minus(p, q mesh.Point) mesh.Point {
	return mesh.Point{X: p.X - q.X, Y: p.Y - q.Y, Height: p.Height - q.Height}
}

// hasUprightEdge passes over an edge that is far shorter than the longest, since rounding may have made that.
func hasUprightEdge(polygon []mesh.Point) bool {
	var tallest, longest float64
	for i, p := range polygon {
		edge := minus(p, polygon[(i+1)%len(polygon)])
		run, rise := math.Hypot(edge.X, edge.Y), math.Abs(edge.Height)
		if longest = max(longest, run); run < rise/100 {
			tallest = max(tallest, rise)
		}
	}
	return tallest > longest/500
}
