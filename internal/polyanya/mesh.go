package polyanya

import (
	"sync"

	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/pool"
)

const wall = partition.Wall

// Mesh answers queries on any number of goroutines, while cells close and open.
type Mesh struct {
	points     []plane.Point
	twins      []int32 // by side of a base cell, as if all cells were open
	tree       plane.Tree
	bounds     plane.Box
	tolerance  float64
	errorBound float64    // for a ray of unit length; see ray
	inflation  *Inflation // nil unless the cells came from one
	searches   pool.Of[search]
	floors
	links
	kinds
	views

	editing sync.Mutex   // held throughout a change, so its holder may read what mu guards
	mu      sync.RWMutex // guards the rest
	cells   []cell
	sides   []side
	regions regions
	carving

	journal  journal
	revision uint64 // it grows with each change, so that a cache can tell that it is stale
}

type cell struct {
	first, end  int32  // its sides
	preorder    uint32 // its number in the depth-first search for dead ends
	hasBeenOpen bool   // it has been open at some time, so that search includes it
	base        int32  // the cell that the mesh was made with, of which this one is all or a piece
	kind        int32  // of its ground
	blockers    int32  // the cell is open if this is 0
	region      int64  // the same for open cells that are joined
}

// A side is an edge of one cell, and stands for the vertex that it starts at too. It has all that a search reads.
type side struct {
	at             plane.Point
	vertex, cell   int32
	next, previous int32
	across         int32     // the twin, or wall if either cell is closed
	beyond         cellRange // the cells that it is worth crossing for
	isCorner       bool      // walls leave more than a half turn of open ground round the vertex
}

// New takes the number of blockers of each cell. A point counts as on the mesh if it is within the tolerance.
func New(c *partition.Cells, blockers []int32, bounds plane.Box, tolerance float64) *Mesh {
	m := &Mesh{
		points: append(withRoom[plane.Point](len(c.Points))[:0], c.Points...), bounds: bounds, tolerance: tolerance, errorBound: 0x1p-50 * bounds.Size(),
		twins: make([]int32, len(c.Sides.Items)), sides: withRoom[side](len(c.Sides.Items)), cells: withRoom[cell](c.Sides.Len()),
	}
	for i := range int32(len(m.cells)) {
		first, end := c.Sides.First[i], c.Sides.First[i+1]
		m.cells[i] = cell{base: i, first: first, end: end, blockers: blockers[i], hasBeenOpen: blockers[i] == 0}
		for s := first; s < end; s++ {
			v := c.Sides.Items[s].Vertex
			m.sides[s], m.twins[s] = side{at: c.Points[v], vertex: v, cell: i, next: s + 1, previous: s - 1}, max(c.Sides.Items[s].Twin, wall)
		}
		m.sides[first].previous, m.sides[end-1].next = end-1, first
	}
	for s, twin := range m.twins {
		m.sides[s].across = wall
		if twin != wall && m.isOpen(m.sides[s].cell) && m.isOpen(m.sides[twin].cell) {
			m.sides[s].across = twin
		}
	}
	for s := range int32(len(m.sides)) {
		if m.sides[s].across == wall {
			m.markCorner(s)
		}
	}
	m.carving = carving{
		identity: csr.Identity(len(m.cells)), carved: make([]*carvedCell, len(m.cells)), facing: append(withRoom[int32](len(m.twins))[:0], m.twins...),
		spareCells: map[int32][]int32{}, baseVertices: int32(len(m.points)),
	}
	m.tree.Build(len(m.cells), m.box)
	m.labelRegions()
	m.findDeadEnds()
	return m
}

// withRoom makes a list that the first obstacles do not have to copy. After those, append spreads the cost of a copy over many.
func withRoom[T any](length int) []T { return make([]T, length, length+min(length/4, 1<<16)) }

func (m *Mesh) sidesOf(c int32) []side  { return m.sides[m.cells[c].first:m.cells[c].end] }
func (m *Mesh) end(s *side) plane.Point { return m.sides[s.next].at }
func (m *Mesh) isOpen(c int32) bool     { return m.cells[c].blockers == 0 }

func (m *Mesh) box(c int32) plane.Box {
	box := plane.BoxOf()
	for _, s := range m.sidesOf(c) {
		box = box.Union(plane.Box{Min: s.at, Max: s.at})
	}
	return box
}

// The two ways to turn round a vertex.
const (
	clockwise        = 0
	counterClockwise = 1
)

// exitAround returns the side by which a turn round the vertex of s leaves its cell.
func (m *Mesh) exitAround(s int32, way int) *side {
	if way == counterClockwise {
		s = m.sides[s].previous
	}
	return &m.sides[s]
}

// nextAround returns the side that starts at the same vertex in the next cell round it, or wall.
func (m *Mesh) nextAround(s int32, way int) int32 {
	twin := m.exitAround(s, way).across
	if twin == wall || way == counterClockwise {
		return twin
	}
	return m.sides[twin].next
}

// appendFan appends the sides that start at one's vertex with no wall between them, counter-clockwise.
// Where walls touch, a vertex has more than one fan.
func (m *Mesh) appendFan(dst []int32, s int32) []int32 {
	first := s
	for before := m.nextAround(s, clockwise); before != wall && before != s; before = m.nextAround(first, clockwise) {
		first = before
	}
	dst = append(dst, first)
	for s = m.nextAround(first, counterClockwise); s != wall && s != first; s = m.nextAround(s, counterClockwise) {
		dst = append(dst, s)
	}
	return dst
}

// markCorner sets isCorner throughout a side's fan.
func (m *Mesh) markCorner(s int32) {
	var room [16]int32
	fan := m.appendFan(room[:0], s)
	isCorner := m.isReflex(fan)
	for _, s := range fan {
		m.sides[s].isCorner = isCorner
	}
}
