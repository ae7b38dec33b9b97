package plane

import (
	"math"

	"github.com/astar/astar/internal/csr"
)

// Buckets are a uniform grid that lists the convex shapes in each square. Finding those at a point takes one look-up.
type Buckets struct {
	origin        Point
	scale         float64 // squares to a unit of length
	columns, rows int
	items         csr.Rows[int32] // by square
}

// NewBuckets lists counter-clockwise shapes in each square that is within a margin of them.
// It returns nil if their boxes overlap so much that this would take long.
func NewBuckets(count int, shapes Shapes, bounds Box, margin float64) *Buckets {
	const squaresPerShape, mostSquares = 8, 1 << 18
	bounds = bounds.Grown(margin)
	size, squares := bounds.Max.Minus(bounds.Min), float64(min(squaresPerShape*count, mostSquares))
	b := &Buckets{origin: bounds.Min, scale: min(math.Sqrt(squares/size.X/size.Y), squares/bounds.Size())}
	b.columns, b.rows = b.squareOf(bounds.Max)
	b.columns, b.rows = b.columns+1, b.rows+1
	margin += 0x1p-10 / b.scale // for rounding
	span := func(ring []Point) (x0, y0, x1, y1 int) {
		box := BoxOf(ring...).Grown(margin)
		x0, y0 = b.squareOf(box.Min)
		x1, y1 = b.squareOf(box.Max)
		return max(x0, 0), max(y0, 0), min(x1, b.columns-1), min(y1, b.rows-1)
	}
	work := 0.0
	for item := range int32(count) {
		x0, y0, x1, y1 := span(shapes(item))
		work += float64((x1 - x0 + 1) * (y1 - y0 + 1))
	}
	if work > Crowded*squares {
		return nil
	}
	b.items = csr.Group(b.columns*b.rows, func(add func(square, item int32)) {
		for item := range int32(count) {
			ring := shapes(item)
			x0, y0, x1, y1 := span(ring)
			for y := y0; y <= y1; y++ {
				for x := x0; x <= x1; x++ {
					if reaches(ring, b.origin, Point{float64(x) + 0.5, float64(y) + 0.5}.Times(1/b.scale), 0.5/b.scale+margin) {
						add(int32(y*b.columns+x), item)
					}
				}
			}
		}
	})
	return b
}

// reaches reports whether no edge of a ring has the whole of a square on its right. The centre is given from an origin.
func reaches(ring []Point, origin, centre Point, halfSide float64) bool {
	from := ring[len(ring)-1]
	for _, to := range ring {
		if step := to.Minus(from); step.Cross(centre.Minus(from.Minus(origin))) < -halfSide*(math.Abs(step.X)+math.Abs(step.Y)) {
			return false
		}
		from = to
	}
	return true
}

func (b *Buckets) squareOf(p Point) (x, y int) {
	p = p.Minus(b.origin).Times(b.scale)
	return int(p.X), int(p.Y)
}

// At lists the shapes that are within the margin of a point of the bounds, and perhaps more. The caller must not change the list.
func (b *Buckets) At(p Point) []int32 {
	x, y := b.squareOf(p)
	if uint(x) >= uint(b.columns) || uint(y) >= uint(b.rows) {
		return nil
	}
	return b.items.Row(int32(y*b.columns + x))
}
