package polyanya

// Change runs edit while no query does, so that each sees all of it or none.
// edit may call lock, to add locks to a cell or, with a negative number, to take them off.
func (m *Mesh) Change(edit func(lock func(cell, locks int32))) {
	m.doors.Lock()
	defer m.doors.Unlock()
	hasNewCell := false
	edit(func(c, locks int32) {
		wasOpen := m.isOpen(c)
		m.cells[c].locks += locks
		if m.isOpen(c) != wasOpen {
			m.reconnect(c)
			hasNewCell = hasNewCell || !m.cells[c].isWalked
			m.cells[c].isWalked = true
		}
	})
	if hasNewCell {
		m.findPockets()
	}
}

// Read runs look while nothing changes. It must not query the mesh.
func (m *Mesh) Read(look func()) {
	m.doors.RLock()
	defer m.doors.RUnlock()
	look()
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

// IsOpen reports whether a cell has no locks.
func (m *Mesh) IsOpen(cell int32) bool {
	m.doors.RLock()
	defer m.doors.RUnlock()
	return m.isOpen(cell)
}
