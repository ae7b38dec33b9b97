package lattice

import (
	"image"
	"math/bits"
)

// From each cell of a sweep two scans go straight, until a wall ends them or they come to
// a mark: the corner of a wall, or a rough cell. Only those cells are queued.
// Grid.lines holds the marks as bits, so a scan is a few instructions.

const (
	// These two keep the cost of any jump within the horizon.
	longestJump = 1 << 10
	dearestJump = horizon / (4 * longestJump)
	// longestBeam is how far a beam with a scan goes before it waits for its turn again.
	longestBeam = 32
	// sweptPerWork is the number of cells in a sweep that take as long as an expansion.
	sweptPerWork = 4
)

// jump leaves a cell whose open neighbours are all alike.
func (s *search) jump(cell int, t tile, ways uint8, price [2]uint64) {
	s.from, s.price = uint32(cell)|fromAfar, price
	p, label := s.grid.Point(cell), s.labels[cell]
	g := gOf(label)
	var skips uint64
	if t&walled == 0 && label&arrivalMask < atSource && label&(leapt|skipFirst|skipSecond) != leapt {
		ways, skips = s.dropBeaten(cell, label, ways)
	}
	for scans := ways &^ s.rules.sweeps; scans != 0; scans &= scans - 1 {
		d := bits.TrailingZeros8(scans) % 4
		s.scan(cell, g, d, s.grid.lines.views[d].at(p))
	}
	for sweeps := ways & s.rules.sweeps; sweeps != 0; sweeps &= sweeps - 1 {
		if d := bits.TrailingZeros8(sweeps) % 8; skips != 0 {
			s.beam(cell, p, g, d, skips)
		} else {
			s.sweep(cell, p, g, d)
		}
	}
}

// dropBeaten serves a cell in the open that is just past a border. Every cell of the border
// sends a path in, and most of their scans would run side by side with better ones.
// If the first step of a scan is beaten, so is that of each later scan along the sweep.
func (s *search) dropBeaten(cell int, label uint64, ways uint8) (kept uint8, skips uint64) {
	d, delta := int(label%8), &s.grid.delta
	g := func(offset int) uint64 { return gOf(s.labels[cell+offset]) }
	straight, diagonal := s.price[0], s.price[1]
	if s.grid.shape.Rule == Four {
		diagonal = 2 * straight
	}
	mine := gOf(label) + straight
	if !has(int(s.rules.sweeps), d) {
		side := delta[clockwise(d)]
		if g(delta[d]) <= mine || min(g(side), g(-side))+diagonal < mine {
			return 0, 0
		}
		return ways, 0
	}
	a, b := s.rules.scans[d][0]%4, s.rules.scans[d][1]%4
	var first, second uint64
	if d < southEast {
		first, second = min(g(delta[a]), g(delta[a]-delta[d])+straight), min(g(delta[b]), g(delta[b]-delta[d])+straight)
	} else {
		first, second = min(g(delta[a]), g(-delta[b])+diagonal), min(g(delta[b]), g(-delta[a])+diagonal)
	}
	skips = label & (skipFirst | skipSecond)
	if first < mine {
		skips |= skipFirst
	}
	if second < mine {
		skips |= skipSecond
	}
	ways &^= uint8(skips/skipFirst%2<<a | skips/skipSecond%2<<b)
	onward := gOf(label) + s.price[d/4]
	if g(delta[d]) <= onward || d >= southEast && min(first, second)+straight <= onward {
		ways &^= 1 << d
	}
	return ways, skips
}

// scan goes straight from a cell, which is at position at in the view for d.
func (s *search) scan(cell int, g uint64, d, at int) {
	distance, wall := s.grid.lines.scan(at, s.radius)
	if toTarget := s.targetAt[d%4] - at; uint(toTarget) < uint(distance) {
		distance = toTarget
	} else if wall {
		return
	}
	s.land(cell+distance*s.grid.delta[d%4], g+uint64(distance)*s.price[0], uint64(d))
}

// sweep goes from a cell in direction d, whose first step is legal.
func (s *search) sweep(cell int, p image.Point, g uint64, d int) {
	lines, step := &s.grid.lines, Steps[d]
	a, b := s.rules.scans[d][0]%4, s.rules.scans[d][1]%4
	atA, atB := lines.views[a].at(p), lines.views[b].at(p)
	deltaA, deltaB := lines.views[a].delta(step), lines.views[b].delta(step)
	delta, price := s.grid.delta[d], s.price[d/4]
	// f holds steady until the sweep is level with the target.
	toward, beside := (s.estimate.target.Y-p.Y)*step.Y, uint64(0)
	if step.X != 0 {
		toward = min(toward, (s.estimate.target.X-p.X)*step.X)
		beside = 0b10
	}
	last := 1 + min(max(toward, 0), s.radius) + s.radius/12
	i := 1
	for ; ; i++ {
		atA, atB = atA+deltaA, atB+deltaB
		wallsA, wallsB := window(lines.walls, atA), window(lines.walls, atB)
		if wallsA&1 != 0 {
			break
		}
		marksA, marksB := window(lines.marks, atA), window(lines.marks, atB)
		if i == last || marksA&marksB&1 != 0 && s.grid.tile(cell+i*delta)&rough != 0 {
			s.land(cell+i*delta, g+uint64(i)*price, uint64(d))
			break
		}
		if !deadEnd(wallsA, marksA) || uint(s.targetAt[a]-atA) < 64 {
			s.scan(cell+i*delta, g+uint64(i)*price, a, atA)
		}
		if !deadEnd(wallsB, marksB) || uint(s.targetAt[b]-atB) < 64 {
			s.scan(cell+i*delta, g+uint64(i)*price, b, atB)
		}
		if (wallsA|wallsB)&beside != 0 {
			break
		}
	}
	Stat[4] += i
	s.work += i / sweptPerWork
}

// beam is a sweep that skips one of its scans or both. That is sound only in the open, so it ends beside a wall.
func (s *search) beam(cell int, p image.Point, g uint64, d int, skips uint64) {
	grid := s.grid
	delta, price := grid.delta[d], s.price[d/4]
	last, side := s.radius, -1
	if skips != skipFirst|skipSecond {
		last, side = longestBeam, s.rules.scans[d][skips/skipFirst%2]%4
	}
	view := &grid.lines.views[uint(side)%4]
	at, deltaAt := view.at(p), view.delta(Steps[d])
	for i := 1; ; i++ {
		cell += delta
		g += price
		at += deltaAt
		switch {
		case grid.tile(cell)&(walled|rough) != 0 || cell == s.target:
			s.land(cell, g, uint64(d))
			return
		case i == last:
			s.land(cell, g, uint64(d)|skips)
			return
		case side >= 0:
			s.scan(cell, g, side, at)
		}
	}
}

// land ends a jump from the cell being expanded.
func (s *search) land(cell int, g, flags uint64) {
	s.reach(visit{uint32(cell), s.from}, g, flags|leapt)
}
