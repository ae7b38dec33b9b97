package fleet

import (
	"iter"
	"slices"
)

// moveChain is a line of agents that step at one tick, each into the cell that the one before it leaves.
type moveChain struct {
	tick    int
	agents  []int // valid until the next chain is yielded
	isCycle bool  // the first enters the cell of the last, so the chain is a rotation
}

// moveChains yields every move of a plan before some tick, up to which it has no conflict. It yields them in chains, by tick.
// A step comes after the one that makes room for it, except for the first step of a rotation. A turn is a chain of its own.
func moveChains[N comparable](plan PlanOf[N], isGrid bool, end int) iter.Seq[moveChain] {
	return func(yield func(moveChain) bool) {
		leavers := newNodeMap[N, int32](isGrid) // 1 + the agent that leaves at this tick, until it is yielded
		active := make([]int, len(plan.Paths))
		for a := range active {
			active[a] = a
		}
		var chain []int
		for tick := 1; len(active) > 0 && tick < end; tick++ {
			active = slices.DeleteFunc(active, func(a int) bool { return len(plan.Paths[a]) <= tick })
			for i, a := range active {
				if path := plan.Paths[a]; path[tick-1] != path[tick] {
					*leavers.at(path[tick-1]) = int32(a + 1)
				} else if plan.turnsAt(a, tick) && !yield(moveChain{tick, active[i : i+1], false}) {
					return
				}
			}
			for _, a := range active {
				// Only one agent enters each cell, so a chain that ends in a cycle began on it.
				chain = chain[:0]
				start := plan.Paths[a][tick-1]
				cell := start
				for leaver := leavers.at(cell); *leaver != 0; leaver = leavers.at(cell) {
					ahead := int(*leaver) - 1
					*leaver = 0
					chain = append(chain, ahead)
					cell = plan.Paths[ahead][tick]
				}
				slices.Reverse(chain)
				if len(chain) > 0 && !yield(moveChain{tick, chain, cell == start}) {
					return
				}
			}
		}
	}
}
