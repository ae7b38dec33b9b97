package lattice

import (
	"image"
	"math/bits"
	"slices"
)

// lane holds four bits for each cell, in the order that sweeps in one direction pass them.
// One load then shows what the next cells of a sweep have in store, and most have nothing.
// On open ground all the bits are 0.
type lane struct {
	bits  []uint8
	view  view
	cells int // a position past this wraps round, which packs the short diagonals together
}

// The bits of a cell in a lane. A rough cell has both besideWall and lastStep.
const (
	besideWall  = 1 << iota // but the sweep can go on
	firstIsDead             // the sweep's first scan from here meets a wall within deadReach, and no mark before it
	secondIsDead
	lastStep // the sweep cannot go on

	laneBits  = 4
	laneSpan  = span / laneBits     // the cells in one window
	eachCell  = 0x11_1111_1111_1111 // the lowest bit of each of them
	deadReach = 56                  // it bounds the cells that an edit can affect
)

func newLanes(shape *Geometry) (lanes [8]lane) {
	width, height := shape.Size.X, shape.Size.Y
	for d, step := range Steps {
		if !shape.jumps() || !has(int(jumpRulesOf(shape.Rule).sweeps), d) {
			continue
		}
		// across and down count the columns and rows in the direction of the step.
		across, down := view{0, 1, 0}, view{0, 0, 1}
		if step.X < 0 {
			across = view{width - 1, -1, 0}
		}
		if step.Y < 0 {
			down = view{height - 1, 0, -1}
		}
		var v view
		switch {
		case step.X == 0:
			v = across.times(height).plus(down)
		case width >= height:
			v = across.plus(down.times(-1)).plus(view{origin: height - 1}).times(height).plus(down)
		default:
			v = down.plus(across.times(-1)).plus(view{origin: width - 1}).times(width).plus(across)
		}
		lanes[d] = lane{make([]uint8, width*height/2+16), v, width * height}
	}
	return lanes
}

func cloneLanes(lanes [8]lane) [8]lane {
	for d := range lanes {
		lanes[d].bits = slices.Clone(lanes[d].bits)
	}
	return lanes
}

// at returns the place in bits of a point inside the grid.
func (l *lane) at(p image.Point) uint {
	at := uint(l.view.at(p))
	return min(at, at-uint(l.cells)) * laneBits
}

// set sets those bits of a cell that a mask picks, and reports whether that changed them.
func (l *lane) set(p image.Point, mask, value uint8) (changed bool) {
	at := l.at(p)
	b := &l.bits[at/8]
	flips := (*b ^ value<<(at%8)) & (mask << (at % 8))
	*b ^= flips
	return flips != 0
}

func (l *lane) forgetDeadEnds() {
	for i := range l.bits {
		l.bits[i] &^= (firstIsDead | secondIsDead) * 0x11
	}
}

// noteTile enters a cell's new tile in each lane.
func (g *Grid) noteTile(p image.Point, t tile) {
	for sweeps := jumpRulesOf(g.shape.Rule).sweeps; sweeps != 0; sweeps &= sweeps - 1 {
		d := bits.TrailingZeros8(sweeps) % 8
		var value uint8
		switch {
		case t&rough != 0:
			value = besideWall | lastStep
		case t&walled == 0:
		case has(int(t.exits()), d):
			value = besideWall
		default:
			value = lastStep
		}
		g.lanes[d].set(p, besideWall|lastStep, value)
	}
}

// noteStop follows a change to the wall or the marks at p, which may be on the border.
// It corrects the cells whose scans in some straight directions come to p, and p itself.
func (g *Grid) noteStop(p image.Point, directions uint8) {
	if !g.shape.jumps() {
		return
	}
	for directions := directions &^ jumpRulesOf(g.shape.Rule).sweeps; directions != 0; directions &= directions - 1 {
		d := bits.TrailingZeros8(directions) % 4
		if g.Open(p) {
			g.setDead(p, d, g.deadEnds(p, d) > 0)
		}
		behind := p.Sub(Steps[d])
		if !g.Open(behind) {
			continue
		}
		// Going back, dead ends come first. So did they before, and where neither is one, the rest are right.
		for dead := g.deadEnds(behind, d); g.Open(behind); behind = behind.Sub(Steps[d]) {
			changed := g.setDead(behind, d, dead > 0)
			if !changed && dead <= 0 || window(g.lines.marks, g.lines.views[d].at(behind))&1 != 0 {
				break
			}
			dead--
		}
	}
}

// deadEnds returns how many cells, from p back, are near enough to a wall that ends the scan from p.
func (g *Grid) deadEnds(p image.Point, d int) int {
	if distance, wall := g.lines.scan(g.lines.views[d].at(p), deadReach); wall {
		return deadReach + 1 - distance
	}
	return 0
}

func (g *Grid) setDead(p image.Point, scan int, dead bool) (changed bool) {
	for _, use := range &jumpRulesOf(g.shape.Rule).usesOf[scan] {
		var value uint8
		if dead {
			value = use.bit
		}
		changed = g.lanes[use.sweep].set(p, use.bit, value)
	}
	return changed
}
