package mapf

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// agentID counts agents from 0.
type agentID = int32

// roster holds an agent, or nobody, for each cell.
type roster []int32

const nobody agentID = -1

func (r roster) at(c Cell) agentID     { return r[c] - 1 }
func (r roster) set(c Cell, a agentID) { r[c] = a + 1 }

// pibt picks one safe move for every agent, by priority inheritance with backtracking
// (Okumura and others, 2022). Agents choose in order. One that chooses an occupied cell
// makes the occupant choose next, and chooses again if the occupant cannot get out of the way.
type pibt struct {
	floor       *Floor
	noRotations bool
	random      rand.PCG
	wave        *wave

	// By agent.
	fields []*field // nil for one that has no goal, and only makes way
	at     []Cell
	next   []Cell // noCell until it has chosen
	wishes []ways // the legal steps that lead closer to its goal

	here, claims roster  // by at, and by next
	trails       []uint8 // by cell, as a set, the direction in which it was last entered
}

func newPIBT(f *Floor, o Options) *pibt {
	p := &pibt{floor: f, noRotations: o.NoRotations, wave: newWave(f), here: make(roster, len(f.exits)), claims: make(roster, len(f.exits))}
	p.trails = make([]uint8, len(f.exits))
	p.random.Seed(o.Seed, 0)
	return p
}

// begin starts a tick with the agents at some cells, which it keeps.
func (p *pibt) begin(at []Cell) {
	p.at, p.next, p.wishes = at, resized(p.next, len(at)), resized(p.wishes, len(at))
	clear(p.next)
	for a, c := range at {
		p.here.set(c, agentID(a))
		p.wishes[a] = p.closer(agentID(a), c)
	}
}

// end takes the agents off the floor. Their moves stay in next.
func (p *pibt) end() {
	for a, c := range p.at {
		p.here.set(c, nobody)
		p.claims.set(p.next[a], nobody)
	}
}

func (p *pibt) closer(a agentID, c Cell) ways {
	if fd := p.fields[a]; fd != nil && c != fd.goal {
		return fd.closer(c, p.wave) & p.floor.exitsOf(c)
	}
	return 0
}

func (p *pibt) goal(a agentID) Cell {
	if p.fields[a] == nil {
		return noCell
	}
	return p.fields[a].goal
}

// options returns the moves of an agent, without one-way steps that would cut it off from its goal.
func (p *pibt) options(a agentID, c Cell) ways {
	options := p.floor.exitsOf(c)
	if p.floor.directed && p.fields[a] != nil {
		for oneWay := options &^ p.floor.twoWay(c); oneWay != 0; oneWay = oneWay.rest() {
			if d := oneWay.first(); !p.fields[a].reaches(p.floor.step(c, d), p.wave) {
				options &^= only(d)
			}
		}
	}
	return options | only(wait)
}

// moveAll lets the agents that have not chosen do so. It fails only if moves were forced.
func (p *pibt) moveAll(order []agentID) bool {
	for _, a := range order {
		switch c := p.at[a]; {
		case p.next[a] != noCell:
		case p.wishes[a] == 0 && p.claims.at(c) == nobody:
			p.claim(a, c)
		case !p.move(a):
			return false
		}
	}
	return true
}

// force makes an agent's choice for it. It reports false if that collides with an earlier choice.
func (p *pibt) force(a agentID, d direction) bool {
	if !p.isFree(a, d) {
		return false
	}
	p.claim(a, p.floor.step(p.at[a], d))
	return true
}

func (p *pibt) claim(a agentID, c Cell) {
	p.next[a] = c
	p.claims.set(c, a)
}

// isFree reports whether a move collides with none that has been chosen.
func (p *pibt) isFree(a agentID, d direction) bool {
	from := p.at[a]
	to := p.floor.step(from, d)
	if p.claims.at(to) != nobody || d.isDiagonal() && p.isCrossed(from, d) {
		return false
	}
	// A swap is the shortest rotation.
	for ahead := p.here.at(to); ahead != nobody && ahead != a; ahead = p.here.at(to) {
		to = p.next[ahead]
		if to == from || to == noCell || !p.noRotations {
			return to != from
		}
	}
	return true
}

func (p *pibt) isCrossed(from Cell, d direction) bool {
	a, b := d.sides()
	left, right := p.floor.step(from, a), p.floor.step(from, b)
	goes := func(from, to Cell) bool { return p.here.at(from) != nobody && p.next[p.here.at(from)] == to }
	return goes(left, right) || goes(right, left)
}

// move chooses for an agent. If it reports false, the agent stays, and has taken back its cell from whoever pushed it.
func (p *pibt) move(a agentID) bool {
	from, wishes := p.at[a], p.wishes[a]
	others := p.options(a, from) &^ (wishes | only(wait))
	tiers, partner := [...]ways{wishes, only(wait), others}, nobody
	d := p.pick(from, cmp.Or(wishes, only(wait)))
	if d != wait {
		partner = p.swapPartner(a, d)
	}
	if partner != nobody {
		tiers[0], tiers[2] = others, wishes
	}
	for _, tier := range tiers {
		for ; tier != 0; tier &^= only(d) {
			if !tier.has(d) {
				d = p.pick(from, tier)
			}
			if p.force(a, d) && p.clearWay(a) {
				p.pull(partner, from)
				p.trails[p.next[a]] = cmp.Or(uint8(only(d)), p.trails[from])
				return true
			}
			partner = nobody
		}
	}
	p.claim(a, from)
	return false
}

// clearWay makes the occupant of the cell that an agent has claimed leave it.
func (p *pibt) clearWay(a agentID) bool {
	other := p.here.at(p.next[a])
	if other == nobody || p.next[other] != noCell || p.move(other) {
		return true
	}
	p.next[a] = noCell
	return false
}

// pick returns one of some equally good moves: that which hinders the fewest neighbours, and
// then one that is not against the last traffic, so that lanes form. Chance settles the rest.
func (p *pibt) pick(from Cell, moves ways) direction {
	if moves.rest() == 0 {
		return moves.first()
	}
	const chanceBits = 8
	hindrance, chance, least := p.hindrance(from), p.random.Uint64(), uint32(math.MaxUint32)
	for ; moves != 0; moves = moves.rest() {
		d := moves.first()
		upstream := uint32(p.trails[p.floor.step(from, d)] >> d.opposite() & 1)
		rank := (hindrance>>(4*d)&15<<1|upstream)<<chanceBits | uint32(chance%(1<<chanceBits))
		least = min(least, rank<<4|uint32(d))
		chance >>= chanceBits
	}
	return direction(least % 16)
}

// hindrance counts, in four bits for each direction, the neighbours that want to come through a cell and go on that way.
func (p *pibt) hindrance(c Cell) (counts uint32) {
	for sides := p.floor.sides(); sides != 0; sides = sides.rest() {
		d := sides.first()
		other := p.here.at(p.floor.step(c, d))
		if other == nobody || !p.wishes[other].has(d.opposite()) {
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
