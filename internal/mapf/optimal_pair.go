package mapf

import "slices"

// This file finds where two agents can be at once, tick by tick, as mutex propagation does (Zhang
// and others, 2020). However many ways they have to collide, across a room, along a corridor or
// on a goal, one pass sees them all, so no such shape needs a rule of its own.

// relation says where two agents can be together at one tick.
type relation struct {
	cells []Cell  // of the first agent
	all   layer   // of the second
	rows  []patch // for each of cells, a part of all, with its empty patches left in
}

func (r *relation) row(i int) layer { return r.rows[i*len(r.all):][:len(r.all)] }

// reset relates no cell of one layer to any of another.
func (r *relation) reset(first, second layer) {
	r.cells, r.all = first.appendCells(r.cells[:0]), second
	r.rows = resized(r.rows, len(r.cells)*len(second))
	for j, p := range second {
		r.rows[j] = patch{tile: p.tile}
	}
	for done := len(second); done < len(r.rows); done *= 2 {
		copy(r.rows[done:], r.rows[:done])
	}
}

// project returns the cells of each agent that are related to any.
func (r *relation) project(first, second layer) (layer, layer) {
	second = append(second, r.row(0)...)
	for i, c := range r.cells {
		var related uint64
		for j, p := range r.row(i) {
			second[j].cells |= p.cells
			related |= p.cells
		}
		if related != 0 {
			first = first.plus(c)
		}
	}
	return first, slices.DeleteFunc(second, func(p patch) bool { return p.cells == 0 })
}

// product is the scratch for going through two MDDs at once.
type product struct {
	relations []relation // by tick, from the first at which the agents can meet
	back      relation
	parts     [2][]layer // what is left of each agent's layers, by the same ticks
	rows      []int32    // by cell, 1 + its row in the relation being filled
	reached   []uint64
	denied    []Cell
}

// reconcile narrows two MDDs to the cells that are on a pair of paths that do not collide.
// It returns nils if there is no such pair. It may leave MDDs as they are if they are very wide.
func (d *diagrams) reconcile(a, b *mdd) (*mdd, *mdd) {
	if known, ok := d.reconciled[[2]*mdd{a, b}]; ok {
		return known[0], known[1]
	}
	const mostPatches, entryBytes = 1 << 21, 128
	first, last := d.meeting(a, b)
	ab, ba := productSize(a, b, first, last), productSize(b, a, first, last)
	left := [2]*mdd{a, b}
	switch {
	case first >= last || min(ab, ba) > min(mostPatches, d.spareMemory/4/patchBytes):
		// Branching will settle any conflict.
	case ab <= ba:
		left[0], left[1] = d.sweep(a, b, first, last)
	default:
		left[1], left[0] = d.sweep(b, a, first, last)
	}
	d.reconciled[[2]*mdd{a, b}], d.reconciled[left] = left, left
	d.bytes += entryBytes
	return left[0], left[1]
}

// meeting returns the ticks before and after all those in which two agents might share or swap cells.
func (d *diagrams) meeting(a, b *mdd) (first, last int) {
	end := max(a.deadline(), b.deadline())
	first = end
	for tick := range end {
		d.forward.hold(a.at(tick + 1))
		if d.forward.holdsAny(b.at(tick)) || d.forward.holdsAny(b.at(tick+1)) {
			first, last = min(first, tick), tick+1
		}
	}
	d.spend(end)
	return first, last
}

func productSize(a, b *mdd, first, last int) (patches int64) {
	for tick := first; tick <= last; tick++ {
		patches += int64(a.at(tick).width()) * int64(len(b.at(tick))+1)
	}
	return patches
}

// sweep goes forward to find where the agents can get together, and back to keep what leads on from there.
func (d *diagrams) sweep(a, b *mdd, first, last int) (*mdd, *mdd) {
	p, count := &d.product, last-first+1
	for len(p.relations) < count {
		p.relations = append(p.relations, relation{})
		p.parts[0], p.parts[1] = append(p.parts[0], nil), append(p.parts[1], nil)
	}
	relations := p.relations[:count]
	relations[0].reset(a.at(first), b.at(first))
	for i := range relations[0].cells {
		copy(relations[0].row(i), b.at(first))
	}
	for i := 1; i < count && d.isLive(); i++ {
		room := cap(relations[i].rows)
		relations[i].reset(a.at(first+i), b.at(first+i))
		d.bytes += patchBytes * int64(cap(relations[i].rows)-room)
		canGoOn := d.advance(d.forward, &relations[i-1], &relations[i])
		if !canGoOn {
			return nil, nil
		}
	}
	for i := count - 2; i >= 0 && d.isLive(); i-- {
		p.back.reset(a.at(first+i), b.at(first+i))
		d.advance(d.backward, &relations[i+1], &p.back)
		for j, part := range p.back.rows {
			relations[i].rows[j].cells &= part.cells
		}
	}
	if d.err != nil {
		return a, b
	}
	for i := range relations {
		p.parts[0][i], p.parts[1][i] = relations[i].project(p.parts[0][i][:0], p.parts[1][i][:0])
	}
	return d.narrowed(a, first, p.parts[0][:count]...), d.narrowed(b, first, p.parts[1][:count]...)
}

// advance fills an empty relation with where one tick takes the agents. It reports whether that is anywhere.
func (d *diagrams) advance(s *spreader, from, to *relation) bool {
	p := &d.product
	d.spend(4*len(from.cells) + len(from.rows) + len(to.rows))
	p.reached = resized(p.reached, len(to.all))
	for i, c := range to.cells {
		p.rows[c] = int32(i + 1)
	}
	var anywhere uint64
	for i, c := range from.cells {
		if i == 0 || !slices.Equal(from.row(i), from.row(i-1)) {
			s.hold(from.row(i))
			for j, target := range to.all {
				p.reached[j] = s.reached(target)
			}
		}
		for moves := s.floor.exitsOf(c) | only(wait); moves != 0; moves = moves.rest() {
			if row := p.rows[s.floor.step(c, moves.first())]; row != 0 {
				p.denied = s.appendDenied(p.denied[:0], c, moves.first())
				anywhere |= p.addAllowed(to.row(int(row - 1)))
			}
		}
	}
	for _, c := range to.cells {
		p.rows[c] = 0
	}
	return anywhere != 0
}

// addAllowed adds to a row the cells that are reached and not denied. It returns 0 if there are none.
func (p *product) addAllowed(row layer) (added uint64) {
	for j, cells := range p.reached {
		for _, c := range p.denied {
			if c.tile() == row[j].tile {
				cells &^= c.bit()
			}
		}
		row[j].cells |= cells
		added |= cells
	}
	return added
}
