package partition

import "github.com/astar/astar/internal/plane"

// ends names an edge by its points, since a flip moves the half-edges around it.
type ends [2]int32

func (t *triangulation) endsOf(e int32) ends { return ends{t.edges[e].from, t.edges[next(e)].from} }

// constrain makes each segment an edge. It returns, by segment, the next one that lies on the same edge, or none.
func (t *triangulation) constrain(segments []Segment) (sameEdge []int32) {
	sameEdge = make([]int32, len(segments))
	for i, s := range segments {
		e, flipped := t.find(ends{s.From, s.To}), []ends(nil)
		if e == none {
			flipped = t.clearTheWay(s.From, s.To)
			e = t.find(ends{s.From, s.To})
		}
		sameEdge[i] = t.edges[e].segment
		t.edges[e].segment, t.edges[t.edges[e].twin].segment = int32(i), int32(i)
		t.improve(flipped)
	}
	return sameEdge
}

// find returns the half-edge between two points, or none. It turns round both, so a point with many edges costs nothing.
func (t *triangulation) find(points ends) int32 {
	around := [2]int32{t.leaving[points[0]], t.leaving[points[1]]}
	for around != [2]int32{none, none} {
		for i, e := range around {
			if e == none { // it has come to the frame
				continue
			}
			if t.edges[next(e)].from == points[1-i] {
				return [2]int32{e, t.edges[e].twin}[i]
			}
			around[i] = t.edges[previous(e)].twin
			if around[i] == t.leaving[points[i]] {
				return none
			}
		}
	}
	return none
}

// clearTheWay flips the edges that cross a segment until none does (Sloan, 1993). It returns the new edges.
func (t *triangulation) clearTheWay(from, to int32) (flipped []ends) {
	for crossing := t.crossing(from, to); len(crossing) > 0; crossing = crossing[1:] {
		e := t.find(crossing[0])
		if !plane.Straddles(t.start(previous(e)), t.start(previous(t.edges[e].twin)), t.start(e), t.start(next(e))) {
			crossing = append(crossing, crossing[0]) // its triangles are not convex together, but will be later
			continue
		}
		t.flip(e)
		if plane.Straddles(t.points[from], t.points[to], t.start(e), t.start(next(e))) {
			crossing = append(crossing, t.endsOf(e))
		} else {
			flipped = append(flipped, t.endsOf(e))
		}
	}
	return flipped
}

// crossing lists the edges that cross a segment. No point lies on it, since the drawing is untangled.
func (t *triangulation) crossing(from, to int32) (list []ends) {
	side := func(e int32) float64 { return plane.Orientation(t.points[from], t.points[to], t.start(e)) }
	e := t.leaving[from]
	for side(next(e)) >= 0 || side(previous(e)) <= 0 {
		e = t.edges[previous(e)].twin
	}
	for e = next(e); ; { // e runs from right to left
		list = append(list, t.endsOf(e))
		twin := t.edges[e].twin
		switch apex := previous(twin); {
		case t.edges[apex].from == to:
			return list
		case side(apex) > 0:
			e = next(twin)
		default:
			e = apex
		}
	}
}

// improve flips some edges, and those around them, until all are Delaunay or segments.
func (t *triangulation) improve(suspects []ends) {
	for len(suspects) > 0 {
		e := t.find(suspects[len(suspects)-1])
		suspects = suspects[:len(suspects)-1]
		if e != none && t.isPoor(e) {
			t.flip(e)
			twin := t.edges[e].twin
			suspects = append(suspects, t.endsOf(next(e)), t.endsOf(previous(e)), t.endsOf(next(twin)), t.endsOf(previous(twin)))
		}
	}
}
