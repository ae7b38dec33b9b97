package mapf

// drafter finds paths in MDDs, and the conflicts between them.
type drafter struct {
	*diagrams
	patches layer    // where the agent can get to: the layers of all ticks, one after another
	starts  []int    // by tick, where each starts in patches
	taken   []uint64 // by tile, the cells of denied
	denied  []Cell
}

func newDrafter(m *meter) *drafter {
	return &drafter{diagrams: newDiagrams(m), taken: make([]uint64, len(m.floor.gates))}
}

// conflictsOf returns those that an entrant would have on a path, with those of the others that have paths.
func (d *drafter) conflictsOf(i int, p Path, entrants []entrant) (conflicts []conflict) {
	for j, other := range entrants {
		q := other.path
		if j == i || q == nil {
			continue
		}
		from, otherFrom, end := p[0], q[0], max(len(p), len(q))
		for tick := 1; tick < end; tick++ {
			to, otherTo := p.at(tick), q.at(tick)
			if to == otherTo || from != otherFrom && d.floor.swapsOrCrosses(from, to, otherFrom, otherTo) {
				conflicts = append(conflicts, conflict{pair{min(i, j), max(i, j)}, tick, to != otherTo})
			}
			from, otherFrom = to, otherTo
		}
		d.spend(end / 4)
	}
	return conflicts
}

// route returns a path in an entrant's MDD. It collides with the others' paths only where
// it can go on in no other way, so if any path is clear of them, this one is.
func (d *drafter) route(i int, entrants []entrant) Path {
	m := entrants[i].mdd
	d.patches, d.starts = append(d.patches[:0], m.at(0)...), append(d.starts[:0], 0)
	for tick := range m.deadline() {
		d.forward.hold(d.patches[d.starts[tick]:])
		d.starts = append(d.starts, len(d.patches))
		d.denyOthers(i, entrants, tick)
		for _, p := range m.at(tick + 1) {
			if cells := d.forward.reached(p) &^ d.taken[p.tile]; cells != 0 {
				d.patches = append(d.patches, patch{p.tile, cells})
			}
		}
		if len(d.patches) == d.starts[tick+1] {
			d.patches = d.forward.appendReached(d.patches, m.at(tick+1))
		}
	}
	d.spend(2*len(d.patches) + len(entrants)*m.deadline())
	path := make(Path, m.deadline()+1)
	path[m.deadline()] = m.goal()
	for tick := m.deadline() - 1; tick >= 0; tick-- {
		d.forward.hold(d.patches[d.starts[tick]:d.starts[tick+1]])
		path[tick] = d.origin(i, entrants, tick, path[tick+1])
	}
	return path.Trimmed()
}

// denyOthers marks as taken the cells that the moves of all but one entrant put out of reach.
func (d *drafter) denyOthers(i int, entrants []entrant, tick int) {
	for _, c := range d.denied {
		d.taken[c.tile()] = 0
	}
	d.denied = d.denied[:0]
	for j := range entrants {
		p := entrants[j].path
		if j == i || p == nil {
			continue
		}
		from, to := p.at(tick), p.at(tick+1)
		if d.floor.hasDiagonals() || d.forward.holds(to) {
			d.denied = d.forward.appendDenied(d.denied, from, d.floor.direction(from, to))
		} else {
			d.denied = append(d.denied, to)
		}
	}
	for _, c := range d.denied {
		d.taken[c.tile()] |= c.bit()
	}
}

// origin picks the held cell from which an entrant comes to another. It prefers a wait, so as to arrive early.
func (d *drafter) origin(i int, entrants []entrant, tick int, to Cell) Cell {
	if d.forward.holds(to) {
		return to
	}
	origins := d.forward.origins(to)
	for origins.count() > 1 && d.isOpposed(i, entrants, tick, d.floor.step(to, origins.first()), to) {
		origins = origins.rest()
	}
	return d.floor.step(to, origins.first())
}

func (d *drafter) isOpposed(i int, entrants []entrant, tick int, from, to Cell) bool {
	for j := range entrants {
		if p := entrants[j].path; j != i && p != nil && d.floor.swapsOrCrosses(from, to, p.at(tick), p.at(tick+1)) {
			return true
		}
	}
	return false
}

// repair routes the entrants whose MDDs no longer allow their paths.
func (d *drafter) repair(dr *draft) {
	for i := range dr.entrants {
		m := &dr.entrants[i]
		if m.checked != m.mdd && d.isLive() && !m.mdd.allows(m.path) {
			p := d.route(i, dr.entrants)
			dr.setPath(i, p, d.conflictsOf(i, p, dr.entrants))
		}
		m.checked = m.mdd
	}
}

// bypass gives one of two entrants a path with fewer conflicts, if it can (Boyarski and others, 2015).
func (d *drafter) bypass(dr *draft, entrants pair) bool {
	for _, i := range entrants {
		p := d.route(i, dr.entrants)
		conflicts := d.conflictsOf(i, p, dr.entrants)
		if len(conflicts) < dr.countConflicts(i) {
			dr.setPath(i, p, conflicts)
			return true
		}
	}
	return false
}
