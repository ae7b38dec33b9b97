// Package fleet moves many agents over a grid, or any other [astar.Graph], so that they never collide.
//
// Time goes in ticks. In each, an agent waits, goes on with a step or, under [Options.Turns], makes a quarter turn.
// A step's cost says how many ticks it takes ([Options.TickCost]), and the agent holds both of its ends meanwhile.
// Two agents may not hold one node or swap nodes, but one may enter a node in the tick in which another leaves it.
// Between [astar.Point] nodes, two diagonal steps may not cross. Of parallel edges the cheapest counts.
//
// When each agent has one goal:
//
//   - [Solve] finds a plan quickly, or proves that there is none.
//   - [Improve] makes a plan better for as long as you allow.
//   - [Optimal] finds a best plan, for tens of agents.
//   - [Order] says which moves must wait for which, so that a plan is safe for robots that run late.
//   - [Check] replays any plan, and names its first conflict.
//
// When the work never ends, a [Fleet] gives everyone one safe move at a time.
//
// A type such as [PlanOf] takes the type of the nodes, and [Plan] is its short name for grids.
//
// The field calls this multi-agent path finding (MAPF). Solve is LaCAM (Okumura, 2023), Improve is MAPF-LNS
// (Li and others, 2021), and a Fleet runs PIBT (Okumura and others, 2022). Optimal uses implicit hitting sets (Davies
// and Bacchus, 2011), and Order builds an action dependency graph (Hönig and others, 2019). network.go reads
// a graph, and request.go picks a window of it and an engine: internal/mapf for plain grids, and internal/timed for the rest.
// site.go does that for a Fleet, whose stations and queues are in internal/traffic.
package fleet
