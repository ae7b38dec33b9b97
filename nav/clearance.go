package nav

import (
	"image"
	"slices"

	"github.com/astar/astar"
)

// Clearance measures g as it now is, in time linear in its cells. The result gives
// the side of the largest open square whose top left cell is p: 0 on a wall or
// outside. To move a square unit, set [Rules.Size].
func Clearance(g *astar.Grid) func(p astar.Point) int {
	s := new(squares)
	s.measure(g.Bounds().Size(), func(p astar.Point) bool { return g.Validate(p) == nil })
	return s.at
}

// squares holds each cell's largest open square, with a spare row and column of zeros.
type squares struct {
	size  astar.Point
	sides []int32
}

func (s *squares) measure(size astar.Point, open func(astar.Point) bool) {
	stride := size.X + 1
	if s.size != size {
		s.size = size
		s.sides = make([]int32, stride*(size.Y+1))
	}
	for y := size.Y - 1; y >= 0; y-- {
		row, below := s.sides[y*stride:][:stride], s.sides[(y+1)*stride:][:stride]
		for x := range slices.Backward(row[:size.X]) {
			row[x] = 0
			if open(astar.Pt(x, y)) {
				row[x] = 1 + min(row[x+1], below[x], below[x+1])
			}
		}
	}
}

func (s *squares) at(p astar.Point) int {
	if !p.In(image.Rectangle{Max: s.size}) {
		return 0
	}
	return int(s.sides[p.Y*(s.size.X+1)+p.X])
}
