package partition

import "github.com/astar/astar/internal/plane"

// Strip returns a counter-clockwise ring round the ground within a radius of the wall from a to b, on its left.
// If the wall after it turns right, the ring goes round that corner too. before and after are the far ends of the
// walls on each side, or a and b themselves for a square end. Together the strips of an outline cover what its Offset does.
func Strip(before, a, b, after plane.Point, radius float64) []plane.Point {
	normal := b.Minus(a).Left().Unit()
	end, start := offset{radius: radius}, offset{radius: radius}
	if after == b || !end.roundIfReflex(a, b, after) {
		end.mitre(b, normal, normal)
	}
	if before == a || !start.roundIfReflex(before, a, b) {
		start.mitre(a, normal, normal)
	}
	// The ring ends where the strip before it has its first point, so that they share an edge and leave no needless vertex.
	return append(append([]plane.Point{a, b}, end.points...), start.points[0])
}

// roundIfReflex goes round the left of a right turn at b, from the wall after it back to the wall before.
func (o *offset) roundIfReflex(a, b, c plane.Point) bool {
	in, out := b.Minus(a).Left().Unit(), c.Minus(b).Left().Unit()
	turn := plane.Orientation(a, b, c)
	if turn > 0 || turn == 0 && in.Dot(out) > 0 {
		return false
	}
	o.round(b, out, in)
	return true
}
