package mapf

import "slices"

// passage finds a way for one agent through a crowd that only makes way (after Papadimitriou and others, 1994).
// Where all steps go both ways, it finds one whenever moving one agent at a time can.
//
// It does not matter who is where in a crowd, and on each side of the agent the crowd can take any
// shape. So all that counts is how many free cells, or holes, lie on the side that it steps into.
// This is a breadth-first search over its steps, each with a range of such counts.
type passage struct {
	cuts
	crowd []Cell // where everyone is
	holes int    // in the whole part
	legs  []leg
	last  roster // by cell, the latest leg that ends there
}

// leg is a step that can be taken with any of a range of holes ahead, counting the cell that it ends at.
type leg struct {
	from, to        Cell
	holes           interval
	distance        int32 // from to, to the goal
	parent, sameEnd int32
}

type interval struct{ least, most int }

func (i interval) isEmpty() bool { return i.least > i.most }
func (i interval) within(other interval) interval {
	return interval{max(i.least, other.least), min(i.most, other.most)}
}

// fork describes a choice that comes before a leg: how to share out the holes ahead, other than
// the one that it ends at, between a pocket of the cells ahead and the rest of them.
type fork struct {
	at           Cell
	name         Cell // of the side that the next leg enters
	pocket, rest int  // their sizes
	// turnsBack says that the next leg enters the side that this one leaves. The pocket is then all other sides.
	turnsBack bool
}

func (p *passage) forkOf(from, at, next Cell) fork {
	_, ahead := p.side(from, at)
	behind, _ := p.side(at, from)
	name, size := p.side(at, next)
	if name == behind {
		size = len(p.cells) - 1 - size
	}
	return fork{at, name, size, ahead - 1 - size, name == behind}
}

func (p *passage) isInPocket(f *fork, c Cell) bool {
	name, _ := p.side(f.at, c)
	return (name == f.name) != f.turnsBack
}

// convert turns the holes in a fork's pocket into those ahead of the next leg, or back.
func (p *passage) convert(f *fork, holes interval) interval {
	if f.turnsBack {
		return interval{p.holes - holes.most, p.holes - holes.least}
	}
	return holes
}

// holesAmong counts them in some cells of the part, which number size and do not include skip.
func (p *passage) holesAmong(size int, skip Cell, isAmong func(Cell) bool) int {
	for _, c := range p.crowd {
		if size > 0 && c != skip && p.holds(c) && isAmong(c) {
			size--
		}
	}
	return size
}

// find appends the legs of a way to the goal or, if that is shorter, to within a distance of it, with room ahead for the rest.
// Each has the holes with which the others can follow. It appends none if there is no way.
func (p *passage) find(dst []leg, start Cell, fd *field, distance int, w *wave) []leg {
	for _, l := range p.legs {
		p.last.set(l.to, nobody)
	}
	p.legs = p.legs[:0]
	p.cover(start)
	p.holes = p.holesAmong(len(p.cells)-1, start, func(Cell) bool { return true })
	origin := leg{to: start, distance: int32(fd.distance(start, w))}
	for exits := p.floor.exitsOf(start); exits != 0; exits = exits.rest() {
		name, size := p.side(start, p.floor.step(start, exits.first()))
		holes := p.holesAmong(size, start, func(c Cell) bool { other, _ := p.side(start, c); return other == name })
		p.offer(origin, nobody, exits.first(), interval{holes, holes}, fd, w)
	}
	for i := 0; i < len(p.legs); i++ {
		l := p.legs[i]
		if int(l.distance) <= distance && int(l.distance) < l.holes.most || l.distance == 0 {
			p.legs[i].holes.least = max(l.holes.least, int(l.distance)+1)
			return p.appendLegs(dst, int32(i))
		}
		for exits := p.floor.exitsOf(l.to); exits != 0; exits = exits.rest() {
			f := p.forkOf(l.from, l.to, p.floor.step(l.to, exits.first()))
			inPocket := interval{l.holes.least - 1 - f.rest, l.holes.most - 1}.within(interval{0, f.pocket})
			p.offer(l, int32(i), exits.first(), p.convert(&f, inPocket), fd, w)
		}
	}
	return dst
}

// offer adds a leg after another, unless it is impossible or nothing new.
func (p *passage) offer(before leg, parent int32, d direction, holes interval, fd *field, w *wave) {
	from, to := before.to, p.floor.step(before.to, d)
	holes.least = max(holes.least, 1)
	if holes.isEmpty() || !fd.reaches(to, w) {
		return
	}
	for i := p.last.at(to); i != nobody; i = p.legs[i].sameEnd {
		if p.legs[i].from == from && holes.within(p.legs[i].holes) == holes {
			return
		}
	}
	p.legs = append(p.legs, leg{from, to, holes, int32(fd.distanceAfter(from, int(before.distance), d, w)), parent, p.last.at(to)})
	p.last.set(to, int32(len(p.legs)-1))
}

func (p *passage) appendLegs(dst []leg, last int32) []leg {
	next := p.legs[last]
	for dst = append(dst, next); next.parent != nobody; dst = append(dst, next) {
		l := p.legs[next.parent]
		f := p.forkOf(l.from, l.to, next.to)
		inPocket := p.convert(&f, next.holes)
		l.holes = l.holes.within(interval{inPocket.least + 1, inPocket.most + 1 + f.rest})
		next = l
	}
	slices.Reverse(dst)
	return dst
}
