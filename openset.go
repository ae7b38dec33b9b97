package astar

import (
	"container/heap"
	"slices"

	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/queue"
)

// openSet yields waiting nodes by least f, and of those by largest g.
//
// container/heap does the ordering. Each of its comparisons is an indirect call,
// so the entries that need no ordering yet are kept from it:
//
//	ready  f equals the f last popped, as it does on every step toward the goal
//	tiers  f is far off; many improve, and so go stale, before their turn
//
// A node that improves gets a new entry, and the old one is dropped when met.
type openSet struct {
	ready   []openEntry // best last
	current num.Total   // the f of the entries in ready
	heap    openHeap
	// tiers[i] holds, unordered, the f above floors[i] and up to floors[i-1].
	// The heap holds the f up to floors[nearest].
	tiers   [maxTiers][]openEntry
	floors  [maxTiers]num.Total
	nearest int
}

const (
	maxTiers = 16
	// A tier is halved until it is this small, and then goes to the heap.
	refillSize = 8
)

type openEntry struct {
	f, g num.Total
	id   int32
}

func (e *openEntry) before(other *openEntry) bool {
	return e.f < other.f || e.f == other.f && e.g > other.g
}

func (e *openEntry) live(g []num.Total) bool { return g[e.id] == e.g }

func (o *openSet) reset() {
	for i := range o.nearest + 1 {
		o.tiers[i] = o.tiers[i][:0]
	}
	o.ready, o.heap.entries = o.ready[:0], o.heap.entries[:0]
	o.current, o.floors[0], o.nearest = 0, 0, 0
}

func (o *openSet) push(e openEntry) {
	if e.f <= o.floors[o.nearest] {
		o.pushNear(e)
		return
	}
	i := 0
	for e.f <= o.floors[i] {
		i++
	}
	o.tiers[i] = append(o.tiers[i], e)
}

func (o *openSet) pushNear(e openEntry) {
	const reach = 8 // bounds the insertion sort
	i := len(o.ready)
	if e.f != o.current || i > reach && o.ready[i-reach].g > e.g {
		o.heap.push(e)
		return
	}
	o.ready = append(o.ready, e)
	for ; i > 0 && o.ready[i-1].g > e.g; i-- {
		o.ready[i] = o.ready[i-1]
	}
	o.ready[i] = e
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
		case o.nearest > 0 || len(o.tiers[0]) > 0:
			o.refill(g)
			continue
		default:
			return none
		}
		if e.live(g) {
			return e.id
		}
	}
}

// refill moves the nearest entries from the tiers to the empty heap.
func (o *openSet) refill(g []num.Total) {
	for len(o.tiers[o.nearest]) > refillSize && o.nearest < maxTiers-1 {
		if !o.split() {
			break
		}
	}
	i := o.nearest
	for _, e := range o.tiers[i] {
		if e.f > o.floors[i] {
			o.floors[i] = e.f
		}
		if e.live(g) {
			o.heap.entries = append(o.heap.entries, e)
		}
	}
	o.tiers[i], o.nearest = o.tiers[i][:0], max(i-1, 0)
	heap.Init(&o.heap)
}

// split moves the lower part of the nearest tier to a new one.
// It reports whether that is any smaller.
func (o *openSet) split() bool {
	i := o.nearest
	far := o.tiers[i]
	near := slices.Grow(o.tiers[i+1], len(far))[:len(far)]
	a, b, c := far[0].f, far[len(far)/2].f, far[len(far)-1].f
	pivot := max(min(a, b), min(max(a, b), c))
	kept := 0
	for j := range far { // without a branch, which would be a coin toss
		e := far[j]
		far[kept], near[j-kept] = e, e
		kept += queue.Bit(e.f > pivot)
	}
	o.tiers[i], o.tiers[i+1] = far[:kept], near[:len(far)-kept]
	o.floors[i], o.floors[i+1] = pivot, o.floors[i]
	o.nearest++
	return kept > 0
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
