package lattice

import "github.com/astar/astar/internal/fault"

// Source gives the surface of a view, up to date, and the body of its unit. A view embeds one,
// so that the library's other packages can reach its surface and its users cannot.
type Source struct{ of Viewer }

// Viewer is a view, under a type whose methods its users do not see.
type Viewer interface {
	Surface() (g *Grid, body Body, err error)
}

// Body is the side of a square unit, and the radius of a round one.
type Body struct {
	Size   int
	Radius float64
}

// NewSource returns a Source that asks v.
func NewSource(v Viewer) Source { return Source{v} }

func (s *Source) source() *Source { return s }

// Sourced is a view, or a type that embeds one.
type Sourced interface{ source() *Source }

// SurfaceOf asks the Source that a view embeds.
func SurfaceOf(view Sourced) (g *Grid, body Body, err error) {
	if view.source().of == nil {
		return nil, body, fault.ErrNilGraph
	}
	return view.source().of.Surface()
}
