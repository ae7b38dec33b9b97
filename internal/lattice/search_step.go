package lattice

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/astar/astar/internal/queue"
)

// step leaves a cell of any kind by single steps, and by its links.
func (s *search) step(cell int, t tile, ways uint8, price [2]uint64) {
	grid, g := s.grid, gOf(s.labels[cell])
	if t&pinned != 0 {
		s.arrive(cell, g)
		return
	}
	for ; ways != 0; ways &= ways - 1 {
		d := bits.TrailingZeros8(ways) % 8
		next := grid.neighbour(cell, d)
		if s.way == Forward {
			price = s.prices.of(next, grid.tile(next)).steps
		}
		s.reach(visit{uint32(next), uint32(cell)}, g+price[d/4], uint64(d))
	}
	if t&special == 0 {
		return
	}
	for _, l := range grid.links.at(cell, s.way) {
		if !grid.isWall(int(l.far)) {
			s.reach(visit{uint32(l.far), uint32(cell) | fromLink}, g+whole(s.prices.units(l.cost)), byLink)
		}
	}
}

// stepAll is step for a batch of cells that are not special, in a search that goes Backward.
// Every step out of a cell then pays for that same cell, so two labels serve all eight neighbours.
// It offers only the steps that beat a label, and finds them without a branch that is hard to predict.
func (s *search) stepAll(batch []uint32) {
	g, labels, count := s.grid, s.labels, uint64(0)
	stride := g.stride
	for i, popped := range batch {
		cell := int(popped)
		above, level, below := row(labels, cell-stride), row(labels, cell), row(labels, cell+stride)
		t := g.tile(cell)
		price := s.prices.of(cell, t)
		straight, diagonal := labelOf(gOf(level[1])+price.steps[0]), labelOf(gOf(level[1])+price.steps[1])
		s.stepLabels[i%maxBatch] = [2]uint64{straight, diagonal}
		ways := g.steps(cell, t, Backward) & s.rules.onward[level[1]&arrivalMask][t.alike()]
		beaten := queue.Bit(straight > level[2])<<east | queue.Bit(straight > below[1])<<south |
			queue.Bit(straight > level[0])<<west | queue.Bit(straight > above[1])<<north |
			queue.Bit(diagonal > below[2])<<southEast | queue.Bit(diagonal > below[0])<<southWest |
			queue.Bit(diagonal > above[0])<<northWest | queue.Bit(diagonal > above[2])<<northEast
		count = listSteps(&s.steps, count, i, ways&uint8(beaten))
	}
	s.takeSteps(s.steps[:count])
}

// takeSteps is reach for each step that stepAll listed.
func (s *search) takeSteps(steps []uint8) {
	visits, count := slices.Grow(s.visits, len(steps))[:len(s.visits)+len(steps)], len(s.visits)
	labels, delta, met := s.labels, &s.grid.delta, 0
	for _, step := range steps {
		d, from := step%8, s.roughs[step/8]
		cell, label := from+uint32(delta[d]), s.stepLabels[step/8][d/4]
		if old := labels[cell]; label > old { // or another cell of the batch did better
			labels[cell] = label | waiting | uint64(d)
			visits[count] = visit{cell, from}
			count++
			met += queue.Bit(old == 0)
		}
	}
	s.visits = visits[:count]
	s.met += met
}

// row returns a cell and its neighbours to the left and right.
func row(cells []uint64, middle int) *[3]uint64 {
	return (*[3]uint64)(cells[middle-1 : middle+2 : middle+2])
}

// beaten returns the directions in which a neighbour's label is below the offer for such a step.
func beaten(straight, diagonal uint64, above, level, below *[3]uint64) uint8 {
	return uint8(queue.Bit(straight > level[2])<<east | queue.Bit(straight > below[1])<<south |
		queue.Bit(straight > level[0])<<west | queue.Bit(straight > above[1])<<north |
		queue.Bit(diagonal > below[2])<<southEast | queue.Bit(diagonal > below[0])<<southWest |
		queue.Bit(diagonal > above[0])<<northWest | queue.Bit(diagonal > above[2])<<northEast)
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

// listSteps adds some ways out of a batch's cell to a list, each as 8 × the cell's
// place in the batch + its direction. It returns the new length.
func listSteps(list *[8*maxBatch + 8]uint8, length uint64, place int, ways uint8) uint64 {
	entry := &directionLists[ways]
	binary.LittleEndian.PutUint64(list[uint8(length):], entry.list+uint64(place)*0x0808080808080808)
	return length + entry.count
}
