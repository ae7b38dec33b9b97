// Package mapf holds the engines behind package fleet: multi-agent path finding (MAPF) on a square grid.
//
// # Terms
//
// A tick is the papers' timestep. In one tick an agent waits or takes a step. Two agents may not share
// a cell (a vertex conflict), and may not swap cells or cross diagonally (an edge conflict). An agent
// may enter a cell that another is leaving. A rotation is a full cycle of such moves, which is allowed
// unless [Options] forbids it. An agent that has arrived for the last time is parked, and still holds its goal.
//
// A configuration is the cell of every agent at one tick. A path costs the tick of its last arrival, and
// a plan costs the sum of those. An agent's delay is its cost less its distance to its goal.
//
// # The map
//
// A [Graph] is cut into tiles of 8×8 cells. One word, a bitboard, holds any set of a tile's cells,
// so a few shifts move them all one step. A layer is the set of cells where an agent may be at one tick.
//
//   - graph.go and bitboard.go hold the cells, the legal steps and the sets of cells.
//   - flowfield.go says which steps lead closer to a goal. It stands in for the papers' distance tables.
//   - problem.go, configurations.go and memory.go hold an instance, its plans and its memory limit.
//
// # A first plan: [Problem.Solve]
//
//   - pibt.go is PIBT (Okumura and others, 2022), which generates the next configuration.
//   - pibt_swap.go adds the swap operation of "Improving LaCAM" (Okumura, 2023), for corridors.
//   - lacam.go is LaCAM (Okumura, 2023), a complete search with PIBT as its configuration generator.
//   - lacam_rules.go hands over to package pebble when that search drowns.
//
// # A better plan: [Improver]
//
//   - lns.go is the grid's engine for package lns. lns_destroy.go picks related agents, and lns_repair.go replans one.
//   - spacetime.go plans one agent round the others' paths, which reservation.go holds.
//
// # A best plan: [Problem.Optimal]
//
//   - optimal.go is the main loop of an implicit hitting set search (Davies and Bacchus, 2011) over delays.
//   - optimal_hitting.go finds minimum hitting sets, and optimal_core.go strengthens the cores.
//   - optimal_deadlines.go tests some delays by a form of conflict-based search (CBS). Its nodes are in
//     optimal_node.go, and its low level is in optimal_lowlevel.go.
//   - optimal_mdd.go and optimal_layer.go build multi-valued decision diagrams, or MDDs (Sharon and others, 2013).
//   - optimal_mutex.go prunes pairs of MDDs by mutex propagation (Zhang and others, 2020).
//   - optimal_group.go keeps independent agents apart, and hands small, tight groups to the A* of optimal_joint.go.
//
// # Lifelong MAPF: [Stepper]
//
//   - stepper.go runs PIBT once a tick. stepper_sync.go follows edits, and flowfield_cache.go shares fields by goal.
//   - stepper_hold.go keeps held agents still, and steers the others round them.
//   - deadlock.go notices when PIBT is stuck. deadlock_pebble.go then has package pebble clear one agent's way,
//     and deadlock_schedule.go gives those moves their ticks.
package mapf
