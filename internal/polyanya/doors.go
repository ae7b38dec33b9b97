package polyanya

import (
	"slices"

	"github.com/astar/astar/internal/plane"
)

// Change runs edit while no query does, so that each sees all of it or none. A cell is closed while anything,
// such as a door, blocks it. edit may call block, to add to a cell's count of blockers or take from it.
func (m *Mesh) Change(edit func(block func(cell, blockers int32))) {
	m.editing.Lock()
	defer m.editing.Unlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.change(edit)
}

func (m *Mesh) change(edit func(block func(cell, blockers int32))) {
	var room [1 + mostViews]*Mesh
	meshes := append(room[:0], m)
	for _, v := range m.recent {
		meshes = append(meshes, v.mesh)
	}
	for _, each := range meshes {
		each.revision++
	}
	var hasNewCell [len(room)]bool
	edit(func(base, blockers int32) {
		for i, each := range meshes {
			hasNewCell[i] = each.block(base, blockers) || hasNewCell[i]
		}
	})
	for i, each := range meshes {
		if hasNewCell[i] {
			each.findDeadEnds()
			m.landmarks.forget()
		}
	}
}

// block adds to a base cell's count of blockers, and reports whether that opens it for the first time.
func (m *Mesh) block(base, blockers int32) (isNew bool) {
	wasOpen, count := m.isOpen(base), m.cells[base].blockers+blockers
	hasFlipped := wasOpen != (count == 0)
	for _, c := range m.piecesOf(base) {
		m.cells[c].blockers = count
		if hasFlipped {
			m.reconnect(c)
		}
	}
	m.cells[base].blockers = count
	if hasFlipped {
		m.record(base)
		isNew, m.cells[base].hasBeenOpen = !m.cells[base].hasBeenOpen, true
	}
	return isNew
}

// A journal has the base cells that changed last, oldest first, so that a cache can redo just what lies there.
type journal struct {
	entries   []journalEntry
	forgotten uint64 // the last revision that has lost an entry
}

type journalEntry struct {
	revision uint64
	base     int32
}

func (m *Mesh) record(base int32) {
	const kept = 1024
	j := &m.journal
	if len(j.entries) == 2*kept {
		j.forgotten, j.entries = j.entries[kept-1].revision, slices.Delete(j.entries, 0, kept)
	}
	j.entries = append(j.entries, journalEntry{m.revision, base})
}

// changesSince returns the box of each base cell that has closed, opened or been cut since a revision. It reports false if that is too long ago.
func (m *Mesh) changesSince(revision uint64) (boxes []plane.Box, ok bool) {
	if revision < m.journal.forgotten {
		return nil, false
	}
	for _, entry := range slices.Backward(m.journal.entries) {
		if entry.revision <= revision {
			break
		}
		boxes = append(boxes, m.box(entry.base).Grown(m.margin()))
	}
	return boxes, true
}

// Read runs read while nothing changes. It must not query the mesh.
func (m *Mesh) Read(read func()) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	read()
}

// reconnect brings the neighbourhood of a cell up to date, after it has closed or opened.
func (m *Mesh) reconnect(c int32) {
	first, twins := m.cells[c].first, m.facing[m.cells[c].first:m.cells[c].end]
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
