package astar

import (
	"container/heap"

	"github.com/astar/astar/internal/num"
)

// openSet yields waiting nodes by least f, and of those by largest g.
//
// container/heap does the ordering. Each of its comparisons is an indirect call,
// so two kinds of entry are kept from it:
//
//	ready  f equals the f last popped, as it does on every step toward the goal
//	later  f is far off; many improve, and so go stale, before their turn
//
// A node that improves gets a new entry, and the old one is dropped when met.
type openSet struct {
	ready   []openEntry // best last
	current num.Total   // the f of the entries in ready
	heap    openHeap
	later   ladder
}

type openEntry struct {
	f, g num.Total
	id   int32
	next int32 // in its rung of the ladder
}

func (e *openEntry) before(other *openEntry) bool {
	return e.f < other.f || e.f == other.f && e.g > other.g
}

func (e *openEntry) live(g []num.Total) bool { return g[e.id] == e.g }

func (o *openSet) reset() {
	o.ready, o.heap.entries = o.ready[:0], o.heap.entries[:0]
	o.current = 0
	o.later.reset()
}

func (o *openSet) push(e openEntry) {
	if e.f <= o.later.floor {
		o.pushNear(e)
	} else {
		o.later.push(e)
	}
}

func (o *openSet) pushNear(e openEntry) {
	const reach = 32 // bounds the insertion sort
	i := len(o.ready)
	if e.f != o.current || i > reach && o.ready[i-reach].g > e.g {
		o.heap.push(e)
		return
	}
	o.ready = append(o.ready, e)
	ready := o.ready
	for ; i > 0 && ready[i-1].g > e.g; i-- {
		ready[i] = ready[i-1]
	}
	ready[i] = e
}

// pop removes the best node that waits. It returns none if there is none.
func (o *openSet) pop(g []num.Total) int32 {
	for {
		var e openEntry
		switch last := len(o.ready) - 1; {
		case last >= 0 && (len(o.heap.entries) == 0 || !o.heap.entries[0].before(&o.ready[last])):
			e, o.ready = o.ready[last], o.ready[:last]
		case len(o.heap.entries) > 0:
			e = o.heap.pop()
			if last < 0 {
				o.current = e.f
			}
		case o.refill(g):
			continue
		default:
			return none
		}
		if e.live(g) {
			return e.id
		}
	}
}

// refill takes the lowest rung of the ladder. It reports whether there was one.
func (o *openSet) refill(g []num.Total) bool {
	first := o.later.takeRung()
	if first == none {
		return false
	}
	entries := o.later.entries
	o.current = entries[first].f
	for i := first; i != none; i = entries[i].next {
		if entries[i].live(g) {
			o.pushNear(entries[i])
		}
	}
	return true
}

// openHeap is a heap.Interface. Entries are appended and cut off around the calls
// to container/heap, because passing one through Push or Pop would allocate.
type openHeap struct{ entries []openEntry }

func (h *openHeap) Len() int           { return len(h.entries) }
func (h *openHeap) Less(i, j int) bool { return h.entries[i].before(&h.entries[j]) }
func (h *openHeap) Swap(i, j int)      { h.entries[i], h.entries[j] = h.entries[j], h.entries[i] }
func (h *openHeap) Push(any)           {}
func (h *openHeap) Pop() any           { return nil }

func (h *openHeap) push(e openEntry) {
	h.entries = append(h.entries, e)
	heap.Push(h, nil)
}

func (h *openHeap) pop() openEntry {
	top := h.entries[0]
	heap.Pop(h)
	h.entries = h.entries[:len(h.entries)-1]
	return top
}
