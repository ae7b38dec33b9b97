package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/num"
)

// Closest returns a cheapest path to the goal or, if that is a wall or cut off, to
// the reachable cell nearest it, with reached false. Nearness is the length of a
// walk over open ground, with no walls and no links. Of equally near cells it takes the cheapest to reach.
func Closest(m Map, from, to astar.Point) (path astar.Path[astar.Point, float64], reached bool, err error) {
	return Find(m, Query{From: from, Goals: []astar.Point{to}, Closest: true})
}

// Nearest returns a cheapest path to whichever goal is cheapest to reach, in one
// search however many there are. Goals on walls are passed over, unless all are.
func Nearest(m Map, from astar.Point, goals ...astar.Point) (astar.Path[astar.Point, float64], error) {
	path, _, err := Find(m, Query{From: from, Goals: goals})
	return path, err
}

// Within returns a cheapest path to any cell whose centre is at most radius from
// the target's, in a straight line. The target may be a wall, and need not be in sight.
// A large unit is measured from its nearest cell.
func Within(m Map, from, target astar.Point, radius float64) (astar.Path[astar.Point, float64], error) {
	path, _, err := Find(m, Query{From: from, Goals: []astar.Point{target}, Radius: radius, FromAnyCell: true})
	return path, err
}

// Reachable reports whether there is a path from one cell to another. A wall reaches nothing.
//
// On a grid or a view it searches no cells: it looks up connected regions, which follow
// edits, barriers and links. On a map of your own it has to search.
//
// The regions are worked out when they are first needed, so the first call on a map is slower. After an edit, only the
// squares of 32×32 cells around it are worked out again. With one-way cells or links, the answer from b to a may
// differ from that from a to b. A cell outside the map is an error.
func Reachable(m Map, from, to astar.Point) (bool, error) {
	r, err := resolve(m)
	if err == nil {
		err = cmp.Or(r.checkInside("start", from), r.checkInside("goal", to))
	}
	if err != nil {
		return false, err
	}
	if r.surface != nil {
		from = r.zone.exit(from)
		return r.surface.Open(from) && r.surface.Open(to) && r.surface.Reachable(from, to), nil
	}
	_, err = astar.Search(m, from, to, r.heuristic())
	if errors.Is(err, astar.ErrNoPath) {
		return false, nil
	}
	return err == nil, err
}

// CanStep reports whether one step, or one link, leads from a cell to another on the map as it now is.
// Ask it before each move along a path that was found earlier: a new wall can stop a diagonal step from beside it.
// Obstacles are as in [Query], with the unit at from.
func CanStep(m Map, from, to astar.Point, obstacles ...astar.Point) bool {
	r, err := resolveAmong(m, obstacles)
	if err != nil {
		return false
	}
	var g astar.Graph[astar.Point, float64] = m
	if len(obstacles) > 0 {
		g = avoid(r, from, obstacles)
	}
	return !math.IsInf(stepCost(g, from, to), 1)
}

func checkLength(name string, x float64) error {
	if !num.Valid(x) || math.IsInf(x, 1) {
		return fmt.Errorf("%s is %v: want a finite number of 0 or more", name, x)
	}
	return nil
}
