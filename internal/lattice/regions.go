package lattice

import (
	"image"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
)

// regions labels the connected parts of a grid, by runs of open cells in a row.
// An edit only marks the labels stale. They are made again when a search has
// already done about as much work as that takes, or has failed.
type regions struct {
	fresh    atomic.Bool
	building sync.Mutex
	count    int
	firstRun []int32 // by row, and one more
	starts   []int32 // the first cell of each run
	labels   []int32 // by run
}

func (r *regions) invalidate() { r.fresh.Store(false) }

// regionCheckAfter is the number of expansions after which a search checks that its ends are connected.
func (g *Grid) regionCheckAfter() int { return 64 + len(g.around)/128 }

// knownApart reports whether fresh labels separate two open points.
func (g *Grid) knownApart(a, b image.Point) bool {
	r := &g.regions
	return r.fresh.Load() && r.count > 1 && g.region(a) != g.region(b)
}

// apart reports whether no path joins two open points.
func (g *Grid) apart(a, b image.Point) bool {
	g.refreshRegions()
	return g.knownApart(a, b)
}

func (g *Grid) region(p image.Point) int32 {
	r := &g.regions
	first := int(r.firstRun[p.Y])
	next, _ := slices.BinarySearch(r.starts[first:r.firstRun[p.Y+1]], int32(g.Cell(p)+1))
	return r.labels[first+next-1]
}

func (g *Grid) refreshRegions() {
	r := &g.regions
	if r.fresh.Load() {
		return
	}
	r.building.Lock()
	defer r.building.Unlock()
	if !r.fresh.Load() {
		g.labelRegions()
		r.fresh.Store(true)
	}
}

// labelRegions joins each run to those that it touches in the row above, by union-find.
func (g *Grid) labelRegions() {
	r := &g.regions
	runs := g.countRuns()
	r.starts, r.labels = slices.Grow(r.starts[:0], runs), slices.Grow(r.labels[:0], runs)
	r.firstRun = slices.Grow(r.firstRun[:0], g.height+1)
	r.count = runs
	reach := 0
	if g.rule == Squeeze { // under the other rules, straight steps can replace any diagonal
		reach = 1
	}
	above := 0
	for y := range g.height {
		first, rowEnd := len(r.starts), g.Cell(image.Pt(g.width, y))
		r.firstRun = append(r.firstRun, int32(first))
		for start := g.next(rowEnd-g.width, rowEnd, false); start < rowEnd; {
			end, run := g.next(start, rowEnd, true), int32(len(r.starts))
			r.starts = append(r.starts, int32(start))
			r.labels = append(r.labels, run)
			for ; above < first && int(r.starts[above])+g.stride < end+reach; above++ {
				aboveEnd := g.next(int(r.starts[above]), rowEnd, true) + g.stride
				if aboveEnd+reach > start {
					r.union(int32(above), run)
				}
				if aboveEnd > end { // it may touch the next run too
					break
				}
			}
			start = g.next(end, rowEnd, false)
		}
		above = first
	}
	r.firstRun = append(r.firstRun, int32(runs))
	for run, parent := range r.labels { // parents come first, so one pass flattens
		r.labels[run] = r.labels[parent]
	}
}

func (g *Grid) countRuns() (runs int) {
	for cell := 0; cell < len(g.around); cell += span {
		walls := window(g.lines.walls, cell)
		runs += bits.OnesCount64(walls &^ (walls >> 1) & (1<<min(span, len(g.around)-1-cell) - 1))
	}
	return runs
}

// next returns the first wall, or the first open cell, from cell on, or limit if that is sooner.
func (g *Grid) next(cell, limit int, wall bool) int {
	for ; cell < limit; cell += span {
		found := window(g.lines.walls, cell)
		if !wall {
			found = ^found & (1<<span - 1)
		}
		if found != 0 {
			return min(limit, cell+bits.TrailingZeros64(found))
		}
	}
	return limit
}

func (r *regions) union(a, b int32) {
	a, b = r.root(a), r.root(b)
	if a != b {
		r.labels[max(a, b)] = min(a, b)
		r.count--
	}
}

func (r *regions) root(run int32) int32 {
	for r.labels[run] != run {
		r.labels[run] = r.labels[r.labels[run]]
		run = r.labels[run]
	}
	return run
}
