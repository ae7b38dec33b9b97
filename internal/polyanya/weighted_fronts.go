package polyanya

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/plane"
)

// A front is all the paths that enter a cell through one corridor. The start, and the end of a link, are fronts of no length.
type front struct {
	origin, along plane.Point // the start of its side, and a step of length 1 along it
	length        float64
	// Outside this range it is cheaper to cross sooner, and then follow the side on the cheaper ground beyond it.
	firstCrossing, lastCrossing float64
	// In a dead end, the paths are of use only if they come back to the cell that they left for less than the limit.
	limit      float64
	left       int32
	least      float64 // a lower bound on the cost of a whole path through it
	doubt      float64 // the most by which the splines of its corridor can together be too low
	first, end int32   // its samples
	cell, side int32   // the side is wall for a point
	parent     int32
	arc        int32 // the one that led to it, or noLink
	rival      int32 // the front before it on the same edge, or 0
	isReturn   bool  // it turns back from its parent's side, having followed it
	isBeaten   bool
}

// The search's errors, as shares of the whole path's cost and of the cost of walking the length of an edge. The lesser counts.
const (
	splineOfPath, splineOfEdge = 0.01, 0.08  // the gap between chord and tangents, which is far more than the spline's error
	tieOfPath, tieOfEdge       = 0.001, 0.01 // what a front must gain over its rivals
)

func (w *weighted) profileOf(f *front) profile { return w.samples[f.first:f.end] }

// local returns a step in the front's own axes.
func (f *front) local(step plane.Point) plane.Point {
	return plane.Point{X: f.along.Dot(step), Y: f.along.Cross(step)}
}

func (f *front) point(t float64) plane.Point { return f.origin.Plus(f.along.Times(t)) }

// reach returns the cost of a point in a front's cell, and where the path to it leaves the front.
func (s *search) reach(f *front, p plane.Point) (cost, t float64) {
	cost, t, _ = s.weighted.profileOf(f).reach(f.local(p.Minus(f.origin)), s.costOf(f.cell), never)
	return cost, t
}

// A sampler finds the profile on one side of a cell from that on another.
type sampler struct {
	from          profile
	origin, along plane.Point // of the new side, in the axes of the old
	cost, beyond  float64     // of the cell, and of the next
	path, gap     float64     // a lower bound on the whole path's cost, and the gap that the edge allows
	widest        float64     // of the gaps that are left
}

func (m *sampler) at(t float64) sample {
	q := m.origin.Plus(m.along.Times(t))
	cost, from, distance := m.from.reach(q, m.cost, m.beyond)
	if q.X -= from; distance == 0 {
		return sample{t: t, cost: cost}
	}
	return sample{t: t, cost: cost, slope: mul(m.cost, q.Dot(m.along)) / distance}
}

// end samples just inside an end, since the slope has no one value at a vertex that both sides share.
func (m *sampler) end(t, inward float64) sample {
	s := m.at(t + inward)
	s.t, s.cost = t, s.cost-mul(s.slope, inward)
	return s
}

// appendUpTo appends b, after as many samples as the spline from the last one needs.
func (m *sampler) appendUpTo(dst []sample, b sample, depth int) []sample {
	a := &dst[len(dst)-1]
	width := b.t - a.t
	if a.slope < m.beyond && b.slope > -m.beyond {
		t, least := tangentsMeet(a, &b)
		gap := a.cost + mul(b.cost-a.cost, (t-a.t)/width) - least
		if depth > 0 && gap > min(m.gap, mul(splineOfPath, max(m.path, least))) {
			margin := mul(0.05, width)
			dst = m.appendUpTo(dst, m.at(clamp(t, a.t+margin, b.t-margin)), depth-1)
			return m.appendUpTo(dst, b, depth-1)
		}
		m.widest = max(m.widest, gap)
	}
	return append(dst, b)
}

// cross returns the front that another leads to beyond a side of its cell. Its samples are the last ones.
func (s *search) cross(parent int32, out *side, path float64) front {
	const mostHalvings, inset = 12, 1e-7
	w := &s.weighted
	from, entry := &w.fronts[parent], &s.sides[out.across]
	step := out.at.Minus(entry.at)
	length := step.Length()
	f := front{
		origin: entry.at, along: step.Times(1 / length), length: length, lastCrossing: length, limit: from.limit, left: from.left,
		first: int32(len(w.samples)), cell: entry.cell, side: out.across, parent: parent, arc: noLink,
	}
	m := sampler{w.profileOf(from), from.local(f.origin.Minus(from.origin)), from.local(f.along), s.costOf(from.cell), s.costOf(f.cell), path, 0, 0}
	m.gap = mul(splineOfEdge, mul(min(m.cost, m.beyond), length))
	w.samples = m.appendUpTo(append(w.samples, m.end(0, mul(inset, length))), m.end(length, mul(-inset, length)), mostHalvings)
	profile(w.samples[f.first:]).join()
	f.doubt = from.doubt + mul(0.5, m.widest)
	if m.beyond < m.cost {
		w.followEdge(&f, m.beyond)
	}
	f.end = int32(len(w.samples))
	return f
}

// followEdge lowers the last profile wherever it is steeper than the cost of walking along the edge.
func (w *weighted) followEdge(f *front, cost float64) {
	p := profile(w.samples[f.first:])
	if p[0].slope >= -cost && p[len(p)-1].slope <= cost {
		return
	}
	low, high, old := p.withSlope(-cost), p.withSlope(cost), len(w.samples)
	f.firstCrossing, f.lastCrossing = low.t, high.t
	add := func(s sample) {
		if s.slope = clamp(s.slope, -cost, cost); len(w.samples) == old || s.t > w.samples[len(w.samples)-1].t {
			w.samples = append(w.samples, s)
		}
	}
	if low.t > 0 {
		add(sample{cost: low.cost + mul(cost, low.t), slope: -cost})
	}
	add(low)
	for _, s := range p {
		if s.t > low.t && s.t < high.t {
			add(s)
		}
	}
	add(high)
	add(sample{t: f.length, cost: high.cost + mul(cost, f.length-high.t), slope: cost})
	w.samples = slices.Delete(w.samples, int(f.first), old)
	profile(w.samples[f.first:]).join()
}

// turnedBack returns the front of the paths that follow another's side, and then go back into the cell that they came from.
func (s *search) turnedBack(parent int32) front {
	w := &s.weighted
	f, from := w.fronts[parent], &w.fronts[w.fronts[parent].parent]
	p := w.profileOf(&f)
	f.side, f.cell, f.limit, f.left = s.sides[f.side].across, from.cell, from.limit, from.left
	f.origin, f.along, f.parent, f.isReturn = s.sides[f.side].at, f.along.Times(-1), parent, true
	f.first, f.firstCrossing, f.lastCrossing = int32(len(w.samples)), 0, f.length
	for _, old := range slices.Backward(p) {
		w.samples = append(w.samples, sample{t: f.length - old.t, cost: old.cost, slope: -old.slope})
	}
	f.end = int32(len(w.samples))
	w.profileOf(&f).join()
	return f
}

// edgeNumber returns the same number for a side and its twin.
func (m *Mesh) edgeNumber(side int32) int32 { return min(side, m.sides[side].across) }

// unbeaten returns the ends of the part of a front that its rivals, from either side of the edge, leave to it.
// It takes the front's own number too.
func (s *search) unbeaten(f *front, own int32, path float64) (low, high sample, isLeft bool) {
	w := &s.weighted
	p := w.profileOf(f)
	low, high = p[0], p[len(p)-1]
	tie := min(mul(tieOfPath, path), mul(tieOfEdge, mul(f.length, min(s.costOf(f.cell), s.costOf(w.fronts[f.parent].cell)))))
	tie = max(tie, mul(1e-12, low.cost))
	for i := w.latest[s.edgeNumber(f.side)]; i != 0; i = w.fronts[i].rival {
		rival := &w.fronts[i]
		if i == own || rival.isBeaten {
			continue
		}
		if i > own && rival.least > f.least+tie { // it has left to this front the part that matters, so they must not both give way
			continue
		}
		theirs, tie := w.profileOf(rival), tie
		if w.comesFrom(f, i) { // a loop must not pay for itself with the splines' errors
			tie += f.doubt - rival.doubt
		}
		lead := func(ours sample) sample { // over the rival
			if rival.side != f.side {
				other := theirs.at(f.length - ours.t)
				return sample{t: ours.t, cost: other.cost - ours.cost - tie, slope: -other.slope - ours.slope}
			}
			other := theirs.at(ours.t)
			return sample{t: ours.t, cost: other.cost - ours.cost - tie, slope: other.slope - ours.slope}
		}
		atLow, atHigh := lead(low), lead(high)
		if atLow.cost > 0 && atHigh.cost > 0 {
			continue
		}
		if atLow.cost <= 0 && atHigh.cost <= 0 {
			if !leadsBetween(p, atLow, atHigh, lead) {
				return low, high, false
			}
			continue
		}
		// It loses at one end. That end moves in for as long as it still loses.
		end, lost, won := &low, atLow, atHigh
		if atLow.cost > 0 {
			end, lost, won = &high, atHigh, atLow
		}
		for range 2 {
			ours := p.at(lost.t + mul(won.t-lost.t, lost.cost/(lost.cost-won.cost)))
			here := lead(ours)
			if here.cost > mul(0.5, tie) {
				won = here
				continue
			}
			if end == &low && leadsBetween(p, lost, here, lead) || end == &high && leadsBetween(p, here, lost, lead) {
				break
			}
			if *end, lost = ours, here; here.cost >= -tie {
				break
			}
		}
	}
	return low, high, true
}

func (w *weighted) comesFrom(f *front, earlier int32) bool {
	i := f.parent
	for i > earlier {
		i = w.fronts[i].parent
	}
	return i == earlier
}

// leadsBetween reports whether a profile that loses at two points wins anywhere between them.
func leadsBetween(p profile, low, high sample, lead func(sample) sample) bool {
	for i := 1; low.t < high.t; i++ {
		next := high
		if i < len(p) && p[i].t <= low.t {
			continue
		} else if i < len(p) && p[i].t < high.t {
			if next = lead(p[i]); next.cost > 0 {
				return true
			}
		}
		if low.slope > 0 || next.slope < 0 { // the lead may peak on the way
			t := mul(0.5, low.t+next.t)
			if low.slope > 0 && next.slope < 0 {
				t, _ = tangentsMeet(&low, &next)
			}
			if max(low.cost+mul(low.slope, t-low.t), next.cost+mul(next.slope, t-next.t)) > 0 && lead(p.at(t)).cost > 0 {
				return true
			}
		}
		low = next
	}
	return false
}

var never = math.Inf(1)
