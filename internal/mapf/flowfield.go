package mapf

import "math"

// flowField tells, for each cell, which steps lead closer to a goal. It is a lazy breadth-first search
// back from the goal: a method that takes a scratch set resumes the search if it needs to.
type flowField struct {
	graph     *Graph
	goal      Cell
	tiles     []flowTile
	diagonals [][4]uint64 // by tile, flowTile.closer for the diagonal steps; nil if there are none
	nearest   []int32     // by tile, 1 + the distance of its nearest cell; 0 if none is seen
	radius    int         // every cell up to this distance has been seen
	frontier  []bitboard
	deferred  []bitboard // the avoided cells that have been seen, which wait until the frontier runs out
}

type flowTile struct {
	seen   uint64
	closer [4]uint64 // by straight direction, the cells where that step leads closer
}

const unreachable = math.MaxInt32

func newFlowField(g *Graph, goal Cell) *flowField {
	tiles := len(g.exitMasks)
	fd := &flowField{graph: g, tiles: make([]flowTile, tiles), nearest: make([]int32, tiles)}
	if g.hasDiagonals() {
		fd.diagonals = make([][4]uint64, tiles)
	}
	fd.begin(goal)
	return fd
}

func (fd *flowField) begin(goal Cell) {
	fd.goal, fd.radius, fd.deferred = goal, 0, fd.deferred[:0]
	fd.tiles[goal.tile()].seen, fd.nearest[goal.tile()] = goal.bit(), 1
	fd.frontier = append(fd.frontier[:0], bitboard{goal.tile(), goal.bit()})
}

func (fd *flowField) hasSeen(c Cell) bool { return fd.tiles[c.tile()].seen&c.bit() != 0 }

// reaches reports whether there is a path from a cell to the goal.
func (fd *flowField) reaches(c Cell, scratch *cellSet) bool {
	for !fd.hasSeen(c) {
		if len(fd.frontier) == 0 {
			return false
		}
		fd.advance(scratch)
	}
	return true
}

// extend resumes the search until it has seen every cell within a radius of the goal.
func (fd *flowField) extend(radius int, scratch *cellSet) {
	for fd.radius < radius && len(fd.frontier) > 0 {
		fd.advance(scratch)
	}
}

// freeze extends the field for the last time, so that goroutines can share it. Cells further out seem cut off.
func (fd *flowField) freeze(radius int, scratch *cellSet) {
	fd.extend(radius, scratch)
	fd.frontier = nil
}

// closer returns the steps that lead closer to the goal. There are none at the goal, or where it cannot be reached.
func (fd *flowField) closer(c Cell, scratch *cellSet) directionSet {
	t := &fd.tiles[c.tile()]
	if t.seen&c.bit() == 0 && !fd.reaches(c, scratch) {
		return 0
	}
	closer := directionsAt(&t.closer, c.index())
	if fd.diagonals != nil {
		closer |= directionsAt(&fd.diagonals[c.tile()], c.index()) << firstDiagonal
	}
	return closer
}

func directionsAt(planes *[4]uint64, index uint) directionSet {
	return directionSet(planes[0]>>index&1 | planes[1]>>index&1<<1 | planes[2]>>index&1<<2 | planes[3]>>index&1<<3)
}

// distance returns the number of steps to the goal, or unreachable. The field stores no distances, so it walks the path.
func (fd *flowField) distance(c Cell, scratch *cellSet) (steps int) {
	if !fd.reaches(c, scratch) {
		return unreachable
	}
	for ; c != fd.goal; steps++ {
		c = fd.graph.step(c, fd.closer(c, scratch).first())
	}
	return steps
}

// distanceAfter returns the distance after a legal step from a cell whose distance is known. Only a one-way step needs a walk.
func (fd *flowField) distanceAfter(from Cell, distance int, d direction, scratch *cellSet) int {
	switch to := fd.graph.step(from, d); {
	case fd.closer(from, scratch).has(d):
		return distance - 1
	case fd.closer(to, scratch).has(d.opposite()):
		return distance + 1
	case fd.graph.exitsOf(to).has(d.opposite()):
		return distance
	default:
		return fd.distance(to, scratch)
	}
}

// advance expands the frontier by one step.
func (fd *flowField) advance(scratch *cellSet) {
	tiles, exitMasks, row := fd.tiles, fd.graph.exitMasks, fd.graph.columns
	// offer keeps the unseen cells that can step onto the frontier in direction d, and records that the step leads closer.
	offer := func(tile int, d direction, cells uint64) uint64 {
		cells &= exitMasks[tile][d] &^ tiles[tile].seen
		tiles[tile].closer[d] |= cells
		return cells
	}
	for _, p := range fd.frontier {
		t, c := p.tile, p.cells
		scratch.add(t, offer(t, east, c>>1&^lastColumn)|offer(t, south, c>>8)|offer(t, west, c<<1&^firstColumn)|offer(t, north, c<<8))
		scratch.add(t-1, offer(t-1, east, c<<7&lastColumn))
		scratch.add(t-row, offer(t-row, south, c<<56))
		scratch.add(t+1, offer(t+1, west, c>>7&firstColumn))
		scratch.add(t+row, offer(t+row, north, c>>56))
	}
	if fd.diagonals != nil {
		fd.advanceDiagonals(scratch)
	}
	fd.radius++
	fd.frontier = scratch.drain(fd.frontier[:0])
	for _, p := range fd.frontier {
		if tiles[p.tile].seen == 0 {
			fd.nearest[p.tile] = int32(1 + fd.radius)
		}
		tiles[p.tile].seen |= p.cells
	}
	if fd.graph.avoided != nil {
		fd.deferAvoided()
	}
}

// deferAvoided takes the avoided cells out of the frontier, so that all that has a way round them is seen first.
func (fd *flowField) deferAvoided() {
	for i, p := range fd.frontier {
		if cells := p.cells & fd.graph.avoided[p.tile]; cells != 0 {
			fd.frontier[i].cells, fd.deferred = p.cells&^cells, append(fd.deferred, bitboard{p.tile, cells})
		}
	}
	if len(fd.frontier) == 0 {
		fd.frontier, fd.deferred = append(fd.frontier, fd.deferred...), fd.deferred[:0]
	}
}

func (fd *flowField) advanceDiagonals(scratch *cellSet) {
	for _, p := range fd.frontier {
		for _, s := range fd.graph.diagonalShifts {
			tile, d := p.tile+s.tileOffset, s.direction.opposite()
			cells := s.apply(p.cells) & fd.graph.exitMasks[tile][d] &^ fd.tiles[tile].seen
			fd.diagonals[tile][d%4] |= cells
			scratch.add(tile, cells)
		}
	}
}
