package nav

import (
	"github.com/astar/astar"
	"github.com/astar/astar/internal/lattice"
)

// LineOfSight reports whether a unit can slide straight from one open cell to another: the segment between
// their centres enters no wall. It is exact, and on a grid it is symmetric. Where the segment runs exactly
// through a corner, it may touch as many walls as a diagonal step may: none under [astar.Four] and
// [astar.Eight]. With the option FullCell, the whole square of a cell must pass.
//
// On a view it keeps to the unit's rules:
//
//   - Terrain that the view closes is a wall, and a wall that it opens is none.
//   - The segment crosses the side of a cell only where a step could. So thin walls
//     stop it, and past a one-way cell the answer from b to a may differ.
//   - It goes the short way round. If both ways are as long, it does not cross the joined edge.
//   - It takes no links.
//   - No part of a large unit enters a wall or meets a thin one, unless it is on a run of
//     diagonal steps that the grid's Moves allow. A unit of size 1 is what it is on the grid.
//
// Obstacles are as in [Query]: those under the unit at a do not count, but one at b does.
// The answer is false if a, b or an obstacle is outside the map.
//
// A round body must touch no wall and no thin wall. It has no sight from a cell that is too near a wall.
func LineOfSight[M *astar.Grid | *View](m M, a, b astar.Point, obstacles ...astar.Point) (isClear bool) {
	if r, err := resolveAmong(Map(m), obstacles); err == nil {
		r.onSurface(a, obstacles, func(g *lattice.Grid) { isClear = inSight(g, a, b) })
	}
	return isClear
}

func inSight(g *lattice.Grid, a, b astar.Point) (isClear bool) {
	if g.Open(a) && g.Open(b) {
		_, isClear = g.Segment(a, b)
	}
	return isClear
}
