package pebble

import "slices"

// shorten drops each round trip that brings an agent back to a node which no other agent has entered meanwhile.
// The agent could as well have stayed. That often frees other agents of their trips, so it goes over the moves again.
func shorten(moves []Move, starts []Node, nodes int) []Move {
	const leastGain = 200 // a pass must drop one move in so many to earn another
	// For each move, these are the one before it into the same node, and by the same agent.
	type link struct{ sameNode, sameAgent int32 }
	links, lastInto, lastBy := make([]link, len(moves)), make(table, nodes), make(table, len(starts))
	lastRotation := make(table, len(starts))
	for {
		clear(lastInto)
		clear(lastBy)
		clear(lastRotation)
		for i, m := range moves {
			entry := lastInto.at(m.To)
			for entry != none && moves[entry].Agent == none {
				entry = links[entry].sameNode
			}
			links[i] = link{entry, lastBy.at(m.Agent)}
			lastInto.set(m.To, int32(i))
			lastBy.set(m.Agent, int32(i))
			if m.IsRotation {
				lastRotation.set(m.Agent, int32(i))
			}
			isBack := entry == none && starts[m.Agent] == m.To || entry != none && moves[entry].Agent == m.Agent
			if isBack && lastRotation.at(m.Agent) <= entry {
				for j := int32(i); j != entry; j = links[j].sameAgent {
					moves[j].Agent = none
				}
				lastBy.set(m.Agent, entry)
			}
		}
		before := len(moves)
		moves = slices.DeleteFunc(moves, func(m Move) bool { return m.Agent == none })
		if before-len(moves) <= before/leastGain {
			return moves
		}
	}
}
