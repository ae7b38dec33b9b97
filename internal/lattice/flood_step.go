package lattice

import (
	"math"
	"math/bits"

	"github.com/astar/astar/internal/queue"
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
// It does each stage for the whole batch, and no stage has a branch that is hard to predict.
func (f *Flood) stepAll(batch []uint32) {
	steps := f.listOffers(batch)
	improved := f.offerAll(batch, steps)
	f.enqueue(improved...)
}

// listOffers lists the steps that beat or tie with a neighbour's label, as listSteps does.
func (f *Flood) listOffers(batch []uint32) []uint8 {
	g, labels, count := f.grid, f.labels, uint64(0)
	stride := g.stride
	for i, popped := range batch {
		cell := int(popped)
		t, here, price := g.tile(cell), labels[cell]&^beatsStraight, g.terrain.cost(cell)
		straight, diagonal := floodLabel(costOf(here)+price), floodLabel(costOf(here)+float64(price*g.shape.Diagonal))
		if t&special != 0 || max(straight, diagonal) == here {
			f.step(cell)
			continue
		}
		diagonal |= beatsStraight
		f.offers[uint(i)%maxBatch] = [2]uint64{straight, diagonal}
		above, level, below := row(labels, cell-stride), row(labels, cell), row(labels, cell+stride)
		// The directions in which the neighbour is better off, from the last to the first.
		ahead := appendLess(0, diagonal, above[2])
		ahead = appendLess(ahead, diagonal, above[0])
		ahead = appendLess(ahead, diagonal, below[0])
		ahead = appendLess(ahead, diagonal, below[2])
		ahead = appendLess(ahead, straight, above[1])
		ahead = appendLess(ahead, straight, level[0])
		ahead = appendLess(ahead, straight, below[1])
		ahead = appendLess(ahead, straight, level[2])
		count = listSteps(&f.steps, count, i, t.steps(Backward)&^uint8(ahead))
	}
	return f.steps[:count]
}

// appendLess shifts into a set a bit that says whether a < b. It takes two instructions.
func appendLess(set, a, b uint64) uint64 {
	_, less := bits.Sub64(a, b, 0)
	set, _ = bits.Add64(set, set, less)
	return set
}

// offerAll is offer for the listed steps. It returns the cells that are yet to be queued.
func (f *Flood) offerAll(batch []uint32, steps []uint8) (improved []uint32) {
	labels, arrivals, delta := f.labels, f.arrival[:len(f.labels)], &f.grid.delta
	count := 0
	for _, step := range steps {
		place, d := uint(step)/8, uint(step)%8
		cell, label := int(batch[place])+delta[d], f.offers[place][d/4]
		own, arrival := labels[cell], uint(arrivals[cell])
		if label == own {
			arrival = max(arrival, arrival&waiting|d)
		}
		// At an equal cost, a step that is not flat is shorter than one that is.
		better := label+uint64(arrival/afterFlat) > own
		if better {
			arrival = waiting | d
		}
		labels[cell], arrivals[cell] = max(own, label), uint8(arrival)
		f.improved[uint8(count)] = uint32(cell)
		count += queue.Bit(better)
	}
	return f.improved[:count]
}
