// Package roadmap holds the graph on which agents move in the general case, where a step may take
// several ticks and an agent may have to turn first. The planners for any graph share it.
//
// # The model
//
// In each tick an agent waits, makes a quarter turn, or goes on with a step. A step from u to v that sets off
// at tick t and takes k ticks shows the agent at u until tick t+k-1, and at v from tick t+k.
// The agent holds u until tick t+k-1, and v from tick t+1. It holds the step's [Arc.Crossing] from t+1 to t+k.
//
// No two agents may hold one place at one tick, and no two may swap nodes. So an agent may enter
// a node that another is leaving, and a full cycle of steps, or rotation, is possible only if each takes one tick.
//
//   - graph.go holds the nodes, the arcs and the headings.
//   - distances.go measures the way to a goal, from each node and heading.
//   - schedule.go gives moves their ticks.
package roadmap
