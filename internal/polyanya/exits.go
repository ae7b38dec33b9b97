package polyanya

import "github.com/astar/astar/internal/plane"

// An Exit is a way out of a cell: the middle of a side, or a link.
type Exit struct {
	To            int32 // a base cell
	Leave, Arrive plane.Point
	Cost          float64 // of getting from the one to the other
}

// EachExit visits the ways out of the open ground of some base cells. visit must not use the mesh.
func (m *Mesh) EachExit(bases []int32, visit func(Exit)) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	s := m.borrowSearch()
	defer m.searches.Put(s)
	s.setUp(Options{})
	for _, base := range bases {
		for _, cell := range m.piecesOf(base) {
			for _, out := range m.sidesOf(cell) {
				if out.across != wall {
					middle := out.at.Plus(m.end(&out)).Times(0.5)
					visit(Exit{m.cells[m.sides[out.across].cell].base, middle, middle, 0})
				}
			}
			for _, arc := range s.arcsFrom(cell) {
				for _, after := range s.cellsAfter(arc) {
					visit(Exit{m.cells[after].base, s.arcs[arc].from, s.arcs[arc].to, s.arcs[arc].cost})
				}
			}
		}
	}
}
