package timed

import (
	"context"
	"errors"
	"slices"

	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/mapf"
	"github.com/astar/astar/internal/pebble"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/watch"
)

// solveByRules returns the moves of package pebble from a configuration to the goals. The error may be pebble.ErrUndecided.
//
// The rules need two-way arcs. But an agent can also go against a one-way arc that lies on a cycle, if all the agents on the cycle
// go round it, and it stops one short. That takes many moves, so it is the last resort.
func (p *Problem) solveByRules(ctx context.Context, config []node, bytes int64) ([]roadmap.Move, error) {
	solve := func(g *roadmap.Graph, noRotations bool) ([]pebble.Move, error) {
		return pebble.Solve(ctx, pebble.Roadmap{Graph: g}, config, p.goals, pebble.Options{NoRotations: noRotations, MaxMemory: bytes})
	}
	moves, err := solve(p.graph, p.options.NoRotations)
	if bytes -= roadmap.Bytes(p.graph.Len(), 2*len(p.graph.Exits.Items)); errors.Is(err, pebble.ErrUndecided) && bytes > 0 {
		if twoWay := withReverses(p.graph); len(twoWay.Exits.Items) > len(p.graph.Exits.Items) {
			if moves, err = solve(twoWay, true); errors.Is(err, pebble.ErrNoPlan) && !p.options.NoRotations {
				// Rotations on the added arcs cannot be made, but a proof must allow for those on the others.
				if _, err = solve(twoWay, false); err == nil {
					err = pebble.ErrUndecided
				}
			}
		}
	}
	if errors.Is(err, pebble.ErrNoPlan) {
		return nil, mapf.ErrNoPlan
	}
	if err != nil {
		return nil, err
	}
	return p.followArcs(ctx, config, moves, max(bytes/(2*moveBytes), int64(len(moves))))
}

// withReverses returns a graph in which each arc that lies on a cycle has a reverse.
func withReverses(g *roadmap.Graph) *roadmap.Graph {
	var exits csr.Rows[roadmap.Arc]
	components, lastSource := g.Components(), slices.Repeat([]node{none}, g.Len())
	for v := range node(g.Len()) {
		for _, arc := range g.Exits.Row(v) {
			exits.Items, lastSource[arc.To] = append(exits.Items, arc), v
		}
		for _, arc := range g.Entries.Row(v) {
			if lastSource[arc.To] != v && components[arc.To] == components[v] {
				exits.Items = append(exits.Items, arc)
			}
		}
		exits.EndRow()
	}
	return roadmap.New(exits, g.Turns)
}

// followArcs replaces each move against a one-way arc by a lap of the shortest cycle through that arc. It gives up after maxMoves.
func (p *Problem) followArcs(ctx context.Context, config []node, given []pebble.Move, maxMoves int64) (moves []roadmap.Move, err error) {
	occupants, clock := slices.Repeat([]agentID{none}, p.graph.Len()), watch.New(ctx)
	for a, v := range config {
		occupants[v] = agentID(a)
	}
	for _, m := range given {
		if p.graph.Find(m.From, m.To) != none {
			moves = append(moves, roadmap.Move{Agent: m.Agent, To: m.To})
		} else {
			moves = appendLap(moves, p.fewestSteps(m.From, m.To), occupants, maxMoves)
			if err := clock.Err(); err != nil {
				return nil, err
			}
		}
		if int64(len(moves)) > maxMoves {
			return nil, pebble.ErrUndecided
		}
		occupants[m.From], occupants[m.To] = none, m.Agent // there are no rotations if there are laps, which alone need this
	}
	return moves, nil
}

// appendLap takes the agent on a cycle's first node to its last, which is free. The others on it go all the way round.
func appendLap(moves []roadmap.Move, cycle []node, occupants []agentID, maxMoves int64) []roadmap.Move {
	var places []int
	for i, v := range slices.Backward(cycle) {
		if occupants[v] != none {
			places = append(places, i)
		}
	}
	for step := 1; step <= len(cycle) && int64(len(moves)) <= maxMoves; step++ {
		for _, i := range places {
			if i > 0 || step < len(cycle) {
				moves = append(moves, roadmap.Move{Agent: occupants[cycle[i]], To: cycle[(i+step)%len(cycle)]})
			}
		}
	}
	return moves
}

// fewestSteps returns the nodes of a way between two nodes, which must exist. It is a breadth-first search back from the second.
func (p *Problem) fewestSteps(from, to node) (way []node) {
	next := map[node]node{to: none}
	for open := []node{to}; open[0] != from; open = open[1:] {
		for _, arc := range p.graph.Entries.Row(open[0]) {
			if _, isSeen := next[arc.To]; !isSeen {
				next[arc.To], open = open[0], append(open, arc.To)
			}
		}
	}
	for v := from; v != none; v = next[v] {
		way = append(way, v)
	}
	return way
}
