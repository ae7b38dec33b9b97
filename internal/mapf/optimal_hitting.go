package mapf

import (
	"math"
	"slices"
)

// hitter finds the least delays that hit every core, by branch and bound. As it gives an agent
// some delay, it takes that off the agent's demands, so each branch is a problem of the same kind.
type hitter struct {
	*meter
	// Scratch, by agent.
	prices [][]int // what is left of the cost of each tick of delay
	roots  []agentID
	scores []int
}

func newHitter(m *meter) *hitter {
	count := len(m.starts)
	return &hitter{meter: m, prices: make([][]int, count), roots: make([]agentID, count), scores: make([]int, count)}
}

// hit returns delays that hit all cores and cost less than limit, if there are any. An agent may come
// more than once, and its delays add up. They are the cheapest, or else they cost no more than enough.
func (h *hitter) hit(cores []core, enough, limit int) (delays []demand, cost int, ok bool) {
	if limit <= 0 || !h.isLive() {
		return nil, 0, false
	}
	parts := h.split(cores)
	bounds, rest := make([]int, len(parts)), 0
	for i, part := range parts {
		bounds[i] = h.bound(part)
		rest += bounds[i]
	}
	for i, part := range parts {
		if cost+rest >= limit {
			return nil, 0, false
		}
		rest -= bounds[i]
		if i == len(parts)-1 {
			bounds[i] = max(bounds[i], enough-cost) // the others had to be least, to leave it the most
		}
		more, extra, found := h.branch(part, bounds[i], limit-cost-rest)
		if !found {
			return nil, 0, false
		}
		delays, cost = append(delays, more...), cost+extra
	}
	return delays, cost, true
}

// branch is hit for cores that hang together. Either one demand is granted, or it is refused.
func (h *hitter) branch(cores []core, enough, limit int) (delays []demand, cost int, ok bool) {
	choice := h.choose(cores)
	delays, cost, ok = h.hit(granted(cores, choice), enough-choice.delay, limit-choice.delay)
	if ok {
		delays, cost = append(delays, choice), cost+choice.delay
		limit = cost
	}
	if ok && cost <= enough {
		return delays, cost, true
	}
	rest, possible := refused(cores, choice)
	if possible {
		others, less, found := h.hit(rest, enough, limit)
		if found {
			return others, less, true
		}
	}
	return delays, cost, ok
}

// granted returns what is left to hit once an agent has been given a delay.
func granted(cores []core, choice demand) []core {
	rest := make([]core, 0, len(cores))
	for _, c := range cores {
		switch i := c.placeOf(choice.agent); {
		case i < 0:
			rest = append(rest, c)
		case c[i].delay > choice.delay:
			c = slices.Clone(c)
			c[i].delay -= choice.delay
			rest = append(rest, c)
		}
	}
	return rest
}

// refused returns the cores for an agent that must have less than some delay.
func refused(cores []core, choice demand) (rest []core, possible bool) {
	rest = slices.Clone(cores)
	for j, c := range cores {
		if i := c.placeOf(choice.agent); i >= 0 && c[i].delay >= choice.delay {
			if len(c) == 1 {
				return nil, false
			}
			rest[j] = slices.Delete(slices.Clone(c), i, i+1)
		}
	}
	return rest, true
}

// choose returns a demand that is all of a core, or else the least of the agent that is in most short cores.
func (h *hitter) choose(cores []core) demand {
	const weight = 1 << 12 // of a core, which is halved for each of its agents
	clear(h.scores)
	best := cores[0][0].agent
	for _, c := range cores {
		if len(c) == 1 {
			return c[0]
		}
		for _, d := range c {
			h.scores[d.agent] += 1 + weight>>len(c)
			if h.scores[d.agent] > h.scores[best] {
				best = d.agent
			}
		}
	}
	choice := demand{best, math.MaxInt}
	for _, c := range cores {
		if i := c.placeOf(best); i >= 0 {
			choice.delay = min(choice.delay, c[i].delay)
		}
	}
	return choice
}

// split returns the sets of cores that share no agent, the largest last. In each, short cores come first.
func (h *hitter) split(cores []core) (parts [][]core) {
	for a := range h.roots {
		h.roots[a] = agentID(a)
	}
	for _, c := range cores {
		root := h.root(c[0].agent)
		for _, d := range c[1:] {
			h.roots[h.root(d.agent)] = root
		}
	}
	numbers := h.scores
	clear(numbers)
	for _, c := range cores {
		root := h.root(c[0].agent)
		if numbers[root] == 0 {
			parts = append(parts, nil)
			numbers[root] = len(parts)
		}
		parts[numbers[root]-1] = append(parts[numbers[root]-1], c)
	}
	for _, part := range parts {
		slices.SortStableFunc(part, func(a, b core) int { return len(a) - len(b) })
	}
	slices.SortStableFunc(parts, func(a, b []core) int { return len(a) - len(b) })
	return parts
}

func (h *hitter) root(a agentID) agentID {
	for h.roots[a] != a {
		h.roots[a] = h.roots[h.roots[a]]
		a = h.roots[a]
	}
	return a
}

// bound returns a cost that no hitting set is below. Each tick of delay costs 1, and
// each core in turn claims from those costs what it takes to hit it, so that none counts twice.
func (h *hitter) bound(cores []core) (sum int) {
	for a := range h.prices {
		h.prices[a] = h.prices[a][:0]
	}
	for _, c := range cores {
		h.spend(4 * len(c))
		least := math.MaxInt
		for _, d := range c {
			for len(h.prices[d.agent]) < d.delay {
				h.prices[d.agent] = append(h.prices[d.agent], 1)
			}
			price := 0
			for _, p := range h.prices[d.agent][:d.delay] {
				price += p
			}
			least = min(least, price)
		}
		// Late ticks go first, for fewer other cores need them.
		for _, d := range c {
			for owed, tick := least, d.delay-1; owed > 0; tick-- {
				owed -= h.prices[d.agent][tick]
				h.prices[d.agent][tick] = 0
			}
		}
		sum += least
	}
	return sum
}
