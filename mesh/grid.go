package mesh

import (
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
)

// FromGrid makes a mesh of a grid's open cells. Cell (x,y) is the square from (x,y) to (x+1,y+1), and [Centre] gives its middle.
// Two walls that touch at a corner close the gap, whatever the grid's moves are.
//
// Terrain costs are ignored: every cell that is not a wall is plain ground, and a path's cost is its length. Later edits
// of the grid do not change the mesh. For an agent with a radius, or for doors, see [OutlinesOf].
// On a grid with the option FullCell, such as an inflated one, paths keep half a cell from the walls.
func FromGrid(g *astar.Grid) (*Mesh, error) {
	if g == nil || g.Len() == 0 {
		return nil, fault.ErrNilGraph
	}
	if g.Options().FullCell {
		return FromOutlines(OutlinesOf(g))
	}
	walls, err := traceWalls(g)
	if err != nil {
		return nil, err
	}
	size := g.Bounds().Size()
	bounds := plane.Box{Max: plane.Point{X: float64(size.X), Y: float64(size.Y)}}
	return fromLinework(walls, bounds, partition.LeastTolerance(bounds), 0)
}

// Centre returns the middle of a grid's cell, as [FromGrid] places it.
func Centre(cell astar.Point) Point { return Pt(float64(cell.X)+0.5, float64(cell.Y)+0.5) }

func isWall(g *astar.Grid, x, y int) bool { return math.IsInf(g.Cost(astar.Pt(x, y)), 1) }

// traceWalls returns the straight runs of wall between corners, with the ground on their right. They meet only at their ends.
func traceWalls(g *astar.Grid) (lw partition.Linework, err error) {
	size := g.Bounds().Size()
	addRun := func(from, to int32, isWallOnLeft bool) {
		if !isWallOnLeft {
			from, to = to, from
		}
		lw.Segments = append(lw.Segments, partition.Segment{From: from, To: to, Label: solid})
	}
	// Each row has a wall beyond both ends.
	before, after := slices.Repeat([]bool{true}, size.X+2), slices.Repeat([]bool{true}, size.X+2)
	lastInColumn := make([]int32, size.X+1)
	for y := range size.Y + 1 {
		for x := range size.X {
			after[x+1] = isWall(g, x, y)
		}
		for x := range lastInColumn {
			a, b, c, e := before[x], before[x+1], after[x], after[x+1] // the four cells round (x,y)
			if a == b && c == e || a == c && b == e {
				continue
			}
			corner := int32(len(lw.Points))
			lw.Points = append(lw.Points, plane.Point{X: float64(x), Y: float64(y)})
			if a != c {
				addRun(corner-1, corner, c)
			}
			if a != b {
				addRun(lastInColumn[x], corner, a)
			}
			lastInColumn[x] = corner
		}
		if err := limit.Count("corners of walls", len(lw.Points), limit.Vertices); err != nil {
			return lw, err
		}
		before, after = after, before
	}
	return lw, nil
}

// OutlinesOf returns a grid's edge as a boundary, and its walls as rectangles, placed as by [FromGrid].
// Add doors or a radius to them, and call [FromOutlines].
func OutlinesOf(g *astar.Grid) Outlines {
	if g == nil {
		return Outlines{}
	}
	size := g.Bounds().Size()
	margin := 0.0
	if g.Options().FullCell {
		margin = 0.5 - 0x1p-30 // a whole half would close a corridor of one cell
	}
	o := Outlines{Boundary: Rectangle(margin, margin, float64(size.X)-margin, float64(size.Y)-margin)}
	type run struct{ first, end int }
	above := map[run][]Point{}
	for y := range size.Y {
		here := map[run][]Point{}
		for x := 0; x < size.X; x++ {
			r := run{first: x}
			for x < size.X && isWall(g, x, y) {
				x++
			}
			r.end = x
			if rectangle := above[r]; rectangle != nil { // it grows by a row
				rectangle[2].Y, rectangle[3].Y, here[r] = float64(y+1)+margin, float64(y+1)+margin, rectangle
			} else if r.first < r.end {
				here[r] = Rectangle(float64(r.first)-margin, float64(y)-margin, float64(r.end)+margin, float64(y+1)+margin)
				o.Obstacles = append(o.Obstacles, here[r])
			}
		}
		above = here
	}
	return o
}
