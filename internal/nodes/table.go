// Package nodes numbers the nodes of a graph in the order that a search meets them.
package nodes

import (
	"math"
)

// Limit is the most nodes that a Table numbers.
const Limit = 1 << 29

// Results of Number that are not numbers.
const (
	Outside = -1 // the Indexer does not know the node
	Full    = -2 // Limit nodes are numbered already
)

const (
	// maxIndexed is the largest Indexer that gets an array. Larger ones are hashed.
	maxIndexed = 1 << 28
	minBuckets = 64
	// maxLoad is the least number of buckets for each node.
	maxLoad = 3
)

// Indexer maps nodes to the integers below Len.
type Indexer[N comparable] interface {
	Len() int
	Index(n N) int
}

// Table gives nodes the numbers 0, 1, 2 and so on. Call Reset before first use.
//
// A slot holds base plus a node's number. Reset raises base past every slot in
// use, which empties the table without touching it.
type Table[N comparable] struct {
	// Nodes lists the nodes by number.
	Nodes []N

	base    uint32
	indexer Indexer[N]
	slots   []uint32 // by Index
	buckets []bucket // by hash, with linear probing
	hasher[N]
	sink uint32 // keeps the loads of Key from being optimised away
}

type bucket struct{ hash, slot uint32 }

// Reset forgets all nodes. With a nil indexer they are hashed.
func (t *Table[N]) Reset(indexer Indexer[N]) {
	t.base += uint32(len(t.Nodes))
	clear(t.Nodes)
	t.Nodes = t.Nodes[:0]
	if t.base == 0 || t.base > math.MaxUint32-2*Limit {
		clear(t.slots[:cap(t.slots)])
		clear(t.buckets)
		t.base = 1
	}
	t.indexer, t.slots = nil, t.slots[:0]
	if indexer != nil {
		if n := indexer.Len(); 0 <= n && n <= maxIndexed {
			if cap(t.slots) < n {
				t.slots = make([]uint32, n)
			}
			t.indexer, t.slots = indexer, t.slots[:n]
			return
		}
	}
	if t.buckets == nil {
		t.buckets, t.hasher = make([]bucket, minBuckets), newHasher[N]()
	}
}

// Indexer returns the Indexer in use, or nil if nodes are hashed.
func (t *Table[N]) Indexer() Indexer[N] { return t.indexer }

// Key returns the index or the hash of n, and starts to load its place in the
// table. Taking several keys before their numbers lets those loads overlap.
func (t *Table[N]) Key(n N) uint {
	if t.indexer != nil {
		return uint(t.indexer.Index(n))
	}
	hash := t.hash(n)
	t.sink += t.buckets[hash&uint32(len(t.buckets)-1)].slot
	return uint(hash)
}

// Indexed returns the number that the node with this key has through the Indexer,
// or one beyond len(Nodes) if it has none. It is small enough to be inlined.
func (t *Table[N]) Indexed(key uint) uint32 {
	if key < uint(len(t.slots)) {
		return t.slots[key] - t.base
	}
	return math.MaxUint32
}

// Number returns the number of n, giving it the next one if it is new.
// It returns Outside or Full if it cannot.
func (t *Table[N]) Number(n N) int { return t.NumberKey(n, t.Key(n)) }

// NumberKey is like Number, given the Key of n.
func (t *Table[N]) NumberKey(n N, key uint) int {
	var slot *uint32
	switch {
	case t.indexer == nil:
		if len(t.Nodes) >= len(t.buckets)/maxLoad && len(t.Nodes) < Limit {
			t.grow()
		}
		b := t.probe(n, uint32(key))
		b.hash, slot = uint32(key), &b.slot
	case key < uint(len(t.slots)):
		slot = &t.slots[key]
	default:
		return Outside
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

// Find returns the number of n, if it has one.
func (t *Table[N]) Find(n N) (int, bool) {
	if len(t.Nodes) == 0 {
		return 0, false
	}
	key := t.Key(n)
	number := t.Indexed(key)
	if t.indexer == nil {
		number = t.probe(n, uint32(key)).slot - t.base
	}
	return int(number), number < uint32(len(t.Nodes))
}

// probe returns the bucket of n, or the empty one where it belongs.
func (t *Table[N]) probe(n N, hash uint32) *bucket {
	for i := hash; ; i++ {
		b := &t.buckets[i&uint32(len(t.buckets)-1)]
		if b.slot < t.base || b.hash == hash && t.Nodes[b.slot-t.base] == n {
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
			i = (i + 1) & mask
		}
		t.buckets[i] = b
	}
}
