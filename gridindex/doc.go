// Package gridindex prepares a grid that does not change, so that exact queries take microseconds.
//
// A uniform grid under [astar.Four] or [astar.Eight] is reduced to the corners of
// its walls, and builds in a fraction of a second. Any other grid works too, but
// each of its cells is contracted, which takes far longer. So does a uniform grid
// whose diagonal step is shorter than 1, or 2 or longer.
//
// The first kind of graph is a subgoal graph (Uras, Koenig and Hernández, 2013; corners.go), and the second
// has a node for each cell (cells.go). Either becomes a contraction hierarchy, which index.go queries and saves.
package gridindex
