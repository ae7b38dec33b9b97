package partition

import (
	"fmt"
	"math"
	"slices"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/plane"
)

// LastPlace returns the last decimal place of some numbers, if they seem to have been rounded to 6 places or fewer.
// That is at most 0.01, since coarser numbers were chosen, not rounded. It is 0 for whole numbers and for any others.
func LastPlace(numbers []float64) float64 {
	for scale := 1.0; scale <= 1e6; scale *= 10 {
		isFiner := func(x float64) bool {
			rounded := math.Round(x*scale) / scale
			return math.Abs(x-rounded) > 0x1p-50*math.Abs(x) && x != float64(float32(rounded))
		}
		switch {
		case slices.ContainsFunc(numbers, isFiner):
		case scale == 1:
			return 0
		default:
			return 1 / max(scale, 100)
		}
	}
	return 0
}

// A gap is a place where the edges of two polygons run side by side.
type gap struct {
	polygons [2]int
	at       plane.Position
	width    float64
}

// ToleranceForCracks returns the tolerance that closes the cracks which rounding to a unit has left between the polygons, or the
// present one if there are none. If that would also close a gap that seems to have been drawn, the error names both.
func (f *Floors) ToleranceForCracks(unit float64) (float64, error) {
	// A vertex and an edge may each have moved by half the diagonal of a unit square.
	needed := float64(1.42 * unit)
	if needed <= f.Tolerance {
		return f.Tolerance, nil
	}
	edges := f.unsharedEdges()
	var crack, drawn gap
	var ends [2]plane.Point
	shapes := func(i int32) []plane.Point {
		ends = [2]plane.Point{f.Points[f.Segments[edges[i]].From], f.Points[f.Segments[edges[i]].To]}
		return ends[:]
	}
	_, err := plane.NearPairs(0, len(edges), shapes, 2*needed, func(i, j int32) error {
		switch g, isCrack := f.gapBetween(edges[i], edges[j], unit); {
		case g.width <= f.Tolerance || g.width > 2*needed:
		case isCrack:
			crack = g
		default:
			drawn = g
		}
		if crack.width == 0 || drawn.width == 0 {
			return nil
		}
		return &fault.Polygon{Numbers: slices.Clone(crack.polygons[:]), Problem: fmt.Sprintf(
			"rounding has left a crack %.2g wide between them near %v, and closing it would close the gap of %.2g near %v too: give more decimals, or a Tolerance (%.2g closes both)",
			crack.width, crack.at, drawn.width, drawn.at, 2*needed)}
	})
	if crack.width == 0 {
		return f.Tolerance, nil
	}
	return needed, err
}

// unsharedEdges lists the segments that no other runs straight back along.
func (f *Floors) unsharedEdges() (edges []int32) {
	isEdge := make(map[ends]bool, len(f.Segments))
	for _, s := range f.Segments {
		isEdge[ends{s.From, s.To}] = true
	}
	for i, s := range f.Segments {
		if !isEdge[ends{s.To, s.From}] && f.Points[s.From] != f.Points[s.To] {
			edges = append(edges, int32(i))
		}
	}
	return edges
}

// gapBetween measures the gap or overlap between two edges at its widest, and reports whether rounding explains it.
// It has no width unless they face each other on one floor.
func (f *Floors) gapBetween(first, second int32, unit float64) (g gap, isCrack bool) {
	s, t := f.Segments[first], f.Segments[second]
	a, b, c, d := f.Points[s.From], f.Points[s.To], f.Points[t.To], f.Points[t.From]
	if s.Label == t.Label || b.Minus(a).Dot(d.Minus(c)) <= 0 {
		return gap{}, false
	}
	axis := b.Minus(a).Unit()
	fromC, fromD := axis.Dot(c.Minus(a)), axis.Dot(d.Minus(a))
	start, end := max(fromC, 0), min(fromD, a.Distance(b))
	if end-start <= 4*unit || f.Heights != nil && !f.areLevel(first, second) {
		return gap{}, false
	}
	widthAt := func(along float64) float64 { return plane.Lerp(c, d, (along-fromC)/(fromD-fromC)).Minus(a).Cross(axis) }
	narrow, wide := min(widthAt(start), widthAt(end)), max(widthAt(start), widthAt(end))
	vertex := s.From
	if fromC > 0 {
		vertex = t.To
	}
	g = gap{[2]int{int(min(s.Label, t.Label)), int(max(s.Label, t.Label))}, f.Points[vertex].At(0), max(wide, -narrow)}
	if f.Heights != nil {
		g.at.Height = f.Heights[vertex]
	}
	// A wall that was drawn has parallel sides, which are a whole unit apart or are copies of each other.
	slack := float64(unit / 64)
	isCopy := c.Distance(a) < 2*unit && c.Minus(a).Distance(d.Minus(b)) < slack
	isWall := narrow > 0 && wide-narrow < slack && (wide > float64(unit*max(math.Abs(axis.X), math.Abs(axis.Y)))-slack || isCopy)
	return g, !isWall && g.width <= float64(unit*(math.Abs(axis.X)+math.Abs(axis.Y)))+slack
}
