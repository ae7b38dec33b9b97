package polyanya

import (
	"slices"

	"github.com/astar/astar/internal/plane"
)

// carving is what obstacles have done to the base cells. A carved cell stays in the lists, with no way in or out.
type carving struct {
	identity []int32       // by base cell, its own number
	carved   []*carvedCell // by base cell; nil for one that is whole
	facing   []int32       // by side, its twin among the present pieces, as if all were open

	// What a change frees, the next uses again.
	spareCells    map[int32][]int32 // by number of sides
	spareVertices []int32
	baseVertices  int32
	uses          []int32 // by vertex past those, the sides that start there
}

type carvedCell struct {
	shapes   []*Shape
	pieces   []int32
	boxes    []plane.Box     // by piece
	splits   [][]plane.Point // by side, its ends and the points that divide it, in the same order as its twin has them
	isBuried bool            // one shape covers all of it, so its splits do not matter
}

// piecesOf returns the cells that now make up a base cell: itself, unless an obstacle touches it. There may be none.
// The caller must not change the list.
func (m *Mesh) piecesOf(base int32) []int32 {
	if c := m.carved[base]; c != nil {
		return c.pieces
	}
	return m.identity[base : base+1]
}

// Carve adds some shapes, removes others and runs edit as Change does, all as one change. Queries go on while it
// works out the new pieces, and wait only while it puts them in. After an error nothing has changed.
func (m *Mesh) Carve(added, removed []*Shape, edit func(block func(cell, blockers int32))) error {
	m.editing.Lock()
	defer m.editing.Unlock()
	p, err := m.planCuts(added, removed)
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.change(edit)
	m.replacePieces(p)
	return nil
}

// An edge is a directed segment in a base cell.
type edge struct {
	base     int32
	from, to plane.Point
}

func (m *Mesh) edgeOf(s int32) edge {
	return edge{m.cells[m.sides[s].cell].base, m.sides[s].at, m.end(&m.sides[s])}
}

// A replacement lists what a change of pieces has touched.
type replacement struct {
	bases, dropped []int32 // cells
	fresh          []int32 // the sides of the new pieces
	border         []int32 // the sides of cells that stay, which faced those that go
	renumbered     []int32 // the sides that have a new vertex
}

func (m *Mesh) replacePieces(p *plan) {
	var r replacement
	isDropped := map[int32]bool{}
	for _, c := range p.cuts {
		m.record(c.base)
		r.bases, r.dropped = append(r.bases, c.base), append(r.dropped, c.dropped...)
		for _, piece := range c.dropped {
			r.border, isDropped[piece] = m.detach(r.border, piece), true
			m.free(piece)
		}
	}
	r.border = slices.DeleteFunc(r.border, func(s int32) bool { return isDropped[m.sides[s].cell] })
	for _, c := range p.cuts {
		r.fresh = m.install(r.fresh, c)
	}
	m.stitch(p, r.fresh, r.border)
	for _, s := range r.fresh {
		r.renumbered = m.numberVertex(r.renumbered, s)
	}
	m.join(&r)
	for _, v := range m.recent {
		v.follow(m, &r)
	}
}

// join opens the ways into new pieces, and finds their corners.
func (m *Mesh) join(r *replacement) {
	m.joinRegions(r.fresh, r.border)
	for _, s := range r.fresh {
		m.markCorner(s)
	}
	for _, s := range r.border {
		m.markCorner(s)
		m.markCorner(m.sides[s].next)
	}
}

// detach parts a cell from its neighbours, and appends their sides.
func (m *Mesh) detach(border []int32, c int32) []int32 {
	for s := m.cells[c].first; s < m.cells[c].end; s++ {
		if twin := m.facing[s]; twin != wall {
			m.facing[s], m.facing[twin], m.sides[s].across, m.sides[twin].across = wall, wall, wall, wall
			border = append(border, twin)
		}
	}
	return border
}

func (m *Mesh) free(piece int32) {
	c := &m.cells[piece]
	if c.base == piece {
		return
	}
	for s := c.first; s < c.end; s++ {
		m.setVertex(s, wall)
		m.sides[s].vertex = 0 // a pass over all sides finds nothing out of range
	}
	c.blockers = 1
	m.spareCells[c.end-c.first] = append(m.spareCells[c.end-c.first], piece)
}

// newCell returns a cell with room for some sides, which is like its base in all else.
func (m *Mesh) newCell(base, sides int32) int32 {
	piece, first := int32(len(m.cells)), int32(len(m.sides))
	if spare := m.spareCells[sides]; len(spare) > 0 {
		piece, m.spareCells[sides] = spare[len(spare)-1], spare[:len(spare)-1]
		first = m.cells[piece].first
	} else {
		m.cells = append(m.cells, cell{})
		m.sides, m.facing = append(m.sides, make([]side, sides)...), append(m.facing, make([]int32, sides)...)
	}
	m.cells[piece] = m.cells[base]
	m.cells[piece].first, m.cells[piece].end = first, first+sides
	return piece
}

// install adds the pieces of a cut, which face each other but nothing else yet, and appends their sides.
func (m *Mesh) install(fresh []int32, c *cut) []int32 {
	if c.cells == nil {
		m.carved[c.base] = nil
		for s := m.cells[c.base].first; s < m.cells[c.base].end; s++ {
			fresh = append(fresh, s)
		}
		return fresh
	}
	before := len(fresh)
	for i := range int32(c.cells.Sides.Len()) {
		row := c.cells.Sides.Row(i)
		count := int32(len(row))
		piece := m.newCell(c.base, count)
		first := m.cells[piece].first
		for j := range count {
			m.sides[first+j] = side{
				at: c.cells.Points[row[j].Vertex], vertex: wall, cell: piece,
				next: first + (j+1)%count, previous: first + (j+count-1)%count, across: wall, beyond: allCells,
			}
			fresh = append(fresh, first+j)
		}
		c.pieces, c.boxes = append(c.pieces, piece), append(c.boxes, m.box(piece))
	}
	for i, given := range c.cells.Sides.Items {
		s := fresh[before+i]
		m.facing[s] = wall
		if given.Twin >= 0 {
			m.facing[s] = fresh[before+int(given.Twin)]
		}
		m.inherit(&m.sides[s], c.base)
	}
	state := c.carvedCell // a copy, so that the rest of the cut is not kept
	m.carved[c.base] = &state
	return fresh
}

// inherit gives a piece's side what it shares with a side of its base cell. A path may leave a carved cell and come back,
// so a dead end stays one only if its single way in is still a whole side, which no shortest path crosses twice.
func (m *Mesh) inherit(s *side, base int32) {
	for i := m.cells[base].first; i < m.cells[base].end; i++ {
		whole, twin := &m.sides[i], m.twins[i]
		if whole.at != s.at {
			continue
		}
		s.vertex = whole.vertex
		if twin != wall && m.end(whole) == m.end(s) && m.sides[twin].beyond == whole.beyond.others() {
			s.beyond = whole.beyond
		}
	}
}

// stitch pairs the sides that lie on each other.
func (m *Mesh) stitch(p *plan, fresh, border []int32) {
	loose := make(map[edge]int32, len(border))
	for _, s := range slices.Concat(border, fresh) {
		if m.facing[s] == wall {
			loose[m.edgeOf(s)] = s
		}
	}
	for _, s := range fresh {
		if m.facing[s] != wall {
			continue
		}
		if e, isOpen := p.opposite(m.edgeOf(s)); isOpen {
			if twin, found := loose[e]; found && m.facing[twin] == wall {
				m.facing[s], m.facing[twin] = twin, s
			}
		}
	}
}

// numberVertex gives the sides round the start of a new one the same vertex: one that any of them has, or else a new one.
// It appends those that it changes.
func (m *Mesh) numberVertex(changed []int32, s int32) []int32 {
	if m.sides[s].vertex != wall {
		return changed
	}
	var room [16]int32
	fan := append(room[:0], s)
	other := m.facing[m.sides[s].previous]
	for ; other != wall && other != s; other = m.facing[m.sides[other].previous] {
		fan = append(fan, other)
	}
	for twin := m.facing[s]; other == wall && twin != wall; twin = m.facing[m.sides[twin].next] {
		fan = append(fan, m.sides[twin].next)
	}
	vertex := int32(wall)
	for _, member := range fan {
		if v := m.sides[member].vertex; v != wall && (vertex == wall || v < vertex) {
			vertex = v
		}
	}
	if vertex == wall {
		vertex = m.newVertex(m.sides[s].at)
	}
	for _, member := range fan {
		if v := m.sides[member].vertex; v == wall || v >= m.baseVertices && v != vertex {
			m.setVertex(member, vertex)
			changed = append(changed, member)
		}
	}
	return changed
}

func (m *Mesh) newVertex(at plane.Point) int32 {
	if len(m.spareVertices) == 0 {
		m.points, m.uses = append(m.points, at), append(m.uses, 0)
		return int32(len(m.points) - 1)
	}
	v := m.spareVertices[len(m.spareVertices)-1]
	m.points[v], m.spareVertices = at, m.spareVertices[:len(m.spareVertices)-1]
	return v
}

func (m *Mesh) setVertex(s, vertex int32) {
	if old := m.sides[s].vertex; old >= m.baseVertices {
		m.uses[old-m.baseVertices]--
		if m.uses[old-m.baseVertices] == 0 {
			m.spareVertices = append(m.spareVertices, old)
		}
	}
	if vertex >= m.baseVertices {
		m.uses[vertex-m.baseVertices]++
	}
	m.sides[s].vertex = vertex
}
