package mapf

import (
	"fmt"
	"image"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
)

// These are the bytes that each tile needs.
const (
	graphBytes    = 1024 // in a graph, with its cell tables and other scratch
	stepperBytes  = 3072 // extra, in a Stepper
	straightBytes = 44   // in each flow field
	diagonalBytes = 32   // extra, in a flow field with diagonal steps
)

// Bytes returns the memory that a graph of some size needs, with the flow fields of so many goals.
func Bytes(surface *lattice.Grid, size image.Point, goals int) int64 {
	return bytesFor(tilesIn(size), surface.Rule() != lattice.Four, goals)
}

// StepperBytes returns the memory for a Stepper with one goal.
func StepperBytes(surface *lattice.Grid) int64 {
	return Bytes(surface, surface.Size(), 1) + stepperBytes*int64(tilesIn(surface.Size()))
}

func (g *Graph) bytes(goals int) int64 { return bytesFor(len(g.exitMasks), g.hasDiagonals(), goals) }

func bytesFor(tiles int, diagonals bool, goals int) int64 {
	perGoal := int64(straightBytes)
	if diagonals {
		perGoal += diagonalBytes
	}
	return int64(tiles) * (graphBytes + int64(goals)*perGoal)
}

// ErrMemory means that a search needed more than MaxMemory.
var ErrMemory = fmt.Errorf("%w: MaxMemory ran out before the search ended", fault.ErrBudget)

// checkMemory fails if a search may not hold so many bytes on top of the graph and the flow fields.
func (p *Problem) checkMemory(bytes int64) error {
	if bytes > p.spareMemory {
		return ErrMemory
	}
	return nil
}
