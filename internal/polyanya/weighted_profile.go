package polyanya

import (
	"math"

	"github.com/astar/astar/internal/plane"
)

// A profile is the cost of reaching each point of an edge through one corridor of cells. That is a convex function of the
// distance along the edge. It is kept as samples in order, joined by the convex quadratic spline of Schumaker (1983).
type profile []sample

type sample struct {
	t, cost, slope float64
	// The spline to the next sample is two parabolas, which meet at the knot with the slope of the chord.
	knot, chord float64
	lean        float64 // the tangent of the angle from the normal at which the path goes on, by Snell's law
}

// mul keeps a product from being fused with a sum, which some processors would round differently.
func mul(a, b float64) float64 { return float64(a * b) }

// clamp takes NaN as low.
func clamp(x, low, high float64) float64 {
	switch {
	case x > high:
		return high
	case x > low:
		return x
	}
	return low
}

// tangentsMeet returns where the tangents at two samples cross, and the cost there. A convex function is never below them.
func tangentsMeet(a, b *sample) (t, cost float64) {
	width := b.t - a.t
	step := clamp((mul(b.slope, width)-(b.cost-a.cost))/(b.slope-a.slope), 0, width)
	return a.t + step, a.cost + mul(a.slope, step)
}

// join works out the spline.
func (p profile) join() {
	for i := 1; i < len(p); i++ {
		a, b := &p[i-1], &p[i]
		a.chord = (b.cost - a.cost) / (b.t - a.t)
		a.knot, _ = tangentsMeet(a, b)
	}
}

// between returns the spline from a to b at t, with its first and second derivatives.
func between(a, b *sample, t float64) (cost, slope, bend float64) {
	end := a
	if t > a.knot || a.knot == a.t {
		end = b
	}
	if a.knot == end.t {
		return end.cost, end.slope, 0
	}
	bend = (a.chord - end.slope) / (a.knot - end.t)
	slope = end.slope + mul(bend, t-end.t)
	if a.knot == a.t || a.knot == b.t { // rounding has made the samples disagree
		slope, bend = a.chord, 0
		return end.cost + mul(slope, t-end.t), slope, bend
	}
	return end.cost + mul(mul(0.5, end.slope+slope), t-end.t), slope, bend
}

func (p profile) at(t float64) sample {
	i := 1
	for i < len(p)-1 && p[i].t < t {
		i++
	}
	cost, slope, _ := between(&p[i-1], &p[i], t)
	return sample{t: t, cost: cost, slope: slope}
}

// withSlope returns the point at which the profile has a slope, or else the end that comes nearest to it.
func (p profile) withSlope(slope float64) sample {
	if slope <= p[0].slope {
		return p[0]
	}
	for i := 1; i < len(p); i++ {
		if a, b := &p[i-1], &p[i]; slope <= b.slope {
			end := a
			if slope > a.chord {
				end = b
			}
			return p[i-1:].at(end.t + mul(a.knot-end.t, clamp((slope-end.slope)/(a.chord-end.slope), 0, 1)))
		}
	}
	return p[len(p)-1]
}

// lowest returns the least, from low to high, of the profile plus a slope times the distance along it.
func (p profile) lowest(slope, low, high float64) float64 {
	best := p.withSlope(-slope)
	if best.t < low || best.t > high {
		best = p.at(clamp(best.t, low, high))
	}
	return best.cost + mul(slope, best.t)
}

// refract sets the ways in which the paths go on into ground of some cost.
func (p profile) refract(cost float64) {
	for i := range p {
		p[i].lean = leanOf(p[i].slope / cost)
	}
}

func leanOf(sine float64) float64 { return sine / math.Sqrt(clamp(1-mul(sine, sine), 1e-12, 1)) }

// reach returns the least cost of a point on the ground beyond the edge, and where the path to it leaves the edge.
// The point's X is along the edge and its Y away from it. The profile must have been refracted into that ground.
// The cheaper the next ground is, the more exact the path's direction must be.
func (p profile) reach(q plane.Point, groundCost, nextCost float64) (cost, t, distance float64) {
	i, before, after := 0, 0.0, 0.0
	for ; i < len(p); i++ {
		if before, after = after, q.X-p[i].t-mul(q.Y, p[i].lean); after <= 0 {
			break
		}
	}
	if i == 0 || i == len(p) {
		end := &p[max(i-1, 0)]
		distance = plane.Point{X: q.X - end.t, Y: q.Y}.Length()
		return end.cost + mul(groundCost, distance), end.t, distance
	}
	// The first guess is exact if the two paths come from one point. Newton's method mends it where they are far from that.
	const mostSteps, closeEnough = 8, 0.01
	a, b := &p[i-1], &p[i]
	low, high := a.t, b.t
	guess := low + mul(high-low, before/(before-after))
	for step := 0; ; step++ {
		onEdge, slope, bend := between(a, b, guess)
		way := plane.Point{X: q.X - guess, Y: q.Y}
		length := way.Length()
		if total := onEdge + mul(groundCost, length); step == 0 || total < cost {
			cost, t, distance = total, guess, length
		}
		excess := mul(slope, length) - mul(groundCost, way.X)
		if math.Abs(excess) <= mul(closeEnough, mul(min(groundCost, nextCost), length)) || step == mostSteps {
			return cost, t, distance
		}
		if excess > 0 {
			high = guess
		} else {
			low = guess
		}
		if guess -= excess / (mul(bend, length) + mul(groundCost, mul(q.Y, q.Y))/mul(length, length)); !(guess > low && guess < high) {
			guess = mul(0.5, low+high)
		}
	}
}

// leastWith returns a lower bound, from low to high, on the profile plus a rate times the distance to a point.
func (p profile) leastWith(low, high sample, q plane.Point, rate float64) float64 {
	add := func(s sample) sample {
		distance := plane.Point{X: s.t - q.X, Y: q.Y}.Length()
		s.cost += mul(rate, distance)
		s.slope += mul(rate, clamp((s.t-q.X)/distance, -1, 1))
		return s
	}
	if low = add(low); low.slope >= 0 {
		return low.cost
	}
	if high = add(high); high.slope <= 0 {
		return high.cost
	}
	t, _ := tangentsMeet(&low, &high)
	if middle := add(p.at(t)); middle.slope < 0 {
		low = middle
	} else {
		high = middle
	}
	_, cost := tangentsMeet(&low, &high)
	return cost
}
