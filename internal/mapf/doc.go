// Package mapf holds the engines behind package fleet: multi-agent path finding on a square grid.
//
// A [Floor] is the map, in tiles of 8×8 cells, so that one word holds a set of cells and a few
// shifts move them all a step. A field tells an agent which steps lead toward its goal.
//
// There are two ways to plan. One goes tick by tick for all agents: pibt.go picks one safe move
// for everyone, and lacam.go searches over such moves. The other goes agent by agent through
// all ticks: a timetable holds the others' paths, and a router finds a way between them.
//
// [Problem.Solve] and a [Stepper] work the first way, and an [Improver] the second. [Problem.Optimal]
// searches over the agents' delays, from optimal.go on. rescue.go frees a Stepper from deadlocks.
//
// In one tick an agent waits or takes a step. Two agents may not share a cell or swap cells, and
// two diagonal steps may not cross. An agent may enter a cell that another is leaving.
package mapf
