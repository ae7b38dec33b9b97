// Package pebble moves agents one at a time, as pebbles on a graph. Its methods follow rules and count free nodes,
// or holes, so they work in the narrow and crowded places where a search over all the agents' moves drowns.
//
// graph.go has what it needs of a graph, and cutvertices.go finds the nodes that split one.
//
// # One agent's way: [Mover]
//
//   - mover_search.go finds a way for one agent among others that only make way (Papadimitriou and others, 1994).
//   - mover.go turns that way into moves.
package pebble
