package mapf

import (
	"math/big"
	"slices"
)

// draft is a node of the search for a plan that meets some deadlines. Its paths may collide.
type draft struct {
	entrants  []entrant
	conflicts []conflict
	parent    *draft
	inherited int64 // the bytes of the drafts above it
}

// entrant is an agent in a draft.
type entrant struct {
	mdd     *mdd
	because *big.Int // what has narrowed the MDD: bit i for the deadline of entrant i, and then a bit for each guess
	path    Path
	checked *mdd // the last that was seen to allow the path
}

// conflict is a collision of two entrants, in the move that ends at a tick.
type conflict struct {
	entrants pair
	tick     int
	isEdge   bool // a swap or a crossing, so the tick before is part of it
}

// pair is two places in a list, the lesser first.
type pair [2]int

func (dr *draft) child() *draft {
	return &draft{slices.Clone(dr.entrants), slices.Clone(dr.conflicts), dr, dr.bytes()}
}

// bytes returns the memory of a draft and those above it.
func (dr *draft) bytes() int64 {
	const entrantBytes, conflictBytes = 48, 32
	sum := dr.inherited + entrantBytes*int64(len(dr.entrants)) + conflictBytes*int64(len(dr.conflicts))
	for i, m := range dr.entrants {
		if dr.parent == nil || m.mdd != dr.parent.entrants[i].mdd {
			sum += m.mdd.bytes
		}
	}
	return sum
}

func (dr *draft) paths() []Path {
	paths := make([]Path, len(dr.entrants))
	for i, m := range dr.entrants {
		paths[i] = m.path
	}
	return paths
}

func (c conflict) involves(i int) bool { return c.entrants[0] == i || c.entrants[1] == i }

// setPath takes an entrant's new path, with its conflicts.
func (dr *draft) setPath(i int, p Path, conflicts []conflict) {
	dr.entrants[i].path = p
	dr.conflicts = slices.DeleteFunc(dr.conflicts, func(c conflict) bool { return c.involves(i) })
	dr.conflicts = append(dr.conflicts, conflicts...)
}

func (dr *draft) countConflicts(i int) (count int) {
	for _, c := range dr.conflicts {
		if c.involves(i) {
			count++
		}
	}
	return count
}

// swapsOrCrosses reports whether two moves from different cells meet half way.
func (f *Floor) swapsOrCrosses(from, to, otherFrom, otherTo Cell) bool {
	return from == otherTo && to == otherFrom || f.hasDiagonals() && f.shareMidpoint(from, to, otherFrom, otherTo)
}

func (f *Floor) shareMidpoint(from, to, otherFrom, otherTo Cell) bool {
	// The low bits of a cell are those of its column, and rule out most pairs at no cost.
	return (from+to-otherFrom-otherTo)%tileSide == 0 && f.Point(from).Add(f.Point(to)) == f.Point(otherFrom).Add(f.Point(otherTo))
}

// spot is an entrant at a tick. A conflict or a rotation stays until one of its spots has another cell.
type spot struct{ entrant, tick int }

func (c conflict) appendSpots(dst []spot) []spot {
	dst = append(dst, spot{c.entrants[0], c.tick}, spot{c.entrants[1], c.tick})
	if c.isEdge {
		dst = append(dst, spot{c.entrants[0], c.tick - 1}, spot{c.entrants[1], c.tick - 1})
	}
	return dst
}

// rotation returns the spots of some entrants that move round a full cycle, or nil. The draft has no conflicts.
func (dr *draft) rotation() []spot {
	paths := dr.paths()
	from, to := make([]Cell, len(paths)), make([]Cell, len(paths))
	for tick := range slices.MaxFunc(paths, func(p, q Path) int { return p.cost() - q.cost() }).cost() {
		for i, p := range paths {
			from[i], to[i] = p.at(tick), p.at(tick+1)
		}
		first := firstInCycle(from, to)
		if first < 0 {
			continue
		}
		spots := []spot{{first, tick}, {first, tick + 1}}
		for i := slices.Index(from, to[first]); i != first; i = slices.Index(from, to[i]) {
			spots = append(spots, spot{i, tick}, spot{i, tick + 1})
		}
		return spots
	}
	return nil
}

// firstInCycle returns the place of an agent whose move is part of a full cycle, or -1. No two moves end in one cell.
func firstInCycle(from, to []Cell) int {
	for i := range from {
		if isInCycle(from, to, i) {
			return i
		}
	}
	return -1
}

// narrowest returns the spot that has the fewest cells to choose from, but more than one. The width is 1 if none has.
func (dr *draft) narrowest(spots []spot) (best spot, width int) {
	width = 1
	for _, at := range spots {
		if w := dr.entrants[at.entrant].mdd.at(at.tick).width(); w > 1 && (width == 1 || w < width) {
			best, width = at, w
		}
	}
	return best, width
}

// blame returns why the entrants of some spots have no other cells.
func (dr *draft) blame(spots []spot) *big.Int {
	because := new(big.Int)
	for _, at := range spots {
		because.Or(because, dr.entrants[at.entrant].because)
	}
	return because
}
