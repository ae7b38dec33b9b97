package polyanya

import "github.com/astar/astar/internal/plane"

type links struct {
	arcs []arc // link i is arc 2i, and its way back is arc 2i+1
}

// An arc is one direction of a link.
type arc struct {
	from, to plane.Point
	cost     float64
}

// arcsFrom returns the usable arcs that start in a cell.
func (s *search) arcsFrom(int32) []int32 { return nil }

// cellsAfter returns the open cells that hold the end of an arc.
func (s *search) cellsAfter(int32) []int32 { return nil }
