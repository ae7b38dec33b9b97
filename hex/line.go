package hex

import (
	"iter"
	"math"
)

// Line yields the cells along the segment between the centres of a and b, both included.
// They are a shortest walk on open ground: [Distance] + 1 cells, each beside the last.
//
// Where the segment passes just halfway between two cells, as when it runs along their
// shared edge, Line takes the one with the lesser R, or else the lesser Q. So the line from
// b to a has the same cells. It is exact, and empty only if Distance is the largest int.
//
// It knows of no grid, so near the border it may yield a cell outside yours.
func Line(a, b Hex) iter.Seq[Hex] {
	return func(yield func(Hex) bool) {
		if Distance(a, b) == math.MaxInt {
			return
		}
		for c := range newSegment(a, b).crossings() {
			if !yield(c.nearer()) {
				return
			}
		}
	}
}

// LineOfSight reports whether the segment between the centres of two open cells
// enters no wall. It is exact and symmetric. It may touch a wall's corner. Where it
// runs along the edge between two cells, one of them must be open.
//
// Every cell that the segment enters counts, even one that it only clips and [Line] leaves out.
// Cells outside the grid count as walls.
func LineOfSight(g *Grid, a, b Hex) bool {
	if g.graph() == nil || g.Validate(a) != nil || g.Validate(b) != nil {
		return false
	}
	s := newSegment(a, b)
	for c := range s.crossings() {
		leftWall, rightWall := g.Validate(c.left) != nil, g.Validate(c.right) != nil
		if leftWall && rightWall || leftWall && s.enters(c.toLeft) || rightWall && s.enters(c.toRight) {
			return false
		}
	}
	return true
}

// segment joins two centres. It is so many steps in each of two neighbouring directions.
type segment struct {
	start                 Hex
	left, right           Hex
	leftSteps, rightSteps uint64
}

func newSegment(a, b Hex) segment {
	whole := Hex{b.Q - a.Q, b.R - a.R}
	for i := 0; ; i++ { // one of the six sectors holds it
		left, right := directions[i], directions[(i+1)%len(directions)]
		leftSteps, rightSteps := cross(whole, right), cross(left, whole)
		if leftSteps >= 0 && rightSteps >= 0 {
			return segment{a, left, right, uint64(leftSteps), uint64(rightSteps)}
		}
	}
}

// cross is the cross product. It is 1 for a direction and the next one clockwise.
func cross(a, b Hex) int { return a.Q*b.R - a.R*b.Q }

func (s segment) steps() uint64 { return s.leftSteps + s.rightSteps }

// crossing is where a segment passes between two neighbours that are equally far from its start.
// To keep the numbers whole, the way between their centres is cut into a part for each step of the segment.
type crossing struct {
	left, right     Hex
	toLeft, toRight uint64 // the parts from the segment to each centre
}

// crossings yields a crossing at each Distance from the start, by Bresenham's algorithm.
func (s segment) crossings() iter.Seq[crossing] {
	return func(yield func(crossing) bool) {
		across := Hex{s.right.Q - s.left.Q, s.right.R - s.left.R}
		left, toLeft := s.start, uint64(0)
		for range s.steps() + 1 {
			if !yield(crossing{left, left.plus(across), toLeft, s.steps() - toLeft}) {
				return
			}
			left = left.plus(s.left)
			toLeft += s.rightSteps
			if toLeft >= s.steps() {
				left = left.plus(across)
				toLeft -= s.steps()
			}
		}
	}
}

// enters reports whether the segment goes inside a cell whose centre is so many parts away.
// Measured across the segment, a cell's farthest corner is a third of reach from its centre.
func (s segment) enters(parts uint64) bool {
	reach := s.steps() + max(s.leftSteps, s.rightSteps)
	return 3*parts < reach
}

// nearer breaks a tie by the cells alone, so that the segment's direction makes no difference.
func (c crossing) nearer() Hex {
	switch {
	case c.toLeft == 0 || c.toLeft < c.toRight:
		return c.left
	case c.toRight < c.toLeft:
		return c.right
	case c.left.R < c.right.R || c.left.R == c.right.R && c.left.Q < c.right.Q:
		return c.left
	}
	return c.right
}
