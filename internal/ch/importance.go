package ch

import "slices"

const (
	candidateShare   = 5 // a round considers the least important fifth
	growthWeight     = 2 // against level
	maxPairs         = 1 << 18
	maxUpdatedDegree = 20 // the degree up to which a node's importance is kept fresh
)

// importance decides the order of removal: lowest first.
type importance struct {
	level     float32 // one more than the highest level of a removed neighbour
	growth    float32 // the arcs and hops that removal would add, for each that it takes away
	candidate bool    // in this round
	stale     bool    // its lists hold nodes that have gone
	gone      bool
}

func (i *importance) total() float32 { return i.level + i.growth }

// lowQuantile returns the importance that a small share of the nodes are within.
// Without such a cutoff, sparse regions would go entirely while dense ones remained.
func (b *builder) lowQuantile(remaining []int32) float32 {
	var sample []float32
	for i := 0; i < len(remaining); i += len(remaining)/256 + 1 {
		sample = append(sample, b.nodes[remaining[i]].total())
	}
	slices.Sort(sample)
	return sample[len(sample)/candidateShare]
}

func (b *builder) isLeast(v int32) bool {
	own := b.nodes[v].total()
	if own > b.cutoff {
		return false
	}
	below := func(l link) bool {
		other := b.nodes[l.To].total()
		return other < own || other == own && scramble(l.To) < scramble(v)
	}
	return !slices.ContainsFunc(b.out[v], below) && (b.symmetric || !slices.ContainsFunc(b.in[v], below))
}

// scramble is a one-to-one shuffle. Ties broken by number would remove a chain one node a round.
func scramble(v int32) uint32 {
	x := uint32(v) * 0x9e3779b1
	return (x ^ x>>15) * 0x85ebca6b
}

// estimate is like simulate, but quicker. For a node of huge degree it assumes the worst,
// since trying every pair would never end.
func (b *builder) estimate(w *witnessSearch, v int32) {
	if in, out := float32(len(b.in[v])), float32(len(b.out[v])); in*out > maxPairs {
		b.nodes[v].growth = growthWeight * in * out / (in + out)
		return
	}
	b.simulate(w, v, estimateWork)
}

// simulate finds the shortcuts that removing v needs, into w.needed, and sets its growth.
func (b *builder) simulate(w *witnessSearch, v int32, maxWork int) {
	w.needed = w.needed[:0]
	w.maxWork = maxWork
	var oldHops, newHops float32
	for i, from := range b.in[v] {
		targets := b.out[v]
		if b.symmetric {
			targets = targets[i+1:]
		}
		w.run(b, v, from, targets)
		oldHops += float32(from.hops)
	}
	for _, to := range b.out[v] {
		oldHops += float32(to.hops)
	}
	for _, s := range w.needed {
		newHops += float32(s.hops)
	}
	growth := float32(len(w.needed))/float32(max(1, len(b.in[v])+len(b.out[v]))) + newHops/max(1, oldHops)
	if b.symmetric { // each shortcut stands for two
		growth += growth
	}
	b.nodes[v].growth = growthWeight * growth
}
