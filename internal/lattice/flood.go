package lattice

import (
	"image"
	"math"

	"github.com/astar/astar/internal/queue"
)

// Flood is Dijkstra's algorithm on plain arrays with a bucket queue, back from some goals.
// It adds floats, so it serves costs of any size. It makes flow fields, and finds the
// paths that are too dear for a search to count. The zero Flood is ready for use.
type Flood struct {
	grid *Grid
	// labels holds the complement of the bits of each cell's cost. Larger is better,
	// and zero, which is quick to clear to, is worst.
	labels  []uint64
	arrival []uint8           // waiting, and the direction of the step from the cell nearer the goal
	hops    map[uint32]uint32 // that cell, where the arrival is byLink

	target     int      // the cell to stop at, or noCell
	met        []uint32 // the cells that have a label, if there is a target
	work       int
	overflowed bool
	perBucket  float64 // buckets in a unit of cost

	batch  [maxBatch]uint32
	offers [maxBatch][2]uint64 // the label that each gives by a straight step, and by a diagonal one
	steps  [8*maxBatch + 8]uint8
	open   queue.Buckets
}

const (
	bucketsPerStep  = 2
	linearKeysBelow = 1 << 52
)

func floodLabel(cost float64) uint64 { return ^math.Float64bits(cost) }
func costOf(label uint64) float64    { return math.Float64frombits(^label) }

// Spread finds the cheapest way from every cell to the nearest of some open goals.
// It reports whether any cost overflowed.
func (f *Flood) Spread(g *Grid, goals []image.Point) (overflowed bool) {
	f.reset(g, noCell)
	for _, p := range goals {
		f.offer(g.Cell(p), floodLabel(0), atSource)
	}
	f.run(math.MaxInt)
	return f.overflowed
}

// Toward returns, after Spread, the next cell from p and the cost that remains,
// which is +Inf if no goal can be reached. p must be inside the grid.
func (f *Flood) Toward(p image.Point) (next image.Point, cost float64) {
	cell := f.grid.Cell(p)
	if f.labels[cell] == 0 {
		return p, math.Inf(1)
	}
	return f.grid.Point(f.next(cell)), costOf(f.labels[cell])
}

// next returns the cell after one that has a label, or itself at a goal.
func (f *Flood) next(cell int) int {
	switch arrival := int(f.arrival[cell] & arrivalMask); arrival {
	case atSource:
		return cell
	case byLink:
		return int(f.hops[uint32(cell)])
	default:
		return f.grid.neighbour(cell, opposite(arrival))
	}
}

// trace lists the steps from a cell that has a label to its goal.
func (f *Flood) trace(dst []stretch, cell int) []stretch {
	g := f.grid
	for next := f.next(cell); next != cell; next = f.next(cell) {
		cost := g.links.cost(cell, next)
		if d := int(f.arrival[cell] & arrivalMask); d != byLink {
			cost = g.stepCost(next, d)
		}
		dst = append(dst, stretch{g.Point(cell), g.Point(next), true, cost})
		cell = next
	}
	return dst
}

func (f *Flood) reset(g *Grid, target int) {
	switch {
	case len(f.labels) != len(g.around):
		f.labels, f.arrival = make([]uint64, len(g.around)), make([]uint8, len(g.around))
		f.hops = map[uint32]uint32{}
	case f.target == noCell:
		clear(f.labels)
	default:
		for _, cell := range f.met {
			f.labels[cell] = 0
		}
	}
	clear(f.hops)
	cheapest, _ := g.CostRange()
	f.grid, f.target, f.met = g, target, f.met[:0]
	f.work, f.overflowed = 0, false
	f.perBucket = min(bucketsPerStep/(cheapest*g.metric.Long), math.MaxFloat64)
	f.open.Reset(0)
}

// key returns the bucket of a cost. Past the integers that a float64 holds, each float has its own.
func (f *Flood) key(cost float64) uint64 {
	if scaled := cost * f.perBucket; scaled < linearKeysBelow {
		return uint64(int64(scaled))
	}
	return linearKeysBelow + math.Float64bits(cost)
}

// run floods until its work comes to a limit. It reports whether it has finished.
// It works in batches, as a search does.
func (f *Flood) run(limit int) (finished bool) {
	for f.work < limit {
		batch := f.open.PopInto(f.batch[:])
		if len(batch) == 0 || f.labels[f.target] != 0 && f.open.Key() > f.key(costOf(f.labels[f.target])) {
			return true
		}
		batch = f.take(batch)
		f.work += len(batch)
		f.stepAll(batch)
	}
	return false
}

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

func (f *Flood) stepAll(batch []uint32) {
	g, labels, count := f.grid, f.labels, uint64(0)
	for i, popped := range batch {
		cell := int(popped)
		t := g.tile(cell)
		if t&special != 0 {
			f.stepSpecial(cell, t)
			continue
		}
		above, level, below := row(labels, cell-g.stride), row(labels, cell), row(labels, cell+g.stride)
		here := costOf(level[1])
		straight, diagonal := floodLabel(here+g.stepCost(cell, east)), floodLabel(here+g.stepCost(cell, southEast))
		f.offers[i%maxBatch] = [2]uint64{straight, diagonal}
		count = listSteps(&f.steps, count, i, g.steps(cell, t, Backward)&beaten(straight, diagonal, above, level, below))
	}
	for _, step := range f.steps[:count] {
		d := step % 8
		f.offer(int(batch[step/8])+g.delta[d], f.offers[step/8][d/4], d)
	}
}

func (f *Flood) stepSpecial(cell int, t tile) {
	g, here := f.grid, costOf(f.labels[cell])
	for d := range Steps {
		if has(int(g.steps(cell, t, Backward)), d) {
			f.offer(g.neighbour(cell, d), floodLabel(here+g.stepCost(cell, d)), uint8(d))
		}
	}
	for _, l := range g.links.at(cell, Backward) {
		if !g.isWall(int(l.far)) && f.offer(int(l.far), floodLabel(here+l.cost), byLink) {
			f.hops[uint32(l.far)] = uint32(cell)
		}
	}
}

// offer gives a cell a label, if that is an improvement.
func (f *Flood) offer(cell int, label uint64, arrival uint8) (improved bool) {
	old, cost := f.labels[cell], costOf(label)
	if label <= old {
		return false
	}
	if cost > math.MaxFloat64 {
		f.overflowed = true
		return false
	}
	if f.target != noCell && old == 0 {
		f.met = append(f.met, uint32(cell))
	}
	f.labels[cell], f.arrival[cell] = label, waiting|arrival
	f.open.Push(f.key(cost), uint32(cell))
	return true
}
