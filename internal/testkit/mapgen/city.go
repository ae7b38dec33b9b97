package mapgen

import (
	"math"

	"github.com/astar/astar"
)

// City returns a square map of buildings that stand at all angles, with some squares left open.
// A slanting wall has a corner at every step, and across a square many of those see each other.
func City(side int, o astar.GridOptions) *astar.Grid {
	const lot = 40
	g, r := Blank(side, side, o), Rand(1)
	for top := 0; top < side; top += lot {
		for left := 0; left < side; left += lot {
			if r.IntN(8) == 0 {
				continue
			}
			sin, cos := math.Sincos(math.Pi * r.Float64())
			halfLength, halfWidth := 12+6*r.Float64(), 7+6*r.Float64()
			for y := range lot {
				for x := range lot {
					dx, dy := float64(x-lot/2), float64(y-lot/2)
					if math.Abs(dx*cos+dy*sin) < halfLength && math.Abs(dy*cos-dx*sin) < halfWidth {
						Fill(g, left+x, top+y, 1, 1, math.Inf(1))
					}
				}
			}
		}
	}
	return g
}

// Tile returns a square map that repeats g.
func Tile(g *astar.Grid, side int) *astar.Grid {
	tiled := Blank(side, side, g.Options())
	for y := range side {
		for x := range side {
			Fill(tiled, x, y, 1, 1, g.Cost(astar.Pt(x, y).Mod(g.Bounds())))
		}
	}
	return tiled
}
