package nav

import (
	"errors"
	"fmt"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
)

// Smooth returns a path without the cells that a straight segment can skip at no more cost.
// It takes all that the path was found with: the grid or the unit's view, and the query's
// obstacles, or nil if there were none. Segments are clear as [LineOfSight] has it, and
// are priced as for [AnyAngle]. Each cell given must be in sight of the next. But if a round body
// starts too near a wall, the steps that take it out stay as they are.
//
// It keeps to the same side of each wall, so it is quick but not always shortest. For the true
// shortest path where all ground costs the same, use package [github.com/astar/astar/mesh].
//
// Where the path takes a link, both its ends stay as waypoints, and it costs what the link does.
// Two cells in a row, in the path and in the result alike, stand for the link between them
// if there is one, unless a single step joins them at no more cost.
//
// If a cell is not in sight of the one before, as after an edit, the error matches [astar.ErrBlocked].
// If the total is too large for a float64, it is [astar.ErrOverflow].
func Smooth[M *astar.Grid | *View](m M, path, obstacles []astar.Point) (astar.Path[astar.Point, float64], error) {
	r, err := resolveAmong(Map(m), obstacles)
	switch {
	case err != nil:
		return cellPath{}, err
	case len(path) == 0:
		return cellPath{}, errors.New("the path to smooth is empty")
	}
	var wayOut escape
	var smoothed cellPath
	rest, err := wayOut.split(r, path, obstacles)
	if err == nil {
		r.onSurface(path[0], obstacles, func(g *lattice.Grid) { smoothed, err = checkAndSmooth(g, rest) })
	}
	if err != nil {
		return cellPath{}, err
	}
	return wayOut.prefix(smoothed)
}

func checkAndSmooth(g *lattice.Grid, path []astar.Point) (cellPath, error) {
	for i, p := range path {
		if err := fault.End((*astar.Grid)(g), "cell", p); err != nil {
			return cellPath{}, err
		}
		if i > 0 && !takesLink(g, path[i-1], p) && !inSight(g, path[i-1], p) {
			return cellPath{}, fmt.Errorf("the step from %v to %v is %w", path[i-1], p, astar.ErrBlocked)
		}
	}
	return smooth(g, path), nil
}

func takesLink(g *lattice.Grid, from, to astar.Point) bool {
	_, taken := g.LinkTaken(from, to)
	return taken
}

func refuseOverflow(path cellPath) (cellPath, error) {
	if math.IsInf(path.Cost, 1) {
		return cellPath{}, astar.ErrOverflow
	}
	return path, nil
}

// smooth straightens a path that can be walked. Its cost may be +Inf.
func smooth(g *lattice.Grid, path []astar.Point) cellPath {
	// Far along an even, straight run, only one cell in so many is worth the time of a test.
	// No segment then skips more than half a run, so none goes the other way round a map that wraps.
	const stride = 64
	s := smoother{grid: g}
	s.push(path[0], 0)
	run := 0
	for i := 1; i < len(path); i++ {
		run++
		if i+1 == len(path) || !evenAndStraight(g, path[i-1], path[i], path[i+1]) {
			run = 0
		}
		if run <= stride || run%stride == 0 || takesLink(g, s.last(), path[i+1]) {
			s.add(path[i])
		}
	}
	return cellPath{Nodes: s.cells, Cost: s.costs[len(s.costs)-1]}
}

// evenAndStraight reports whether a path goes through b by two equal steps, onto cells of equal cost.
func evenAndStraight(g *lattice.Grid, a, b, c astar.Point) bool {
	return c.Sub(b) == b.Sub(a) && astar.Chebyshev[int](a, b) <= 1 && g.Cost(b) == g.Cost(c) &&
		!takesLink(g, a, b) && !takesLink(g, b, c)
}

// smoother holds the waypoints so far, as a stack.
type smoother struct {
	grid  *lattice.Grid
	cells []astar.Point
	costs []float64 // from the start to each cell
	fixed int       // the index of the last cell that must stay: the start, or the far end of a link
}

func (s *smoother) last() astar.Point { return s.cells[len(s.cells)-1] }

func (s *smoother) push(p astar.Point, cost float64) {
	s.cells = append(s.cells, p)
	s.costs = append(s.costs, cost)
}

// add goes on to p, and drops the last waypoint for as long as p can do without it.
func (s *smoother) add(p astar.Point) {
	last := len(s.cells) - 1
	if cost, taken := s.grid.LinkTaken(s.cells[last], p); taken {
		s.push(p, s.costs[last]+cost)
		s.fixed = last + 1
		return
	}
	cost := s.costVia(last, p)
	// A segment between the two ends of a link would be mistaken for that link.
	for ; last > s.fixed && !takesLink(s.grid, s.cells[last-1], p); last-- {
		direct := s.costVia(last-1, p)
		if math.IsInf(direct, 1) || direct > cost*(1+tolerance) {
			break
		}
		cost = direct
	}
	s.cells, s.costs = s.cells[:last+1], s.costs[:last+1]
	s.push(p, cost)
}

// costVia returns the cost from the start to p, by a segment from waypoint i. It is +Inf if that is blocked.
func (s *smoother) costVia(i int, p astar.Point) float64 {
	cost, _ := s.grid.Segment(s.cells[i], p)
	return s.costs[i] + cost
}
