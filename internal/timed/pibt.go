package timed

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/roadmap"
)

// pibt generates the next configuration by priority inheritance with backtracking (Okumura and others, 2022).
// In it, each agent stays or takes one step, however long that and its turns take.
//
// Were all agents to step in time with each other, a quick one would later have to wait for a slow one that had passed
// some node "first". So pibt follows the ticks that the steps will get, and an agent that is ahead of the clock
// moves only if it is pushed. The ticks are only advice: they need not be right after the search backtracks.
type pibt struct {
	*Problem
	random  rand.PCG
	choices []choice // a stack, with a part for each call of move
	clock   int64
	ticks   []int64 // scratch for advanceClock

	at, next []node // by agent; next is none until it has chosen
	agents   []agentTiming
	nodes    []nodeState
}

type agentTiming struct {
	readyAt int64 // the tick at which its last step ends
	heading roadmap.Heading
}

type nodeState struct {
	occupant, nextOccupant agentID
	lastExit               node  // where the last agent to leave went
	freeAt                 int64 // the first tick at which another may set off for it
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
		g.nodes[v] = nodeState{none, none, none, 0}
	}
	for _, start := range p.starts {
		g.agents = append(g.agents, agentTiming{heading: start.Heading})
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

// recordTicks follows some moves, in order, from the configuration in at.
func (p *pibt) recordTicks(moves []roadmap.Move) {
	for _, m := range moves {
		agent, from := &p.agents[m.Agent], p.at[m.Agent]
		arc := p.graph.Between(from, m.To)
		agent.readyAt = max(p.setOff(m.Agent, arc), p.nodes[m.To].freeAt) + int64(arc.Ticks)
		agent.heading = arc.Arrive(agent.heading).Heading
		p.nodes[from].freeAt, p.nodes[from].lastExit = agent.readyAt-1, m.To
	}
}

// setOff returns the first tick at which an agent can set off along an arc, if that is clear.
func (p *pibt) setOff(a agentID, arc roadmap.Arc) int64 {
	return max(p.clock, p.agents[a].readyAt+int64(p.agents[a].heading.TurnsTo(arc.Heading)))
}

// advanceClock goes on by a tick or more, until one in so many of the agents under way is ready. So slow steps need few configurations.
func (p *pibt) advanceClock(config []node, oneIn int) {
	p.clock++
	p.ticks = p.ticks[:0]
	ready := 0
	for a, v := range config {
		if v != p.goals[a] {
			p.ticks = append(p.ticks, p.agents[a].readyAt)
			ready += queue.Bit(p.agents[a].readyAt <= p.clock)
		}
	}
	if ready*oneIn < len(p.ticks) {
		slices.Sort(p.ticks)
		p.clock = p.ticks[(len(p.ticks)-1)/oneIn]
	}
}

// moveAll chooses a move for each agent that has none yet. It can fail only if some moves were fixed beforehand.
func (p *pibt) moveAll(order []agentID) bool {
	for _, a := range order {
		switch v := p.at[a]; {
		case p.next[a] != none:
		case (v == p.goals[a] || p.agents[a].readyAt > p.clock) && p.nodes[v].nextOccupant == none:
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
			if partner != none && p.next[partner] == none && p.mayEnter(partner, p.at[partner], from) {
				p.tryReserve(partner, from)
			}
			return true
		}
		partner = none // the partner is pulled only if the first choice succeeds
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
	heading, pusher := p.agents[a].heading, p.nodes[from].nextOccupant
	p.cover(a, roadmap.Pose{Node: from, Heading: heading})
	best := int64(1 << 62)
	for _, arc := range p.graph.Exits.Row(from) {
		if !p.mayEnter(a, from, arc.To) {
			continue
		}
		to, arrival := &p.nodes[arc.To], arc.Arrive(heading)
		rank := tickRank*(p.setOff(a, arc)+int64(arc.Ticks)+int64(f.At(arrival.Node, arrival.Heading))) + int64(p.random.Uint64()%chanceRanks)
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
