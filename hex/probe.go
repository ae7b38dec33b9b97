package hex

import (
	"context"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
)

// cellsPerTurn is how many cells one side of a probe expands before the other has its turn.
const cellsPerTurn = 32

// probe finds out which cells a start can reach, whatever the cost.
//
// A search from the start alone learns that a cell is cut off only by visiting
// everything else. A probe searches from both ends in turn, so it stops as soon
// as the smaller side runs out of cells.
type probe struct {
	grid         *Grid
	from, target Hex

	outward  *astar.Searcher[Hex, float64] // from the start, toward the target
	nearest  Hex                           // of the cells that outward has expanded
	finished bool                          // outward has met all that the start can reach
	cutOff   map[Hex]bool                  // cells known to be out of reach
}

func newProbe(g *Grid, from, target Hex) *probe {
	return &probe{
		grid: g, from: from, target: target,
		outward: greedySearch(g, []Hex{from}, target, nil),
		cutOff:  map[Hex]bool{},
	}
}

// leastDistance returns the Distance from the target to the nearest cell that can be reached.
func (p *probe) leastDistance() int {
	for radius := 0; !p.finished; radius++ {
		if p.reachesAny(p.grid.openRing(p.target, radius)) {
			return radius
		}
		// Keeping pace with the rings lets a sealed start end a long look through solid wall.
		p.advance(1 + len(directions)*radius)
	}
	return Distance(p.nearest, p.target)
}

// reachesAny reports whether a path leads to any of the given open cells.
func (p *probe) reachesAny(cells []Hex) bool {
	cells = slices.DeleteFunc(slices.Clone(cells), func(h Hex) bool { return p.cutOff[h] })
	if len(cells) == 0 {
		return false
	}
	inward := greedySearch(p.grid, cells, p.from, p.hasMet)
	for !p.finished {
		_, err := inward.Run(context.Background())
		if err == nil {
			return true
		}
		if !fault.IsPaused(err) {
			for h := range inward.Reached() {
				p.cutOff[h] = true
			}
			return false
		}
		p.advance(cellsPerTurn)
	}
	return slices.ContainsFunc(cells, p.hasMet)
}

// advance lets the search from the start expand so many more cells.
func (p *probe) advance(cells int) {
	p.outward.MaxExpanded = cells
	nearest, err := p.outward.Run(context.Background())
	p.nearest = nearest
	p.finished = !fault.IsPaused(err)
}

func (p *probe) hasMet(h Hex) bool {
	_, met := p.outward.Cost(h)
	return met
}

// greedySearch sets up a search that always expands the cell nearest to toward, a turn at a time.
func greedySearch(g *Grid, from []Hex, toward Hex, goal func(Hex) bool) *astar.Searcher[Hex, float64] {
	s := astar.NewSearcher(freeSteps{g}, nil)
	s.MaxExpanded = cellsPerTurn
	s.StartFunc(from, goal, func(h Hex) float64 { return float64(Distance(h, toward)) })
	return s
}

// freeSteps is a grid whose steps cost nothing, so that only the heuristic orders a search.
type freeSteps struct{ *Grid }

func (f freeSteps) AppendEdges(dst []astar.Edge[Hex, float64], from Hex) []astar.Edge[Hex, float64] {
	all := f.Grid.AppendEdges(dst, from)
	for i := len(dst); i < len(all); i++ {
		all[i].Cost = 0
	}
	return all
}

// openRing returns the open cells at a Distance from a centre.
func (g *Grid) openRing(centre Hex, radius int) []Hex {
	if radius == 0 && g.open(centre) {
		return []Hex{centre}
	}
	var ring []Hex
	h := Hex{centre.Q, centre.R - radius} // the corner from which the first side runs along Q
	for _, along := range directions {
		for range radius {
			if g.open(h) {
				ring = append(ring, h)
			}
			h = h.plus(along)
		}
	}
	return ring
}
