package polyanya

import (
	"math"

	"github.com/astar/astar/internal/plane"
)

// addBall adds the ground within the radius of a goal, as far as it can be reached.
func (s *search) addBall(goal plane.Position) {
	number, before := int32(len(s.targets)), len(s.goalCells)
	s.targets = append(s.targets, target{at: goal.Flat(), height: goal.Height})
	s.located = s.tree.AppendOverlapping(s.located[:0], plane.BoxOf(goal.Flat()).Grown(s.Radius+s.rounding(s.Radius)))
	for _, base := range s.located {
		for _, c := range s.piecesOf(base) {
			if !s.isOpen(c) || !s.canReach(c) {
				continue
			}
			if _, found := s.endIn(goalCell{c, number}, s.sides[s.cells[c].first].at); found {
				s.addGoalCell(c, number)
			}
		}
	}
	if len(s.goalCells) == before {
		s.targets = s.targets[:number]
	}
}

// rounding returns how far apart two distances may come out that are really the same.
func (m *Mesh) rounding(distance float64) float64 {
	return float64(0x1p-48 * (distance + m.bounds.MaxAbs()))
}

// endIn returns the place in a goal's cell where a path may end that is nearest to a point of that cell.
func (s *search) endIn(g goalCell, from plane.Point) (plane.Point, bool) {
	return s.endBetween(g, from, &everywhere)
}

// endBetween is endIn for the part of the cell that lies between some rays.
func (s *search) endBetween(g goalCell, from plane.Point, v *coneRays) (end plane.Point, found bool) {
	if t := &s.targets[g.target]; s.Radius == 0 {
		return t.at, v.sees(t.at)
	}
	return s.endInBall(g, from, v)
}

func (s *search) endInBall(g goalCell, from plane.Point, v *coneRays) (end plane.Point, found bool) {
	t := &s.targets[g.target]
	var rooms [2][32]plane.Point
	ring := rooms[0][:0]
	for _, side := range s.sidesOf(g.cell) {
		ring = append(ring, side.at)
	}
	if v.right.vertex != unbounded {
		ring = plane.AppendLeftOf(rooms[1][:0], ring, v.right.from, v.right.step)
		ring = plane.AppendLeftOf(rooms[0][:0], ring, v.left.from, v.left.step.Times(-1))
	}
	d := section{centre: t.at, rise: -t.height, radius: s.Radius, rounding: s.rounding(s.Radius)}
	if s.surfaces == nil {
		return d.nearestIn(ring, from)
	}
	var part [32]plane.Point
	for f := range s.surfaces[s.cells[g.cell].base].Facets() {
		d.gradient = f.Gradient()
		d.rise = f[0].Height + d.gradient.Dot(t.at.Minus(f[0].Flat())) - t.height
		if p, ok := d.nearestIn(plane.AppendClipped(part[:0], ring, []plane.Point{f[0].Flat(), f[1].Flat(), f[2].Flat()}), from); ok && (!found || p.Distance(from) < end.Distance(from)) {
			end, found = p, true
		}
	}
	return end, found
}

// A section is the part of a sloping plane that is within a ball. Seen from above, it is an ellipse.
type section struct {
	centre, gradient plane.Point
	rise             float64 // from the centre of the ball up to the plane
	radius, rounding float64
}

// nearestIn returns the point of the section within a convex ring that is nearest to another, seen from above.
// Both shapes are convex, so it is the section's own nearest point, or else it is on the ring.
func (d *section) nearestIn(ring []plane.Point, from plane.Point) (nearest plane.Point, found bool) {
	own, sidesFaced, least := d.nearest(from), 0, math.Inf(1)
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		if a == b || b.Minus(a).Cross(own.Minus(a)) > 0 {
			sidesFaced++
		}
		if p, ok := d.nearestBetween(a, b, from); ok && p.Distance(from) < least {
			nearest, least, found = p, p.Distance(from), true
		}
	}
	if sidesFaced == len(ring) && plane.RingArea(ring) > 0 {
		return own, true
	}
	return nearest, found
}

func (d *section) nearestBetween(a, b, from plane.Point) (plane.Point, bool) {
	lift := func(p plane.Point) plane.Position {
		return p.Minus(d.centre).At(d.rise + d.gradient.Dot(p.Minus(d.centre)))
	}
	start, step := lift(a), b.Minus(a)
	if (plane.Position{}).NearestBetween(start, lift(b)).Distance(plane.Position{}) > d.radius+d.rounding {
		return a, false
	}
	// The line is in the ball for the same share of the way each side of its closest approach.
	climb := d.gradient.Dot(step)
	squaredLength := step.Dot(step) + float64(climb*climb)
	closest := -(start.Flat().Dot(step) + float64(start.Height*climb)) / squaredLength
	miss := start.Flat().Plus(step.Times(closest)).At(start.Height + float64(climb*closest)).Distance(plane.Position{})
	half := math.Sqrt(max(0, (d.radius-miss)*(d.radius+miss)) / squaredLength)
	return plane.Lerp(a, b, min(max(from.Minus(a).Dot(step)/step.Dot(step), closest-half), closest+half)), true
}

// nearest returns the point of the section that is nearest to another, or NaN if it has none. Newton's
// method finds the Lagrange multiplier, from below and in one step on level ground (Moré and Sorensen, 1983).
func (d *section) nearest(from plane.Point) plane.Point {
	const mostSteps = 50
	stretch, uphill := 1+d.gradient.Dot(d.gradient), plane.Point{X: 1}
	if stretch > 1 {
		uphill = d.gradient.Unit()
	}
	middle := d.centre.Minus(d.gradient.Times(d.rise / stretch))
	width := math.Sqrt(float64(d.radius*d.radius) - d.rise*d.rise/stretch)
	if width == 0 {
		return middle
	}
	along, across, multiplier := from.Minus(middle).Dot(uphill), uphill.Cross(from.Minus(middle)), 0.0
	x, y := along, across
	for range mostSteps {
		xx, yy := float64(stretch*x*x), float64(y*y)
		rate := xx*stretch/(1+float64(multiplier*stretch)) + yy/(1+multiplier)
		next := multiplier + (math.Sqrt(xx+yy)/width-1)*(xx+yy)/rate
		if next <= multiplier || xx+yy == 0 && width > 0 {
			break
		}
		multiplier = next
		x, y = along/(1+float64(multiplier*stretch)), across/(1+multiplier)
		if math.IsNaN(multiplier) {
			break
		}
	}
	if multiplier == 0 {
		return from
	}
	return middle.Plus(uphill.Times(x)).Plus(uphill.Left().Times(y))
}
