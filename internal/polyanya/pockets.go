package polyanya

import (
	"math"
	"slices"
)

// ranks is a range that may wrap round, so that it can also say "all but these".
type ranks struct{ first, count uint32 }

var allRanks = ranks{0, math.MaxUint32}

func (r ranks) has(rank uint32) bool { return rank-r.first < r.count }
func (r ranks) others() ranks        { return ranks{r.first + r.count, -r.count} }

// hasAny takes sorted ranks.
func (r ranks) hasAny(sorted []uint32) bool {
	i, _ := slices.BinarySearch(sorted, r.first)
	return r.has(sorted[i%len(sorted)])
}

// findPockets sets what lies beyond each side. A pocket is a part of the mesh that joins the rest through one cell: a bay,
// a room with one door, a branch of a maze. No shortest path leaves a convex cell and comes back, so none enters a pocket unless
// its goal is there. A depth-first walk finds the pockets (Hopcroft and Tarjan, 1973), and gives each a range of ranks.
//
// Closing a cell leaves every pocket a pocket. So the walk takes in all cells that have ever been open.
func (m *Mesh) findPockets() {
	w := pocketWalk{Mesh: m, visits: make([]visit, len(m.cells))}
	for s := range m.sides {
		m.sides[s].beyond = allRanks
	}
	for root := range int32(len(m.cells)) {
		if m.cells[root].isWalked && !w.visits[root].isSeen {
			w.walkFrom(root)
		}
	}
}

type pocketWalk struct {
	*Mesh
	visits []visit
	path   []int32
	ranked uint32
}

type visit struct {
	isSeen  bool
	entry   int32  // its side towards the cell that the walk came from
	untried int32  // its next side
	lowest  uint32 // the lowest rank that it or a cell after it touches
}

func (w *pocketWalk) walkFrom(root int32) {
	w.enter(root, wall)
	for len(w.path) > 0 {
		c := w.path[len(w.path)-1]
		v := &w.visits[c]
		if v.untried == w.cells[c].end {
			w.path = w.path[:len(w.path)-1]
			w.leave(c)
			continue
		}
		s, twin := v.untried, w.twins[v.untried]
		v.untried++
		if twin == wall || s == v.entry {
			continue
		}
		switch next := w.sides[twin].cell; {
		case w.visits[next].isSeen:
			v.lowest = min(v.lowest, w.cells[next].rank)
		case w.cells[next].isWalked:
			w.enter(next, twin)
		}
	}
}

func (w *pocketWalk) enter(c, entry int32) {
	w.visits[c] = visit{isSeen: true, entry: entry, untried: w.cells[c].first, lowest: w.ranked}
	w.cells[c].rank = w.ranked
	w.ranked++
	w.path = append(w.path, c)
}

func (w *pocketWalk) leave(c int32) {
	v := w.visits[c]
	if v.entry == wall {
		return
	}
	before := w.sides[w.twins[v.entry]].cell
	w.visits[before].lowest = min(w.visits[before].lowest, v.lowest)
	mouth, pocket := w.cells[before], ranks{w.cells[c].rank, w.ranked - w.cells[c].rank}
	if v.lowest < mouth.rank {
		return
	}
	for s := mouth.first; s < mouth.end; s++ {
		if twin := w.twins[s]; twin != wall && w.visits[w.sides[twin].cell].isSeen && pocket.has(w.cells[w.sides[twin].cell].rank) {
			w.sides[s].beyond = pocket
		}
	}
	if v.lowest > mouth.rank { // one side is the only way in, so from within, all the rest is a pocket
		w.sides[v.entry].beyond = pocket.others()
	}
}
