package partition

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/plane"
)

// LeastTolerance returns the distance within which rounding alone may have separated two points of a box.
func LeastTolerance(box plane.Box) float64 { return max(box.MaxAbs()*0x1p-47, 1e-90) }

// Crossing is the error for two segments that pass through each other.
type Crossing struct {
	Labels [2]int32
	At     plane.Point
}

func (c *Crossing) Error() string { return fmt.Sprintf("outlines %v cross at %v", c.Labels, c.At) }

var (
	errUnstable = errors.New("too many edges cross at nearly one point to tell them apart")
	errTooMany  = fmt.Errorf("the outlines meet so often that they are over the limit of %d vertices or %d edges", limit.Vertices, limit.Sides)
)

// Noded returns linework whose segments meet only at their ends, or lie exactly on each other. Points within the tolerance
// become one, and a segment bends to pass through any point within half of it, so no gap is left that only rounding made.
//
// Where segments cross they get a new point or, unless they may cross, the error is a Crossing.
func (lw Linework) Noded(tolerance float64, mayCross bool) (Linework, error) {
	if mayCross {
		return lw.noded(tolerance, cutCrossings)
	}
	return lw.noded(tolerance, refuseCrossings)
}

// crossingRule says what becomes of segments that cross.
type crossingRule int

const (
	refuseCrossings crossingRule = iota
	cutCrossings
	passCrossings // they are on different floors
)

func (lw Linework) noded(tolerance float64, rule crossingRule) (noded Linework, err error) {
	// Bending a segment can make it cross another. That nearly always dies out, and otherwise a coarser try ends it.
	for range 4 {
		noded, err = lw.nodeOnce(2*tolerance, rule)
		if !errors.Is(err, errUnstable) {
			break
		}
		tolerance *= 4
	}
	return noded, err
}

// A noder works on lines. A line stands for all the segments between its two points, so an edge that many share costs no more.
type noder struct {
	welder
	rule     crossingRule
	segments []Segment
	lines    []Segment // the first segment on each
	lineOf   []int32   // by segment
	settled  int       // so many lines, at the start, are known not to meet each other
	cuts     []cut
}

// cut is a point that a line must pass through.
type cut struct {
	line, point int32
	along       float64
}

func (lw Linework) nodeOnce(weldWithin float64, rule crossingRule) (Linework, error) {
	n := noder{welder: welder{tolerance: weldWithin, latest: make(map[square]int32, len(lw.Points))}, rule: rule}
	numbers := slices.Repeat([]int32{none}, len(lw.Points))
	for _, s := range lw.Segments {
		for _, end := range [...]int32{s.From, s.To} {
			if numbers[end] == none {
				numbers[end] = n.number(lw.Points[end])
			}
		}
		n.add(s, numbers[s.From], numbers[s.To])
	}
	const rounds = 16
	for round, settledSegments := 0, 0; round < rounds; round++ {
		n.listLines(settledSegments)
		err := n.findCuts()
		if err != nil || len(n.cuts) == 0 {
			return Linework{n.points, n.segments}, err
		}
		settledSegments, err = n.makeCuts()
		if err != nil {
			return Linework{}, err
		}
	}
	return Linework{}, fmt.Errorf("%w, near %v", errUnstable, n.points[n.cuts[0].point])
}

// add adds a piece of a segment, unless it has no length.
func (n *noder) add(s Segment, from, to int32) {
	if from != to {
		n.segments = append(n.segments, Segment{from, to, s.Label, s.IsWall})
	}
}

func (n *noder) listLines(settledSegments int) {
	numbers := make(map[ends]int32, len(n.segments))
	n.lines, n.lineOf, n.settled = n.lines[:0], n.lineOf[:0], 0
	for i, s := range n.segments {
		key := ends{min(s.From, s.To), max(s.From, s.To)}
		line, isKnown := numbers[key]
		if !isKnown {
			line, n.lines = int32(len(n.lines)), append(n.lines, s)
			numbers[key] = line
		}
		n.lineOf = append(n.lineOf, line)
		if i < settledSegments {
			n.settled = len(n.lines)
		}
	}
}

func (n *noder) findCuts() error {
	var ends [2]plane.Point
	shapes := func(line int32) []plane.Point {
		ends = [2]plane.Point{n.points[n.lines[line].From], n.points[n.lines[line].To]}
		return ends[:]
	}
	n.cuts = n.cuts[:0]
	_, err := plane.NearPairs(n.settled, len(n.lines), shapes, 2*n.tolerance, func(i, j int32) error {
		if len(n.points) > limit.Vertices || len(n.cuts) > limit.Sides {
			return errTooMany
		}
		return n.meet(i, j)
	})
	return err
}

// meet cuts two lines where one ends on the other or, failing that, where they cross.
func (n *noder) meet(i, j int32) error {
	s, t, before := n.lines[i], n.lines[j], len(n.cuts)
	n.cutIfNear(i, t.From)
	n.cutIfNear(i, t.To)
	n.cutIfNear(j, s.From)
	n.cutIfNear(j, s.To)
	a, b, c, d := n.points[s.From], n.points[s.To], n.points[t.From], n.points[t.To]
	if len(n.cuts) > before || n.rule == passCrossings || a == c || a == d || b == c || b == d || !plane.SegmentsCross(a, b, c, d) {
		return nil
	}
	at := plane.Intersection(a, b, c, d)
	if c.X == d.X { // a wall along an axis stays straight
		at.X = c.X
	}
	if c.Y == d.Y {
		at.Y = c.Y
	}
	if n.rule == refuseCrossings {
		return &Crossing{[2]int32{t.Label, s.Label}, at}
	}
	point := n.number(at.Flushed())
	n.cut(i, point)
	n.cut(j, point)
	return nil
}

// cutIfNear cuts a line at a point within half the welding distance of it. Both pieces are then shorter, so the cutting must end.
func (n *noder) cutIfNear(line, point int32) {
	s := n.lines[line]
	step, toPoint := n.points[s.To].Minus(n.points[s.From]), n.points[point].Minus(n.points[s.From])
	squared, along, across := step.Dot(step), step.Dot(toPoint), 2*step.Cross(toPoint)/n.tolerance
	if along > 0 && along < squared && across*across <= squared {
		n.cut(line, point)
	}
}

func (n *noder) cut(line, point int32) {
	if s := n.lines[line]; point != s.From && point != s.To {
		from := n.points[s.From]
		n.cuts = append(n.cuts, cut{line, point, n.points[s.To].Minus(from).Dot(n.points[point].Minus(from))})
	}
}

// makeCuts splits the segments at the cuts. It puts those that it leaves whole first, and returns their number.
func (n *noder) makeCuts() (whole int, err error) {
	slices.SortFunc(n.cuts, func(a, b cut) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.along, b.along), cmp.Compare(a.point, b.point))
	})
	points := csr.Group(len(n.lines), func(add func(line, point int32)) {
		for _, c := range n.cuts {
			add(c.line, c.point)
		}
	})
	old := n.segments
	n.segments = make([]Segment, 0, len(old)+len(n.cuts))
	for i, s := range old {
		if len(points.Row(n.lineOf[i])) == 0 {
			n.segments = append(n.segments, s)
		}
	}
	whole = len(n.segments)
	for i, s := range old {
		line := n.lineOf[i]
		through := slices.Clone(points.Row(line))
		if len(through) == 0 {
			continue
		}
		if s.From != n.lines[line].From {
			slices.Reverse(through)
		}
		for _, point := range append(through, s.To) {
			n.add(s, s.From, point)
			s.From = point
		}
		if len(n.segments) > limit.Sides {
			return 0, errTooMany
		}
	}
	return whole, nil
}
