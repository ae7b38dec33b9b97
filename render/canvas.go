package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/cmplx"

	"github.com/astar/astar"
)

// canvas draws cells and smooth lines. Positions in pixels are complex numbers, x + yi.
type canvas struct {
	*image.RGBA
	scale int
}

func mix(a, b color.RGBA, share float64) color.RGBA {
	share = min(max(share, 0), 1)
	channel := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*share + 0.5) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}

func (c *canvas) centre(p astar.Point) complex128 {
	return complex((float64(p.X)+0.5)*float64(c.scale), (float64(p.Y)+0.5)*float64(c.scale))
}

// ruleShade is how far toward the walls' colour the line between cells is.
const ruleShade = 0.07

// fill paints a cell, with a faint line on two sides if there is room.
func (c *canvas) fill(p astar.Point, colour color.RGBA) {
	const ruledFrom = 8
	edge := colour
	if c.scale >= ruledFrom {
		edge = mix(colour, wallColour, ruleShade)
	}
	for y := range c.scale {
		for x := range c.scale {
			pixel := colour
			if x == 0 || y == 0 {
				pixel = edge
			}
			c.SetRGBA(p.X*c.scale+x, p.Y*c.scale+y, pixel)
		}
	}
}

// line paints the pixels within radius of a segment, in proportion to how far within.
func (c *canvas) line(from, to complex128, radius float64, colour color.RGBA) {
	const longest = 64 // keeps the box around each piece small
	if middle := (from + to) / 2; cmplx.Abs(to-from) > longest {
		c.line(from, middle, radius, colour)
		c.line(middle, to, radius, colour)
		return
	}
	box := image.Rect(int(real(from)), int(imag(from)), int(real(to)), int(imag(to))).Inset(-int(radius) - 2).Intersect(c.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			offset := complex(float64(x)+0.5, float64(y)+0.5) - from
			if from != to {
				offset -= (to - from) * complex(min(max(real(offset/(to-from)), 0), 1), 0)
			}
			if cover := radius + 0.5 - cmplx.Abs(offset); cover > 0 {
				c.SetRGBA(x, y, mix(c.RGBAAt(x, y), colour, cover))
			}
		}
	}
}

func (c *canvas) dot(p astar.Point, colour color.RGBA) {
	at, radius := c.centre(p), max(5, 0.36*float64(c.scale))
	c.line(at, at, radius+1.5, haloColour)
	c.line(at, at, radius, colour)
}

// square paints whole pixels, to keep its sides sharp.
func (c *canvas) square(at complex128, reach int, colour color.RGBA) {
	middle := image.Pt(int(math.Round(real(at))), int(math.Round(imag(at))))
	draw.Draw(c.RGBA, image.Rectangle{middle, middle}.Inset(-reach), image.NewUniform(colour), image.Point{}, draw.Src)
}

func (c *canvas) arrow(at, toward complex128, reach float64, colour color.RGBA) {
	half := cmplx.Rect(reach, cmplx.Phase(toward))
	for _, tail := range []complex128{2, cmplx.Rect(0.8, math.Pi/6), cmplx.Rect(0.8, -math.Pi/6)} {
		c.line(at+half, at+half-half*tail, 0.5, colour)
	}
}
