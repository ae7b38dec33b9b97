package plane

import "fmt"

// Position is a point on one of the floors that may lie above each other. It has the fields of package mesh's Point.
type Position struct {
	X, Y   float64
	Height float64 `json:",omitempty"`
}

// AnyPosition is a Position or the public type of the same fields, so that a path needs no copying.
type AnyPosition interface {
	~struct {
		X, Y   float64
		Height float64 `json:",omitempty"`
	}
}

// Flat returns the position seen from above.
func (p Position) Flat() Point { return Point{p.X, p.Y} }

// At returns the point at a height.
func (p Point) At(height float64) Position { return Position{p.X, p.Y, height} }

// String leaves out a height of 0.
func (p Position) String() string {
	flat := p.Flat().String()
	if p.Height == 0 {
		return flat
	}
	return fmt.Sprintf("%s,%g)", flat[:len(flat)-1], p.Height)
}
