// Package nav is what games and robots need beyond a shortest path.
//
// A [Map] is an [astar.Grid], or a [View] of one under a unit's own [Rules]:
// terrain costs, size, wrap-around, thin walls and one-way cells. These work on either:
//
//   - [Closest], [Nearest] and [Within] find paths to other kinds of goal.
//   - [Range] finds every cell that can be reached within a cost.
//   - [FlowField] guides any number of units with one search.
//   - [Turns] adds a cost for changing heading.
//
// These work on a grid:
//
//   - [Clearance] and [Inflate] leave room for large units and round robots.
//   - [AnyAngle], [Smooth] and [LineOfSight] are for paths that leave the eight directions.
//
// Each is exact unless it says otherwise.
package nav
