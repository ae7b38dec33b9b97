package polyanya

// kinds is what a mesh keeps for queries on ground of unequal costs.
type kinds struct {
	kindCosts []float64 // by kind, where a query does not say; nil if all cost 1
}

// SetKinds gives each cell the kind of its base cell, and each kind a cost. It is for a mesh that nothing else is using yet.
func (m *Mesh) SetKinds(costs []float64, kindOf func(base int32) int32) {
	m.kindCosts = costs
	for i := range m.cells {
		m.cells[i].kind = kindOf(m.cells[i].base)
	}
}
