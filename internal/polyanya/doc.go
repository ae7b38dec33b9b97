// Package polyanya finds exact shortest paths across convex cells (Cui, Harabor and Grastien, 2017).
//
// A shortest path bends only at corners. A search node is a root, which is the start or a corner, and an interval
// of a side that the root sees. Here it is a cone, bounded by rays through vertices of the mesh, so every decision
// is an exact orientation test, and only lengths are rounded. Left and counter-clockwise are meant with y up.
//
//   - search.go is A* over cones: start there. cone.go has the rays, and estimate.go the heuristic.
//   - query.go and goals.go set a search up, and locate.go finds the cells of a point. cast.go casts rays.
//   - mesh.go has the cells, and doors.go closes and opens them. regions.go keeps their connected
//     components, and deadends.go finds the parts of the mesh that a search need not enter.
//   - links.go has the links, links_index.go their cells and regions, and links_bounds.go the heuristic that they need.
//     On a small mesh, links_table.go and links_lookup.go take the place of that search. views.go closes kinds of ground.
package polyanya
