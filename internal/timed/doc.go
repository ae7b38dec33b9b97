// Package timed plans for agents with one goal each on a roadmap, where steps may be slow and agents may have to turn.
// Package roadmap has the rules. Package mapf has the terms, and quicker planners for plain grids.
//
//   - problem.go holds an instance, the distances to its goals and its memory limit.
//   - solve.go finds a first plan. lacam.go is LaCAM (Okumura, 2023) over single steps, which are given their ticks afterwards.
//   - pibt.go generates its configurations, and pibt_swap.go gets agents past each other in corridors.
//   - rules.go turns to package pebble when that search drowns, and makes its rules work on one-way arcs.
//   - prioritised.go plans the agents one by one, which gives a far better first plan where it works.
//   - lns.go is the engine with which package lns improves a plan. sipp.go plans one agent round the paths in reservation.go.
//   - optimal.go finds a best plan by conflict-based search. optimal_conflict.go says how it splits, and optimal_joint.go is its low level.
package timed
