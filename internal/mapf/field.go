package mapf

import "math"

// field tells, for each cell, which steps lead closer to a goal. It is a breadth-first
// search back from the goal, which goes only as far as it is asked to.
type field struct {
	floor     *Floor
	goal      Cell
	tiles     []fieldTile
	diagonals [][4]uint64 // by tile, like closer; or nil
	nearest   []int32     // by tile, 1 + the distance of its nearest cell; 0 if none is seen
	radius    int         // the cells up to this distance are seen
	frontier  []patch
}

type fieldTile struct {
	seen   uint64
	closer [4]uint64 // by straight direction, the cells where that step leads closer
}

const unreachable = math.MaxInt32

func newField(f *Floor, goal Cell) *field {
	tiles := len(f.gates)
	fd := &field{floor: f, tiles: make([]fieldTile, tiles), nearest: make([]int32, tiles)}
	if f.hasDiagonals() {
		fd.diagonals = make([][4]uint64, tiles)
	}
	fd.begin(goal)
	return fd
}

func (fd *field) begin(goal Cell) {
	fd.goal, fd.radius = goal, 0
	fd.tiles[goal.tile()].seen, fd.nearest[goal.tile()] = goal.bit(), 1
	fd.frontier = append(fd.frontier[:0], patch{goal.tile(), goal.bit()})
}

// restart forgets what the field has found.
func (fd *field) restart(goal Cell) {
	clear(fd.tiles)
	clear(fd.diagonals)
	clear(fd.nearest)
	fd.begin(goal)
}

func (fd *field) hasSeen(c Cell) bool { return fd.tiles[c.tile()].seen&c.bit() != 0 }

// reaches reports whether there is a way from a cell to the goal. w is scratch.
func (fd *field) reaches(c Cell, w *wave) bool {
	for !fd.hasSeen(c) {
		if len(fd.frontier) == 0 {
			return false
		}
		fd.advance(w)
	}
	return true
}

// extend searches as far as a distance.
func (fd *field) extend(radius int, w *wave) {
	for fd.radius < radius && len(fd.frontier) > 0 {
		fd.advance(w)
	}
}

// freeze extends the field for the last time, so that goroutines can share it. Cells further out seem cut off.
func (fd *field) freeze(radius int, w *wave) {
	fd.extend(radius, w)
	fd.frontier = nil
}

// closer returns the steps that lead closer to the goal: none at it, or where it cannot be reached.
func (fd *field) closer(c Cell, w *wave) ways {
	t := &fd.tiles[c.tile()]
	if t.seen&c.bit() == 0 && !fd.reaches(c, w) {
		return 0
	}
	closer := gather(&t.closer, c.place())
	if fd.diagonals != nil {
		closer |= gather(&fd.diagonals[c.tile()], c.place()) << firstDiagonal
	}
	return closer
}

func gather(planes *[4]uint64, place uint) ways {
	return ways(planes[0]>>place&1 | planes[1]>>place&1<<1 | planes[2]>>place&1<<2 | planes[3]>>place&1<<3)
}

// distance takes time for each step.
func (fd *field) distance(c Cell, w *wave) (steps int) {
	if !fd.reaches(c, w) {
		return unreachable
	}
	for ; c != fd.goal; steps++ {
		c = fd.floor.step(c, fd.closer(c, w).first())
	}
	return steps
}

// distanceAfter is distance after a legal step from a cell whose own is known. It is quick unless the step is one-way.
func (fd *field) distanceAfter(from Cell, distance int, d direction, w *wave) int {
	switch to := fd.floor.step(from, d); {
	case fd.closer(from, w).has(d):
		return distance - 1
	case fd.closer(to, w).has(d.opposite()):
		return distance + 1
	case fd.floor.exitsOf(to).has(d.opposite()):
		return distance
	default:
		return fd.distance(to, w)
	}
}

// advance sees the cells that are one step further out.
func (fd *field) advance(w *wave) {
	tiles, gates, row := fd.tiles, fd.floor.gates, fd.floor.columns
	// offer says that a straight step from some cells would land on the frontier.
	offer := func(tile int, d direction, cells uint64) uint64 {
		cells &= gates[tile][d] &^ tiles[tile].seen
		tiles[tile].closer[d] |= cells
		return cells
	}
	for _, p := range fd.frontier {
		t, c := p.tile, p.cells
		w.add(t, offer(t, east, c>>1&^lastColumn)|offer(t, south, c>>8)|offer(t, west, c<<1&^firstColumn)|offer(t, north, c<<8))
		w.add(t-1, offer(t-1, east, c<<7&lastColumn))
		w.add(t-row, offer(t-row, south, c<<56))
		w.add(t+1, offer(t+1, west, c>>7&firstColumn))
		w.add(t+row, offer(t+row, north, c>>56))
	}
	if fd.diagonals != nil {
		fd.offerDiagonals(w)
	}
	fd.radius++
	fd.frontier = w.drain(fd.frontier[:0])
	for _, p := range fd.frontier {
		if tiles[p.tile].seen == 0 {
			fd.nearest[p.tile] = int32(1 + fd.radius)
		}
		tiles[p.tile].seen |= p.cells
	}
}

func (fd *field) offerDiagonals(w *wave) {
	for _, p := range fd.frontier {
		for _, s := range fd.floor.slides {
			tile, d := p.tile+s.tiles, s.way.opposite()
			cells := s.move(p.cells) & fd.floor.gates[tile][d] &^ fd.tiles[tile].seen
			fd.diagonals[tile][d%4] |= cells
			w.add(tile, cells)
		}
	}
}
