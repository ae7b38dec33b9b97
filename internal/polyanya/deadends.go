package polyanya

import (
	"math"
	"slices"
)

// cellRange is a range of preorder numbers. It may wrap round, so that it can also say "all but these".
type cellRange struct{ first, count uint32 }

var allCells = cellRange{0, math.MaxUint32}

func (r cellRange) has(preorder uint32) bool { return preorder-r.first < r.count }
func (r cellRange) others() cellRange        { return cellRange{r.first + r.count, -r.count} }

// hasAny reports whether the range has any of some sorted numbers.
func (r cellRange) hasAny(sorted []uint32) bool {
	i, _ := slices.BinarySearch(sorted, r.first)
	return r.has(sorted[i%len(sorted)])
}

// findDeadEnds sets what lies beyond each side. A dead end is a part of the mesh that joins the rest through one cell: a bay,
// a room with one door, a branch of a maze. No shortest path leaves a convex cell and comes back, so none enters a dead end unless
// its goal is there. A depth-first search finds such joining cells (Hopcroft and Tarjan, 1973), and each dead end is a subtree.
//
// Closing a cell leaves every dead end a dead end. So the search includes all cells that have ever been open.
// It is over base cells. A piece has the number of its base, and inherit says what lies beyond its sides.
func (m *Mesh) findDeadEnds() {
	d := deadEndSearch{Mesh: m, visits: make([]visit, len(m.cells))}
	for s := range m.sides {
		m.sides[s].beyond = allCells
	}
	for root := range int32(len(m.cells)) {
		if c := &m.cells[root]; c.base != root { // the pieces come after all base cells
			c.preorder = m.cells[c.base].preorder
		} else if c.hasBeenOpen && !d.visits[root].isSeen {
			d.walkFrom(root)
		}
	}
}

type deadEndSearch struct {
	*Mesh
	visits   []visit
	path     []int32
	numbered uint32
}

type visit struct {
	isSeen   bool
	entry    int32  // its side towards the cell that the search came from
	untried  int32  // its next side
	lowpoint uint32 // the lowest preorder number that its subtree touches
}

func (d *deadEndSearch) walkFrom(root int32) {
	d.enter(root, wall)
	for len(d.path) > 0 {
		c := d.path[len(d.path)-1]
		v := &d.visits[c]
		if v.untried == d.cells[c].end {
			d.path = d.path[:len(d.path)-1]
			d.leave(c)
			continue
		}
		s, twin := v.untried, d.twins[v.untried]
		v.untried++
		if twin == wall || s == v.entry {
			continue
		}
		switch next := d.sides[twin].cell; {
		case d.visits[next].isSeen:
			v.lowpoint = min(v.lowpoint, d.cells[next].preorder)
		case d.cells[next].hasBeenOpen:
			d.enter(next, twin)
		}
	}
}

func (d *deadEndSearch) enter(c, entry int32) {
	d.visits[c] = visit{isSeen: true, entry: entry, untried: d.cells[c].first, lowpoint: d.numbered}
	d.cells[c].preorder = d.numbered
	d.numbered++
	d.path = append(d.path, c)
}

func (d *deadEndSearch) leave(c int32) {
	v := d.visits[c]
	if v.entry == wall {
		return
	}
	before := d.sides[d.twins[v.entry]].cell
	d.visits[before].lowpoint = min(d.visits[before].lowpoint, v.lowpoint)
	cutCell, deadEnd := d.cells[before], cellRange{d.cells[c].preorder, d.numbered - d.cells[c].preorder}
	if v.lowpoint < cutCell.preorder {
		return
	}
	for s := cutCell.first; s < cutCell.end; s++ {
		if twin := d.twins[s]; twin != wall && d.visits[d.sides[twin].cell].isSeen && deadEnd.has(d.cells[d.sides[twin].cell].preorder) {
			d.sides[s].beyond = deadEnd
		}
	}
	if v.lowpoint > cutCell.preorder { // one side is the only way in, so from within, all the rest is a dead end
		d.sides[v.entry].beyond = deadEnd.others()
	}
}
