package nav

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"sync"
	"sync/atomic"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/saving"
)

// Rules says how one kind of unit sees a grid. They all combine, but for Size with Radius,
// and the zero value changes nothing.
type Rules struct {
	// Terrain maps a cost on the grid to this unit's cost for such cells. +Inf as a
	// value closes them, and as a key opens the walls. Costs not listed stay as they are.
	Terrain map[float64]float64
	// Size is the side of a square unit, in cells; 0 means 1. Its position is its
	// top left cell, and it pays for the costliest cell under it.
	Size int
	// Radius is that of a round body, in cells. It can stand where a disc at the cell's centre touches no wall's square,
	// no thin wall and no edge of the map that is not joined. It then clears those along every step and every straight leg too,
	// since the view has the option FullCell and cuts no corners. It cannot go with a Size above 1.
	// Two cells are closed, even if it fits at both, if it would touch the end of a thin wall on the step between them.
	//
	// A path may start, but not end, where the body is too near a wall. It then begins with the way out, whatever the goal.
	// Of all the ways to a cell where the body fits that never go deeper into the walls, that is the one which overlaps least:
	// each step counts its length times the depth at its start. Those steps cost 1+Penalty times what the terrain does.
	Radius float64
	// Margin is the width, in cells, of a band of costlier cells outside the Radius. It needs a Penalty.
	Margin float64
	// Penalty sets how much costlier: 1+Penalty times at the Radius, falling evenly to 1 across the band.
	Penalty float64
	// Obstacles, if set, is a grid of the same size whose walls are the ones to keep away from. The view follows its edits too.
	// Any other cell that is closed stays so but does not grow, as suits the unknown cells of a robot's map.
	Obstacles *astar.Grid
	// WrapX joins the left and right edges, and WrapY the top and bottom.
	WrapX, WrapY bool
	// Barriers, if set, holds thin walls and one-way cells.
	Barriers *Barriers
	// Links, if set, holds teleporters, stairs and jumps.
	Links *Links
}

// View is a grid under some [Rules]: a [Map], and so a graph for [astar.Search].
// Its queries are as fast as those of a grid with the same cells.
//
// It follows edits of the grid, the barriers and the links: the next query first
// repairs the cells around each. Any number of goroutines may query it while none edits.
// While a barrier or a link is outside the grid, queries give [astar.ErrOutOfBounds].
//
// A view that has missed very many edits is made again whole. The grid knows nothing of its views,
// so one that is dropped costs it nothing.
type View struct {
	viewNoEncoding `yaml:",inline"`

	source `yaml:"-"`
	grid   *lattice.Grid
	rules  Rules

	surface   *lattice.Grid // the grid as the unit sees it
	zone      *zone         // nil unless the unit is round
	stray     error         // names a barrier or a link that is outside the grid
	compiling sync.Mutex
	compiler  compiler
	// The revisions that surface is up to date with.
	gridSeen, obstaclesSeen, barriersSeen, linksSeen atomic.Uint64
}

// viewNoEncoding makes encoders refuse a View.
type viewNoEncoding struct{ ViewIsNotSaved saving.Remake }

type (
	source        = lattice.Source
	surfaceViewer View
)

func (s *surfaceViewer) Surface() (*lattice.Grid, lattice.Body, error) {
	return (*View)(s).current(), lattice.Body{Size: s.rules.Size, Radius: s.rules.Radius}, (*View)(s).check()
}

// NewView returns a view of g. A side that wraps needs at least 3 cells.
// Unless the rules are empty, it takes time and memory for each cell, so keep one for each kind of unit.
func NewView(g *astar.Grid, r Rules) (*View, error) {
	v, err := newView(g, r)
	if err != nil {
		return nil, err
	}
	if size := g.Bounds().Size(); 2*r.Radius > float64(min(size.X, size.Y)) {
		return nil, fmt.Errorf("a body with a radius of %v cells does not fit a grid of %d×%d", r.Radius, size.X, size.Y)
	}
	v.compileAll()
	if v.stray != nil {
		return nil, v.stray
	}
	return v, nil
}

// newView checks the rules, and returns a view that has no cells yet.
func newView(g *astar.Grid, r Rules) (*View, error) {
	if g == nil {
		return nil, fault.ErrNilGraph
	}
	v := &View{grid: (*lattice.Grid)(g), rules: r}
	v.source = lattice.NewSource((*surfaceViewer)(v))
	v.rules.Terrain = maps.Clone(r.Terrain)
	v.rules.Size = max(r.Size, 1)
	for own, cost := range r.Terrain {
		if !(own > 0 && cost > 0) {
			return nil, fmt.Errorf("%w: Terrain maps %v to %v; want more than 0", astar.ErrInvalidCost, own, cost)
		}
	}
	size := g.Bounds().Size()
	if r.Size < 0 || r.Size > min(size.X, size.Y) {
		return nil, fmt.Errorf("a unit of size %d does not fit a grid of %d×%d", r.Size, size.X, size.Y)
	}
	if r.WrapX && size.X < 3 || r.WrapY && size.Y < 3 {
		return nil, fmt.Errorf("a grid of %d×%d is too narrow to wrap", size.X, size.Y)
	}
	return v, r.checkBody(size)
}

// check returns the error that every query on the view must give, if there is one.
func (v *View) check() error {
	if v == nil || v.grid == nil {
		return fault.ErrNilGraph
	}
	v.current()
	return v.stray
}

// Path returns a cheapest path, with every cell on it.
func (v *View) Path(from, to astar.Point) (astar.Path[astar.Point, float64], error) {
	cells, cost, err := v.AppendPath(nil, from, to)
	return cellPath{Nodes: cells, Cost: cost}, err
}

// AppendPath is like [View.Path], but appends the cells to dst and returns the cost.
// Once the view is warm and dst has room, it allocates nothing. On failure dst is unchanged.
func (v *View) AppendPath(dst []astar.Point, from, to astar.Point) ([]astar.Point, float64, error) {
	if err := v.check(); err != nil {
		return dst, 0, err
	}
	if v.zone != nil && (!v.surface.Open(from) || !v.surface.Open(to)) {
		return v.appendPathOut(dst, from, to)
	}
	return v.asGrid().AppendPath(dst, from, to)
}

func (v *View) asGrid() *astar.Grid { return (*astar.Grid)(v.current()) }

// Cost returns the unit's cost of entering p: +Inf where it cannot stand.
func (v *View) Cost(p astar.Point) float64 { return v.current().Cost(p) }

// Estimate is a consistent [astar.Heuristic] for the view. It takes the short way
// round, and allows for the links, which takes time for each of them.
func (v *View) Estimate(from, to astar.Point) float64 {
	estimate := v.current().Estimate(from, to)
	if v.zone.has(from) {
		return float64(min(estimate, math.MaxFloat64) * v.zone.discount())
	}
	return estimate
}

// AppendEdges implements [astar.Graph]. A cell's links come after its steps.
func (v *View) AppendEdges(dst []astar.Edge[astar.Point, float64], from astar.Point) []astar.Edge[astar.Point, float64] {
	dst = lattice.AppendEdges(dst, v.current(), from, lattice.Forward)
	if v.zone == nil {
		return dst
	}
	return v.zone.appendEdges(dst, from)
}

// Reverse returns a live view with every step turned around, as searches from the goal need.
func (v *View) Reverse() astar.Graph[astar.Point, float64] { return reversedView{v} }

type reversedView struct{ *View }

func (r reversedView) Reverse() astar.Graph[astar.Point, float64] { return r.View }

func (r reversedView) AppendEdges(dst []astar.Edge[astar.Point, float64], to astar.Point) []astar.Edge[astar.Point, float64] {
	dst = lattice.AppendEdges(dst, r.current(), to, lattice.Backward)
	if r.zone == nil {
		return dst
	}
	return r.zone.appendReverseEdges(dst, to)
}

// Validate lets a search from the goal end wherever a path may start.
func (r reversedView) Validate(p astar.Point) error {
	if err := r.View.Validate(p); !errors.Is(err, fault.ErrTooNear) {
		return err
	}
	return nil
}

// Bounds returns the rectangle of the cells.
func (v *View) Bounds() image.Rectangle { return (*astar.Grid)(v.grid).Bounds() }

// Options returns those of the grid, with FullCell set for a large or a round unit, and no cut corners for a round one.
func (v *View) Options() astar.GridOptions { return v.asGrid().Options() }

// Len implements [astar.Indexer].
func (v *View) Len() int { return (*astar.Grid)(v.grid).Len() }

// Index implements [astar.Indexer].
func (v *View) Index(p astar.Point) int { return (*astar.Grid)(v.grid).Index(p) }

// Validate implements [astar.Validator]. A cell that is too near a wall is blocked,
// but every search takes it as a start if it has a way out.
func (v *View) Validate(p astar.Point) error {
	if err := v.check(); err != nil {
		return fmt.Errorf("on a faulty view: %w", err)
	}
	if v.zone.has(p) {
		return v.zone.refusal(p)
	}
	return v.asGrid().Validate(p)
}

// AppendEdits implements [astar.EditLog], for edits of the grid, the barriers and the links.
func (v *View) AppendEdits(dst []astar.Point, since uint64) (edited []astar.Point, revision uint64, ok bool) {
	return v.current().AppendEdits(dst, since)
}
