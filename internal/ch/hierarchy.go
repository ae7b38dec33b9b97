package ch

import (
	"errors"
	"math"
	"slices"

	"github.com/astar/astar/internal/pool"
)

// original is the Via of an arc that is no shortcut.
const original = -1

// The two directions of search.
const (
	up   = 0 // along arcs, from the start
	down = 1 // against them, from the goal
)

// Hierarchy answers queries, on any number of goroutines. Inside it, nodes go by rank.
//
// Two things that a plain hierarchy lacks make it fast, and both are derived
// from the arcs. Searches stop at the core, the highest nodes, whose distances
// are all in a table. And short shortcuts are spelled out, ready to copy.
type Hierarchy struct {
	order []int32 // the node of each rank
	rank  []int32
	// Row 2r+up has the arcs from r to higher ranks, and row 2r+down those from
	// higher ranks to r, with To as their source. Each is sorted by To.
	arcs Graph

	core  int32   // the lowest rank in the core
	table []int64 // by source and target, counted down from the highest rank

	spellings []spelling // by arc
	tape      []int32
	hasFree   bool // some arc costs nothing, so a shortest walk may loop

	queries pool.Of[query]
}

var errBadArc = errors.New("an arc does not fit the hierarchy")

func (h *Hierarchy) row(r int32, direction int) []Arc { return h.arcs.From(2*r + int32(direction)) }

// find returns the number of the arc in a row that has the given other end, or -1.
func (h *Hierarchy) find(r int32, direction int, other int32) int32 {
	for i, a := range h.row(r, direction) {
		if a.To == other {
			return h.arcs.first[2*r+int32(direction)] + int32(i)
		}
	}
	return -1
}

// assemble derives the rest of a hierarchy from its original arcs' costs and its shortcuts' Via.
func assemble(order []int32, arcs Graph) (*Hierarchy, error) {
	h := &Hierarchy{order: order, rank: invert(order), arcs: arcs, spellings: make([]spelling, len(arcs.arcs))}
	lengths, err := h.joinHalves()
	if err != nil {
		return nil, err
	}
	h.spell(lengths)
	h.tabulate()
	return h, nil
}

// ends returns the ranks that an arc of a row leaves and enters.
func ends(row int32, a Arc) (from, to int32) {
	if row%2 == up {
		return row / 2, a.To
	}
	return a.To, row / 2
}

// joinHalves finds the two arcs that each shortcut joins, and so its cost.
// It returns the number of original arcs in each arc.
func (h *Hierarchy) joinHalves() ([]int32, error) {
	arcs, lengths := h.arcs.arcs, make([]int32, len(h.arcs.arcs))
	longest := int32(4*len(h.order) + 1<<20) // only a forged file comes near
	for row := range int32(h.arcs.Len()) {
		for id := h.arcs.first[row]; id < h.arcs.first[row+1]; id++ {
			a := &arcs[id]
			if lengths[id] = 1; a.Via != original {
				from, to := ends(row, *a)
				first, second := h.find(a.Via, down, from), h.find(a.Via, up, to)
				if first < 0 || second < 0 {
					return nil, errBadArc
				}
				h.spellings[id] = spelling{first, second}
				a.Cost, lengths[id] = arcs[first].Cost+arcs[second].Cost, lengths[first]+lengths[second]
			}
			if a.Cost >= Infinity || lengths[id] > longest {
				return nil, errBadArc
			}
			h.hasFree = h.hasFree || a.Cost == 0
		}
	}
	return lengths, nil
}

// coreSize keeps the table near the size of the rest of the hierarchy.
func coreSize(nodes, arcs int) int32 {
	return int32(min(nodes/2, max(int(math.Sqrt(float64(arcs))), 600), 4096))
}

func (h *Hierarchy) coreLen() int { return len(h.order) - int(h.core) }

// slot returns a core rank's row or column in the table.
func (h *Hierarchy) slot(r int32) int { return len(h.order) - 1 - int(r) }

// distancesFrom returns a core rank's row of the table.
func (h *Hierarchy) distancesFrom(r int32) []int64 {
	return h.table[h.slot(r)*h.coreLen():][:h.coreLen()]
}

// tabulate fills the table from the top down. A path from a node to a higher one
// starts with one of its upward arcs, and a path back ends with a downward one.
func (h *Hierarchy) tabulate() {
	h.core = int32(len(h.order)) - coreSize(len(h.order), len(h.arcs.arcs))
	size := h.coreLen()
	h.table = slices.Repeat([]int64{Infinity}, size*size)
	for r := int32(len(h.order)) - 1; r >= h.core; r-- {
		own, row := h.slot(r), h.distancesFrom(r)
		row[own] = 0
		for _, a := range h.row(r, up) {
			for i, rest := range h.distancesFrom(a.To)[:own] {
				row[i] = min(row[i], a.Cost+rest)
			}
		}
		incoming := h.row(r, down)
		for i := range own {
			source, best := h.table[i*size:][:size], int64(Infinity)
			for _, a := range incoming {
				best = min(best, source[h.slot(a.To)]+a.Cost)
			}
			source[own] = best
		}
	}
}
