package ch

import "image"

// Plane places the nodes of a graph on a grid, where no path costs less than it would
// across open ground. That lower bound turns the witness searches into A*.
type Plane struct {
	Points []image.Point // by node
	// The cost across open ground of each cell along the longer side, and the shorter.
	Long, Short int64
}

// lowerBound returns a cost that no path between two points undercuts.
func (p *Plane) lowerBound(from, to image.Point) int64 {
	dx, dy := max(from.X-to.X, to.X-from.X), max(from.Y-to.Y, to.Y-from.Y)
	return int64(max(dx, dy))*p.Long + int64(min(dx, dy))*p.Short
}
