package polyanya

import "github.com/astar/astar/internal/plane"

// kinds is what a mesh keeps for queries on ground of unequal costs.
type kinds struct {
	kindCosts []float64 // by kind, where a query does not say; nil if all cost 1
	extents   []extent  // by kind
	landmarks *landmarkCache
}

// An extent is where the ground of one kind lies. Doors and obstacles only take from it.
type extent struct {
	boxes []plane.Box // of its base cells
	tree  plane.Tree
	span  float64 // the sum of their diagonals, which is as far as a path has any need to go on it
}

// SetKinds gives each cell the kind of its base cell, and each kind a cost. It is for a mesh that nothing else is using yet.
func (m *Mesh) SetKinds(costs []float64, kindOf func(base int32) int32) {
	m.kindCosts, m.extents, m.landmarks = costs, make([]extent, len(costs)), &landmarkCache{whole: m}
	for i := range m.cells {
		m.cells[i].kind = kindOf(m.cells[i].base)
		e, box := &m.extents[m.cells[i].kind], m.box(int32(i))
		e.boxes, e.span = append(e.boxes, box), e.span+box.Min.Distance(box.Max)
	}
	for i := range m.extents {
		e := &m.extents[i]
		e.tree.Build(len(e.boxes), func(i int32) plane.Box { return e.boxes[i] })
	}
}

func (m *Mesh) ownCosts() []float64 { return m.kindCosts }

// distance returns a lower bound on how far the ground is from a box, or limit if that is less.
func (e *extent) distance(from plane.Box, limit float64) float64 {
	return e.tree.Least(limit, from.Distance, func(i int32, _ float64) float64 { return from.Distance(e.boxes[i]) })
}
