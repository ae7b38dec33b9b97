package mapf

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// agentID counts agents from 0.
type agentID = int32

// cellTable holds an agent or another index for each cell. It stores 1 more, so that a new table is all none.
type cellTable []int32

const none agentID = -1

func (t cellTable) at(c Cell) agentID     { return t[c] - 1 }
func (t cellTable) set(c Cell, a agentID) { t[c] = a + 1 }

// pibt generates the next configuration by priority inheritance with backtracking (Okumura and others, 2022).
// Agents choose their moves in order of priority. If one chooses an occupied cell, the occupant inherits
// its priority and chooses next. If the occupant cannot get out of the way, the first backtracks and chooses again.
type pibt struct {
	graph       *Graph
	noRotations bool
	random      rand.PCG
	scratch     *cellSet

	// By agent.
	fields    []*flowField // nil for an agent that has no goal, and only makes way
	at        []Cell
	next      []Cell         // noCell until it has chosen
	preferred []directionSet // the legal steps that lead closer to its goal

	// These are for a Stepper alone.
	holds []int32 // by agent, the ticks for which it must stay; empty until one is held
	zones []int32 // by cell, the area out of which an agent with no goal is not pushed; nil if there is no such rule

	occupiedNow, occupiedNext cellTable // the inverses of at and next
	lastEntry                 []uint8   // by cell, the direction in which it was last entered, as a set of one
}

func newPIBT(g *Graph, o Options) *pibt {
	p := &pibt{graph: g, noRotations: o.NoRotations, scratch: newCellSet(g), lastEntry: make([]uint8, len(g.exits))}
	p.occupiedNow, p.occupiedNext = make(cellTable, len(g.exits)), make(cellTable, len(g.exits))
	p.random.Seed(o.Seed, 0)
	return p
}

// begin starts a tick from a configuration. It keeps the slice, and does not copy it.
func (p *pibt) begin(at []Cell) {
	p.at, p.next, p.preferred = at, resized(p.next, len(at)), resized(p.preferred, len(at))
	clear(p.next)
	for a, c := range at {
		p.occupiedNow.set(c, agentID(a))
		p.preferred[a] = p.closer(agentID(a), c)
	}
}

// end clears the occupancy tables for the next tick. The new configuration stays in next.
func (p *pibt) end() {
	for a, c := range p.at {
		p.occupiedNow.set(c, none)
		p.occupiedNext.set(p.next[a], none)
	}
}

func (p *pibt) closer(a agentID, c Cell) directionSet {
	if fd := p.fields[a]; fd != nil && c != fd.goal {
		return fd.closer(c, p.scratch) & p.graph.exitsOf(c)
	}
	return 0
}

func (p *pibt) goal(a agentID) Cell {
	if p.fields[a] == nil {
		return noCell
	}
	return p.fields[a].goal
}

// candidates returns the moves of an agent, without one-way steps that would cut it off from its goal or, if it has none, its zone.
func (p *pibt) candidates(a agentID, c Cell) directionSet {
	moves := p.graph.exitsOf(c)
	switch {
	case p.isHeld(a):
		moves = 0
	case !p.graph.directed:
	case p.fields[a] == nil:
		moves &^= p.zoneExits(c)
	default:
		for oneWay := moves &^ p.graph.twoWay(c); oneWay != 0; oneWay = oneWay.rest() {
			if d := oneWay.first(); !p.fields[a].reaches(p.graph.step(c, d), p.scratch) {
				moves &^= setOf(d)
			}
		}
	}
	return moves | setOf(wait)
}

// zoneExits returns the steps from a cell that leave its zone.
func (p *pibt) zoneExits(c Cell) (exits directionSet) {
	for rest := p.graph.exitsOf(c); rest != 0 && p.zones != nil; rest = rest.rest() {
		if p.zones[p.graph.step(c, rest.first())] != p.zones[c] {
			exits |= setOf(rest.first())
		}
	}
	return exits
}

// isHeld reports whether an agent, which may be none, must stay where it is.
func (p *pibt) isHeld(a agentID) bool { return uint(a) < uint(len(p.holds)) && p.holds[a] > 0 }

// moveAll chooses a move for each agent that has none yet. It can fail only if some moves were fixed beforehand.
func (p *pibt) moveAll(order []agentID) bool {
	for _, a := range order {
		switch c := p.at[a]; {
		case p.next[a] != noCell:
		case p.preferred[a] == 0 && p.occupiedNext.at(c) == none:
			p.reserve(a, c)
		case !p.move(a):
			return false
		}
	}
	return true
}

// tryReserve fixes an agent's move, unless that conflicts with a move that is already fixed.
func (p *pibt) tryReserve(a agentID, d direction) bool {
	if !p.isFree(a, d) {
		return false
	}
	p.reserve(a, p.graph.step(p.at[a], d))
	return true
}

func (p *pibt) reserve(a agentID, c Cell) {
	p.next[a] = c
	p.occupiedNext.set(c, a)
}

// isFree reports whether a move conflicts with none of those that are already fixed.
func (p *pibt) isFree(a agentID, d direction) bool {
	from := p.at[a]
	to := p.graph.step(from, d)
	if p.occupiedNext.at(to) != none || d.isDiagonal() && p.isCrossed(from, d) {
		return false
	}
	// Follow the chain of moves ahead, to see if it comes back here. A swap is such a cycle of two, and is always forbidden.
	for ahead := p.occupiedNow.at(to); ahead != none && ahead != a; ahead = p.occupiedNow.at(to) {
		to = p.next[ahead]
		if to == from || to == noCell || !p.noRotations {
			return to != from
		}
	}
	return true
}

func (p *pibt) isCrossed(from Cell, d direction) bool {
	left, right := p.graph.flanks(from, d)
	goes := func(from, to Cell) bool {
		return p.occupiedNow.at(from) != none && p.next[p.occupiedNow.at(from)] == to
	}
	return goes(left, right) || goes(right, left)
}

// move is the recursive procedure of the paper. It tries the steps toward the goal, then a wait, then the other
// steps, or the reverse order in a swap. If all fail, the agent stays, and takes its cell back from whoever pushed it.
func (p *pibt) move(a agentID) bool {
	from, preferred := p.at[a], p.preferred[a]
	others := p.candidates(a, from) &^ (preferred | setOf(wait))
	tiers, partner := [...]directionSet{preferred, setOf(wait), others}, none
	d := p.breakTie(from, cmp.Or(preferred, setOf(wait)))
	if d != wait {
		partner = p.swapPartner(a, d)
	}
	if partner != none {
		tiers[0], tiers[2] = others, preferred
	}
	for _, tier := range tiers {
		for ; tier != 0; tier &^= setOf(d) {
			if !tier.has(d) {
				d = p.breakTie(from, tier)
			}
			if p.tryReserve(a, d) && p.inheritPriority(a) {
				p.pull(partner, from)
				p.lastEntry[p.next[a]] = cmp.Or(uint8(setOf(d)), p.lastEntry[from])
				return true
			}
			partner = none // the partner is pulled only if the first choice succeeds
		}
	}
	p.reserve(a, from)
	return false
}

// inheritPriority makes the occupant of the cell that an agent has reserved move next. It reports whether the cell is then free.
func (p *pibt) inheritPriority(a agentID) bool {
	other := p.occupiedNow.at(p.next[a])
	if other == none || p.next[other] != noCell || p.move(other) {
		return true
	}
	p.next[a] = noCell
	return false
}

// breakTie picks among equally good moves. It prefers the one that hinders the fewest neighbours, and then one
// that does not oppose the last traffic through its cell, so that streams form. Remaining ties are broken at random.
func (p *pibt) breakTie(from Cell, moves directionSet) direction {
	if moves.rest() == 0 {
		return moves.first()
	}
	const chanceBits = 8
	hindrance, chance, least := p.hindrance(from), p.random.Uint64(), uint32(math.MaxUint32)
	for ; moves != 0; moves = moves.rest() {
		d := moves.first()
		againstTraffic := uint32(p.lastEntry[p.graph.step(from, d)] >> d.opposite() & 1)
		rank := (hindrance>>(4*d)&15<<1|againstTraffic)<<chanceBits | uint32(chance%(1<<chanceBits))
		least = min(least, rank<<4|uint32(d))
		chance >>= chanceBits
	}
	return direction(least % 16)
}

// hindrance counts, in four bits for each direction, the neighbours that want to come through a cell and go on that way.
func (p *pibt) hindrance(c Cell) (counts uint32) {
	for rest := p.graph.directions(); rest != 0; rest = rest.rest() {
		d := rest.first()
		other := p.occupiedNow.at(p.graph.step(c, d))
		if other == none || !p.preferred[other].has(d.opposite()) {
			continue
		}
		for onward := p.closer(other, c); onward != 0; onward = onward.rest() {
			counts += 1 << (4 * onward.first())
		}
	}
	return counts
}

// resized returns a slice of some length, with the same memory if there is room. Its contents are left to the caller.
func resized[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length, length+length/4)
	}
	return s[:length]
}
