package ch

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/queue"
)

const (
	// A search gives up after following so many arcs, which at worst adds a needless shortcut.
	removalWork  = 3000
	estimateWork = 500
	// highDegree is the degree from which looking back from the targets pays.
	highDegree = 8

	unmet    = 2 * Infinity
	noTarget = -1
)

// witnessSearch is one worker's Dijkstra search for paths that make a shortcut needless.
//
// A label is twice the distance, plus 1 if the path runs through a candidate with
// a lower number. That one may go in this round too, so it may witness only if
// strictly shorter: else two nodes could each rely on the other.
type witnessSearch struct {
	nodes   []witnessNode
	touched []int32
	open    queue.Heap[int64, int32]
	maxWork int
	needed  []shortcut // for the node being simulated
	kept    []shortcut // for those of this round that go
	_       [64]byte   // keeps the next worker off this one's cache line
}

type witnessNode struct {
	label  int64
	toBeat int64 // for a target, the label by way of the node that goes; else noTarget
}

func newWitnessSearch(nodes int) *witnessSearch {
	return &witnessSearch{nodes: slices.Repeat([]witnessNode{{unmet, noTarget}}, nodes)}
}

// run adds to w.needed the shortcuts from one neighbour of v to some others.
func (w *witnessSearch) run(b *builder, v int32, from link, targets []link) {
	left := 0
	for _, to := range targets {
		if cost := from.Cost + to.Cost; to.To != from.To && cost <= b.bound {
			w.nodes[to.To].toBeat = 2 * cost
			left++
		}
	}
	if left == 0 {
		return
	}
	w.search(b, v, from.To, targets, left)
	for _, to := range targets {
		if n := &w.nodes[to.To]; n.toBeat != noTarget {
			n.toBeat = noTarget
			hops := min(from.hops+to.hops, math.MaxInt32/2)
			w.needed = append(w.needed, shortcut{from.To, link{Arc{to.To, v, from.Cost + to.Cost}, hops}})
		}
	}
	for _, u := range w.touched {
		w.nodes[u].label = unmet
	}
}

// search clears toBeat on each target for which it finds a witness.
func (w *witnessSearch) search(b *builder, v, source int32, targets []link, left int) {
	nodes := w.nodes
	nodes[source].label, nodes[v].label = 0, 0 // nothing improves on 0, so v is avoided
	w.touched = append(w.touched[:0], source, v)
	w.open.Reset()
	w.open.Push(0, source)
	limit := w.farthest(targets)
	for settled, work := 0, 0; w.open.Len() > 0 && work < w.maxWork; {
		label, u := w.open.Pop()
		if label > limit {
			return
		}
		if label > nodes[u].label {
			continue
		}
		settled++
		if b.mayGoBefore(u, v) {
			label |= 1
		}
		before := left
		work += len(b.out[u])
		for _, l := range b.out[u][:min(len(b.out[u]), removalWork)] {
			next, n := label+2*l.Cost, &nodes[l.To]
			if next > limit || next >= n.label {
				continue
			}
			if n.label == unmet {
				w.touched = append(w.touched, l.To)
			}
			n.label = next
			if next <= n.toBeat {
				n.toBeat = noTarget
				left--
			}
			w.open.Push(next, l.To)
		}
		if len(b.out[u]) >= highDegree && settled&(settled-1) == 0 {
			left -= w.lookBack(b, v, targets)
		}
		if left == 0 {
			return
		}
		if left < before {
			limit = w.farthest(targets)
		}
	}
}

// lookBack tries the arcs into each target, and returns how many now have a witness.
// Among nodes of high degree that finds most witnesses long before the search would.
func (w *witnessSearch) lookBack(b *builder, v int32, targets []link) (found int) {
	for _, to := range targets {
		target := &w.nodes[to.To]
		if target.toBeat == noTarget {
			continue
		}
		for _, l := range b.in[to.To][:min(len(b.in[to.To]), removalWork)] {
			if slack := target.toBeat - 2*l.Cost - w.nodes[l.To].label; slack >= 0 && l.To != v && (slack > 0 || !b.mayGoBefore(l.To, v)) {
				target.toBeat = noTarget
				found++
				break
			}
		}
	}
	return found
}

func (b *builder) mayGoBefore(u, v int32) bool { return u < v && b.nodes[u].candidate }

func (w *witnessSearch) farthest(targets []link) (limit int64) {
	for _, to := range targets {
		limit = max(limit, w.nodes[to.To].toBeat)
	}
	return limit
}
