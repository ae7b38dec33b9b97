package polyanya

// Change runs edit while no query does, so that each sees all of it or none. A cell is closed while anything,
// such as a door, blocks it. edit may call block, to add to a cell's count of blockers or take from it.
func (m *Mesh) Change(edit func(block func(cell, blockers int32))) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.revision++
	hasNewCell := false
	edit(func(c, blockers int32) {
		wasOpen := m.isOpen(c)
		m.cells[c].blockers += blockers
		if m.isOpen(c) != wasOpen {
			m.reconnect(c)
			hasNewCell = hasNewCell || !m.cells[c].hasBeenOpen
			m.cells[c].hasBeenOpen = true
		}
	})
	if hasNewCell {
		m.findDeadEnds()
	}
}

// Read runs read while nothing changes. It must not query the mesh.
func (m *Mesh) Read(read func()) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	read()
}

// reconnect brings the neighbourhood of a cell up to date, after it has closed or opened.
func (m *Mesh) reconnect(c int32) {
	first, twins := m.cells[c].first, m.twins[m.cells[c].first:m.cells[c].end]
	for i, twin := range twins {
		switch {
		case twin == wall || !m.isOpen(m.sides[twin].cell):
		case m.isOpen(c):
			m.link(first+int32(i), twin)
		default:
			m.unlink(first+int32(i), twin)
		}
	}
	for i, twin := range twins {
		m.markCorner(first + int32(i))
		if twin != wall {
			m.markCorner(twin)
			m.markCorner(m.sides[twin].next)
		}
	}
}

// IsOpen reports whether nothing blocks a cell.
func (m *Mesh) IsOpen(cell int32) bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.isOpen(cell)
}
