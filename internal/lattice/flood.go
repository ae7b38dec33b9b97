package lattice

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/astar/astar/internal/queue"
)

// Flood is A* on plain arrays with a bucket queue, for any terrain and rule.
// It runs back from the goal, because then every step out of a cell pays for that
// same cell, which halves the memory read. Without a start to stop at, it is the
// Dijkstra flood behind flow fields.
// Like jump search, it orders f only to a bucket's width and makes up for that
// by queueing again, or by starting again with exact keys. The zero Flood is ready for use.
type Flood struct {
	grid *Grid
	// labels holds the complement of the bits of each cell's g. Larger is better,
	// and zero, which is quick to clear to, is worst.
	labels  []uint64
	arrival []uint8  // waiting | source | direction of the last step
	dirty   []bool   // for each block of dirtyCells, whether a cell in it was expanded
	blocks  []uint32 // the dirty ones

	target     int // the cell of the start, or everywhere
	start      image.Point
	overflowed bool
	metric     Metric  // the heuristic
	perBucket  float64 // buckets in a unit of cost
	lastKey    uint64  // the bucket of the target

	batch  [maxBatch]uint32
	offers [maxBatch][2]uint64 // the label that each gives by a straight step, and by a diagonal one
	steps  [8*maxBatch + 8]uint8
	open   queue.Buckets
}

const (
	everywhere      = 0 // a cell of the border, which no search reaches
	source          = 16
	bucketsPerStep  = 2
	linearKeysBelow = 1 << 52
	maxBatch        = 32
	batchGrowth     = 64 // expansions for each cell that a batch grows by
	maxRepeats      = 2  // expansions for each cell, on average, before a search starts again with exact keys
	dirtyCells      = 64
)

func label(cost float64) uint64   { return ^math.Float64bits(cost) }
func costOf(label uint64) float64 { return math.Float64frombits(^label) }

// Spread finds the cheapest way from every cell to the nearest of some open goals.
// It reports whether any cost overflowed.
func (f *Flood) Spread(g *Grid, goals []image.Point) (overflowed bool) {
	f.reset(g, everywhere)
	f.open.Reset(0)
	for _, p := range goals {
		f.addSource(p, 0)
	}
	f.run(image.Point{})
	return f.overflowed
}

// Toward returns, after Spread, the next cell from p and the cost that remains,
// which is +Inf if no goal can be reached. p must be inside the grid.
func (f *Flood) Toward(p image.Point) (next image.Point, cost float64) {
	cell := f.grid.Cell(p)
	switch arrival := f.arrival[cell]; {
	case f.labels[cell] == 0:
		return p, math.Inf(1)
	case arrival&source != 0:
		return p, 0
	default:
		return p.Sub(Steps[arrival&directionMask]), costOf(f.labels[cell])
	}
}

// appendPath returns a cost of +Inf if there is no path.
func (f *Flood) appendPath(dst []image.Point, g *Grid, from, to image.Point) ([]image.Point, float64) {
	for exact := false; ; exact = true {
		f.reset(g, g.Cell(from))
		if exact {
			f.perBucket = math.Inf(1)
		}
		key := f.key(f.estimate(g.Cell(to)))
		f.open.Reset(key)
		f.addSource(to, key)
		finished := f.run(to)
		if finished {
			break
		}
	}
	if f.labels[f.target] == 0 {
		return dst, math.Inf(1)
	}
	// The cost is added up again from the start, to round as a forward search would.
	count, cost, lengths := 1, 0.0, [2]float64{1, g.diagonal}
	for cell := f.target; f.arrival[cell]&source == 0; count++ {
		d := f.arrival[cell] & directionMask
		cell -= g.delta[d]
		cost += float64(lengths[d/4] * g.terrain.cost(cell))
	}
	dst, cells := extend(dst, count)
	for i, p := 0, from; i < count; i++ {
		cells[i] = p
		p, _ = f.Toward(p)
	}
	return dst, cost
}

func (f *Flood) reset(g *Grid, target int) {
	switch {
	case f.grid == nil || f.grid.Size() != g.Size():
		f.labels, f.arrival = make([]uint64, len(g.around)), make([]uint8, len(g.around))
		f.dirty, f.blocks = make([]bool, len(g.around)/dirtyCells+1), nil
	case f.target == everywhere:
		clear(f.labels)
	default:
		f.clearDirty()
	}
	cheapest, _ := g.CostRange()
	f.grid = g
	f.target, f.start = target, g.Point(target)
	f.overflowed = false
	f.lastKey = math.MaxUint64
	f.metric = Metric{cheapest * g.metric.Long, cheapest * g.metric.Short}
	f.perBucket = min(bucketsPerStep/f.metric.Long, math.MaxFloat64)
}

// clearDirty clears only the labels that the last search can have set.
func (f *Flood) clearDirty() {
	if len(f.blocks) > len(f.dirty)/4 { // one sweep is then quicker than the overlapping pieces
		clear(f.labels)
		clear(f.dirty)
		f.blocks = f.blocks[:0]
	}
	for _, block := range f.blocks {
		f.dirty[block] = false
		for _, offset := range [...]int{-f.grid.stride, 0, f.grid.stride} {
			first := int(block)*dirtyCells + offset - 1
			clear(f.labels[min(max(first, 0), len(f.labels)):min(max(first+dirtyCells+2, 0), len(f.labels))])
		}
	}
	f.blocks = f.blocks[:0]
}

// key returns the bucket of f. Past the integers that a float64 holds, each float has its own.
func (f *Flood) key(cost float64) uint64 {
	if scaled := cost * f.perBucket; scaled < linearKeysBelow {
		return uint64(int64(scaled))
	}
	return linearKeysBelow + math.Float64bits(cost)
}

func (f *Flood) addSource(p image.Point, key uint64) {
	cell := f.grid.Cell(p)
	f.labels[cell], f.arrival[cell] = label(0), waiting|source
	f.open.Push(key, uint32(cell))
}

// run searches from the sources to the target. It
// reports false if it gave up because cells kept improving: on nearly even terrain,
// a bucket holds too many different f, and the search needs exact keys.
//
// It takes cells from a bucket in batches, and does each stage for a whole batch.
// No stage has a branch that is hard to predict, so the cache misses of many cells overlap.
func (f *Flood) run(goal image.Point) (finished bool) {
	g := f.grid
	for expanded, checkAfter := 0, g.regionCheckAfter(); ; {
		// Small batches at first let a search across even ground dive straight at its target.
		batch := f.open.PopInto(f.batch[:min(1+expanded/batchGrowth, maxBatch)])
		if len(batch) == 0 || f.open.Key() > f.lastKey {
			return true
		}
		batch = f.take(batch)
		f.relax(f.improvements(batch))
		expanded += len(batch)
		if expanded > checkAfter && f.target != everywhere {
			if g.apart(f.start, goal) {
				return true
			}
			checkAfter = math.MaxInt
		}
		if expanded/maxRepeats > dirtyCells*len(f.blocks) && f.target != everywhere && !math.IsInf(f.perBucket, 1) {
			return false
		}
	}
}

// take keeps the cells of a batch that still wait, and could still lead to a better path.
func (f *Flood) take(batch []uint32) []uint32 {
	kept, arrivals := 0, f.arrival
	for _, cell := range batch {
		arrival := arrivals[cell]
		arrivals[cell] = arrival &^ waiting
		batch[kept] = cell
		kept += int(arrival / waiting % 2)
	}
	batch = batch[:kept]
	if f.target == everywhere {
		return batch
	}
	for _, cell := range batch {
		if block := cell / dirtyCells; !f.dirty[block] {
			f.dirty[block] = true
			f.blocks = append(f.blocks, block)
		}
	}
	if f.open.Key() < f.lastKey {
		return batch
	}
	best := costOf(f.labels[f.target])
	return slices.DeleteFunc(batch, func(cell uint32) bool {
		return costOf(f.labels[cell])+f.estimate(int(cell)) >= best
	})
}

// directionLists lists the directions of each set, one to a byte.
var directionLists = func() (table [256]struct{ list, count uint64 }) {
	for set := range table {
		for d := range 8 {
			if entry := &table[set]; has(set, d) {
				entry.list |= uint64(d) << (8 * entry.count)
				entry.count++
			}
		}
	}
	return table
}()

// improvements lists the legal steps that improve a neighbour, each as 8 × its
// cell's place in the batch + its direction.
func (f *Flood) improvements(batch []uint32) []uint8 {
	g, labels, count := f.grid, f.labels, uint64(0)
	stride := g.stride
	for i, popped := range batch {
		cell := int(popped)
		above, level, below := row(labels, cell-stride), row(labels, cell), row(labels, cell+stride)
		base, step := costOf(level[1]), g.terrain.cost(cell)
		straight, diagonal := label(base+step), label(base+float64(step*g.diagonal))
		better := queue.Bit(straight > level[2]) + 2*queue.Bit(straight > below[1]) + 4*queue.Bit(straight > level[0]) + 8*queue.Bit(straight > above[1])
		if g.rule != Four {
			better += 16*queue.Bit(diagonal > below[2]) + 32*queue.Bit(diagonal > below[0]) + 64*queue.Bit(diagonal > above[0]) + 128*queue.Bit(diagonal > above[2])
		}
		f.offers[i%maxBatch] = [2]uint64{straight, diagonal}
		ways := &directionLists[uint8(better)&g.rule.Legal(g.around[cell])]
		binary.LittleEndian.PutUint64(f.steps[uint8(count):], ways.list+uint64(i)*0x0808080808080808)
		count += ways.count
	}
	return f.steps[:count]
}

// row returns a cell and its neighbours to the left and right.
func row(cells []uint64, middle int) *[3]uint64 {
	return (*[3]uint64)(cells[middle-1 : middle+2 : middle+2])
}

func (f *Flood) relax(steps []uint8) {
	g, labels, now := f.grid, f.labels, f.open.Key()
	cheapest, _ := g.CostRange()
	shortest := min(1, g.metric.Long)
	for _, step := range steps {
		d := step % 8
		next, offer := int(f.batch[step/8])+g.delta[d], f.offers[step/8][d/4]
		if offer <= labels[next] { // another cell of the batch did better
			continue
		}
		cost := costOf(offer)
		if cost > math.MaxFloat64 {
			f.overflowed = true
			continue
		}
		labels[next], f.arrival[next] = offer, waiting|d
		if next == f.target {
			f.lastKey = max(f.key(cost), now)
			continue
		}
		// Any way on must pay for this cell, so its key counts that already.
		cost += (g.terrain.cost(next) - cheapest) * shortest
		if f.target != everywhere {
			cost += f.estimate(next)
		}
		f.open.Push(max(f.key(cost), now), uint32(next))
	}
}

func (f *Flood) estimate(cell int) float64 {
	p := f.grid.Point(cell)
	return f.metric.Length(p.X-f.start.X, p.Y-f.start.Y)
}
