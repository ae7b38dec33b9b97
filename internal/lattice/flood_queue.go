package lattice

import (
	"slices"

	"github.com/astar/astar/internal/queue"
)

const nearKeys = 16

// floodQueue is a bucket queue that gives up a whole bucket at a time. Call reset before first use.
//
// A flood's buckets are large, and plain slices fill faster than linked lists. So of the
// cells with a key just ahead, only the first goes in buckets, to keep the place for the rest.
type floodQueue struct {
	buckets queue.Buckets
	listed  int // the number of cells in buckets
	near    [nearKeys]struct {
		held  bool // by a cell in buckets
		cells []uint32
	}
}

func (q *floodQueue) reset() {
	q.buckets.Reset(0)
	q.listed = 0
	for i := range q.near {
		q.near[i].held, q.near[i].cells = false, q.near[i].cells[:0]
	}
}

// key returns the key of the last bucket popped.
func (q *floodQueue) key() uint64 { return q.buckets.Key() }

// push adds a cell, whose key must be at least q.key().
func (q *floodQueue) push(key uint64, cell uint32) {
	near, isNear := &q.near[key%nearKeys], key-q.key() < nearKeys
	if isNear && near.held {
		near.cells = append(near.cells, cell)
		return
	}
	near.held = near.held || isNear
	q.buckets.Push(key, cell)
	q.listed++
}

// pop returns all the cells of least key, in the memory of dst.
func (q *floodQueue) pop(dst []uint32) []uint32 {
	dst = slices.Grow(dst[:0], q.listed)[:q.listed]
	count := len(q.buckets.PopInto(dst))
	q.listed -= count
	near := &q.near[q.key()%nearKeys]
	dst = append(dst[:count], near.cells...)
	near.held, near.cells = false, near.cells[:0]
	return dst
}
