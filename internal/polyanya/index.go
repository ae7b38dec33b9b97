package polyanya

import "github.com/astar/astar/internal/plane"

// pointIndex finds the base cells at a point more quickly than the R-tree does. Either part may be nil.
type pointIndex struct {
	buckets *plane.Buckets     // for a mesh with heights, where a look-up is a large share of a query
	slanted *plane.SlantedTree // for one whose cells' upright boxes overlap a great deal
}

// IndexCells fills the index of a new mesh, once it has its surfaces.
func (m *Mesh) IndexCells() {
	var ring []plane.Point
	shapes := func(c int32) []plane.Point {
		ring = ring[:0]
		for _, s := range m.sidesOf(c) {
			ring = append(ring, s.at)
		}
		return ring
	}
	covered := 0.0
	for c := range int32(len(m.cells)) {
		covered += m.box(c).Area()
	}
	switch {
	case covered > plane.Crowded*m.bounds.Area():
		m.index.slanted = plane.NewSlantedTree(len(m.cells), shapes)
	case m.surfaces != nil && len(m.cells) > 0:
		m.index.buckets = plane.NewBuckets(len(m.cells), shapes, m.bounds, m.tolerance)
	}
}

// basesNear lists the base cells that are within the tolerance of a point, and perhaps more. It may use room for the list, which the caller must not change.
func (m *Mesh) basesNear(room []int32, p plane.Point) []int32 {
	if m.index.slanted != nil {
		near, _ := m.index.slanted.AppendNear(room, []plane.Point{p}, m.tolerance)
		return near
	}
	if m.index.buckets != nil {
		const few = 24 // a square with more is in a cluster of small cells, which the tree tells apart
		if near := m.index.buckets.At(p); len(near) <= few {
			return near
		}
	}
	return m.tree.AppendOverlapping(room, plane.Box{Min: p, Max: p}.Grown(m.tolerance))
}
