// Package lifelong plans for agents that never stop, on a [roadmap.Graph]: lifelong MAPF with turning and slow steps.
//
// It keeps a plan with no conflicts for a window of the next few ticks. A step improves that plan, plays its
// first tick, and keeps the rest, so the work of several ticks adds up.
//
// A path costs its regret: how much heavier it is, with the distance that remains at its end, than the agent's best way alone.
// A change replans one agent, which may displace another, which is then replanned in turn. That is priority inheritance with
// backtracking (Okumura and others, 2022) over sequences of actions, as in EPIBT. Simulated annealing decides which changes to keep.
//
//   - stepper.go has the agents and the tick. plan.go holds their paths.
//   - regret.go prices a path. search.go plans one agent by safe intervals, and chain.go the agents that it displaces.
//   - anneal.go runs those changes, on one core or on all.
//   - guidance.go weighs the arcs so that traffic forms lanes. tables.go shares the distances under those weights.
//   - priority.go says how much each agent's regret counts, with deadends.go. deadlock.go clears the way for one that is stuck even so.
package lifelong
