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
	if places := decimals(numbers...); places > 0 {
		return 1 / math.Pow10(max(places, 2))
	}
	return 0
}

// decimals returns how many it takes to write some numbers, or -1 if that is more than 6.
func decimals(numbers ...float64) int {
	for places := range 7 {
		scale := math.Pow10(places)
		isFiner := func(x float64) bool {
			rounded := math.Round(x*scale) / scale
			return math.Abs(x-rounded) > 0x1p-50*math.Abs(x) && x != float64(float32(rounded))
		}
		if !slices.ContainsFunc(numbers, isFiner) {
			return places
		}
	}
	return -1
}

// A gap is a place where the edges of two polygons run side by side.
type gap struct {
	polygons [2]int
	at       plane.Position
	width    float64 // at its widest
	isEven   bool    // its sides are apart, and parallel
	isNarrow bool    // enough for rounding to explain it
	isWall   bool    // it seems to have been drawn
}

// ToleranceForCracks returns the tolerance that closes the cracks which rounding to a unit has left between the polygons, or the
// present one if there are none. If that would also close a gap that seems to have been drawn, the error names both.
func (f *Floors) ToleranceForCracks(unit float64) (float64, error) {
	// A vertex and an edge may each have moved by half the diagonal of a unit square.
	needed := float64(1.42 * unit)
	if needed <= f.Tolerance {
		return f.Tolerance, nil
	}
	var crack, drawn gap
	err := f.eachNearPair(2*needed, func(a, b int32) error {
		switch g := f.gapBetween(a, b, unit); {
		case g.width <= f.Tolerance || g.width > 2*needed:
		case g.isNarrow && !g.isWall:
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

// CheckMixedRounding names a crack beside a polygon whose numbers are coarser than the unit that the whole level was rounded to,
// which may be 0. Such numbers may as well have been chosen, and the gap drawn, so it is not for us to close it.
func (f *Floors) CheckMixedRounding(unit float64) error {
	units := f.unitsByPolygon()
	coarsest := slices.Max(append(units, 0))
	if coarsest <= unit {
		return nil
	}
	return f.eachNearPair(2*coarsest, func(a, b int32) error {
		own := max(units[f.Segments[a].Label], units[f.Segments[b].Label])
		if own <= unit {
			return nil
		}
		lenient := *f
		lenient.Step = max(f.Step, 3*own)
		g := lenient.gapBetween(a, b, own)
		var problem string
		switch {
		case !g.isNarrow || g.isEven && g.width > max(f.Tolerance, 0) && isRound(g.width):
			return nil
		case g.width > f.Tolerance:
			problem = fmt.Sprintf("a crack %.2g wide between them near %v: round all numbers alike, or give a Tolerance (%.2g closes it, and a tiny one keeps it)", g.width, g.at, 1.5*own)
		case f.Heights != nil && !f.areLevel(a, b):
			problem = fmt.Sprintf("a step between them near %v: round all numbers alike, or give a Step (%.2g joins them, and a tiny Tolerance keeps them apart)", g.at, lenient.Step)
		default:
			return nil
		}
		return &fault.Polygon{Numbers: g.polygons[:], Problem: "rounding has left " + problem}
	})
}

// isRound reports whether a positive width has just one digit that counts, as that of a wall which was drawn does.
func isRound(width float64) bool {
	for width < 0.99 {
		width = float64(10 * width)
	}
	return math.Abs(width-math.Round(width)) < 1e-4
}

// unitsByPolygon returns the last decimal place of those vertices of each that seem to have been rounded, to 2 places or more.
func (f *Floors) unitsByPolygon() []float64 {
	places, units := make([]int, f.Polygons), make([]float64, f.Polygons)
	for _, s := range f.Segments {
		p, height := f.Points[s.From], 0.0
		if f.Heights != nil {
			height = f.Heights[s.From]
		}
		if places[s.Label] = max(places[s.Label], decimals(p.X, p.Y), decimals(p.X, p.Y, height)); places[s.Label] >= 2 {
			units[s.Label] = 1 / math.Pow10(places[s.Label])
		}
	}
	return units
}

// eachNearPair visits the pairs of unshared edges that come within a distance of each other, and perhaps more.
func (f *Floors) eachNearPair(distance float64, visit func(a, b int32) error) error {
	edges := f.unsharedEdges()
	var ends [2]plane.Point
	shapes := func(i int32) []plane.Point {
		ends = [2]plane.Point{f.Points[f.Segments[edges[i]].From], f.Points[f.Segments[edges[i]].To]}
		return ends[:]
	}
	_, err := plane.NearPairs(0, len(edges), shapes, distance, func(i, j int32) error { return visit(edges[i], edges[j]) })
	return err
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

// gapBetween measures the gap or overlap between two edges. It has no width unless they face each other on one floor.
func (f *Floors) gapBetween(first, second int32, unit float64) gap {
	s, t := f.Segments[first], f.Segments[second]
	a, b, c, d := f.Points[s.From], f.Points[s.To], f.Points[t.To], f.Points[t.From]
	if s.Label == t.Label || b.Minus(a).Dot(d.Minus(c)) <= 0 {
		return gap{}
	}
	axis := b.Minus(a).Unit()
	fromC, fromD := axis.Dot(c.Minus(a)), axis.Dot(d.Minus(a))
	start, end := max(fromC, 0), min(fromD, a.Distance(b))
	if end-start <= 4*unit || f.Heights != nil && !f.areLevel(first, second) {
		return gap{}
	}
	widthAt := func(along float64) float64 { return plane.Lerp(c, d, (along-fromC)/(fromD-fromC)).Minus(a).Cross(axis) }
	narrow, wide := min(widthAt(start), widthAt(end)), max(widthAt(start), widthAt(end))
	vertex := s.From
	if fromC > 0 {
		vertex = t.To
	}
	g := gap{polygons: [2]int{int(min(s.Label, t.Label)), int(max(s.Label, t.Label))}, at: f.Points[vertex].At(0), width: max(wide, -narrow)}
	if f.Heights != nil {
		g.at.Height = f.Heights[vertex]
	}
	// A wall that was drawn has parallel sides, which are a whole unit apart or are copies of each other.
	slack := float64(unit / 64)
	isCopy := c.Distance(a) < 2*unit && c.Minus(a).Distance(d.Minus(b)) < slack
	g.isEven = narrow > 0 && wide-narrow < slack
	g.isWall = g.isEven && (wide > float64(unit*max(math.Abs(axis.X), math.Abs(axis.Y)))-slack || isCopy)
	g.isNarrow = g.width <= float64(unit*(math.Abs(axis.X)+math.Abs(axis.Y)))+slack
	return g
}
