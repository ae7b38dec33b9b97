package mesh

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
)

// FromGrid makes a mesh of a grid's open cells. Cell (x,y) is the square from (x,y) to (x+1,y+1), and [Centre] gives its middle.
// Two walls that touch at a corner close the gap, whatever the grid's moves are.
//
// Cells that cost 1 are plain ground. Each other cost is a kind named after it, such as "9" or "1.5", which costs that much
// unless a query says otherwise. Later edits of the grid do not change the mesh. For an agent with a radius, or for doors, see [OutlinesOf].
// On a grid with the option FullCell, such as an inflated one, paths keep half a cell from the walls.
func FromGrid(g *astar.Grid) (*Mesh, error) {
	if g == nil || g.Len() == 0 {
		return nil, fault.ErrNilGraph
	}
	if g.Options().FullCell {
		return FromOutlines(OutlinesOf(g))
	}
	var kinds terrain
	borders, err := kinds.traceBorders(g)
	if err != nil {
		return nil, err
	}
	size := g.Bounds().Size()
	bounds := plane.Box{Max: plane.Point{X: float64(size.X), Y: float64(size.Y)}}
	return fromLinework(borders, bounds, partition.LeastTolerance(bounds), 0, kinds)
}

// Centre returns the middle of a grid's cell, as [FromGrid] places it.
func Centre(cell astar.Point) Point { return Pt(float64(cell.X)+0.5, float64(cell.Y)+0.5) }

// kindOfCost names the kind of a grid's cells, and notes its cost.
func kindOfCost(cost float64, costs *map[string]float64) string {
	if *costs == nil {
		*costs = map[string]float64{}
	}
	kind := strconv.FormatFloat(cost, 'g', -1, 64)
	(*costs)[kind] = cost
	return kind
}

// traceBorders returns the straight runs between corners that part cells of different costs, and adds their kinds. Runs meet only at their ends.
func (t *terrain) traceBorders(g *astar.Grid) (lw partition.Linework, err error) {
	size, wall := g.Bounds().Size(), math.Inf(1)
	labels := map[float64]int32{wall: solid}
	addSide := func(from, to int32, costOnLeft float64) {
		if costOnLeft == 1 {
			return
		}
		if _, isKnown := labels[costOnLeft]; !isKnown {
			labels[costOnLeft] = t.addLayer(kindOfCost(costOnLeft, &t.costs))
		}
		lw.Segments = append(lw.Segments, partition.Segment{From: from, To: to, Label: labels[costOnLeft]})
	}
	// Each row has a wall beyond both ends.
	before, after := slices.Repeat([]float64{wall}, size.X+2), slices.Repeat([]float64{wall}, size.X+2)
	lastInColumn := make([]int32, size.X+1)
	for y := range size.Y + 1 {
		for x := range size.X {
			after[x+1] = g.Cost(astar.Pt(x, y))
		}
		for x := range lastInColumn {
			a, b, c, e := before[x], before[x+1], after[x], after[x+1] // the four cells round (x,y)
			if a == b && c == e || a == c && b == e {
				continue
			}
			corner := int32(len(lw.Points))
			lw.Points = append(lw.Points, plane.Point{X: float64(x), Y: float64(y)})
			if a != c {
				addSide(corner-1, corner, c)
				addSide(corner, corner-1, a)
			}
			if a != b {
				addSide(lastInColumn[x], corner, a)
				addSide(corner, lastInColumn[x], b)
			}
			lastInColumn[x] = corner
		}
		if err := limit.Count("corners of walls and terrain", len(lw.Points), limit.Vertices); err != nil {
			return lw, err
		}
		before, after = after, before
	}
	return lw, nil
}

// OutlinesOf returns a grid's edge as a boundary, and its walls and terrain as rectangles, placed and named as by [FromGrid].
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
	type run struct {
		first, end int
		cost       float64
	}
	above := map[run][]Point{}
	for y := range size.Y {
		here := map[run][]Point{}
		for x := 0; x < size.X; {
			r := run{first: x, cost: g.Cost(astar.Pt(x, y))}
			for x < size.X && g.Cost(astar.Pt(x, y)) == r.cost {
				x++
			}
			r.end = x
			switch rectangle := above[r]; {
			case r.cost == 1:
			case rectangle != nil: // it grows by a row
				bottom := float64(y + 1)
				if math.IsInf(r.cost, 1) {
					bottom += margin
				}
				rectangle[2].Y, rectangle[3].Y, here[r] = bottom, bottom, rectangle
			case math.IsInf(r.cost, 1):
				here[r] = Rectangle(float64(r.first)-margin, float64(y)-margin, float64(r.end)+margin, float64(y+1)+margin)
				o.Obstacles = append(o.Obstacles, here[r])
			default:
				here[r] = Rectangle(float64(r.first), float64(y), float64(r.end), float64(y+1))
				o.Areas = append(o.Areas, Area{here[r], kindOfCost(r.cost, &o.Costs)})
			}
		}
		above = here
	}
	slices.SortStableFunc(o.Areas, func(a, b Area) int { return cmp.Compare(a.Kind, b.Kind) }) // so that those of a kind merge
	return o
}
