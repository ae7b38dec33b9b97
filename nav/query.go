package nav

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/search"
)

// Query asks for a path, from [Find] or a [Finder]. Its fields all combine.
type Query struct {
	From astar.Point
	// Goals holds one cell or more. The path goes to whichever is cheapest to reach. [FindFunc] can do without.
	Goals []astar.Point
	// Radius lets the path end at any cell whose centre is at most this far from a goal's,
	// in a straight line. That goal may be a wall. A large unit is measured from its nearest cell.
	Radius float64
	// InSight also requires that the goal can be seen from there, as by an archer: the line between the centres of
	// the two cells passes no wall of the grid, and no thin wall. Ground that the unit cannot cross does not block it,
	// nor do Obstacles or the goal's own cell. A large unit looks from any of its cells that is in range.
	InSight bool
	// FromAnyCell lets a large unit with no Radius stop when any of its cells is on a goal, and not only its position.
	FromAnyCell bool
	// Closest settles for the nearest cell that can be reached, if no goal can, as [Closest] does.
	Closest bool
	// Obstacles are cells that count as walls for this query only, such as those
	// of other units. Any that are under the unit at From are taken to be its own, and do not count.
	// A round body's own are From and, if the four beside that are listed too, all that it touches and that join them side to side.
	// It keeps its Radius from the others, which get no band. If it starts nearer to one, it never goes deeper than that.
	Obstacles []astar.Point
}

// Find returns a cheapest path for a query. reached is false if it has settled for the closest cell.
// It never edits the map, so any number of goroutines may call it, each with its own obstacles.
//
// A grid or a view keeps one copy of itself for each query with obstacles, and each [Finder], that
// is under way. Making a copy takes time for every cell; later queries only bring it up to date.
//
// The unit must be able to stand at From, or have a way out as [Rules.Radius] describes. Otherwise the error is [astar.ErrBlocked].
// Goals on walls are passed over, unless all are. Without Closest, the error is [astar.ErrNoPath] if no goal can be reached.
// A cell outside the map is always [astar.ErrOutOfBounds].
func Find(m Map, q Query) (path astar.Path[astar.Point, float64], reached bool, err error) {
	return FindFunc(m, q, nil)
}

// FindFunc is like [Find], but the path must end at a cell that passes a test, such as "has food".
// With no Goals, any such cell will do. Otherwise it must be in range of one too. Closest needs Goals, and ignores the test.
//
// With no Goals, the search looks at every cell that is cheaper to reach. So if few cells pass and they may be far away, list them as Goals.
// The test may be asked twice about a cell, and must not edit the map. A nil one passes every cell in range.
func FindFunc(m Map, q Query, isGoal func(astar.Point) bool) (path astar.Path[astar.Point, float64], reached bool, err error) {
	r, err := q.resolve(m, isGoal != nil)
	switch {
	case err != nil:
		return path, false, err
	case r.zone.has(q.From):
		return findFromZone(r, q, isGoal)
	}
	var test lattice.Filter
	if isGoal != nil || q.InSight {
		test = new(goalTest).reset(r, &q, isGoal)
	}
	if r.surface == nil {
		generic, accepts := q.generic(r, test)
		return search.FindFunc(context.Background(), avoid(r, q.From, q.Obstacles), generic, accepts)
	}
	r.onSurface(q.From, q.Obstacles, func(g *lattice.Grid) {
		path.Nodes, path.Cost, reached, err = g.AppendPath(nil, q.From, q.goal(r.size), test)
	})
	return path, reached, err
}

// resolve checks the query too. Of two faults it reports bad input before a wall.
func (q *Query) resolve(m Map, hasTest bool) (resolved, error) {
	r, err := resolveAmong(m, q.Obstacles)
	switch {
	case err != nil:
		return r, err
	case len(q.Goals) == 0 && !hasTest:
		return r, fault.ErrNoGoals
	case len(q.Goals) == 0 && (q.Radius != 0 || q.InSight || q.FromAnyCell || q.Closest):
		return r, fmt.Errorf("%w, so Radius, InSight, FromAnyCell and Closest have nothing to measure to", fault.ErrNoGoals)
	}
	return r, cmp.Or(checkLength("the radius", q.Radius), fault.First(fault.End(m, "start", q.From), q.checkGoals(r)))
}

func (q *Query) checkGoals(r resolved) error {
	mustStand := q.Radius == 0 && !q.Closest && q.goal(r.size).Size == 1
	if r.surface != nil && r.checkInside("goal", q.Goals...) == nil && (!mustStand || slices.ContainsFunc(q.Goals, r.surface.Open)) {
		return nil // this spares a call of Validate for each
	}
	return fault.Goals(r.Map, q.Goals, mustStand)
}

// maxListed is the most cells in range that a query on a map of the user's own lists. Past that, it tests each cell that it meets.
const maxListed = 4096

// generic returns the query as package search takes it, and its test for the goal or nil.
func (q *Query) generic(r resolved, test lattice.Filter) (generic search.Query[astar.Point, float64], isGoal func(astar.Point) bool) {
	goal, metric := q.goal(r.size), r.shape.Metric()
	goal.Cells = slices.Clone(goal.Cells)
	distance := func(p astar.Point) float64 {
		least := math.Inf(1)
		for _, target := range goal.Cells {
			gap := r.shape.Gap(p, lattice.Footprint(target, goal.Size))
			least = min(least, metric.Length(gap.X, gap.Y))
		}
		return least
	}
	generic = search.Query[astar.Point, float64]{From: q.From, Heuristic: r.heuristic(), Closest: q.Closest, Distance: distance}
	switch side := 2*q.Radius + float64(goal.Size); {
	case len(goal.Cells) == 0 || side > 1 && side*side*float64(len(goal.Cells)) > maxListed:
		return generic, func(p astar.Point) bool { return goal.Accepts(&r.shape, p) && (test == nil || test.Allows(p)) }
	case test != nil:
		isGoal = test.Allows
	}
	generic.Goals = r.cellsInRange(goal)
	return generic, isGoal
}

func (r *resolved) cellsInRange(goal lattice.Goal) (cells []astar.Point) {
	bounds := r.Bounds()
	for _, target := range goal.Cells {
		footprint := lattice.Footprint(target, goal.Size)
		box := footprint.Inset(-int(math.Ceil(goal.Radius)))
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if p := r.shape.Wrap(astar.Pt(x, y)); p.In(bounds) && lattice.Covers(goal.Radius, lattice.Hypot(r.shape.Gap(p, footprint))) {
					cells = append(cells, p)
				}
			}
		}
	}
	return cells
}

func (q *Query) goal(unitSize int) lattice.Goal {
	goal := lattice.Goal{Cells: q.Goals, Radius: q.Radius, Size: 1, Closest: q.Closest}
	if q.FromAnyCell || q.Radius > 0 {
		goal.Size = unitSize
	}
	return goal
}
