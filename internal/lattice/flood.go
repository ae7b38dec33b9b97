package lattice

import (
	"image"
	"math"
	"math/bits"

	"github.com/astar/astar/internal/queue"
)

// Flood is A* on plain arrays with a bucket queue, for any terrain and rule.
// Run backward without a goal, it is the Dijkstra flood behind flow fields.
// Like jump search, it orders f only to a bucket's width and makes up for that
// by queueing again. The zero Flood is ready for use.
type Flood struct {
	grid *Grid
	// labels holds the complement of the bits of each cell's g. Larger is better,
	// and zero, which is quick to clear to, is worst.
	labels  []uint64
	arrival []uint8   // waiting | source | direction of the last step
	touched []rowSpan // by row, the cells expanded
	rows    rowSpan   // the rows expanded

	perBucket float64 // buckets in a unit of cost
	open      queue.Buckets
}

const (
	source          = 16
	bucketsPerStep  = 8
	linearKeysBelow = 1 << 52
)

// rowSpan is a range of indexes. It is empty while high is 0.
type rowSpan struct{ low, high int32 }

var emptySpan = rowSpan{low: math.MaxInt32}

func (s *rowSpan) include(i int) { s.low, s.high = min(s.low, int32(i)), max(s.high, int32(i)) }

func label(cost float64) uint64   { return ^math.Float64bits(cost) }
func costOf(label uint64) float64 { return math.Float64frombits(^label) }

// useful gives, by a cell's arrival, the steps that can improve a neighbour. The
// others lead to the parent or to a cell that is one straight step from it.
var useful = func() (table [32]uint8) {
	for arrival := range table {
		for d, step := range Steps {
			sum := Steps[arrival&directionMask].Add(step)
			if arrival&source != 0 || abs(sum.X)+abs(sum.Y) > 1 {
				table[arrival] |= 1 << d
			}
		}
	}
	return table
}()

// Spread finds the cheapest way from every cell to the nearest of some open goals.
// It reports whether any cost overflowed.
func (f *Flood) Spread(g *Grid, goals []image.Point) (overflowed bool) {
	f.reset(g)
	f.open.Reset(0)
	for _, p := range goals {
		f.addSource(p, 0)
	}
	return f.run(image.Point{}, image.Point{}, true)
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
	f.reset(g)
	cheapest, _ := g.CostRange()
	key := f.key(cheapest * g.metric.Length(to.X-from.X, to.Y-from.Y))
	f.open.Reset(key)
	f.addSource(from, key)
	f.run(from, to, false)
	_, cost := f.Toward(to)
	if math.IsInf(cost, 1) {
		return dst, cost
	}
	count := 1
	for p := to; p != from; count++ {
		p, _ = f.Toward(p)
	}
	dst, cells := extend(dst, count)
	for i, p := count-1, to; i >= 0; i-- {
		cells[i] = p
		p, _ = f.Toward(p)
	}
	return dst, cost
}

// reset clears only what the last search touched.
func (f *Flood) reset(g *Grid) {
	if f.grid == nil || f.grid.Size() != g.Size() {
		f.labels, f.arrival = make([]uint64, len(g.around)), make([]uint8, len(g.around))
		f.touched, f.rows = make([]rowSpan, g.height), emptySpan
		for y := range f.touched {
			f.touched[y] = emptySpan
		}
	}
	f.grid = g
	for y := f.rows.low; y <= f.rows.high; y++ {
		if s := f.touched[y]; s != emptySpan {
			for _, offset := range [...]int{-g.stride, 0, g.stride} {
				clear(f.labels[int(s.low)+offset-1 : int(s.high)+offset+2])
			}
			f.touched[y] = emptySpan
		}
	}
	f.rows = emptySpan
	cheapest, _ := g.CostRange()
	f.perBucket = min(bucketsPerStep/(cheapest*g.metric.Long), math.MaxFloat64)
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

// run searches from the sources to the goal or, backward, to every cell.
func (f *Flood) run(from, to image.Point, backward bool) (overflowed bool) {
	g := f.grid
	cheapest, _ := g.CostRange()
	metric := Metric{cheapest * g.metric.Long, cheapest * g.metric.Short}
	goal, patience := g.Cell(to), g.patience()
	if backward {
		metric, goal, patience = Metric{}, -1, -1
	}
	unprunable := uint8(0)
	if g.diagonal < 1 {
		unprunable = math.MaxUint8
	}
	length := [8]float64{1, 1, 1, 1, g.diagonal, g.diagonal, g.diagonal, g.diagonal}
	labels, weights, stride, diagonal := f.labels, g.terrain.costs, g.stride, g.diagonal
	best, lastKey := math.Inf(1), uint64(math.MaxUint64)
	var offers [8]float64
	for {
		popped, ok := f.open.Pop()
		if !ok || f.open.Key() > lastKey {
			return overflowed
		}
		cell := int(popped)
		arrival := f.arrival[cell]
		if arrival&waiting == 0 {
			continue
		}
		f.arrival[cell] = arrival &^ waiting
		p, base := g.Point(cell), costOf(labels[cell])
		f.touched[p.Y].include(cell)
		f.rows.include(p.Y)
		dx, dy := p.X-to.X, p.Y-to.Y
		if f.open.Key() == lastKey && base+metric.Length(dx, dy) >= best {
			continue
		}
		if patience--; patience == 0 && g.apart(from, to) {
			return false
		}
		_, _, _, _, _ = length, weights, stride, diagonal, offers
		for ways := g.rule.Legal(g.around[cell]) & (useful[arrival%32] | unprunable); ways != 0; ways &= ways - 1 {
			d := bits.TrailingZeros8(ways) % 8
			next := cell + g.delta[d]
			entered := next
			if backward {
				entered = cell
			}
			cost := base + length[d]*g.terrain.cost(entered)
			if label(cost) <= labels[next] {
				continue
			}
			if cost > math.MaxFloat64 {
				overflowed = true
				continue
			}
			labels[next], f.arrival[next] = label(cost), waiting|uint8(d)
			key := max(f.key(cost+metric.Length(dx+Steps[d].X, dy+Steps[d].Y)), f.open.Key())
			if next == goal {
				best, lastKey = cost, key
				continue
			}
			f.open.Push(key, uint32(next))
		}
	}
}
