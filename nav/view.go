package nav

import (
	"fmt"
	"image"
	"maps"
	"math"
	"sync"
	"sync/atomic"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
)

// Rules says how one kind of unit sees a grid. They all combine, and the zero value changes nothing.
type Rules struct {
	// Terrain maps a cost on the grid to this unit's cost for such cells. +Inf as a
	// value closes them, and as a key opens the walls. Costs not listed stay as they are.
	Terrain map[float64]float64
	// Size is the side of a square unit, in cells; 0 means 1. Its position is its
	// top left cell, and that is the cell that it pays for.
	Size int
	// WrapX joins the left and right edges, and WrapY the top and bottom.
	WrapX, WrapY bool
	// Barriers, if set, holds thin walls and one-way cells.
	Barriers *Barriers
}

// View is a grid under some [Rules]: a [Map], and so a graph for [astar.Search].
// It copies no cells, and follows edits of the grid and the barriers. With a Size
// above 1, the first query after an edit of the grid measures every cell's room again.
// Any number of goroutines may query it while none edits.
type View struct {
	grid     *lattice.Grid
	rules    Rules
	cheapest float64 // of rules.Terrain

	measuring sync.Mutex
	measured  atomic.Uint64 // one more than the revision of the grid that room is for
	room      squares
}

// NewView returns a view of g. A side that wraps needs at least 3 cells.
func NewView(g *astar.Grid, r Rules) (*View, error) {
	if g == nil {
		return nil, fault.ErrNilGraph
	}
	v := &View{grid: (*lattice.Grid)(g), rules: r, cheapest: math.Inf(1)}
	v.rules.Terrain = maps.Clone(r.Terrain)
	v.rules.Size = max(r.Size, 1)
	for own, cost := range r.Terrain {
		if !(own > 0 && cost > 0) {
			return nil, fmt.Errorf("%w: Terrain maps %v to %v; want more than 0", astar.ErrInvalidCost, own, cost)
		}
		v.cheapest = min(v.cheapest, cost)
	}
	size := g.Bounds().Size()
	if r.Size < 0 || r.Size > min(size.X, size.Y) {
		return nil, fmt.Errorf("a unit of size %d does not fit a grid of %d×%d", r.Size, size.X, size.Y)
	}
	if r.WrapX && size.X < 3 || r.WrapY && size.Y < 3 {
		return nil, fmt.Errorf("a grid of %d×%d is too narrow to wrap", size.X, size.Y)
	}
	return v, nil
}

// Path returns a cheapest path, with every cell on it.
func (v *View) Path(from, to astar.Point) (astar.Path[astar.Point, float64], error) {
	return astar.Search(v, from, to, v.Estimate)
}

// Cost returns the unit's cost of entering p: +Inf where it cannot stand.
func (v *View) Cost(p astar.Point) float64 {
	if !v.grid.Contains(p) || v.rules.Size > 1 && !v.fits(p) {
		return math.Inf(1)
	}
	return v.terrain(p)
}

// Estimate is a consistent [astar.Heuristic] for the view, which takes the short way round.
func (v *View) Estimate(from, to astar.Point) float64 {
	cheapest, _ := v.grid.CostRange()
	d := v.offset(from, to)
	return min(cheapest, v.cheapest) * v.grid.Metric().Length(d.X, d.Y)
}

// AppendEdges implements [astar.Graph].
func (v *View) AppendEdges(dst []astar.Edge[astar.Point, float64], from astar.Point) []astar.Edge[astar.Point, float64] {
	return v.appendEdges(dst, from, false)
}

// Reverse returns a live view with every step turned around, as searches from the goal need.
func (v *View) Reverse() astar.Graph[astar.Point, float64] { return reversedView{v} }

type reversedView struct{ *View }

func (r reversedView) AppendEdges(dst []astar.Edge[astar.Point, float64], to astar.Point) []astar.Edge[astar.Point, float64] {
	return r.appendEdges(dst, to, true)
}

// Bounds returns the rectangle of the cells.
func (v *View) Bounds() image.Rectangle { return (*astar.Grid)(v.grid).Bounds() }

// Len implements [astar.Indexer].
func (v *View) Len() int { return (*astar.Grid)(v.grid).Len() }

// Index implements [astar.Indexer].
func (v *View) Index(p astar.Point) int { return (*astar.Grid)(v.grid).Index(p) }

// Validate implements [astar.Validator].
func (v *View) Validate(p astar.Point) error {
	return fault.Cell(v.grid.Contains(p), !math.IsInf(v.Cost(p), 1))
}

func (v *View) appendEdges(dst []astar.Edge[astar.Point, float64], p astar.Point, backward bool) []astar.Edge[astar.Point, float64] {
	own := v.Cost(p)
	if math.IsInf(own, 1) {
		return dst
	}
	var costs [len(lattice.Steps)]float64
	var open uint8
	for d, step := range lattice.Steps {
		costs[d] = v.Cost(v.wrap(p.Add(step)))
		if !math.IsInf(costs[d], 1) {
			open |= 1 << d
		}
	}
	for d, step := range lattice.Steps {
		if v.grid.Rule().Legal(open)>>d&1 == 0 {
			continue
		}
		e, from := astar.Edge[astar.Point, float64]{To: v.wrap(p.Add(step)), Cost: costs[d]}, p
		if backward {
			e.Cost = own
			from, step = e.To, step.Mul(-1)
		}
		if step.X != 0 && step.Y != 0 {
			e.Cost *= v.grid.Diagonal()
		}
		if v.rules.Barriers == nil || !v.barred(from, step) {
			dst = append(dst, e)
		}
	}
	return dst
}

func (v *View) terrain(p astar.Point) float64 {
	cost := v.grid.Cost(p)
	if own, ok := v.rules.Terrain[cost]; ok {
		return own
	}
	return cost
}

// wrap brings back a point that is less than the grid's size outside a joined edge.
func (v *View) wrap(p astar.Point) astar.Point {
	size := v.grid.Size()
	if v.rules.WrapX && uint(p.X) >= uint(size.X) {
		p.X = (p.X + size.X) % size.X
	}
	if v.rules.WrapY && uint(p.Y) >= uint(size.Y) {
		p.Y = (p.Y + size.Y) % size.Y
	}
	return p
}

// offset returns to - from, the short way round.
func (v *View) offset(from, to astar.Point) astar.Point {
	shortest := func(d, size int, wraps bool) int {
		switch {
		case wraps && d > size/2:
			return d - size
		case wraps && d < -size/2:
			return d + size
		}
		return d
	}
	d, size := to.Sub(from), v.grid.Size()
	return astar.Pt(shortest(d.X, size.X, v.rules.WrapX), shortest(d.Y, size.Y, v.rules.WrapY))
}

// fits reports whether the unit's whole square is on ground that it can enter, with no thin wall through it.
func (v *View) fits(p astar.Point) bool {
	if v.measured.Load() != v.grid.Revision()+1 {
		v.measure()
	}
	return v.room.at(p) >= v.rules.Size && (v.rules.Barriers == nil || !v.straddles(p))
}

func (v *View) measure() {
	v.measuring.Lock()
	defer v.measuring.Unlock()
	if current := v.grid.Revision() + 1; v.measured.Load() != current {
		overhang := astar.Pt(v.rules.Size-1, v.rules.Size-1) // a unit may lie across a joined edge
		v.room.measure(v.grid.Size().Add(overhang), func(p astar.Point) bool {
			p = v.wrap(p)
			return v.grid.Contains(p) && !math.IsInf(v.terrain(p), 1)
		})
		v.measured.Store(current)
	}
}
