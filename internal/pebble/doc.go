// Package pebble moves agents one at a time, as pebbles on a graph. Its methods follow rules and count free nodes,
// or holes, so they work in the narrow and crowded places where a search over all the agents' moves drowns.
//
// graph.go has what it needs of a graph, and cutvertices.go finds the nodes that split one.
//
// # One agent's way: [Mover]
//
//   - mover_search.go finds a way for one agent among others that only make way (Papadimitriou and others, 1994).
//   - mover.go turns that way into moves.
//
// # A plan or a proof: [Solve]
//
//   - region.go cuts the graph into regions of two-way arcs, and solve.go proves which agents can never trade places.
//   - board.go holds the agents, and pushes and rotates them.
//   - fill.go sorts them by the Mover, where there are two holes or more. fill_exchange.go swaps those that it strands.
//   - permute.go and permute_chain.go sort them by going round cycles, where there are fewer holes or no junction.
//   - shorten.go drops needless moves.
package pebble
