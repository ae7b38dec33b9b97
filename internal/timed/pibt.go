package timed

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/astar/astar/internal/roadmap"
)

// pibt generates the next configuration by priority inheritance with backtracking (Okumura and others, 2022).
// In it, each agent stays or takes one step, however long that and its turns take.
type pibt struct {
	*Problem
	random  rand.PCG
	choices []choice // a stack, with a part for each call of move

	at, next []node // by agent; next is none until it has chosen
	// By agent, as it last moved. They only rank its choices, so they need not be right after the search backtracks.
	headings []roadmap.Heading
	nodes    []nodeState
}

type nodeState struct {
	occupant, nextOccupant agentID
	lastExit               node // where the last agent to leave went
}

// choice is a node to which an agent may move, or its own.
type choice struct {
	rank int64
	to   node
}

func newPIBT(p *Problem) *pibt {
	g := &pibt{Problem: p, next: make([]node, len(p.starts)), nodes: make([]nodeState, p.graph.Len())}
	g.random.Seed(p.options.Seed, 0)
	for v := range g.nodes {
		g.nodes[v] = nodeState{none, none, none}
	}
	for _, start := range p.starts {
		g.headings = append(g.headings, start.Heading)
	}
	return g
}

// begin starts from a configuration. It keeps the slice, and does not copy it.
func (p *pibt) begin(at []node) {
	p.at = at
	for a, v := range at {
		p.nodes[v].occupant, p.next[a] = agentID(a), none
	}
}

// end clears the occupants. The new configuration stays in next.
func (p *pibt) end() {
	for a, v := range p.at {
		p.nodes[v].occupant = none
		if p.next[a] != none {
			p.nodes[p.next[a]].nextOccupant = none
		}
	}
}

// recordMoves notes the headings and the traffic of the moves from at to next.
func (p *pibt) recordMoves() {
	for a, from := range p.at {
		if to := p.next[a]; to != from {
			if p.nodes[from].lastExit = to; p.graph.Turns {
				p.headings[a] = p.graph.Between(from, to).Arrive(p.headings[a]).Heading
			}
		}
	}
}

// moveAll chooses a move for each agent that has none yet. It can fail only if some moves were fixed beforehand.
func (p *pibt) moveAll(order []agentID) bool {
	for _, a := range order {
		switch v := p.at[a]; {
		case p.next[a] != none:
		case v == p.goals[a] && p.nodes[v].nextOccupant == none:
			p.reserve(a, v)
		case !p.move(a):
			return false
		}
	}
	return true
}

func (p *pibt) reserve(a agentID, v node) { p.next[a], p.nodes[v].nextOccupant = v, a }

// tryReserve fixes an agent's move, unless that conflicts with the moves that are already fixed.
func (p *pibt) tryReserve(a agentID, to node) bool {
	if p.nodes[to].nextOccupant != none || p.closesBadCycle(a, to) {
		return false
	}
	p.reserve(a, to)
	return true
}

// closesBadCycle reports whether a move would complete a swap, or a rotation that is not allowed.
func (p *pibt) closesBadCycle(a agentID, to node) bool {
	ahead := p.nodes[to].occupant
	if ahead == none || p.next[ahead] == none {
		return false
	}
	length := 1
	for behind := a; behind != ahead; length++ {
		if behind = p.nodes[p.at[behind]].nextOccupant; behind == none {
			return false
		}
	}
	if length == 2 || p.options.NoRotations {
		return true
	}
	var crossings []node
	for range length {
		arc := p.graph.Between(p.at[a], to)
		if arc.Ticks > 1 || slices.Contains(crossings, arc.Crossing) {
			return true
		}
		if arc.Crossing != none {
			crossings = append(crossings, arc.Crossing)
		}
		a, to = p.nodes[p.at[a]].nextOccupant, p.at[a]
	}
	return false
}

// move is the recursive procedure of the paper. If all choices fail, the agent stays, and takes its node back from whoever pushed it.
func (p *pibt) move(a agentID) bool {
	from, first := p.at[a], len(p.choices)
	choices := p.pushChoices(a)
	defer func() { p.choices = p.choices[:first] }()
	partner := p.swapPartner(a, choices[0].to)
	if partner != none { // back out, or else wait, or else go on
		best := choices[0]
		choices = slices.DeleteFunc(choices[1:], func(c choice) bool { return c.to == from })
		p.choices = append(p.choices[:first], choices...)
		p.choices = append(p.choices, choice{to: from}, best)
		choices = p.choices[first:]
	}
	for _, c := range choices {
		if p.tryReserve(a, c.to) && p.inheritPriority(a) {
			if partner != none && c.to != from && p.next[partner] == none && p.mayEnter(partner, p.at[partner], from) {
				p.tryReserve(partner, from)
			}
			return true
		}
		if c.to == from {
			partner = none // the partner is pulled only by an agent that backs out
		}
	}
	p.reserve(a, from)
	return false
}

// inheritPriority makes the occupant of the node that an agent has reserved move next. It reports whether the node is then free.
func (p *pibt) inheritPriority(a agentID) bool {
	other := p.nodes[p.next[a]].occupant
	if other == none || p.next[other] != none || p.move(other) {
		return true
	}
	p.next[a] = none
	return false
}

// The low bits of a rank break ties between moves that reach the goal at the same tick.
const (
	chanceRanks    = 1 << 8
	againstTraffic = chanceRanks << 0
	pushesParked   = chanceRanks << 1
	hindersPusher  = chanceRanks << 2
	tickRank       = chanceRanks << 3
)

// pushChoices adds an agent's choices to the stack, best first, and returns them.
func (p *pibt) pushChoices(a agentID) []choice {
	from, first, f := p.at[a], len(p.choices), &p.fields[a]
	heading, pusher := p.headings[a], p.nodes[from].nextOccupant
	p.cover(a, roadmap.Pose{Node: from, Heading: heading})
	best := int64(1 << 62)
	for _, arc := range p.graph.Exits.Row(from) {
		if !p.mayEnter(a, from, arc.To) {
			continue
		}
		to, arrival := &p.nodes[arc.To], arc.Arrive(heading)
		rank := tickRank*int64(heading.TurnsTo(arc.Heading)+int32(arc.Ticks)+f.At(arrival.Node, arrival.Heading)) + int64(p.random.Uint64()%chanceRanks)
		if to.lastExit == from {
			rank += againstTraffic
		}
		if to.occupant != none && p.goals[to.occupant] == arc.To {
			rank += pushesParked
		}
		if pusher != none && p.isCloser(pusher, from, arc.To) {
			rank += hindersPusher
		}
		p.choices, best = append(p.choices, choice{rank, arc.To}), min(best, rank)
	}
	// A wait loses one tick, and comes after the moves that lose no more.
	wait := choice{best/tickRank*tickRank + 2*tickRank - 1, from}
	if from == p.goals[a] {
		wait.rank = 0
	}
	p.choices = append(p.choices, wait)
	slices.SortFunc(p.choices[first:], func(a, b choice) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.to, b.to)) })
	return p.choices[first:]
}

// isCloser reports whether a step leads an agent toward its goal. From beyond its field, any step is taken to do so.
func (p *pibt) isCloser(a agentID, from, to node) bool {
	distance := p.fields[a].Least(from)
	return distance == roadmap.Far || p.fields[a].Least(to) < distance
}
