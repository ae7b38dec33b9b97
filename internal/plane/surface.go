package plane

import (
	"iter"
	"math"
)

// Surface is a convex polygon with a height at each vertex. It need not be flat: it is a fan of triangles from its first vertex.
type Surface []Position

// HeightAt returns the height at a point of the surface. For a point just outside, it is that of the edge nearby.
func (s Surface) HeightAt(p Point) float64 {
	origin := s[0].Flat()
	toPoint, height, deepest := p.Minus(origin), s[0].Height, math.Inf(-1)
	for i := 2; i < len(s); i++ {
		b, c := s[i-1].Flat().Minus(origin), s[i].Flat().Minus(origin)
		area := b.Cross(c)
		if area == 0 {
			continue
		}
		u, v := toPoint.Cross(c)/area, b.Cross(toPoint)/area // the barycentric coordinates
		switch depth := min(u, v, 1-u-v); {
		case toPoint == b:
			return s[i-1].Height
		case toPoint == c:
			return s[i].Height
		case depth >= 0:
			return s[0].Height + float64(u*(s[i-1].Height-s[0].Height)) + float64(v*(s[i].Height-s[0].Height))
		case depth > deepest:
			u, v = max(u, 0), max(v, 0)
			deepest, height = depth, s[0].Height+(float64(u*(s[i-1].Height-s[0].Height))+float64(v*(s[i].Height-s[0].Height)))/max(1, u+v)
		}
	}
	return height
}

// Facets yields the triangles of the fan that have an area, each counter-clockwise.
func (s Surface) Facets() iter.Seq[Facet] {
	return func(yield func(Facet) bool) {
		for i := 2; i < len(s); i++ {
			f := Facet{s[0], s[i-1], s[i]}
			area := f.area()
			if area < 0 {
				f[1], f[2] = f[2], f[1]
			}
			if area != 0 && !yield(f) {
				return
			}
		}
	}
}

// Facet is a flat triangle in space.
type Facet [3]Position

func (f *Facet) area() float64 {
	return f[1].Flat().Minus(f[0].Flat()).Cross(f[2].Flat().Minus(f[0].Flat()))
}

// HeightAt is like [Surface.HeightAt].
func (f *Facet) HeightAt(p Point) float64 { return Surface(f[:]).HeightAt(p) }

// Gradient returns the way uphill. Its length is the slope.
func (f *Facet) Gradient() Point {
	b, c := f[1].Flat().Minus(f[0].Flat()), f[2].Flat().Minus(f[0].Flat())
	return b.Times(f[2].Height - f[0].Height).Minus(c.Times(f[1].Height - f[0].Height)).Left().Times(1 / f.area())
}

// AppendClipped appends the part of a convex ring that is within a counter-clockwise convex window (Sutherland and Hodgman, 1974).
func AppendClipped(dst, ring, window []Point) []Point {
	var rooms [2][32]Point
	for i, from := range window {
		ring = AppendLeftOf(rooms[i%2][:0], ring, from, window[(i+1)%len(window)].Minus(from))
	}
	return append(dst, ring...)
}

// AppendLeftOf appends the part of a convex ring that is on a line or left of it.
func AppendLeftOf(dst, ring []Point, from, step Point) []Point {
	for j, p := range ring {
		q := ring[(j+1)%len(ring)]
		here, next := step.Cross(p.Minus(from)), step.Cross(q.Minus(from))
		if here >= 0 {
			dst = append(dst, p)
		}
		if here > 0 && next < 0 || here < 0 && next > 0 {
			dst = append(dst, Lerp(p, q, here/(here-next)))
		}
	}
	return dst
}

// Distance returns the distance in space from p to q.
func (p Position) Distance(q Position) float64 {
	return Point{p.Flat().Distance(q.Flat()), p.Height - q.Height}.Length()
}

// NearestBetween returns the position nearest in space to p on the segment from a to b.
func (p Position) NearestBetween(a, b Position) Position {
	step, rise := b.Flat().Minus(a.Flat()), b.Height-a.Height
	share := (p.Flat().Minus(a.Flat()).Dot(step) + float64((p.Height-a.Height)*rise)) / (step.Dot(step) + float64(rise*rise))
	return Lerp(a.Flat(), b.Flat(), share).At(Lerp(Point{X: a.Height}, Point{X: b.Height}, share).X)
}
