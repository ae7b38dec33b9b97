package fleet

import (
	"iter"
	"slices"
)

// convoy is agents that step at one tick, each into the cell that the one before it leaves.
type convoy struct {
	tick    int
	agents  []int // good until the next convoy
	isCycle bool  // the first enters the cell of the last
}

// convoys yields each step of a safe plan once, by tick. A step comes after the one
// that makes room for it, except for the first of a cycle.
func convoys(plan Plan) iter.Seq[convoy] {
	return func(yield func(convoy) bool) {
		leavers := board[int32]{} // 1 + the agent that leaves at this tick, until it is yielded
		active := make([]int, len(plan.Paths))
		for a := range active {
			active[a] = a
		}
		var line []int
		for tick := 1; len(active) > 0; tick++ {
			active = slices.DeleteFunc(active, func(a int) bool { return len(plan.Paths[a]) <= tick })
			for _, a := range active {
				if path := plan.Paths[a]; path[tick-1] != path[tick] {
					*leavers.at(path[tick-1]) = int32(a + 1)
				}
			}
			for _, a := range active {
				// Only one agent enters each cell, so a line that ends in a cycle began on it.
				line = line[:0]
				start := plan.Paths[a][tick-1]
				cell := start
				for leaver := leavers.at(cell); *leaver != 0; leaver = leavers.at(cell) {
					ahead := int(*leaver) - 1
					*leaver = 0
					line = append(line, ahead)
					cell = plan.Paths[ahead][tick]
				}
				slices.Reverse(line)
				if len(line) > 0 && !yield(convoy{tick, line, cell == start}) {
					return
				}
			}
		}
	}
}
