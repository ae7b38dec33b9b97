package render

import (
	"image"
	"image/color"
	"image/draw"
	"math/cmplx"

	"golang.org/x/image/vector"
)

// stencil gathers shapes and then paints them all at once. So neighbours show no seam,
// and the picture is passed over once for each colour, however many shapes there are.
type stencil struct {
	canvas  *canvas
	shapes  *vector.Rasterizer
	cover   *image.Alpha
	isBlank bool
}

func newStencil(c *canvas) *stencil {
	return &stencil{c, vector.NewRasterizer(c.Rect.Dx(), c.Rect.Dy()), image.NewAlpha(c.Rect), true}
}

// polygon adds a shape. All must be clockwise on the screen, since opposite windings cancel.
func (s *stencil) polygon(corners ...complex128) {
	s.shapes.MoveTo(float32(real(corners[0])), float32(imag(corners[0])))
	for _, p := range corners[1:] {
		s.shapes.LineTo(float32(real(p)), float32(imag(p)))
	}
	s.shapes.ClosePath()
	s.isBlank = false
}

// band adds a strip along the outside of a clockwise polygon's edge.
func (s *stencil) band(edge [2]complex128, width float64) {
	from, to := edge[0], edge[1]
	if from != to {
		outward := (to - from) * complex(0, -width/cmplx.Abs(to-from))
		s.polygon(from, from+outward, to+outward, to)
	}
}

// A pattern says how much of a pixel gets paint, from 0 to 1.
type pattern func(x, y int) float64

func solid(_, _ int) float64 { return 1 }

func striped(x, y int) float64 { return [...]float64{0.5, 1, 1, 0.5, 0, 0, 0, 0}[(x+y)%8] }

// paint colours the shapes, and forgets them.
func (s *stencil) paint(colour color.RGBA, opacity float64, share pattern) {
	if s.isBlank {
		return
	}
	c := s.canvas
	s.shapes.DrawOp = draw.Src
	s.shapes.Draw(s.cover, c.Rect, image.Opaque, image.Point{})
	for y := range c.Rect.Dy() {
		for x, cover := range s.cover.Pix[y*s.cover.Stride:][:c.Rect.Dx()] {
			if cover > 0 {
				c.SetRGBA(x, y, mix(c.RGBAAt(x, y), colour, opacity*share(x, y)*float64(cover)/255))
			}
		}
	}
	s.shapes.Reset(c.Rect.Dx(), c.Rect.Dy())
	s.isBlank = true
}
