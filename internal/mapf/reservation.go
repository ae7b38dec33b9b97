package mapf

import "slices"

// reservationTable holds conflict-free paths, as the cells and steps that they forbid to one more agent at each tick.
type reservationTable struct {
	graph  *Graph
	tiles  []tileReservations
	blocks int // how many have been allocated
}

const blockTicks = 16

// tileReservations is the part of the table that covers one tile.
type tileReservations struct {
	blocks []*timeBlock // by tick/blockTicks; nil where no agent has ever moved
	parked []parkedAgent
}

// parkedAgent is an agent that stays at its goal from some tick on.
type parkedAgent struct {
	since int
	bit   uint64
}

type timeBlock struct {
	ticks     [blockTicks]reservation
	diagonals *[blockTicks][4]uint64 // reservation.blocked for the diagonal steps; nil if there are none
}

// reservation is what is reserved in one tile at one tick.
type reservation struct {
	occupied uint64
	blocked  [4]uint64 // by straight direction, the cells from which that step would be an edge conflict
}

func newReservationTable(g *Graph) *reservationTable {
	return &reservationTable{graph: g, tiles: make([]tileReservations, len(g.exitMasks))}
}

func (t *reservationTable) bytes() int64 {
	const straight, diagonal = 704, 512
	if t.graph.hasDiagonals() {
		return int64(t.blocks) * (straight + diagonal)
	}
	return int64(t.blocks) * straight
}

func (tile *tileReservations) block(tick int) *timeBlock {
	if i := uint(tick) / blockTicks; i < uint(len(tile.blocks)) {
		return tile.blocks[i]
	}
	return nil
}

func (tile *tileReservations) parkedAt(tick int) (cells uint64) {
	for _, p := range tile.parked {
		if p.since <= tick {
			cells |= p.bit
		}
	}
	return cells
}

func (t *reservationTable) isOccupied(c Cell, tick int) bool {
	tile := &t.tiles[c.tile()]
	if block := tile.block(tick); block != nil {
		return block.ticks[uint(tick)%blockTicks].occupied&c.bit() != 0
	}
	return tile.parkedAt(tick)&c.bit() != 0
}

// blocked returns the cells of a tile that a step in direction d may not leave from at a tick.
func (t *reservationTable) blocked(tile, tick int, d direction) uint64 {
	switch block := t.tiles[tile].block(tick); {
	case block == nil || d == wait:
		return 0
	case d.isDiagonal():
		return block.diagonals[uint(tick)%blockTicks][d%4]
	default:
		return block.ticks[uint(tick)%blockTicks].blocked[d%4]
	}
}

// freeFrom returns the first tick from which no path passes through a cell, so that an agent may park there.
func (t *reservationTable) freeFrom(c Cell) int {
	for i, block := range slices.Backward(t.tiles[c.tile()].blocks) {
		for j := blockTicks - 1; block != nil && j >= 0; j-- {
			if block.ticks[j].occupied&c.bit() != 0 {
				return i*blockTicks + j + 1
			}
		}
	}
	return 0
}

// fits reports whether a path conflicts with none in the table.
func (t *reservationTable) fits(p Path) bool {
	for tick, c := range p[:p.cost()] {
		if t.isOccupied(c, tick) || t.blocked(c.tile(), tick, t.graph.direction(c, p[tick+1]))&c.bit() != 0 {
			return false
		}
	}
	return t.freeFrom(p[p.cost()]) <= p.cost()
}

// toggle adds a path that fits, or removes one that was added. An exclusive or does both, since no two such paths share a bit.
func (t *reservationTable) toggle(p Path) {
	for tick, c := range p[:p.cost()] {
		t.writable(c, tick).ticks[tick%blockTicks].occupied ^= c.bit()
		next := p[tick+1]
		if next == c {
			continue
		}
		d := t.graph.direction(c, next)
		t.toggleBlocked(next, tick, d.opposite())
		if d.isDiagonal() {
			left, right := t.graph.flanks(c, d)
			t.toggleBlocked(left, tick, t.graph.direction(left, right))
			t.toggleBlocked(right, tick, t.graph.direction(right, left))
		}
	}
	t.toggleParked(p[p.cost()], p.cost())
}

func (t *reservationTable) toggleBlocked(c Cell, tick int, d direction) {
	if block := t.writable(c, tick); d.isDiagonal() {
		block.diagonals[uint(tick)%blockTicks][d%4] ^= c.bit()
	} else {
		block.ticks[uint(tick)%blockTicks].blocked[d%4] ^= c.bit()
	}
}

func (t *reservationTable) toggleParked(c Cell, since int) {
	tile, parked := &t.tiles[c.tile()], parkedAgent{since, c.bit()}
	if i := slices.Index(tile.parked, parked); i >= 0 {
		tile.parked = slices.Delete(tile.parked, i, i+1)
	} else {
		tile.parked = append(tile.parked, parked)
	}
	for i := since / blockTicks; i < len(tile.blocks); i++ {
		for j := max(since-i*blockTicks, 0); tile.blocks[i] != nil && j < blockTicks; j++ {
			tile.blocks[i].ticks[j].occupied ^= c.bit()
		}
	}
}

func (t *reservationTable) writable(c Cell, tick int) *timeBlock {
	if block := t.tiles[c.tile()].block(tick); block != nil {
		return block
	}
	return t.addBlock(&t.tiles[c.tile()], tick/blockTicks)
}

func (t *reservationTable) addBlock(tile *tileReservations, i int) *timeBlock {
	block := new(timeBlock)
	for j := range block.ticks {
		block.ticks[j].occupied = tile.parkedAt(i*blockTicks + j)
	}
	if t.graph.hasDiagonals() {
		block.diagonals = new([blockTicks][4]uint64)
	}
	tile.blocks = append(tile.blocks, make([]*timeBlock, max(i+1-len(tile.blocks), 0))...)
	tile.blocks[i] = block
	t.blocks++
	return block
}
