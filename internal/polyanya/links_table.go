package polyanya

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/watch"
)

// linkTable has every walk from the end of a link, on a small mesh. There, a search among many shortcuts costs far more
// than a plain one, and the table is cheap. It is for the bare mesh, with all cells open and no obstacles, so its costs are
// lower bounds whatever changes. It only ever gains ends, and answers do not depend on how much of it has been filled.
type linkTable struct {
	building sync.Mutex
	version  atomic.Uint64 // of the list

	bare    *Mesh
	isUnfit bool        // an end is where walls touch, or on a fence, so it is in two places for a walk
	byCell  []cellWalks // the shortest path map of each end
	walks   [][]float64 // by two ends
	arcs    []tableArc  // the open ones
	isOpen  []bool      // by arc
	columns []atomic.Pointer[column]

	flooder    *search // while ends are being added
	work       int     // the sides that the floods have crossed
	workPerEnd int     // the most that their average has been
}

type tableArc struct {
	arc  int32
	cost float64
}

// A column has the cheapest way from every end to one, with links.
type column struct {
	costs []float64
	arcs  []int32 // the first that it takes, or noLink
}

// The table's time and memory grow with the sides that its floods cross, which is cells × ends or more.
// One flood cannot be stopped, so it must be short. With few shortcuts, a search is as quick.
const (
	mostTableWork  = 1 << 20
	mostTableCells = 1 << 12
	mostTableEnds  = 512
	leastTableEnds = 8
)

// tableFor returns the table, up to date, if the mesh is fit for one. If the clock stops it, the next query goes on from there.
func (l *linkList) tableFor(clock *watch.Watch, m *Mesh) (t *linkTable, isFit bool, err error) {
	if len(l.ends) > mostTableEnds || len(m.identity) > mostTableCells || len(l.shortcutsOn(1).ends) < leastTableEnds {
		return nil, false, nil
	}
	t = &l.table
	for t.version.Load() != l.version {
		if err := clock.Err(); err != nil {
			return nil, false, err
		}
		t.advance(m)
	}
	return t, t.isFitFor(l), nil
}

// isFitFor depends only on the ends, and not on when each was added. Once false, it stays so.
func (t *linkTable) isFitFor(l *linkList) bool {
	return !t.isUnfit && t.workPerEnd <= mostTableWork/len(l.ends)
}

// advance adds one end or, if it has them all, takes note of which links are open.
func (t *linkTable) advance(m *Mesh) {
	t.building.Lock()
	defer t.building.Unlock()
	switch {
	case t.version.Load() == m.list.version:
	case t.bare == nil:
		t.bare, t.byCell = m.bareCopy(), make([]cellWalks, len(m.identity))
	case len(t.walks) < len(m.list.ends) && t.isFitFor(m.list):
		if t.flooder == nil {
			t.flooder = new(search)
		}
		t.addEnd(t.flooder, m.list.ends[len(t.walks)])
	default:
		if t.flooder = nil; !t.isFitFor(m.list) {
			t.byCell, t.walks = nil, nil
		}
		t.listArcs(m)
		t.version.Store(m.list.version)
	}
}

// listArcs keeps each column to which none of the arcs that have closed or opened makes any difference.
func (t *linkTable) listArcs(m *Mesh) {
	if ends := len(m.list.ends); len(t.columns) != ends {
		t.columns, t.isOpen = make([]atomic.Pointer[column], ends), make([]bool, ends)
	}
	t.arcs = t.arcs[:0]
	for arc := range int32(len(t.isOpen)) {
		l := &m.list.given[arc/2]
		isOpen := !l.Closed && (arc%2 == 0 || l.TwoWay)
		if isOpen {
			t.arcs = append(t.arcs, tableArc{arc, l.Cost})
		}
		for i := 0; i < len(t.columns) && isOpen != t.isOpen[arc]; i++ {
			if c := t.columns[i].Load(); c != nil && l.Cost+c.costs[arc^1] <= c.costs[arc] {
				t.columns[i].Store(nil)
			}
		}
		t.isOpen[arc] = isOpen
	}
}

// bareCopy returns the base cells, all open.
func (m *Mesh) bareCopy() *Mesh {
	bare := m.emptyCopy()
	bare.points, bare.cells, bare.sides = m.points[:m.baseVertices], slices.Clone(m.cells[:len(m.identity)]), slices.Clone(m.sides[:len(m.twins)])
	bare.carving = carving{identity: m.identity, carved: make([]*carvedCell, len(m.identity))}
	for i := range bare.cells {
		bare.cells[i].blockers, bare.cells[i].hasBeenOpen, bare.cells[i].region = 0, true, 0
	}
	for s, twin := range m.twins {
		bare.sides[s].across = twin
	}
	for s := range int32(len(bare.sides)) {
		bare.markCorner(s)
	}
	bare.labelRegions()
	bare.findDeadEnds()
	return bare
}

// addEnd floods the bare mesh from the next end.
func (t *linkTable) addEnd(s *search, at plane.Position) {
	s.moveTo(t.bare)
	s.starts, s.start, _ = s.locate(s.starts[:0], at)
	if t.isUnfit = len(s.starts) == 0 || len(s.starts) < len(s.nearestFloor(nil, at)) || !s.areJoinedAt(s.starts, s.start); t.isUnfit {
		return
	}
	end := int32(len(t.walks))
	for cell, cones := range s.shortestPathMap() {
		t.byCell[cell].add(end, cones)
	}
	t.walks, t.work = append(t.walks, nil), t.work+s.crossings
	t.workPerEnd = max(t.workPerEnd, t.work/len(t.walks))
	t.walks[end] = slices.Clone(t.walksTo(nil, s.starts[0], s.start))
	for earlier, length := range t.walks[end][:end] {
		t.walks[earlier] = append(t.walks[earlier], length)
	}
}

// areJoinedAt reports whether no wall parts the cells that hold a point.
func (m *Mesh) areJoinedAt(cells []int32, p plane.Point) bool {
	joins := 0
	for _, c := range cells {
		for _, s := range m.sidesOf(c) {
			if s.across != wall && plane.Orientation(s.at, m.end(&s), p) == 0 {
				joins++
			}
		}
	}
	return joins >= 2*(len(cells)-1)
}

// walksTo returns the length of the walk from each end to a point of a cell. It overwrites lengths.
func (t *linkTable) walksTo(lengths []float64, cell int32, p plane.Point) []float64 {
	w, ends := &t.byCell[cell], len(t.walks)
	lengths = slices.Grow(lengths[:0], ends+len(w.sources))[:ends+len(w.sources)]
	for i := range lengths {
		lengths[i] = math.Inf(1)
	}
	w.measure(lengths[:ends], lengths[ends:], p, t.bare.sightSlack())
	return lengths[:ends]
}

// columnTo works one out on first use, by Dijkstra's algorithm over the arcs. They stay in order, so one that is of no use cannot sway a tie.
func (t *linkTable) columnTo(end int32) *column {
	if c := t.columns[end].Load(); c != nil {
		return c
	}
	c := &column{slices.Clone(t.walks[end]), slices.Repeat([]int32{noLink}, len(t.walks))}
	for left, settled := slices.Clone(t.arcs), 0.0; ; {
		next, kept := tableArc{cost: math.Inf(1)}, 0
		for _, a := range left {
			if cost := a.cost + c.costs[a.arc^1]; cost < next.cost && cost < c.costs[a.arc] {
				next = tableArc{a.arc, cost}
			}
			left[kept] = a
			kept += queue.Bit(c.costs[a.arc] > settled)
		}
		if math.IsInf(next.cost, 1) {
			break
		}
		left, settled = left[:kept], next.cost
		c.costs[next.arc], c.arcs[next.arc] = settled, next.arc
		for from, length := range t.walks[next.arc] {
			if cost := settled + length; cost < c.costs[from] {
				c.costs[from], c.arcs[from] = cost, next.arc
			}
		}
	}
	t.columns[end].Store(c)
	return c
}
