package polyanya

import (
	"math"
	"slices"
	"sync"
)

// A view is a copy of a mesh in which some kinds of ground are closed. It has corners, regions and dead ends of its own,
// so every query works on it as on any mesh, and as fast. Its cells, sides and vertices keep their numbers.
// Each change to the mesh is made to its views too, so that none has to be copied again.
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
	if v.mesh == nil {
		v.build(m)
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

// build makes the view from the mesh as it is now.
func (v *view) build(m *Mesh) {
	to := m.emptyCopy()
	to.points, to.carving, to.revision = m.points, m.carving, m.revision
	to.cells, to.sides = withRoom[cell](len(m.cells)), withRoom[side](len(m.sides))
	copy(to.cells, m.cells)
	copy(to.sides, m.sides)
	var shore []int32
	for i := range to.cells {
		c := &to.cells[i]
		if c.region = 0; !v.isClosed[c.kind] {
			continue
		}
		c.blockers, c.hasBeenOpen = c.blockers+1, false
		for s := c.first; s < c.end; s++ {
			to.sides[s].isCorner = false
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
	v.mesh = to
}

// follow puts in the pieces that the mesh has just put in. Their joins, corners, regions and dead ends are the view's own.
func (v *view) follow(m *Mesh, r *replacement) {
	to := v.mesh
	to.points, to.carving = m.points, m.carving
	to.cells, to.sides = append(to.cells, m.cells[len(to.cells):]...), append(to.sides, m.sides[len(to.sides):]...)
	for _, base := range r.bases {
		to.record(base)
	}
	for _, c := range r.dropped {
		for s := to.cells[c].first; s < to.cells[c].end; s++ {
			to.sides[s].across = wall
		}
		if to.cells[c].base != c {
			to.cells[c].blockers = 1
		}
	}
	for _, s := range r.border {
		to.sides[s].across = wall
	}
	for _, s := range r.fresh {
		piece := m.sides[s].cell
		if c := m.cells[piece]; c.base != piece {
			to.cells[piece] = to.cells[c.base]
			to.cells[piece].first, to.cells[piece].end = c.first, c.end
			to.sides[s] = m.sides[s]
			to.sides[s].across, to.sides[s].beyond = wall, allCells
		}
	}
	for _, s := range r.fresh { // inherit reads the next side too, so all must be in place
		if piece := m.sides[s].cell; m.cells[piece].base != piece {
			to.inherit(&to.sides[s], m.cells[piece].base)
		}
	}
	for _, s := range slices.Concat(r.fresh, r.renumbered) {
		to.sides[s].vertex = m.sides[s].vertex
	}
	to.join(r)
}
