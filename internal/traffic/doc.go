// Package traffic is the traffic control of a fleet that never stops. An [Engine] gives agents safe moves toward
// their targets. A [Controller] stands above either engine, and chooses those targets: mostly an agent's goal,
// but also a place in a queue, or none if the goal would trap it.
//
// A station is a node where an agent has been held, for as long as some agent is held there or wants it.
// An aisle is a chain of nodes with two neighbours each. A bay is a node where an agent can wait while the
// others pass round it. A pocket is a part of the map that breakdowns or closures have left with no way out.
//
//   - engine.go is what the engines have in common, and general.go fits package lifelong to it.
//   - controller.go holds the agents, and status.go says what each is doing.
//   - station.go holds the stations and their surroundings, and bays.go finds the places to wait.
//   - queue.go decides who waits where, and who comes up.
//   - pockets.go finds the pockets, and pockets_patch.go follows small edits. local.go has the small searches.
package traffic
