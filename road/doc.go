// Package road routes on large directed graphs with whole costs, such as road networks.
//
// A [Graph] works with [astar.Search] and [astar.KShortest] as it is. For speed,
// choose by how the costs change:
//
//   - If they never change, call [Contract]. [Hierarchy.Path] then takes microseconds.
//   - If they only go up, use [Graph.Landmarks] as the heuristic, made on the lowest costs.
//   - If they change freely, use [Graph.GreatCircle] as the heuristic.
package road
