package lattice

import (
	"image"
	"math/bits"
	"slices"
)

// lane holds two bits for each cell, for one of the two scans of a sweep. A word has 16 cells
// in the order that the sweep passes them, so two loads show what its next cells have in store,
// and most have nothing. The cells along a scan are in consecutive words, which keeps edits quick.
type lane struct {
	words  []uint32
	along  view // counts the steps of a sweep
	across view // tells one sweep from those beside it
	stride int  // from a word to the next of the same sweep
}

// The bits of a cell in a lane. On open ground both are 0.
const (
	isDead = 1 // the scan from here meets a wall within deadReach, and no mark before it
	// In its first lane, isTight means that the sweep cannot go on. In its second, that it can,
	// but is beside a wall. A rough cell has both.
	isTight = 2

	laneBits  = 2
	laneSpan  = 16          // the cells in one word
	eachCell  = 0x5555_5555 // the lowest bit of each of them
	deadReach = 3 * span    // it bounds the cells that an edit can affect
)

// lanes is by the direction of a sweep, and then by its scan.
type lanes [8][2]lane

func newLanes(shape *Geometry) (all lanes) {
	rules := jumpRulesOf(shape.Rule)
	for d, step := range Steps {
		if shape.jumps() && has(int(rules.sweeps), d) {
			all[d] = [2]lane{newLane(shape.Size, step, Steps[rules.scans[d][0]]), newLane(shape.Size, step, Steps[rules.scans[d][1]])}
		}
	}
	return all
}

func newLane(size, sweep, scan image.Point) lane {
	// counter numbers the rows or the columns from 0 in a straight direction.
	counter := func(way image.Point) (v view, count int) {
		count = abs(way.X)*size.X + abs(way.Y)*size.Y
		return view{max(-way.X-way.Y, 0) * (count - 1), way.X, way.Y}, count
	}
	along, length := counter(image.Pt(sweep.X*abs(scan.Y), sweep.Y*abs(scan.X)))
	across, width := counter(scan)
	slant := across.delta(sweep)
	l := lane{along: along, across: across.plus(along.times(-slant)).plus(view{origin: laneSpan}), stride: width + 2*slant*laneSpan}
	l.words = make([]uint32, (length/laneSpan+2)*(width+slant*laneSpan)+2*laneSpan)
	return l
}

func (all lanes) clone() lanes {
	for d := range all {
		for i := range all[d] {
			all[d][i].words = slices.Clone(all[d][i].words)
		}
	}
	return all
}

// at returns the place of a point inside the grid.
func (l *lane) at(p image.Point) (word int, shift uint) {
	along := uint(l.along.at(p))
	return int(along/laneSpan)*l.stride + l.across.at(p), along % laneSpan * laneBits
}

// after returns the laneSpan cells of a sweep that follow a place.
func (l *lane) after(word int, shift uint) uint64 {
	return (uint64(l.words[word]) | uint64(l.words[word+l.stride])<<32) >> ((shift + laneBits) % 64)
}

func (l *lane) setTight(p image.Point, tight bool) {
	word, shift := l.at(p)
	l.words[word] &^= isTight << shift
	if tight {
		l.words[word] |= isTight << shift
	}
}

// setDead says of count cells, from p back along the scan, that the first few are dead and the rest are not.
// The dead ones came first before as well, so only those between the old border and the new one change.
func (l *lane) setDead(p image.Point, dead, count int) {
	word, shift := l.at(p)
	words, bit := l.words[word+1-count:word+1], uint32(isDead)<<shift
	border := max(count-dead, 0)
	for i := border; i < len(words) && words[i]&bit == 0; i++ {
		words[i] |= bit
	}
	for i := border - 1; i >= 0 && words[i]&bit != 0; i-- {
		words[i] &^= bit
	}
}

func (all *lanes) forgetDeadEnds() {
	for d := range all {
		for _, l := range all[d] {
			for i := range l.words {
				l.words[i] &^= isDead * eachCell
			}
		}
	}
}

// noteTile enters a cell's new tile in each lane.
func (g *Grid) noteTile(p image.Point, t tile) {
	for sweeps := jumpRulesOf(g.shape.Rule).sweeps; sweeps != 0; sweeps &= sweeps - 1 {
		d := bits.TrailingZeros8(sweeps) % 8
		isRough, isWalled, goesOn := t&rough != 0, t&walled != 0, has(int(t.exits()), d)
		g.lanes[d][0].setTight(p, isRough || isWalled && !goesOn)
		g.lanes[d][1].setTight(p, isRough || isWalled && goesOn)
	}
}

// noteStop follows a change to the wall or the marks at p, which may be on the border.
// It corrects the cells whose scans in some straight directions come to p.
func (g *Grid) noteStop(p image.Point, directions uint8) {
	for scans := g.scansAmong(directions); scans != 0; scans &= scans - 1 {
		d := bits.TrailingZeros8(scans) % 4
		if behind := p.Sub(Steps[d]); g.Open(behind) {
			g.noteScans(behind, d, g.lines.scansTo(g.lines.views[d].at(p), deadReach))
		}
	}
}

// noteOpened enters the scans from a cell that was a wall.
func (g *Grid) noteOpened(p image.Point) {
	for scans := g.scansAmong(straightWays); scans != 0; scans &= scans - 1 {
		g.noteScans(p, bits.TrailingZeros8(scans)%4, 1)
	}
}

func (g *Grid) scansAmong(directions uint8) uint8 {
	if !g.shape.jumps() {
		return 0
	}
	return directions &^ jumpRulesOf(g.shape.Rule).sweeps
}

// noteScans corrects count cells, from p back, whose scans in direction d all stop where that of p does.
func (g *Grid) noteScans(p image.Point, d, count int) {
	dead := 0
	if distance, wall := g.lines.scan(g.lines.views[d].at(p), deadReach); wall {
		dead = max(deadReach+1-distance, 0)
	}
	for _, use := range &jumpRulesOf(g.shape.Rule).usesOf[d] {
		g.lanes[use.sweep][use.scan].setDead(p, dead, count)
	}
}

// noteAllStops finds the dead ends afresh, from each wall that a scan can run into.
func (g *Grid) noteAllStops() {
	g.lanes.forgetDeadEnds()
	for cell, open := range g.around {
		if open == everyWay && g.tile(cell)&rough == 0 || g.isWall(cell) {
			continue
		}
		p := g.Point(cell)
		for d, step := range Steps[:4] {
			if g.isWall(cell + g.delta[d]) {
				g.noteStop(p.Add(step), 1<<d)
			}
		}
	}
}
