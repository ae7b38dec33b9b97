package lifelong

import (
	"math/rand/v2"
)

// worker improves a copy of the plan.
type worker struct {
	plan
	stepper *Stepper
	random  rand.PCG
	work    int

	// The search.
	labels                    []label
	open                      []uint64
	closed                    []uint32
	stamp, salt, noise        uint32
	limit                     int32
	mayDisplace               uint8
	basePenalty, penaltyRange int32

	// The change that is being tried.
	visits          []uint8 // by agent, how often it has been replanned
	firmUntil       []uint8 // by agent, the last tick at which it may not be displaced
	touched         []agentID
	log             []change
	oldStates       []state
	queue           []agentID
	searches        int
	tried, accepted int
}

// change is an entry of the undo log: an agent was taken out of the plan, or put back in.
type change struct {
	agent agentID
	cost  int32
	isOut bool
}

func (w *worker) intN(n int) int { return int(w.random.Uint64() >> 32 * uint64(n) >> 32) }

// takeOut removes an agent's path, to be replanned, and returns its weighted cost.
func (w *worker) takeOut(a agentID) int64 {
	w.log, w.oldStates = append(w.log, change{a, w.costs[a], true}), append(w.oldStates, w.path(a)...)
	w.remove(a)
	w.mark(w.path(a)[:w.stepper.agents[a].committed+1], a)
	w.queue, w.touched = append(w.queue, a), append(w.touched, a)
	w.visits[a]++
	return int64(w.costs[a]) * int64(w.stepper.agents[a].weight)
}

func (w *worker) undo(length int) {
	for len(w.log) > length {
		c := w.log[len(w.log)-1]
		w.log = w.log[:len(w.log)-1]
		path := w.path(c.agent)
		if !c.isOut {
			w.remove(c.agent)
			w.mark(path[:w.stepper.agents[c.agent].committed+1], c.agent)
			continue
		}
		last := len(w.oldStates) - w.ticks
		copy(path, w.oldStates[last:])
		w.oldStates, w.costs[c.agent] = w.oldStates[:last], c.cost
		w.queue = w.queue[:len(w.queue)-1]
		w.visits[c.agent]--
		w.insert(c.agent)
	}
}

// try replans an agent, then those that it displaces, and so on. It keeps the result if the cost rises by no more than a tolerance.
func (w *worker) try(first agentID, tolerance int64) bool {
	w.log, w.oldStates, w.queue, w.touched = w.log[:0], w.oldStates[:0], w.queue[:0], w.touched[:0]
	w.salt, w.searches = uint32(w.random.Uint64())|1, int(P.Searches)
	isKept := w.replan(0, tolerance+w.takeOut(first))
	w.tried++
	if !isKept {
		w.undo(0)
	} else if len(w.queue) > 1 {
		w.accepted++
	}
	for _, a := range w.touched {
		w.visits[a], w.firmUntil[a] = 0, 0
	}
	return isKept
}

func (w *worker) replan(done int, budget int64) bool {
	if done == len(w.queue) {
		return budget >= 0
	}
	a, unit, logged := w.queue[done], waitWeight*w.stepper.discounts[0], len(w.log)
	weight, path := int64(w.stepper.agents[a].weight), w.path(a)
	for attempt := 0; attempt < int(P.Attempts) && w.searches > 0; attempt++ {
		w.searches--
		w.basePenalty, w.penaltyRange = int32(P.Pen*float64(unit)), int32(P.PenR*float64(unit))
		mayDisplace := uint8(max(min(int(P.Fan), int(P.Chain)-len(w.queue), w.searches), 0))
		if done == 0 {
			w.basePenalty, w.penaltyRange = int32(P.Pen0*float64(unit)), int32(P.PenR0*float64(unit))
			mayDisplace = uint8(P.Fan0)
		}
		limit := budget / weight
		if mayDisplace > 0 || done+1 < len(w.queue) {
			limit += int64(P.Slack * float64(unit))
		}
		cost, ok := w.search(a, int32(min(limit, 1<<28)), mayDisplace)
		if !ok {
			return false
		}
		rest, displaced, at := budget-int64(cost)*weight, agentID(none), 0
		w.costs[a] = cost
		for tick := int(w.stepper.agents[a].committed) + 1; tick < w.ticks; tick++ {
			for other := w.conflict(path, tick); other != none; other = w.conflict(path, tick) {
				rest += w.takeOut(other)
				if displaced == none {
					displaced, at = other, tick
				}
			}
		}
		w.insert(a)
		w.log = append(w.log, change{agent: a})
		if w.replan(done+1, rest) {
			return true
		}
		w.undo(logged)
		if displaced == none {
			break
		}
		w.firmUntil[displaced] = max(w.firmUntil[displaced], uint8(at+int(P.Firm)))
	}
	return false
}
