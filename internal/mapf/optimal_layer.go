package mapf

import "math/bits"

// layer is the cells where an agent may be at one tick. No two patches have the same tile.
type layer []patch

func layerOf(c Cell) layer { return layer{{c.tile(), c.bit()}} }

func (l layer) has(c Cell) bool { return cellsIn(l, c.tile())&c.bit() != 0 }

func (l layer) width() (cells int) {
	for _, p := range l {
		cells += bits.OnesCount64(p.cells)
	}
	return cells
}

func (l layer) appendCells(dst []Cell) []Cell {
	for _, p := range l {
		for rest := p.cells; rest != 0; rest &= rest - 1 {
			dst = append(dst, Cell(p.tile<<6|bits.TrailingZeros64(rest)))
		}
	}
	return dst
}

// plus adds a cell that is in the last tile of a layer, or in a new one.
func (l layer) plus(c Cell) layer {
	if len(l) == 0 || l[len(l)-1].tile != c.tile() {
		return append(l, patch{c.tile(), c.bit()})
	}
	l[len(l)-1].cells |= c.bit()
	return l
}

func (l layer) without(c Cell) (rest layer) {
	for _, p := range l {
		if p.tile == c.tile() {
			p.cells &^= c.bit()
		}
		if p.cells != 0 {
			rest = append(rest, p)
		}
	}
	return rest
}

// spreader holds one layer at a time, and tells where its cells lead in one tick.
type spreader struct {
	floor, back *Floor   // each is the other with its steps turned round
	cells       []uint64 // by tile
	held        layer
}

// newSpreaders returns one that goes forward in time, and one that goes backward.
func newSpreaders(f *Floor) (forward, backward *spreader) {
	back := f.turnedRound()
	return &spreader{floor: f, back: back, cells: make([]uint64, len(f.gates))},
		&spreader{floor: back, back: f, cells: make([]uint64, len(f.gates))}
}

// turnedRound returns the floor on which every step goes the other way.
func (f *Floor) turnedRound() *Floor {
	if !f.directed {
		return f
	}
	back := *f
	back.exits, back.gates = make([]uint8, len(f.exits)), make([][8]uint64, len(f.gates))
	for c, exits := range f.exits {
		for rest := ways(exits); rest != 0; rest = rest.rest() {
			to := f.step(Cell(c), rest.first())
			back.setExits(to, back.exits[to]|uint8(only(rest.first().opposite())))
		}
	}
	return &back
}

func (s *spreader) hold(l layer) {
	for _, p := range s.held {
		s.cells[p.tile] = 0
	}
	s.held = append(s.held[:0], l...)
	for _, p := range l {
		s.cells[p.tile] = p.cells
	}
}

func (s *spreader) holds(c Cell) bool { return s.cells[c.tile()]&c.bit() != 0 }

func (s *spreader) holdsAny(l layer) bool {
	for _, p := range l {
		if s.cells[p.tile]&p.cells != 0 {
			return true
		}
	}
	return false
}

// reached returns the cells of a patch that a wait or a step leads to.
func (s *spreader) reached(p patch) uint64 {
	t, row, entries := p.tile, s.floor.columns, &s.back.gates[p.tile]
	c := s.cells[t]
	cells := c |
		entries[west]&(c<<1&^firstColumn|s.cells[t-1]>>7&firstColumn) |
		entries[east]&(c>>1&^lastColumn|s.cells[t+1]<<7&lastColumn) |
		entries[north]&(c<<8|s.cells[t-row]>>56) |
		entries[south]&(c>>8|s.cells[t+row]<<56)
	for i := range s.floor.slides {
		slide := &s.floor.slides[i]
		cells |= entries[slide.way.opposite()] & slide.move(s.cells[t-slide.tiles])
	}
	return cells & p.cells
}

// appendReached appends the part of a layer that a wait or a step leads to.
func (s *spreader) appendReached(dst, l layer) layer {
	for _, p := range l {
		if cells := s.reached(p); cells != 0 {
			dst = append(dst, patch{p.tile, cells})
		}
	}
	return dst
}

// origins returns the directions from a cell to the held cells that lead to it.
func (s *spreader) origins(c Cell) (origins ways) {
	for rest := s.back.exitsOf(c) | only(wait); rest != 0; rest = rest.rest() {
		if s.holds(s.floor.step(c, rest.first())) {
			origins |= only(rest.first())
		}
	}
	return origins
}

// appendDenied appends the cells that another agent's move puts out of reach: the one where it
// ends, and any to which the only way is to swap with it or to cross it.
func (s *spreader) appendDenied(dst []Cell, from Cell, d direction) []Cell {
	to := s.floor.step(from, d)
	dst = append(dst, to)
	if d != wait && s.holds(to) && s.origins(from) == only(d) {
		dst = append(dst, from)
	}
	if d.isDiagonal() {
		a, b := d.sides()
		left, right := s.floor.step(from, a), s.floor.step(from, b)
		if s.holds(left) && s.origins(right) == only(s.floor.direction(right, left)) {
			dst = append(dst, right)
		}
		if s.holds(right) && s.origins(left) == only(s.floor.direction(left, right)) {
			dst = append(dst, left)
		}
	}
	return dst
}
