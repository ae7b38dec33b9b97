package nav

import (
	"cmp"
	"fmt"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/lattice"
)

// InflateOptions can keep paths off the walls where there is room. The zero value does not.
type InflateOptions struct {
	// Margin is the width, in cells, of a band of dearer cells outside the radius.
	Margin float64
	// Penalty sets how much dearer: 1+Penalty times at the radius, falling evenly to 1 across the band.
	Penalty float64
	// Obstacles, if not nil, is a grid of the same size whose walls are the ones to keep away from.
	// Any other wall stays closed but does not grow, as suits the unknown cells of a robot's map.
	Obstacles *astar.Grid
}

// Inflate returns a copy of g on which a round robot can plan as a point. A cell
// becomes a wall if its centre is within radius cells of a wall's centre. The edge
// of the map is no wall. The time is linear in the cells, whatever the radius.
func Inflate(g *astar.Grid, radius float64, o InflateOptions) (*astar.Grid, error) {
	if err := cmp.Or(checkMap(g), checkLength("the radius", radius), checkLength("the margin", o.Margin), checkLength("the penalty", o.Penalty)); err != nil {
		return nil, err
	}
	size := g.Bounds().Size()
	obstacles := cmp.Or(o.Obstacles, g)
	if other := obstacles.Bounds().Size(); other != size {
		return nil, fmt.Errorf("the grid of obstacles is %d×%d, but the map is %d×%d", other.X, other.Y, size.X, size.Y)
	}
	inflated, err := astar.NewGrid(size.X, size.Y, g.Options())
	if err != nil {
		return nil, err
	}
	(*lattice.Grid)(inflated).Paint(func(set func(astar.Point, float64)) {
		eachWallDistance((*lattice.Grid)(obstacles), func(p astar.Point, distance float64) {
			cost := g.Cost(p)
			if lattice.Covers(radius, distance) {
				cost = math.Inf(1)
			} else if depth := radius + o.Margin - distance; depth > 0 && !math.IsInf(cost, 1) {
				cost = min(cost*(1+o.Penalty*depth/o.Margin), math.MaxFloat64)
			}
			set(p, cost)
		})
	})
	return inflated, nil
}

const noWall = math.MaxInt32 / 2

// eachWallDistance visits each cell with its exact distance to the nearest wall, or +Inf
// (Meijster, Roerdink and Hesselink, 2000). Distances down the columns come first.
// Along a row, each column then offers a parabola, and the lowest one wins.
func eachWallDistance(g *lattice.Grid, visit func(p astar.Point, distance float64)) {
	width, vertical := g.Size().X, columnDistances(g)
	type piece struct{ column, from int64 } // a parabola, and the x from which it is lowest
	var envelope []piece
	for y := range g.Size().Y {
		row := vertical[y*width:][:width]
		squared := func(x, column int64) int64 { return (x-column)*(x-column) + int64(row[column])*int64(row[column]) }
		envelope = envelope[:0]
		for column := range int64(width) {
			if row[column] >= noWall {
				continue
			}
			next := piece{column: column}
			for ; len(envelope) > 0; envelope = envelope[:len(envelope)-1] {
				if last := envelope[len(envelope)-1]; squared(last.from, last.column) <= squared(last.from, column) {
					next.from = 1 + (squared(0, column)-squared(0, last.column))/(2*(column-last.column))
					break
				}
			}
			if next.from < int64(width) {
				envelope = append(envelope, next)
			}
		}
		for x, i := int64(0), 0; x < int64(width); x++ {
			distance := math.Inf(1)
			if i+1 < len(envelope) && envelope[i+1].from == x {
				i++
			}
			if len(envelope) > 0 {
				distance = math.Sqrt(float64(squared(x, envelope[i].column)))
			}
			visit(astar.Pt(int(x), y), distance)
		}
	}
}

// columnDistances returns each cell's distance to a wall in its own column, or at least noWall.
func columnDistances(g *lattice.Grid) []int32 {
	width, height := g.Size().X, g.Size().Y
	distances := make([]int32, width*height)
	for y := range height {
		for x := range width {
			switch i := y*width + x; {
			case !g.Open(astar.Pt(x, y)):
			case y == 0:
				distances[i] = noWall
			default:
				distances[i] = distances[i-width] + 1
			}
		}
	}
	for i := len(distances) - width - 1; i >= 0; i-- {
		distances[i] = min(distances[i], distances[i+width]+1)
	}
	return distances
}
