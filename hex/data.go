package hex

import (
	"cmp"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
)

const (
	dataVersion = 1
	// cellsVersion is the version of [astar.GridData] whose Costs and Rows this form shares.
	cellsVersion = 1
)

// GridData is a [Grid] as a plain value, for encoding/json, encoding/gob and the like.
// [Grid.Data] makes one, and [GridData.Grid] turns it back.
type GridData struct {
	Version       int // of this form; now 1
	Width, Height int
	Layout        Layout // 0 to 3, in the order of the constants
	// Costs lists each cost that an open cell has, once, cheapest first.
	Costs []float64
	// Rows holds a code for each cell by its offset, as in [astar.GridData].
	Rows []string
}

// Data returns a copy of the grid's cells and layout, for saving. Equal grids give equal
// data, however they were edited. A nil or zero Grid gives the zero GridData, which is no grid.
func (g *Grid) Data() GridData {
	if g.graph() == nil {
		return GridData{}
	}
	cells := g.cells.Data()
	return GridData{
		Version: dataVersion, Width: cells.Width, Height: cells.Height,
		Layout: g.layout, Costs: cells.Costs, Rows: cells.Rows,
	}
}

// Grid returns a new grid with the saved cells and layout. Data that is damaged,
// or over the limits of [NewGrid], is refused before any memory is set aside for it.
func (d GridData) Grid() (*Grid, error) {
	if err := cmp.Or(fault.Version("GridData", d.Version, dataVersion), d.Layout.check()); err != nil {
		return nil, err
	}
	square := astar.GridData{
		Version: cellsVersion, Width: d.Width, Height: d.Height,
		DiagonalCost: astar.Diagonal, Costs: d.Costs, Rows: d.Rows,
	}
	cells, err := square.Grid()
	if err != nil {
		return nil, err
	}
	return &Grid{layout: d.Layout, cells: cells}, nil
}
