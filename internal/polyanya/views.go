package polyanya

import (
	"math"
	"slices"
	"sync"
)

// A view is a copy of a mesh in which some kinds of ground are closed. It has corners, regions and dead ends of its own,
// so every query works on it as on any mesh, and as fast. Its cells, sides and vertices keep their numbers.
type view struct {
	isClosed []bool // by kind
	building sync.Mutex
	mesh     *Mesh
}

// views are those that queries have used lately, the latest first.
type views struct {
	choosing sync.Mutex
	recent   []*view
}

const mostViews = 16

// viewFor returns the mesh with the kinds closed that cost +Inf. The caller holds the mesh's lock for as long as it uses that.
func (m *Mesh) viewFor(costs []float64) *Mesh {
	if !slices.Contains(costs, math.Inf(1)) {
		return m
	}
	v := m.recentView(costs)
	v.building.Lock()
	defer v.building.Unlock()
	// No query is using a view that is out of date, since the change waited for them all.
	if v.mesh == nil || v.mesh.revision != m.revision {
		v.follow(m)
	}
	if v.mesh.list != m.list {
		v.mesh.list = m.list
	}
	return v.mesh
}

func (vs *views) recentView(costs []float64) *view {
	vs.choosing.Lock()
	defer vs.choosing.Unlock()
	i := slices.IndexFunc(vs.recent, func(v *view) bool {
		return slices.EqualFunc(v.isClosed, costs, func(isClosed bool, cost float64) bool { return isClosed == math.IsInf(cost, 1) })
	})
	if i < 0 {
		fresh := &view{isClosed: make([]bool, len(costs))}
		for kind, cost := range costs {
			fresh.isClosed[kind] = math.IsInf(cost, 1)
		}
		i = min(len(vs.recent), mostViews-1)
		vs.recent = append(vs.recent[:i], fresh)
	}
	v := vs.recent[i]
	copy(vs.recent[1:], vs.recent[:i])
	vs.recent[0] = v
	return v
}

// emptyCopy shares what never changes, and has no cells yet.
func (m *Mesh) emptyCopy() *Mesh {
	return &Mesh{
		twins: m.twins, tree: m.tree, bounds: m.bounds, tolerance: m.tolerance, errorBound: m.errorBound,
		inflation: m.inflation, floors: m.floors, kinds: m.kinds,
	}
}

// follow makes the view from the mesh as it is now.
func (v *view) follow(m *Mesh) {
	if v.mesh == nil {
		v.mesh = m.emptyCopy()
	}
	to := v.mesh
	to.points, to.carving, to.journal, to.revision = m.points, m.carving, m.journal, m.revision
	to.cells, to.sides = append(to.cells[:0], m.cells...), append(to.sides[:0], m.sides...)
	var shore []int32
	for i := range to.cells {
		c := &to.cells[i]
		if c.region = 0; !v.isClosed[c.kind] {
			continue
		}
		c.blockers, c.hasBeenOpen = c.blockers+1, false
		for s := c.first; s < c.end; s++ {
			if twin := to.sides[s].across; twin != wall {
				to.sides[s].across, to.sides[twin].across = wall, wall
				if !v.isClosed[to.cells[to.sides[twin].cell].kind] {
					shore = append(shore, twin)
				}
			}
		}
	}
	for _, s := range shore {
		to.markCorner(s)
		to.markCorner(to.sides[s].next)
	}
	to.labelRegions()
	to.findDeadEnds()
}
