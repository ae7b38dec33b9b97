package plane

import "math"

// Box is a rectangle along the axes, with its edges.
type Box struct{ Min, Max Point }

// BoxOf returns the least box that holds some points. Without points, the box is empty.
func BoxOf(points ...Point) Box {
	b := Box{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}}
	for _, p := range points {
		b = b.Union(Box{p, p})
	}
	return b
}

// Union returns the least box that holds both.
func (b Box) Union(c Box) Box {
	return Box{Point{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)}, Point{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)}}
}

// Grown returns the box with each edge moved outward.
func (b Box) Grown(by float64) Box { return Box{b.Min.Minus(Point{by, by}), b.Max.Plus(Point{by, by})} }

// Overlaps reports whether the boxes have any point in common.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Contains reports whether p is in the box or on its edge. It is false for a point with a NaN.
func (b Box) Contains(p Point) bool { return b.Overlaps(Box{p, p}) }

// Distance returns the least distance between the boxes.
func (b Box) Distance(c Box) float64 {
	return Point{max(0, b.Min.X-c.Max.X, c.Min.X-b.Max.X), max(0, b.Min.Y-c.Max.Y, c.Min.Y-b.Max.Y)}.Length()
}

// Centre returns the middle of the box.
func (b Box) Centre() Point { return b.Min.Plus(b.Max).Times(0.5) }

// Size returns the length of the longer side.
func (b Box) Size() float64 { return max(b.Max.X-b.Min.X, b.Max.Y-b.Min.Y) }

// MaxAbs returns the largest coordinate, without its sign. Rounding errors grow with it.
func (b Box) MaxAbs() float64 { return max(-b.Min.X, -b.Min.Y, b.Max.X, b.Max.Y) }

// Area returns the area of a box that is not empty.
func (b Box) Area() float64 { return float64((b.Max.X - b.Min.X) * (b.Max.Y - b.Min.Y)) }
