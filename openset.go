package astar

import "container/heap"

// openEntry is a node that waits to be expanded.
type openEntry[C Cost] struct {
	f, g C
	id   int32
}

// before orders by f. Ties go to the larger g, which is nearer the goal.
func (a *openEntry[C]) before(b *openEntry[C]) bool {
	return a.f < b.f || a.f == b.f && a.g > b.g
}

// openHeap is ordered by container/heap. Entries are appended and cut off
// directly, because passing them through Push and Pop would allocate.
type openHeap[C Cost] struct{ entries []openEntry[C] }

func (h *openHeap[C]) Len() int           { return len(h.entries) }
func (h *openHeap[C]) Less(i, j int) bool { return h.entries[i].before(&h.entries[j]) }
func (h *openHeap[C]) Swap(i, j int)      { h.entries[i], h.entries[j] = h.entries[j], h.entries[i] }
func (h *openHeap[C]) Push(any)           {}
func (h *openHeap[C]) Pop() any           { return nil }

type openSet[C Cost] struct{ heap openHeap[C] }

func (o *openSet[C]) reset() { o.heap.entries = o.heap.entries[:0] }
func (o *openSet[C]) push(e openEntry[C]) {
	o.heap.entries = append(o.heap.entries, e)
	heap.Push(&o.heap, nil)
}
func (o *openSet[C]) pop(records []record[C]) (int32, bool) {
	for len(o.heap.entries) > 0 {
		e := o.heap.entries[0]
		heap.Pop(&o.heap)
		o.heap.entries = o.heap.entries[:len(o.heap.entries)-1]
		if r := &records[e.id]; r.waiting && r.g == e.g {
			return e.id, true
		}
	}
	return 0, false
}
