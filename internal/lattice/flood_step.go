package lattice

import (
	"math"
	"math/bits"
)

// take keeps the cells of a batch that still wait.
func (f *Flood) take(batch []uint32) []uint32 {
	kept, arrivals := 0, f.arrival
	for _, cell := range batch {
		arrival := arrivals[cell]
		arrivals[cell] = arrival &^ waiting
		batch[kept] = cell
		kept += int(arrival / waiting % 2)
	}
	return batch[:kept]
}

// step offers a cell's route to each cell that has an edge into it.
func (f *Flood) step(cell int) {
	g, own := f.grid, f.routeOf(cell)
	if math.IsInf(costOf(own.label), 1) { // such cells come last, so no finite route is left to find
		f.overflowed = true
		return
	}
	for steps := g.tile(cell).steps(Backward); steps != 0; steps &= steps - 1 {
		d := bits.TrailingZeros8(steps)
		f.consider(g.neighbour(cell, d), own.extended(g.stepCost(cell, d), uint8(d), 0))
	}
	for _, l := range g.links.at(cell, Backward) {
		if !g.isWall(int(l.far)) {
			f.consider(int(l.far), own.extended(l.cost, byLink, uint32(cell)))
		}
	}
}

// stepAll is step for a batch, made fast for cells that are not special and have no flat step.
// It first lists the steps that beat or tie with a neighbour, without a branch that is hard to predict.
func (f *Flood) stepAll(batch []uint32) {
	g, labels, count := f.grid, f.labels, uint64(0)
	stride := g.stride
	for i, popped := range batch {
		cell := int(popped)
		above, level, below := row(labels, cell-stride), row(labels, cell), row(labels, cell+stride)
		t, here, price := g.tile(cell), costOf(level[1]), g.terrain.cost(cell)
		straight, diagonal := floodLabel(here+price), floodLabel(here+float64(price*g.shape.Diagonal))
		if t&special != 0 || max(straight, diagonal) == level[1] {
			f.step(cell)
			continue
		}
		f.offers[i%maxBatch] = [2]uint64{straight, diagonal}
		count = listSteps(&f.steps, count, i, t.steps(Backward)&beaten(straight+1, diagonal+1, above, level, below))
	}
	f.offerAll(batch, f.steps[:count])
}

// offerAll is offer for the steps that stepAll has listed.
func (f *Flood) offerAll(batch []uint32, steps []uint8) {
	labels, arrivals, delta := f.labels, f.arrival, &f.grid.delta
	for _, step := range steps {
		d := step % 8
		cell, label := int(batch[step/8])+delta[d], f.offers[step/8][d/4]
		switch own, arrival := labels[cell], arrivals[cell]; {
		case label < own:
		case label > own || arrival&afterFlat != 0:
			f.enqueue(cell, label, d)
		default:
			arrivals[cell] = max(arrival, arrival&waiting|d)
		}
	}
}
