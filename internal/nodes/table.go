// Package nodes numbers the nodes of a graph in the order that a search meets them.
package nodes

import "math"

// Limit is the most nodes that a Table numbers.
const Limit = 1 << 29

// Results of Number that are not numbers.
const (
	Outside      = -1 // the Indexer does not know the node
	Full         = -2 // Limit nodes are numbered already
	Incomparable = -3 // the node does not equal itself
)

const (
	// maxIndexed is the largest Indexer that gets an array.
	maxIndexed = 1 << 28
	// An array comes once a search has met one node for every so many indexes,
	// so that a short search never pays for a large graph.
	indexesPerNode = 64
	minBuckets     = 64
	// maxLoad is the least number of buckets for each node.
	maxLoad = 3
	// lineBuckets is the number of buckets in a cache line.
	lineBuckets = 8
	// probeStride leaves a crowded line at once. It is odd, and so comes to every bucket.
	probeStride = lineBuckets + 1
)

// Indexer maps nodes to the integers below Len.
type Indexer[N comparable] interface {
	Len() int
	Index(n N) int
}

// layout is how a Table finds the slot of a node.
type layout uint8

const (
	hashedNodes layout = iota
	hashedIndexes
	array
)

// Table gives nodes the numbers 0, 1, 2 and so on. Call Reset before first use.
//
// A slot holds base plus a node's number. Reset raises base past every slot in
// use, which empties the table without touching it.
type Table[N comparable] struct {
	// Nodes lists the nodes by number.
	Nodes []N

	base    uint32
	layout  layout
	indexer Indexer[N] // or nil
	length  int        // its Len, when last asked
	slots   []uint32   // by index
	buckets []bucket   // by hash
	hasher[N]
}

type bucket struct{ hash, slot uint32 }

// Reset forgets all nodes. The indexer may be nil.
func (t *Table[N]) Reset(indexer Indexer[N]) {
	t.vacate()
	clear(t.Nodes)
	t.Nodes = t.Nodes[:0]
	t.indexer, t.layout = nil, hashedNodes
	if indexer != nil {
		t.length = indexer.Len()
	}
	if indexer != nil && 0 <= t.length && t.length <= maxIndexed {
		t.indexer, t.layout = indexer, hashedIndexes
	}
	if t.layout == hashedIndexes && t.length <= max(cap(t.slots), indexesPerNode*minBuckets/maxLoad) {
		t.arrange(array)
	} else {
		t.arrange(t.layout)
	}
}

// vacate empties every slot.
func (t *Table[N]) vacate() {
	t.base += uint32(len(t.Nodes))
	if t.base == 0 || t.base > math.MaxUint32-2*Limit {
		clear(t.slots[:cap(t.slots)])
		clear(t.buckets)
		t.base = 1
	}
}

// arrange enters all of Nodes in a layout, whose slots must be empty.
func (t *Table[N]) arrange(l layout) {
	t.layout = l
	switch {
	case l == array && cap(t.slots) < t.length:
		t.slots = make([]uint32, t.length)
	case l == array:
		t.slots = t.slots[:t.length]
	case t.buckets == nil:
		t.buckets, t.hasher = make([]bucket, minBuckets), newHasher[N]()
	}
	for l != array && len(t.Nodes) >= len(t.buckets)/maxLoad {
		t.grow()
	}
	for number, n := range t.Nodes {
		if slot := t.claim(n); slot != nil {
			*slot = t.base + uint32(number)
		}
	}
}

// Refresh notices an Indexer that has changed its Len. It may have moved its
// indexes too, and may do so again, so until Reset the nodes themselves are hashed.
func (t *Table[N]) Refresh() {
	if t.indexer == nil || t.indexer.Len() == t.length {
		return
	}
	t.length = t.indexer.Len()
	if t.layout != hashedNodes {
		t.vacate()
		t.arrange(hashedNodes)
	}
}

// Number returns the number of n, giving it the next one if it is new.
// It returns Outside, Full or Incomparable if it cannot.
func (t *Table[N]) Number(n N) int {
	switch {
	case t.layout == hashedIndexes && len(t.Nodes) >= t.length/indexesPerNode:
		t.arrange(array)
	case t.layout != array && len(t.Nodes) >= len(t.buckets)/maxLoad && len(t.Nodes) < Limit:
		t.grow()
	}
	if t.layout == hashedNodes && t.risky && !EqualsItself(n) {
		return Incomparable
	}
	slot := t.claim(n)
	if slot == nil {
		return t.numberBeyond(n)
	}
	if *slot < t.base {
		if len(t.Nodes) == Limit {
			return Full
		}
		*slot = t.base + uint32(len(t.Nodes))
		t.Nodes = append(t.Nodes, n)
	}
	return int(*slot - t.base)
}

// numberBeyond is Number for a node whose index is past the last known Len.
func (t *Table[N]) numberBeyond(n N) int {
	if t.indexer.Len() == t.length {
		return Outside
	}
	t.Refresh()
	return t.Number(n)
}

// claim returns the slot of n, or the empty one where it belongs, or nil if its index is out of bounds.
func (t *Table[N]) claim(n N) *uint32 {
	var hash uint32
	if t.indexer != nil {
		index := t.indexer.Index(n)
		switch {
		case index < 0 || index >= t.length:
			return nil
		case t.layout == array:
			return &t.slots[index]
		}
		hash = hashIndex(index)
	}
	if t.layout == hashedNodes {
		hash = t.hash(n)
	}
	b := t.probe(n, hash)
	b.hash = hash
	return &b.slot
}

// Find returns the number of n, if it has one.
func (t *Table[N]) Find(n N) (int, bool) {
	if len(t.Nodes) == 0 {
		return 0, false
	}
	number := t.slot(n) - t.base
	return int(number), number < uint32(len(t.Nodes))
}

// slot returns what the slot of n holds, which is below base if n has no number.
func (t *Table[N]) slot(n N) uint32 {
	if t.layout == hashedNodes {
		return t.probe(n, t.hash(n)).slot
	}
	switch index := t.indexer.Index(n); {
	case index < 0 || index >= t.length:
		return 0
	case t.layout == array:
		return t.slots[index]
	default:
		return t.probe(n, hashIndex(index)).slot
	}
}

// FindTargets sets numbers[i] to the number of the node that edges[i] leads to, or
// to len(Nodes) if it has none. It is Find with the common layouts unrolled.
func FindTargets[E ~struct {
	To   N
	Cost C
}, N comparable, C any](t *Table[N], edges []E, numbers []uint32) {
	type edge = struct {
		To   N
		Cost C
	}
	numbers = numbers[:len(edges)]
	switch {
	case t.layout == array:
		for i := range edges {
			index := t.indexer.Index(edge(edges[i]).To)
			slot := uint32(0)
			if uint(index) < uint(len(t.slots)) {
				slot = t.slots[index]
			}
			numbers[i] = t.numberIn(slot)
		}
	case t.layout == hashedNodes && t.words:
		for i := range edges {
			n := edge(edges[i]).To
			numbers[i] = t.numberIn(t.probe(n, t.hashWords(&n)).slot)
		}
	default:
		for i := range edges {
			numbers[i] = t.numberIn(t.slot(edge(edges[i]).To))
		}
	}
}

// numberIn returns the number that a slot holds, or len(Nodes) if it is empty.
func (t *Table[N]) numberIn(slot uint32) uint32 { return min(slot-t.base, uint32(len(t.Nodes))) }

// probe returns the bucket of n, or the empty one where it belongs.
func (t *Table[N]) probe(n N, hash uint32) *bucket {
	for i := hash; ; i += probeStride {
		b := &t.buckets[i&uint32(len(t.buckets)-1)]
		if b.slot < t.base || b.hash == hash && (t.layout == hashedIndexes || t.Nodes[b.slot-t.base] == n) {
			return b
		}
	}
}

func (t *Table[N]) grow() {
	old := t.buckets
	t.buckets = make([]bucket, 2*len(old))
	mask := uint32(len(t.buckets) - 1)
	for _, b := range old {
		if b.slot < t.base {
			continue
		}
		i := b.hash & mask
		for t.buckets[i].slot != 0 {
			i = (i + probeStride) & mask
		}
		t.buckets[i] = b
	}
}
