package lifelong

import "github.com/astar/astar/internal/roadmap"

// agentID counts agents from 0.
type agentID = int32

const none = roadmap.None

// state is what an agent holds at one tick.
type state struct {
	node     roadmap.Node
	ahead    roadmap.Node // the far end of a slow step that is under way, or none
	crossing roadmap.Node // that of a step which is under way or has just ended, or none
	left     uint16       // the ticks until it is at ahead
	heading  roadmap.Heading
}

func standing(node roadmap.Node, h roadmap.Heading) state {
	return state{node: node, ahead: none, crossing: none, heading: h}
}

// next returns the state a tick later, for an agent that ends the step it is in and starts no other.
func (s state) next() state {
	switch s.left {
	case 0:
		s.crossing = none
	case 1:
		s.node, s.ahead, s.left = s.ahead, none, 0
	default:
		s.left--
	}
	return s
}

// target returns the node that an agent is at or is entering.
func (s state) target() roadmap.Node {
	if s.left > 0 {
		return s.ahead
	}
	return s.node
}

// begin returns the state a tick after an agent sets off along an arc.
func (s state) begin(a roadmap.Arc) state {
	return state{s.node, a.To, a.Crossing, a.Ticks, s.heading}.next()
}

// plan is a path for each agent through the ticks from 0, which is now, to the end of the window. No two conflict.
// It can always be made a tick longer, by letting everyone end their steps and wait.
type plan struct {
	ticks       int // in a path: the window, and now
	noRotations bool
	states      []state   // by agent and tick
	holders     []agentID // by place and tick, 1 + the agent that holds it
	costs       []int32   // by agent
	pending     []agentID // scratch for impose
}

func (p *plan) path(a agentID) []state { return p.states[int(a)*p.ticks:][:p.ticks] }

func (p *plan) count() agentID { return agentID(len(p.costs)) }

func (p *plan) removeAll() {
	for a := range p.count() {
		p.remove(a)
	}
}

// layOut inserts every agent, of which none may be in the plan, with its path cut or stretched to so many ticks.
func (p *plan) layOut(places, ticks int) {
	if ticks != p.ticks {
		states := make([]state, len(p.costs)*ticks)
		for a := range p.count() {
			path := states[int(a)*ticks:][:ticks]
			stopBy(path, copy(path, p.path(a))-1)
		}
		p.states, p.ticks = states, ticks
	}
	if len(p.holders) < places*ticks {
		p.holders = make([]agentID, places*ticks)
	}
	for a := range p.count() {
		p.insert(a)
	}
}

func (p *plan) holder(place roadmap.Node, tick int) agentID {
	return p.holders[int(place)*p.ticks+tick] - 1
}

// mark writes a holder into every place that a path holds.
func (p *plan) mark(path []state, a agentID) {
	for tick := range path {
		s := &path[tick]
		p.holders[int(s.node)*p.ticks+tick] = a + 1
		if s.ahead != none {
			p.holders[int(s.ahead)*p.ticks+tick] = a + 1
		}
		if s.crossing != none {
			p.holders[int(s.crossing)*p.ticks+tick] = a + 1
		}
	}
}

func (p *plan) insert(a agentID) { p.mark(p.path(a), a) }
func (p *plan) remove(a agentID) { p.mark(p.path(a), none) }

// opponent returns an agent that a one-tick step would swap with, or form a forbidden rotation with, or none. The step sets off at the tick.
func (p *plan) opponent(from, to roadmap.Node, tick int) agentID {
	ahead, behind := p.holder(to, tick), p.holder(from, tick+1)
	if ahead == none || ahead == behind {
		return ahead
	}
	if !p.noRotations || behind == none {
		return none
	}
	for a := ahead; a != none; {
		now, next := &p.path(a)[tick], p.path(a)[tick+1].node
		switch {
		case now.left > 0 || next == now.node || p.holder(next, tick+1) != a: // it takes no one-tick step, or is being replanned
			return none
		case next == from:
			return ahead
		case next == to:
			return none
		}
		a = p.holder(next, tick)
	}
	return none
}

// conflict returns an agent that is in the way of a path, which is not in the plan, as it goes on to a tick. It returns none if there is none.
func (p *plan) conflict(path []state, tick int) agentID {
	s := &path[tick]
	other := p.holder(s.node, tick)
	if other == none && s.ahead != none {
		other = p.holder(s.ahead, tick)
	}
	if other == none && s.crossing != none {
		other = p.holder(s.crossing, tick)
	}
	if before := path[tick-1].node; other == none && before != s.node {
		other = p.opponent(before, s.node, tick-1)
	}
	return other
}

func (p *plan) fits(path []state) bool {
	for tick := 1; tick < len(path); tick++ {
		if p.conflict(path, tick) != none {
			return false
		}
	}
	return true
}

// stopBy makes a path start no step that it has not begun by a tick.
func stopBy(path []state, tick int) {
	for ; tick+1 < len(path); tick++ {
		path[tick+1] = path[tick].next()
	}
}

// impose inserts an agent whose path may conflict. Of two that conflict, the one that set off later stops short.
// That ends, since each time there is one step fewer, and agents that start no step do not conflict.
func (p *plan) impose(first agentID) {
	for p.pending = append(p.pending[:0], first); len(p.pending) > 0; {
		a := p.pending[len(p.pending)-1]
		p.pending = p.pending[:len(p.pending)-1]
		path := p.path(a)
		for tick := 1; tick < p.ticks; tick++ {
			other := p.conflict(path, tick)
			if other == none {
				continue
			}
			if mine, its := lastDeparture(path, tick), lastDeparture(p.path(other), tick); mine > its {
				stopBy(path, mine)
			} else {
				p.remove(other)
				stopBy(p.path(other), its)
				p.pending = append(p.pending, other)
			}
			tick = 0
		}
		p.insert(a)
	}
}

// stop makes an agent start no step that it has not begun by a tick.
func (p *plan) stop(a agentID, tick int) {
	p.remove(a)
	stopBy(p.path(a), tick)
	p.impose(a)
}

// lastDeparture returns the last tick before a given one at which a path begins a step, or -1.
func lastDeparture(path []state, tick int) int {
	for tick--; tick >= 0; tick-- {
		if path[tick].left == 0 && (path[tick+1].left > 0 || path[tick+1].node != path[tick].node) {
			break
		}
	}
	return tick
}
