// Package nodes numbers the nodes of a graph in the order that a search meets them.
package nodes

import (
	"hash/maphash"
	"math"
)

// Limit is the most nodes that a Table numbers.
const Limit = 1 << 30

// Results of Number that are not numbers.
const (
	Outside = -1 // the Indexer does not know the node
	Full    = -2 // Limit nodes are numbered already
)

const (
	// maxIndexed is the largest Indexer that gets an array. Larger ones are hashed.
	maxIndexed = 1 << 28
	minBuckets = 64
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
	seed    maphash.Seed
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
	t.indexer = nil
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
		t.buckets, t.seed = make([]bucket, minBuckets), maphash.MakeSeed()
	}
}

// Number returns the number of n, giving it the next one if it is new.
// It returns Outside or Full if it cannot.
func (t *Table[N]) Number(n N) int {
	if t.indexer != nil {
		i := t.indexer.Index(n)
		if uint(i) >= uint(len(t.slots)) {
			return Outside
		}
		if slot := t.slots[i]; slot >= t.base {
			return int(slot - t.base)
		}
		t.slots[i] = t.base + uint32(len(t.Nodes))
		t.Nodes = append(t.Nodes, n)
		return len(t.Nodes) - 1
	}
	hash := uint32(maphash.Comparable(t.seed, n))
	b := t.probe(n, hash)
	if b.slot >= t.base {
		return int(b.slot - t.base)
	}
	if len(t.Nodes) == Limit {
		return Full
	}
	*b = bucket{hash, t.base + uint32(len(t.Nodes))}
	t.Nodes = append(t.Nodes, n)
	if len(t.Nodes) > len(t.buckets)/2 {
		t.grow()
	}
	return len(t.Nodes) - 1
}

// Find returns the number of n, if it has one.
func (t *Table[N]) Find(n N) (int, bool) {
	if len(t.Nodes) == 0 {
		return 0, false
	}
	var slot uint32
	if t.indexer == nil {
		slot = t.probe(n, uint32(maphash.Comparable(t.seed, n))).slot
	} else if i := t.indexer.Index(n); uint(i) < uint(len(t.slots)) {
		slot = t.slots[i]
	}
	return int(slot - t.base), slot >= t.base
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
