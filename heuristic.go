package astar

import (
	"image"
	"math"
	"slices"

	"golang.org/x/exp/constraints"

	"github.com/astar/astar/internal/num"
)

// Heuristic estimates the cost of a cheapest path between two nodes. It is
// admissible if it never overestimates. [CheckHeuristic] can tell.
//
// The distances in this package assume that a unit of length costs at least 1.
// Their integer results round down, and stop at the largest value of their type.
type Heuristic[N comparable, C Cost] func(from, to N) C

// Point is a cell of a grid or a square of a board. X grows rightward and Y downward.
type Point = image.Point

// Pt returns Point{X: x, Y: y}.
func Pt(x, y int) Point { return Point{X: x, Y: y} }

// XY is any type with the fields of a [Point].
type XY interface{ ~struct{ X, Y int } }

// Diagonal is the length of a diagonal step: √2, rounded up by 1.2e-11 to a
// multiple of 2⁻³⁰. Sums of it are exact in a float64, so equally long paths tie
// exactly. With math.Sqrt2, rounding can double the work of a search.
const Diagonal = 1518500250.0 / (1 << 30)

// gaps returns the longer and the shorter side of the rectangle from a to b.
func gaps[P XY](a, b P) (long, short uint64) {
	p, q := Point(a), Point(b)
	dx, dy := num.Gap(p.X, q.X), num.Gap(p.Y, q.Y)
	return max(dx, dy), min(dx, dy)
}

// Manhattan returns |dx| + |dy|. It is admissible for 4-way movement, and not
// where a diagonal step costs less than 2.
func Manhattan[C Cost, P XY](a, b P) C {
	long, short := gaps(a, b)
	return num.Sum(num.FromUint[C](long), num.FromUint[C](short))
}

// Euclidean returns the straight-line distance. It is admissible for movement at
// any angle, and for grids where a diagonal step costs at least √2.
func Euclidean[C Cost, P XY](a, b P) C {
	long, short := gaps(a, b)
	if !num.IsFloat[C]() {
		return num.FromUint[C](num.FloorHypot(long, short))
	}
	return C(length(float64(long), float64(short)))
}

// Chebyshev returns max(|dx|, |dy|). It is admissible for 4-way and 8-way
// movement, and is the best choice where a diagonal step costs 1.
func Chebyshev[C Cost, P XY](a, b P) C {
	long, _ := gaps(a, b)
	return num.FromUint[C](long)
}

// Octile returns the length of a shortest 8-way path on open ground. It is
// admissible for 4-way movement, and is the best choice where a diagonal step
// costs [Diagonal].
func Octile[C Cost, P XY](a, b P) C {
	long, short := gaps(a, b)
	if !num.IsFloat[C]() {
		return num.Sum(num.FromUint[C](long), num.FromUint[C](num.FloorScale(short, (Diagonal-1)*(1<<64))))
	}
	extra := float64((Diagonal - 1) * float64(short)) // rounded before the sum, as in length
	return C(float64(long) + extra)
}

// FloatXY is any type whose only fields are the float coordinates X and Y, without tags.
//
// A NaN coordinate makes a float distance NaN, which searches report as
// [ErrInvalidCost]. It makes an integer distance 0, which never overestimates.
type FloatXY[F constraints.Float] interface{ ~struct{ X, Y F } }

// ManhattanFloat is [Manhattan] for points with float coordinates.
func ManhattanFloat[C Cost, P FloatXY[F], F constraints.Float](a, b P) C {
	dx, dy := floatGaps(a, b)
	return distanceAs[C](dx + dy)
}

// EuclideanFloat is [Euclidean] for points with float coordinates.
func EuclideanFloat[C Cost, P FloatXY[F], F constraints.Float](a, b P) C {
	dx, dy := floatGaps(a, b)
	return distanceAs[C](hypot(dx, dy))
}

// ChebyshevFloat is [Chebyshev] for points with float coordinates.
func ChebyshevFloat[C Cost, P FloatXY[F], F constraints.Float](a, b P) C {
	dx, dy := floatGaps(a, b)
	return distanceAs[C](max(dx, dy))
}

// floatGaps returns the sides of the rectangle from a to b.
func floatGaps[P FloatXY[F], F constraints.Float](a, b P) (dx, dy float64) {
	p, q := struct{ X, Y F }(a), struct{ X, Y F }(b)
	return math.Abs(float64(p.X) - float64(q.X)), math.Abs(float64(p.Y) - float64(q.Y))
}

// distanceAs converts a distance to a cost.
func distanceAs[C Cost](distance float64) C {
	if math.IsNaN(distance) && !num.IsFloat[C]() {
		return 0 // each platform converts NaN to a different integer
	}
	return num.FromFloat[C](distance)
}

// length returns √(x² + y²). The conversions forbid a fused multiply-add, with
// which some processors would round differently, and so pick a different path.
func length(x, y float64) float64 {
	return math.Sqrt(float64(x*x) + float64(y*y))
}

// hypot is length for non-negative sides whose squares may not fit a float64.
// Unlike math.Hypot, it gives the same bits on every platform.
func hypot(x, y float64) float64 {
	const huge, tiny, scale = 0x1p500, 0x1p-500, 0x1p600 // powers of two scale exactly
	switch long := max(x, y); {
	case long > huge:
		return length(x/scale, y/scale) * scale
	case long < tiny:
		return length(x*scale, y*scale) / scale
	}
	return length(x, y)
}

// ManhattanN is [Manhattan] in any number of dimensions: admissible where a step
// changes one coordinate. Coordinates that the shorter slice lacks count as 0.
func ManhattanN[T Cost](a, b []T) T {
	var sum T
	for i := range max(len(a), len(b)) {
		sum = num.Sum(sum, axisGap[T](a, b, i))
	}
	return sum
}

// ChebyshevN is [Chebyshev] in any number of dimensions: admissible where a step
// changes each coordinate by at most 1. Coordinates that the shorter slice lacks count as 0.
func ChebyshevN[T Cost](a, b []T) T {
	var longest T
	for i := range max(len(a), len(b)) {
		longest = max(longest, axisGap[T](a, b, i))
	}
	return longest
}

// EuclideanN is [Euclidean] in any number of dimensions: admissible where a step
// costs at least its length. Coordinates that the shorter slice lacks count as 0.
func EuclideanN[T Cost](a, b []T) float64 {
	var distance float64
	for i := range max(len(a), len(b)) {
		distance = hypot(distance, axisGap[float64](a, b, i))
	}
	return distance
}

// axisGap returns |a[i] - b[i]| as a C.
func axisGap[C, T Cost](a, b []T, i int) C {
	var x, y T
	if i < len(a) {
		x = a[i]
	}
	if i < len(b) {
		y = b[i]
	}
	if num.IsFloat[T]() {
		return C(math.Abs(float64(x) - float64(y)))
	}
	return num.FromUint[C](uint64(max(x, y)) - uint64(min(x, y)))
}

// Hamming counts the places where a differs from b, except those where a holds
// a value to ignore, such as the blank of a sliding puzzle. Places that only one
// slice has differ. It is admissible where a move puts at most one place right.
func Hamming[T comparable](a, b []T, ignore ...T) int {
	count := max(0, len(b)-len(a))
	for i, v := range a {
		if (i >= len(b) || v != b[i]) && !slices.Contains(ignore, v) {
			count++
		}
	}
	return count
}
