package hex

import (
	"fmt"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/lattice"
)

// Grid is a rectangular map of hexagons, in which a step costs what the cell
// entered does. It is an [astar.Graph], an [astar.Indexer] and an [astar.Validator].
// Any number of goroutines may query one while none edits it. Make one with [NewGrid].
type Grid struct {
	layout Layout
	cells  *astar.Grid // by offset
}

// NewGrid returns a grid of so many columns and rows, all open at cost 1.
// The limits are those of [astar.NewGrid].
func NewGrid(width, height int, l Layout) (*Grid, error) {
	if l > EvenColumns {
		return nil, fmt.Errorf("unknown Layout %d", l)
	}
	cells, err := astar.NewGrid(width, height, astar.GridOptions{})
	if err != nil {
		return nil, err
	}
	return &Grid{l, cells}, nil
}

// Cost returns the cost of entering h: +Inf for a wall or a cell outside.
func (g *Grid) Cost(h Hex) float64 { return g.cells.Cost(g.layout.ToOffset(h)) }

// SetCost sets the cost of entering h to a positive number, or to +Inf for a wall.
func (g *Grid) SetCost(h Hex, cost float64) error {
	if err := g.cells.SetCost(g.layout.ToOffset(h), cost); err != nil {
		return fmt.Errorf("hex %v by its offset: %w", h, err)
	}
	return nil
}

// Path returns a cheapest path, with every cell on it.
func (g *Grid) Path(from, to Hex) (astar.Path[Hex, float64], error) {
	return astar.Search(g, from, to, g.Estimate)
}

// Estimate is a consistent [astar.Heuristic]: [Distance] times the cheapest terrain.
func (g *Grid) Estimate(from, to Hex) float64 {
	cheapest, _ := (*lattice.Grid)(g.cells).CostRange()
	return cheapest * float64(Distance(from, to))
}

// AppendEdges implements [astar.Graph]. A wall has no edges.
func (g *Grid) AppendEdges(dst []astar.Edge[Hex, float64], from Hex) []astar.Edge[Hex, float64] {
	if g.Validate(from) != nil {
		return dst
	}
	for _, to := range from.Neighbours() {
		if cost := g.Cost(to); !math.IsInf(cost, 1) {
			dst = append(dst, astar.Edge[Hex, float64]{To: to, Cost: cost})
		}
	}
	return dst
}

// Reverse returns a live view of g with every step turned around, as searches from the goal need.
func (g *Grid) Reverse() astar.Graph[Hex, float64] { return reversed{g} }

type reversed struct{ *Grid }

func (r reversed) AppendEdges(dst []astar.Edge[Hex, float64], to Hex) []astar.Edge[Hex, float64] {
	all := r.Grid.AppendEdges(dst, to)
	for i := len(dst); i < len(all); i++ {
		all[i].Cost = r.Cost(to)
	}
	return all
}

// Len implements [astar.Indexer]. It returns the number of cells.
func (g *Grid) Len() int { return g.cells.Len() }

// Index implements [astar.Indexer]. It counts row by row, and gives -1 for a cell outside.
func (g *Grid) Index(h Hex) int { return g.cells.Index(g.layout.ToOffset(h)) }

// Validate implements [astar.Validator].
func (g *Grid) Validate(h Hex) error { return g.cells.Validate(g.layout.ToOffset(h)) }
