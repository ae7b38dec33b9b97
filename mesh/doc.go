// Package mesh finds exact shortest paths among polygons, at any angle.
//
// A navigation mesh is the walkable ground, cut into convex polygons. Make a [Mesh] from
// what you have:
//
//   - [FromOutlines] for a boundary with obstacles and doors, and an agent of some radius.
//   - [FromGrid] for a tile map.
//   - [FromPolygons] for convex polygons from a level editor.
//   - [github.com/astar/astar/mapio.ReadOBJ] for a baked level, with floors above each other.
//   - [github.com/astar/astar/mapio.ReadMesh] for a .mesh file, and [Data.Mesh] for a saved mesh.
//
// [Mesh.Path] then gives the true shortest path, as its two ends and each bend. A path may
// touch walls and run along them, but it never passes between two walls that touch. Its cost is its length seen from above.
// [Mesh.Find] also takes a cost for each kind of ground. Doors, obstacles and links change while queries go on.
//
// Where the docs say counter-clockwise, y points up. Nothing depends on that.
package mesh

// outlines.go, grid.go, polygons.go and data.go each check one kind of input, which internal/partition cuts into
// convex cells. mesh.go maps the user's polygons to those, and query.go and doors.go call internal/polyanya.
