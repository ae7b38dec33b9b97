package lifelong

import (
	"math"
	"math/rand/v2"
)

// worker tries changes on a plan that only it uses.
type worker struct {
	*plan
	searcher
	stepper *Stepper
	random  rand.PCG

	queue     []agentID // those that the change has taken out of the plan, in order
	touched   []agentID // the same, with those that it has put back on backtracking
	undoLog   []undoEntry
	oldStates []state // the paths of the entries that took agents out
	searches  int     // how many more the change may make
	slack     int64   // how far beyond its budget a path may go, since the agent that it displaces may gain

	order  []agentID // in which to try the agents
	tries  int64     // how many it has tried in this tick
	synced int       // how much of the annealer's journal the plan reflects
}

// A change displaces up to so many agents, in up to so many searches. In a packed fleet, nothing moves but by long chains.
const maxChain, maxSearches = 40, 70

// undoEntry records that an agent was taken out of the plan, or was put in with a new path.
type undoEntry struct {
	agent     agentID
	cost      int32
	isOut     bool
	firmUntil uint8
}

func (w *worker) intN(n int) int { return int(w.random.Uint64() >> 32 * uint64(n) >> 32) }

// takeOut removes all that can change of an agent's path, and returns its weighted cost.
func (w *worker) takeOut(a agentID) int64 {
	w.undoLog, w.oldStates = append(w.undoLog, undoEntry{a, w.costs[a], true, w.firmUntil[a]}), append(w.oldStates, w.path(a)...)
	w.queue, w.touched = append(w.queue, a), append(w.touched, a)
	w.keepCommitted(a)
	w.firmUntil[a] = maxWindow
	return int64(w.costs[a]) * int64(w.stepper.agents[a].weight)
}

func (w *worker) keepCommitted(a agentID) {
	w.remove(a)
	w.mark(w.path(a)[:w.stepper.agents[a].committed+1], a)
}

// undo goes back to when the log had some length.
func (w *worker) undo(length int) {
	for ; len(w.undoLog) > length; w.undoLog = w.undoLog[:len(w.undoLog)-1] {
		e := w.undoLog[len(w.undoLog)-1]
		if !e.isOut {
			w.keepCommitted(e.agent)
			continue
		}
		last := len(w.oldStates) - w.ticks
		copy(w.path(e.agent), w.oldStates[last:])
		w.oldStates, w.queue = w.oldStates[:last], w.queue[:len(w.queue)-1]
		w.costs[e.agent], w.firmUntil[e.agent] = e.cost, e.firmUntil
		w.insert(e.agent)
	}
}

// try replans an agent, then the one that it displaces, and so on. It keeps
// the result, whose agents are in the queue, if the weighted cost rises by no more than a tolerance.
func (w *worker) try(first agentID, tolerance int64) (isKept bool) {
	w.undoLog, w.oldStates, w.queue, w.touched = w.undoLog[:0], w.oldStates[:0], w.queue[:0], w.touched[:0]
	w.salt, w.searches, w.earliest = uint32(w.random.Uint64())|1, maxSearches, 0
	density := w.stepper.annealer.density
	if w.stepper.graph.Turns { // the agent in the way needs time to turn, and in a crowd so does the one in its way
		w.earliest = int((14*density + 23*int64(w.intN(one))) / (10 * one))
	}
	w.slack = waitWeight * (3*one + 20*density*density/one) / one
	isKept = w.replan(0, tolerance+w.takeOut(first))
	if !isKept {
		w.undo(0)
	}
	for _, a := range w.touched {
		w.firmUntil[a] = w.stepper.agents[a].committed
	}
	return isKept
}

// replan finds paths for the queue from an index on, that together cost no more than a budget, to which each displaced agent adds its old cost.
// If a displaced agent finds none, the one that displaced it tries again, and leaves it alone up to that tick.
func (w *worker) replan(index int, budget int64) bool {
	if index == len(w.queue) {
		return budget >= 0
	}
	a, logged := w.queue[index], len(w.undoLog)
	ag, path := &w.stepper.agents[a], w.path(a)
	attempts := 2
	if w.salt < math.MaxUint32/5 {
		attempts++
	}
	for ; attempts > 0 && w.searches > 0; attempts-- {
		w.searches--
		w.basePenalty = waitWeight
		if index == 0 { // the first agent is bolder, or it would only find the path that it had
			w.basePenalty = waitWeight / 3
		}
		limit, mayDisplace := budget/int64(ag.weight), w.searches > 0 && len(w.queue) < maxChain
		if mayDisplace {
			limit += w.slack
		}
		cost, ok := w.search(a, int32(min(limit, 1<<28)), mayDisplace)
		if !ok {
			return false
		}
		rest, displaced, displacedAt := budget-int64(cost)*int64(ag.weight), agentID(none), 0
		for tick := int(ag.committed) + 1; tick < w.ticks; tick++ {
			for other := w.conflict(path, tick); other != none; other = w.conflict(path, tick) {
				rest += w.takeOut(other)
				if displaced == none {
					displaced, displacedAt = other, tick
				}
			}
		}
		w.insert(a)
		w.costs[a], w.undoLog = cost, append(w.undoLog, undoEntry{agent: a})
		if w.replan(index+1, rest) {
			return true
		}
		w.undo(logged)
		if displaced == none {
			break
		}
		w.firmUntil[displaced] = max(w.firmUntil[displaced], uint8(displacedAt))
	}
	return false
}
