package fleet

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/nav"
)

// cellMap is the geometry of a graph whose nodes are Points: which way its steps face, and which of them cross.
type cellMap struct {
	m       nav.Map       // nil if the graph is no Map
	beneath *lattice.Grid // of the Grid or View that the map is or is built on, if that is known
	isPlain bool          // the map is that Grid or View itself
	bounds  image.Rectangle
	period  astar.Point // the size along each axis whose edges may be joined, and otherwise 0
}

func newCellMap(m nav.Map) (*cellMap, error) {
	c := &cellMap{m: m}
	return c, c.refresh()
}

// refresh finds the cells beneath the map, up to date. It refuses a body that is larger than one of them.
func (c *cellMap) refresh() (err error) {
	if c.m == nil {
		return nil
	}
	m, body := c.m, lattice.Body{}
	for {
		custom, ok := m.(interface{ Unwrap() nav.Map })
		if !ok {
			break
		}
		m = custom.Unwrap()
	}
	if isNil(m) {
		return fault.ErrNilGraph
	}
	switch m := m.(type) {
	case *astar.Grid:
		c.beneath = (*lattice.Grid)(m)
	case lattice.Sourced:
		c.beneath, body, err = lattice.SurfaceOf(m)
	}
	switch {
	case err != nil:
		return err
	case body.Radius > 0:
		return unsupported("Rules.Radius: agents keep only one cell apart, so their bodies would overlap")
	case body.Size > 1:
		return unsupported(fmt.Sprintf("a Rules.Size of %d: an agent is one cell", body.Size))
	}
	c.bounds = c.m.Bounds()
	switch c.m.(type) {
	case *astar.Grid, *nav.View:
		c.isPlain, c.period = true, c.beneath.Geometry().Period
	default: // a step from one edge to the other is taken to go round the back
		c.period = c.bounds.Size()
	}
	return nil
}

// addsRules reports whether the map is built on a grid, but is not that grid.
func (c *cellMap) addsRules() bool {
	_, isBare := c.m.(*astar.Grid)
	return c.beneath != nil && !isBare
}

// offset returns the step from a cell to a neighbour, perhaps across joined edges.
func (c *cellMap) offset(from, to astar.Point) (offset astar.Point, isNeighbour bool) {
	x, isNearX := axisOffset(from.X, to.X, c.period.X)
	y, isNearY := axisOffset(from.Y, to.Y, c.period.Y)
	return astar.Pt(x, y), isNearX && isNearY
}

func axisOffset(from, to, period int) (offset int, isNear bool) {
	switch offset = to - from; {
	case -1 <= offset && offset <= 1:
		return offset, true
	case period > 0 && offset == period-1:
		return -1, true
	}
	return 1, period > 0 && offset == 1-period
}

// headingOf returns the heading of an edge, unless it is diagonal. On a Map, one that is no step to a
// neighbour is a link. On any other graph it is a straight lane.
func (c *cellMap) headingOf(from, to astar.Point, cost float64) (h Heading, ok bool) {
	offset, isNeighbour := c.offset(from, to)
	switch {
	case c.m == nil:
		offset = astar.Pt(cmp.Compare(to.X, from.X), cmp.Compare(to.Y, from.Y))
	case !isNeighbour || c.beneath != nil && c.beneath.IsLink(from, lattice.Edge{To: to, Cost: cost}):
		return AnyHeading, true
	}
	h = Heading(slices.Index(lattice.Steps[:], offset))
	return h, h <= North
}

// cornerOf returns the cell whose bottom right corner a step passes through, if it is diagonal.
func (c *cellMap) cornerOf(from, to astar.Point) (cell astar.Point, ok bool) {
	if from.X == to.X || from.Y == to.Y {
		return cell, false
	}
	offset, isNeighbour := c.offset(from, to)
	if cell = from; offset.X < 0 {
		cell.X = to.X
	}
	if offset.Y < 0 {
		cell.Y = to.Y
	}
	return cell, isNeighbour
}
