package oracle

import (
	"slices"

	"github.com/astar/astar"
)

// Agents is a few agents on one graph, on which every edge takes one tick. There may be up to six.
type Agents struct {
	Graph         astar.Graph[astar.Point, float64]
	Starts, Goals []astar.Point
	NoRotations   bool
}

// lineup is where all agents are, and which of them will never move again.
type lineup struct {
	at   [6]astar.Point
	done [6]bool
}

// LeastCost returns the least sum of the ticks at which the agents last arrive, or false if they
// cannot all arrive. It is A* over lineups, in which a tick costs 1 for each agent that is not done.
func (a Agents) LeastCost() (cost int, ok bool) {
	type entry struct {
		lineup
		cost int
	}
	distances := a.distances()
	var open [][]entry // by cost plus the distances left
	cheapest := map[lineup]int{}
	offer := func(l lineup, cost int) {
		if old, seen := cheapest[l]; seen && old <= cost {
			return
		}
		cheapest[l] = cost
		total := cost
		for i, goal := range a.Goals {
			left, reaches := distances[l.at[i]][goal]
			if !reaches {
				return
			}
			total += left
		}
		for len(open) <= total {
			open = append(open, nil)
		}
		open[total] = append(open[total], entry{l, cost})
	}
	var start lineup
	copy(start.at[:], a.Starts)
	offer(start, 0)
	for total := 0; total < len(open); total++ {
		for len(open[total]) > 0 {
			e := open[total][len(open[total])-1]
			open[total] = open[total][:len(open[total])-1]
			if slices.Equal(e.at[:len(a.Goals)], a.Goals) {
				return e.cost, true
			}
			if e.cost == cheapest[e.lineup] {
				a.eachMove(e.lineup, e.lineup, 0, e.cost, offer)
			}
		}
	}
	return 0, false
}

// distances returns the fewest steps between all points that the agents can reach.
func (a Agents) distances() map[astar.Point]map[astar.Point]int {
	ticks := astar.GraphFunc(func(from astar.Point, add func(astar.Point, int)) {
		for _, e := range a.Graph.AppendEdges(nil, from) {
			add(e.To, 1)
		}
	})
	distances := map[astar.Point]map[astar.Point]int{}
	for p := range Distances(ticks, a.Starts...) {
		distances[p] = Distances(ticks, p)
	}
	return distances
}

// eachMove visits every safe way for the agents from the i-th on to complete a move.
func (a Agents) eachMove(from, to lineup, i, cost int, visit func(lineup, int)) {
	if i == len(a.Goals) {
		if !a.NoRotations || !rotates(from.at[:i], to.at[:i]) {
			visit(to, cost)
		}
		return
	}
	try := func(p astar.Point, done bool, cost int) {
		for j := range i {
			// Steps that swap or cross have the same midpoint.
			if p == to.at[j] || from.at[i].Add(p) == from.at[j].Add(to.at[j]) {
				return
			}
		}
		to.at[i], to.done[i] = p, done
		a.eachMove(from, to, i+1, cost, visit)
	}
	if from.at[i] == a.Goals[i] {
		try(from.at[i], true, cost)
	}
	if !from.done[i] {
		try(from.at[i], false, cost+1)
		for _, e := range a.Graph.AppendEdges(nil, from.at[i]) {
			try(e.To, false, cost+1)
		}
	}
}

// rotates reports whether some agents that move each take the place of another of them.
func rotates(from, to []astar.Point) bool {
	for first := range from {
		ahead := first
		for range from {
			if ahead >= 0 {
				ahead = slices.Index(from, to[ahead])
			}
			if ahead == first && from[first] != to[first] {
				return true
			}
		}
	}
	return false
}
