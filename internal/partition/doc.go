// Package partition cuts the areas between some segments into convex cells. It works in four stages.
//
//  1. Noding splits the segments until they meet only at their ends: noding.go, with weld.go.
//  2. A constrained Delaunay triangulation makes each of them an edge: delaunay.go and constrain.go.
//  3. Each face gets a winding number for each label of outline: faces.go. A union of obstacles needs
//     nothing more, since it is the faces that any of them winds round.
//  4. The triangles of the faces that are wanted are merged into convex cells: cells.go.
//
// Before all that, ring.go checks single outlines, and offset.go grows them by an agent's radius.
// cracks.go finds the tolerance that rounded polygons need. Polygons that lie above each other have no one triangulation,
// so floors.go nodes them together, and then cuts up each by itself.
package partition
