// Package polyanya finds exact shortest paths across convex cells (Cui, Harabor and Grastien, 2017).
//
// A shortest path bends only at corners. A search node is a root, which is the start or a corner, and an interval
// of a side that the root sees. Here it is a cone, bounded by rays through vertices of the mesh, so every decision
// is an exact orientation test, and only lengths are rounded. Left and counter-clockwise are meant with y up.
//
//   - search.go is A* over cones: start there. cone.go has the rays, and estimate.go the heuristic.
//   - query.go and goals.go set a search up. goals_within.go has goals with a radius, and goals_closest.go those out of reach.
//   - locate.go finds the cells of a point, with the help of index.go. floors.go has the heights, and cast.go casts rays.
//   - mesh.go has the cells, and doors.go closes and opens them. regions.go keeps their connected components,
//     deadends.go finds the parts of the mesh that a search need not enter, and exits.go lists a cell's neighbours.
//   - carve.go replaces the cells under an obstacle by pieces, which carve_plan.go chooses and carve_cut.go cuts.
//     carve_shape.go has the obstacles, carve_floor.go finds the floor that one stands on, and carve_radius.go grows the walls.
//   - links.go has the links, links_index.go their cells and regions, links_search.go takes them, and links_bounds.go has the heuristic
//     that they need. On a small mesh, links_lookup.go takes the place of that search, with a links_table.go
//     that flood.go fills. links_sources.go has its entry for one cell.
//   - kinds.go has the kinds of ground, and views.go closes some. Where their costs differ, weighted.go and
//     the other weighted_*.go files find the path, with estimates from weighted_bound.go and weighted_landmarks.go.
package polyanya
