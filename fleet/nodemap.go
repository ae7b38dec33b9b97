package fleet

import "github.com/astar/astar"

// nodeMap holds a T for each node that is asked for, so that a small plan does not pay for a large map.
// On a grid it holds them in pages of neighbouring cells, which is faster.
type nodeMap[N comparable, T any] struct {
	pages  map[uint64]*[pageSide][pageSide]T
	others map[N]*T
}

const pageSide = 8

func newNodeMap[N comparable, T any](isGrid bool) nodeMap[N, T] {
	if isGrid {
		return nodeMap[N, T]{pages: map[uint64]*[pageSide][pageSide]T{}}
	}
	return nodeMap[N, T]{others: map[N]*T{}}
}

// at returns a pointer to the value of a node, which on a grid must be inside it. The pointer stays valid.
func (m nodeMap[N, T]) at(node N) *T {
	if m.pages == nil {
		value := m.others[node]
		if value == nil {
			value = new(T)
			m.others[node] = value
		}
		return value
	}
	p := as[astar.Point](node)
	x, y := uint64(p.X), uint64(p.Y)
	key := y/pageSide<<32 | x/pageSide
	page := m.pages[key]
	if page == nil {
		page = new([pageSide][pageSide]T)
		m.pages[key] = page
	}
	return &page[y%pageSide][x%pageSide]
}
