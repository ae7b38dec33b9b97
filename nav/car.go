package nav

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/car"
	"github.com/astar/astar/internal/carcheck"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/limit"
)

// CarPose is where a [Car] is, and the way that it faces.
type CarPose struct {
	// X and Y place the middle of the rear axle, in cells. Cell (0,0) reaches from 0 to 1 each way.
	X, Y float64
	// Angle is in radians, from +X toward +Y. That is clockwise where Y grows downward.
	Angle float64
	// Reverse is set in a path if the car backs into this pose or, for the first, out of it. A start or a goal need not set it.
	Reverse bool
}

// Car is a rectangular body that steers like a car: it can neither slide sideways nor turn on the spot.
// Lengths are in cells. Length, Width and Radius must be from 0.001 to 10,000, and no cost may be above 1e100.
type Car struct {
	// Map is an [astar.Grid], or a [View] with its own Terrain, or a Margin that keeps the car away from walls.
	// Moves do not matter. Other maps say how to step between cells, which a car does not do, so they
	// give [errors.ErrUnsupported].
	Map Map

	Length, Width float64
	// Overhang is how far the body reaches behind the rear axle. For a robot that turns about its middle, it is half the Length.
	Overhang float64
	// Radius is that of the tightest circle that the middle of the rear axle can follow.
	Radius float64

	// ReverseCost multiplies the cost of driving backward, and is at least 1. 0 means that the car cannot reverse.
	ReverseCost float64
	// GearCost is added for each change between forward and reverse.
	GearCost float64

	// MaxExpanded stops a search after so many poses, with [astar.ErrBudget] unless it has found a path.
	// The heuristic may read 64 times as many cells or small squares of them. 0 means 2²⁰, which takes some seconds.
	MaxExpanded int
}

// Path returns a way to drive from one pose to another, by Hybrid A*. Obstacles are cells that count as
// walls for this call only, even if they are under the car. It reads the map afresh, and only where it searches.
//
// The path starts and ends on the very poses given. Its own are at most a cell apart, and each is joined to the next by a line or
// by an arc of the car's Radius. It passes [Car.Check]: all along it, the body touches no wall and stays inside the map.
// Each step costs its length times the cost of the cell under the rear axle, halfway along it.
//
// The path is not always a cheapest one. It is if the shortest curve across open ground is clear, all cells cost the same,
// and neither reversing nor changing gear costs extra. Otherwise it is usually within a few percent, but there is no bound.
//
// The error is [astar.ErrBlocked] if the body is within 10⁻⁵ of a wall at an end, and [astar.ErrNoPath] if the search
// finds no way. It tries only so many poses, so it may miss a way that leaves the car very little room.
// The text of ErrNoPath says whether no way is wide enough, which is certain, or the search found no room to manoeuvre.
func (c Car) Path(ctx context.Context, from, to CarPose, obstacles ...astar.Point) (path astar.Path[CarPose, float64], err error) {
	g, err := c.ground(obstacles)
	if err != nil {
		return path, err
	}
	if err := cmp.Or(from.check("the start", g), to.check("the goal", g)); err != nil {
		return path, err
	}
	body := car.Car{
		Length: c.Length, Width: c.Width, Overhang: c.Overhang, Radius: c.Radius,
		ReverseCost: c.ReverseCost, GearCost: c.GearCost, MaxExpanded: c.MaxExpanded,
	}
	found, err := car.Plan(ctx, g, body, from, to, obstacles)
	if err != nil {
		return path, err
	}
	path.Nodes, path.Cost = make([]CarPose, len(found.Poses)), found.Cost
	for i, p := range found.Poses {
		path.Nodes[i] = p
	}
	return path, nil
}

// Check returns an error that names the first fault, unless the car can drive along some poses on the map as it is now.
// It shares no geometry with [Car.Path], and takes poses from any source.
//
// Each pose must be joined to the next, to within a millionth of a cell, by a line or by an arc of less than a half turn
// and no less than the car's Radius, in the gear that Reverse gives. The whole sweep of the body is checked, and not
// only the poses. If it touches a wall, an obstacle or the edge of the map, the error is [astar.ErrBlocked].
func (c Car) Check(poses []CarPose, obstacles ...astar.Point) error {
	g, err := c.ground(obstacles)
	if err != nil {
		return err
	}
	if len(poses) == 0 {
		return errors.New("the list of poses is empty")
	}
	isObstacle := make(map[astar.Point]bool, len(obstacles))
	for _, p := range obstacles {
		isObstacle[p] = true
	}
	checker := carcheck.Car{
		Length: c.Length, Width: c.Width, Overhang: c.Overhang, Radius: c.Radius, CanReverse: c.ReverseCost > 0,
		Bounds: c.Map.Bounds(), IsOpen: func(p astar.Point) bool { return g.Open(p) && !isObstacle[p] },
	}
	for i, to := range poses {
		err := to.check("its position", g)
		if err == nil {
			err = checker.Step(poses[max(i-1, 0)], to)
		}
		if err != nil {
			return fmt.Errorf("pose %d: %w", i, err)
		}
	}
	return nil
}

func (p CarPose) check(role string, g *lattice.Grid) error {
	size := g.Size()
	switch {
	case !(0 <= p.X && p.X <= float64(size.X) && 0 <= p.Y && p.Y <= float64(size.Y)):
		return fmt.Errorf("%s (%v,%v) is %w", role, p.X, p.Y, astar.ErrOutOfBounds)
	case !(math.Abs(p.Angle) <= mostCarAngle):
		return fmt.Errorf("%s has an Angle of %v; want radians, within ±%v", role, p.Angle, mostCarAngle)
	}
	return nil
}

// Within these limits, rounding stays far below what Check allows, and no sum overflows.
const (
	leastCarLength, mostCarLength = 1e-3, 1e4
	mostCarAngle                  = 1e3
	mostCarCost                   = 1e100
)

// ground checks the car and its map, and returns the cells.
func (c *Car) ground(obstacles []astar.Point) (*lattice.Grid, error) {
	r, err := resolveAmong(c.Map, obstacles)
	if err != nil {
		return nil, err
	}
	if rule := r.unfitForCars(); rule != "" {
		return nil, fmt.Errorf("a car cannot drive on %s: %w", rule, errors.ErrUnsupported)
	}
	if _, costliest := r.surface.CostRange(); costliest > mostCarCost && !math.IsInf(costliest, 1) {
		return nil, fmt.Errorf("%w: a cell costs %v, and the limit for a car is %v", astar.ErrInvalidCost, costliest, mostCarCost)
	}
	return r.surface, c.check()
}

func (r *resolved) unfitForCars() string {
	view, isView := r.Map.(*View)
	switch {
	case r.surface == nil:
		return "a map of your own or from Customize, whose rules are for steps between cells"
	case isView && (r.size > 1 || view.rules.Radius > 0):
		return "a view with a Size or a Radius, since it has a body of its own"
	case r.shape.Period != astar.Point{}:
		return "a view that wraps, since its positions cannot jump across a joined edge"
	case r.links != nil:
		return "a view with links, which do not say how a car enters or leaves them"
	case isView && view.rules.Barriers != nil && len(view.rules.Barriers.cells) > 0:
		return "a view with barriers, since its body is tested only against whole cells"
	}
	return ""
}

func (c *Car) check() error {
	for i, length := range [...]float64{c.Length, c.Width, c.Radius} {
		if !(leastCarLength <= length && length <= mostCarLength) {
			return fmt.Errorf("the car's %s is %v; want %v to %v cells", [...]string{"Length", "Width", "Radius"}[i], length, leastCarLength, mostCarLength)
		}
	}
	switch {
	case !(0 <= c.Overhang && c.Overhang <= c.Length):
		return fmt.Errorf("the car's Overhang is %v; want 0 to its Length of %v", c.Overhang, c.Length)
	case c.ReverseCost != 0 && !(1 <= c.ReverseCost && c.ReverseCost <= mostCarCost):
		return fmt.Errorf("%w: ReverseCost is %v; want 1 to %v, or 0 for a car that cannot reverse", astar.ErrInvalidCost, c.ReverseCost, mostCarCost)
	case !(0 <= c.GearCost && c.GearCost <= mostCarCost):
		return fmt.Errorf("%w: GearCost is %v; want 0 to %v", astar.ErrInvalidCost, c.GearCost, mostCarCost)
	}
	_, err := limit.Budget(c.MaxExpanded)
	return err
}
