package hex

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
)

// Closest returns a cheapest path to the goal or, if that is a wall or cut off, to
// the reachable cell nearest it, with reached false. Nearness is by [Distance].
// Of equally near cells it takes the cheapest to reach.
func Closest(g *Grid, from, to Hex) (path astar.Path[Hex, float64], reached bool, err error) {
	if err := g.checkQuery(from, "goal", to); err != nil {
		return cellPath{}, false, err
	}
	radius := newProbe(g, from, to).leastDistance()
	path, err = g.pathWithin(from, to, radius)
	return path, err == nil && radius == 0, err
}

// Nearest returns a cheapest path to whichever goal is cheapest to reach, in one
// search however many there are. Goals on walls are passed over, unless all are.
func Nearest(g *Grid, from Hex, goals ...Hex) (astar.Path[Hex, float64], error) {
	if err := g.checkQuery(from, "goal", goals...); err != nil {
		return cellPath{}, err
	}
	open, err := g.openGoals(goals)
	if err != nil {
		return cellPath{}, err
	}
	if !newProbe(g, from, open[0]).reachesAny(open) {
		return cellPath{}, astar.ErrNoPath
	}
	isGoal := make(map[Hex]bool, len(open))
	for _, goal := range open {
		isGoal[goal] = true
	}
	steps := stepsToAny(open)
	return astar.SearchFunc(g, []Hex{from},
		func(h Hex) bool { return isGoal[h] },
		func(h Hex) float64 { return g.leastCost(steps(h)) })
}

// Within returns a cheapest path to any cell whose [Distance] from the target is at
// most radius. The target may be a wall, and need not be in sight.
func Within(g *Grid, from, target Hex, radius int) (astar.Path[Hex, float64], error) {
	if radius < 0 {
		return cellPath{}, fmt.Errorf("the radius is %d: want 0 or more", radius)
	}
	if err := g.checkQuery(from, "target", target); err != nil {
		return cellPath{}, err
	}
	if radius == 0 {
		return Nearest(g, from, target)
	}
	// A path from farther away must cross the outermost ring.
	if Distance(from, target) > radius && !newProbe(g, from, target).reachesAny(g.openRing(target, radius)) {
		return cellPath{}, astar.ErrNoPath
	}
	return g.pathWithin(from, target, radius)
}

func (g *Grid) pathWithin(from, target Hex, radius int) (cellPath, error) {
	return astar.SearchFunc(g, []Hex{from},
		func(h Hex) bool { return Distance(h, target) <= radius },
		func(h Hex) float64 { return g.leastCost(stepsToWithin(h, target, radius)) })
}

func stepsToWithin(from, target Hex, radius int) int { return max(Distance(from, target)-radius, 0) }

// stepsToAny returns a function that never overestimates the steps to the nearest goal.
// Many goals would take too long to measure one by one, so it measures to a disc that holds them all.
func stepsToAny(goals []Hex) func(Hex) int {
	const few = 32
	if len(goals) > few {
		radius := 0
		for _, goal := range goals {
			radius = max(radius, Distance(goals[0], goal))
		}
		return func(h Hex) int { return stepsToWithin(h, goals[0], radius) }
	}
	return func(h Hex) int {
		steps := Distance(h, goals[0])
		for _, goal := range goals[1:] {
			steps = min(steps, Distance(h, goal))
		}
		return steps
	}
}

// checkQuery wants an open start, and ends that are inside the grid. Of two faults it reports bad input before a wall.
func (g *Grid) checkQuery(from Hex, role string, ends ...Hex) error {
	if err := g.check(); err != nil {
		return err
	}
	return cmp.Or(g.checkInside("start", from), g.checkInside(role, ends...), fault.End(g, "start", from))
}

// checkInside wants one cell or more, each of which may be a wall.
func (g *Grid) checkInside(role string, cells ...Hex) error {
	if len(cells) == 0 {
		return errors.New("the list of goals is empty")
	}
	for _, h := range cells {
		if g.Index(h) < 0 {
			return fault.End(g, role, h)
		}
	}
	return nil
}

// openGoals returns a copy of the goals without the walls, or an error if all are walls.
func (g *Grid) openGoals(goals []Hex) ([]Hex, error) {
	open := slices.DeleteFunc(slices.Clone(goals), func(h Hex) bool { return !g.open(h) })
	if len(open) == 0 {
		return nil, fault.End(g, "goal", goals[0])
	}
	return open, nil
}
