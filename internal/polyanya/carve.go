package polyanya

// piecesOf returns the cells that now make up a base cell: itself, unless an obstacle touches it. There may be none.
// The caller must not change the list.
func (m *Mesh) piecesOf(base int32) []int32 { return m.identity[base : base+1] }
