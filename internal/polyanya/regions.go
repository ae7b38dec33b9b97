package polyanya

import "slices"

// regions labels the connected components. When a cell closes or opens, the work is for the smaller of the parts concerned.
type regions struct {
	last   int64 // the last label that was given out
	floods [2][]int32
	marks  []uint8 // by cell, 1 more than the flood that has it
}

func (m *Mesh) labelRegions() {
	var stack []int32
	for seed := range int32(len(m.cells)) {
		if m.cells[seed].region != 0 {
			continue
		}
		m.regions.last++
		m.cells[seed].region = m.regions.last
		for stack = append(stack, seed); len(stack) > 0; {
			c := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, s := range m.sidesOf(c) {
				if s.across != wall && m.cells[m.sides[s.across].cell].region == 0 {
					m.cells[m.sides[s.across].cell].region = m.regions.last
					stack = append(stack, m.sides[s.across].cell)
				}
			}
		}
	}
}

// floodBoth floods from two cells by turns. If they are not joined, it returns the cells of the
// region whose flood ended first, and whichever of a and b is in the other region.
func (m *Mesh) floodBoth(a, b int32) (smaller []int32, inLarger int32) {
	r, seeds := &m.regions, [2]int32{a, b}
	if len(r.marks) < len(m.cells) {
		r.marks = make([]uint8, cap(m.cells))
	}
	for i, seed := range seeds {
		r.floods[i], r.marks[seed] = append(r.floods[i][:0], seed), uint8(i+1)
	}
	defer r.clearMarks()
	for step := 0; ; step++ {
		for i := range seeds {
			if step == len(r.floods[i]) {
				return r.floods[i], seeds[1-i]
			}
			if m.spread(i, r.floods[i][step]) {
				return nil, a
			}
		}
	}
}

// spread adds a cell's neighbours to a flood, and reports whether it has met the other.
func (m *Mesh) spread(flood int, c int32) (hasMet bool) {
	r := &m.regions
	for _, s := range m.sidesOf(c) {
		if s.across == wall {
			continue
		}
		next := m.sides[s.across].cell
		if r.marks[next] == 0 {
			r.floods[flood], r.marks[next] = append(r.floods[flood], next), uint8(flood+1)
		}
		hasMet = hasMet || r.marks[next] != uint8(flood+1)
	}
	return hasMet
}

func (r *regions) clearMarks() {
	for _, flood := range r.floods {
		for _, c := range flood {
			r.marks[c] = 0
		}
	}
}

func (m *Mesh) relabel(cells []int32, region int64) {
	for _, c := range cells {
		m.cells[c].region = region
	}
}

// unlink makes a side a wall. If that splits a region, the smaller part gets a new label.
func (m *Mesh) unlink(s, twin int32) {
	m.sides[s].across, m.sides[twin].across = wall, wall
	m.separate(m.sides[s].cell, m.sides[twin].cell)
}

// link undoes unlink. If it joins two regions, the smaller takes the label of the larger.
func (m *Mesh) link(s, twin int32) {
	if a, b := m.sides[s].cell, m.sides[twin].cell; m.cells[a].region != m.cells[b].region {
		smaller, inLarger := m.floodBoth(a, b)
		m.relabel(smaller, m.cells[inLarger].region)
	}
	m.sides[s].across, m.sides[twin].across = twin, s
}

// joinRegions opens the ways through the sides of new pieces. The border is the sides that faced the pieces which they replace.
// It floods beyond the pieces only between two places on the border that were in one region, and that the pieces do not join.
func (m *Mesh) joinRegions(fresh, border []int32) {
	isFresh := m.regions.last + 1 // the least label of a new piece
	for _, s := range fresh {
		m.regions.last++
		m.cells[m.sides[s].cell].region = m.regions.last
	}
	linkAll := func(least int64) {
		for _, s := range fresh {
			twin := m.facing[s]
			if twin != wall && m.sides[s].across == wall && m.isOpen(m.sides[s].cell) && m.isOpen(m.sides[twin].cell) && m.cells[m.sides[twin].cell].region >= least {
				m.link(s, twin)
			}
		}
	}
	linkAll(isFresh)
	var apart []int32 // a cell of the border for each group of joined pieces
	groups := map[int64]bool{}
	for _, s := range border {
		c, twin := m.sides[s].cell, m.facing[s]
		switch {
		case !m.isOpen(c):
		case twin == wall || !m.isOpen(m.sides[twin].cell):
			apart = append(apart, c)
		case !groups[m.cells[m.sides[twin].cell].region]:
			groups[m.cells[m.sides[twin].cell].region], apart = true, append(apart, c)
		}
	}
	linkAll(0)
	var distinct []int32 // no two are joined
	for _, c := range apart {
		i := slices.IndexFunc(distinct, func(other int32) bool { return m.cells[other].region == m.cells[c].region })
		if i < 0 {
			distinct = append(distinct, c)
		} else if distinct[i] != c && m.separate(distinct[i], c) {
			distinct = append(distinct, c)
		}
	}
}

// separate gives the smaller of two cells' regions a new label, unless they are joined.
func (m *Mesh) separate(a, b int32) (areApart bool) {
	cutOff, _ := m.floodBoth(a, b)
	m.regions.last++
	m.relabel(cutOff, m.regions.last)
	return cutOff != nil
}
