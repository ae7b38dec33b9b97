package polyanya

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/astar/astar/internal/plane"
)

// linkIndex has the links by cell and by region. The first query after a change brings it up to date,
// and any others wait for that. So none is reading it then.
type linkIndex struct {
	indexing        sync.Mutex
	indexed         atomic.Uint64 // the sum of the mesh's revision and the list's version
	indexedRevision uint64

	arcs      []arc    // link i is arc 2i, and its way back is arc 2i+1
	entrances []int32  // the usable arcs, by each cell that they start in
	spans     []span   // by cell, its part of entrances
	withArcs  []int32  // the cells that have any
	arcOrders []uint32 // their preorder numbers, sorted: a dead end with a link in it is not one

	linked []int64    // the regions that arcs lead into or out of, sorted
	joins  [][2]int64 // the pairs of them that an arc joins, sorted
}

type span struct{ first, end int32 }

// An arc is one direction of a link.
type arc struct {
	from, to plane.Point
	cost     float64
	walk     float64 // the length of the straight walk, if both ends are within one cell, or else +Inf
	cells    []int32 // the open ones that hold from
	isUsable bool
}

// arcsFrom returns the usable arcs that start in a cell.
func (s *search) arcsFrom(cell int32) []int32 {
	if !s.hasLinks {
		return nil
	}
	return s.entrances[s.spans[cell].first:s.spans[cell].end]
}

// cellsAfter returns the open cells that hold the end of an arc.
func (m *Mesh) cellsAfter(arc int32) []int32 { return m.arcs[arc^1].cells }

// indexLinks reports whether any link is usable.
func (m *Mesh) indexLinks() bool {
	if m.list == nil {
		return false
	}
	if now := m.revision + m.list.version; m.indexed.Load() != now {
		m.indexing.Lock()
		defer m.indexing.Unlock()
		if m.indexed.Load() != now {
			m.locateArcs()
			m.groupArcs()
			m.findJoins()
			m.indexed.Store(now)
		}
	}
	return len(m.entrances) > 0
}

// locateArcs finds the cells of the ends that are new, or near a change.
func (m *Mesh) locateArcs() {
	const mostChanges = 64 // it is quicker to look an end up again than to compare it with more
	changes, areKnown := m.changesSince(m.indexedRevision)
	areKnown = areKnown && len(changes) <= mostChanges
	old := len(m.arcs)
	m.arcs, m.indexedRevision = append(m.arcs, make([]arc, len(m.list.ends)-old)...), m.revision
	for i, end := range m.list.ends {
		if i < old && areKnown && !slices.ContainsFunc(changes, func(b plane.Box) bool { return b.Grown(m.tolerance).Contains(end.Flat()) }) {
			continue
		}
		a := &m.arcs[i]
		a.cells, a.from, _ = m.locate(a.cells[:0], end) // an end in a wall gets no cells
		// An end stays on its own floor, even if an obstacle covers that.
		if !slices.ContainsFunc(a.cells, func(c int32) bool { return math.Abs(m.heightAt(c, end.Flat())-end.Height) <= 4*m.tolerance }) {
			a.cells = a.cells[:0]
		}
	}
	for i := range m.arcs {
		a, back, l := &m.arcs[i], &m.arcs[i^1], &m.list.given[i/2]
		a.to, a.cost, a.walk = back.from, math.Abs(l.Cost), math.Inf(1)
		if len(a.cells) == 1 && slices.Equal(a.cells, back.cells) {
			a.walk = a.from.Distance(a.to)
		}
		a.isUsable = !l.Closed && (i%2 == 0 || l.TwoWay) && len(a.cells) > 0 && len(back.cells) > 0
	}
}

// groupArcs is a counting sort that touches only the cells which have arcs.
func (m *Mesh) groupArcs() {
	for _, c := range m.withArcs {
		m.spans[c] = span{}
	}
	m.spans = append(m.spans, make([]span, len(m.cells)-len(m.spans))...)
	m.withArcs, m.arcOrders = m.withArcs[:0], m.arcOrders[:0]
	for _, c := range m.usableArcs {
		if m.spans[c].end == 0 {
			m.withArcs, m.arcOrders = append(m.withArcs, c), append(m.arcOrders, m.cells[c].preorder)
		}
		m.spans[c].end++
	}
	total := int32(0)
	for _, c := range m.withArcs {
		m.spans[c], total = span{total, total}, total+m.spans[c].end
	}
	m.entrances = slices.Grow(m.entrances[:0], int(total))[:total]
	for a, c := range m.usableArcs {
		m.entrances[m.spans[c].end] = a
		m.spans[c].end++
	}
	slices.Sort(m.arcOrders)
}

// usableArcs yields each with every cell that it starts in.
func (m *Mesh) usableArcs(yield func(arc, cell int32) bool) {
	for i := range int32(len(m.arcs)) {
		for _, c := range m.arcs[i].cells {
			if m.arcs[i].isUsable && !yield(i, c) {
				return
			}
		}
	}
}

func (m *Mesh) findJoins() {
	m.joins, m.linked = m.joins[:0], m.linked[:0]
	for a, c := range m.usableArcs {
		for _, after := range m.cellsAfter(a) {
			if from, to := m.cells[c].region, m.cells[after].region; from != to {
				m.joins = append(m.joins, [2]int64{from, to})
			}
		}
	}
	slices.SortFunc(m.joins, func(a, b [2]int64) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	m.joins = slices.Compact(m.joins)
	for _, join := range m.joins {
		m.linked = append(m.linked, join[0], join[1])
	}
	slices.Sort(m.linked)
	m.linked = slices.Compact(m.linked)
}

// regionFlood is a breadth-first search of the regions that links lead to from the start. It goes only as far as is asked.
type regionFlood struct {
	isReached []bool // by index in linked
	queue     []int
	next      int
	isBegun   bool
}

func (f *regionFlood) reset() {
	for _, i := range f.queue {
		f.isReached[i] = false
	}
	f.queue, f.next, f.isBegun = f.queue[:0], 0, false
}

// canReach reports whether there is a path from the start to an open cell.
func (s *search) canReach(c int32) bool {
	region := s.cells[c].region
	for _, start := range s.starts {
		if s.cells[start].region == region {
			return true
		}
	}
	return s.hasLinks && s.linksLeadTo(region)
}

func (s *search) linksLeadTo(region int64) bool {
	wanted, isLinked := slices.BinarySearch(s.linked, region)
	if !isLinked {
		return false
	}
	f := &s.regionFlood
	enter := func(region int64) {
		if i, found := slices.BinarySearch(s.linked, region); found && !f.isReached[i] {
			f.isReached[i], f.queue = true, append(f.queue, i)
		}
	}
	if !f.isBegun {
		f.isBegun, f.isReached = true, append(f.isReached, make([]bool, max(0, len(s.linked)-len(f.isReached)))...)
		for _, start := range s.starts {
			enter(s.cells[start].region)
		}
	}
	for ; !f.isReached[wanted] && f.next < len(f.queue); f.next++ {
		from := s.linked[f.queue[f.next]]
		i, _ := slices.BinarySearchFunc(s.joins, from, func(join [2]int64, from int64) int { return cmp.Compare(join[0], from) })
		for ; i < len(s.joins) && s.joins[i][0] == from; i++ {
			enter(s.joins[i][1])
		}
	}
	return f.isReached[wanted]
}
