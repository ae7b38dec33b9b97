package partition

import (
	"math/rand/v2"
	"slices"

	"github.com/astar/astar/internal/plane"
)

// ends names an edge by its points, since a flip moves the half-edges around it.
type ends [2]int32

func (t *triangulation) endsOf(e int32) ends { return ends{t.edges[e].from, t.edges[next(e)].from} }

// constrain makes each segment an edge. It returns, by segment, the next one that lies on the same edge, or none.
func (t *triangulation) constrain(segments []Segment) (sameEdge []int32) {
	sameEdge = make([]int32, len(segments))
	mark := func(i, e int32) {
		sameEdge[i] = t.edges[e].segment
		t.edges[e].segment, t.edges[t.edges[e].twin].segment = i, i
	}
	var missing []int32
	for i, s := range segments {
		if e := t.find(ends{s.From, s.To}); e != none {
			mark(int32(i), e)
		} else {
			missing = append(missing, int32(i))
		}
	}
	// In random order each of many long, parallel walls halves the work for the rest, as a pivot does in quicksort.
	rand.New(t.random).Shuffle(len(missing), func(i, j int) { missing[i], missing[j] = missing[j], missing[i] })
	for _, i := range missing {
		wanted, flipped := ends{segments[i].From, segments[i].To}, []ends(nil)
		if t.find(wanted) == none {
			flipped = t.clearTheWay(wanted[0], wanted[1])
		}
		mark(i, t.find(wanted))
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

// clearTheWay takes out the triangles that a segment crosses, and fills the hole on each side of it anew. It returns the new edges.
func (t *triangulation) clearTheWay(from, to int32) (added []ends) {
	size := len(t.edges)
	h := t.dig(from, to)
	slices.Reverse(h.rims[left])
	a, b := h.fill(h.rims[right], to), h.fill(h.rims[left], from)
	t.place(a, halfEdge{to, b, none})
	t.place(b, halfEdge{from, a, none})
	t.edges = t.edges[:size]
	return h.added
}

// A hole is the triangles that a segment crosses. While it is filled, its rim waits in spare half-edges past all the others.
type hole struct {
	*triangulation
	triangles []int32 // the first half-edge of each
	rims      [2][]int32
	added     []ends
}

const right, left = 0, 1

// dig follows a segment. No point lies on it, since the drawing is untangled.
func (t *triangulation) dig(from, to int32) *hole {
	h := &hole{triangulation: t}
	side := func(e int32) float64 { return plane.Orientation(t.points[from], t.points[to], t.start(e)) }
	e := t.leaving[from]
	for side(next(e)) >= 0 || side(previous(e)) <= 0 {
		e = t.edges[previous(e)].twin
	}
	h.triangles = append(h.triangles, e-e%3)
	h.addToRim(right, e)
	h.addToRim(left, previous(e))
	for exit := next(e); ; { // it runs from right to left
		entry := t.edges[exit].twin
		h.triangles = append(h.triangles, entry-entry%3)
		switch apex := previous(entry); {
		case t.edges[apex].from == to:
			h.addToRim(right, next(entry))
			h.addToRim(left, apex)
			return h
		case side(apex) > 0:
			h.addToRim(left, apex)
			exit = next(entry)
		default:
			h.addToRim(right, next(entry))
			exit = apex
		}
	}
}

func (h *hole) addToRim(side int, e int32) {
	spare := int32(len(h.edges))
	h.edges, h.rims[side] = append(h.edges, halfEdge{}), append(h.rims[side], spare)
	h.place(spare, h.edges[e])
}

// fill cuts off each convex corner of a rim as it comes to it. That is safe because every corner sees
// the segment (Toussaint and Avis, 1982). It returns the half-edge that it leaves along the segment.
func (h *hole) fill(rim []int32, last int32) int32 {
	var waiting []int32
	for i, out := range rim {
		end := last
		if i+1 < len(rim) {
			end = h.edges[rim[i+1]].from
		}
		for len(waiting) > 0 && plane.Orientation(h.start(waiting[len(waiting)-1]), h.start(out), h.points[end]) > 0 {
			in, e := waiting[len(waiting)-1], h.triangles[0]
			waiting, h.triangles = waiting[:len(waiting)-1], h.triangles[1:]
			h.place(e, h.edges[in])
			h.place(e+1, h.edges[out])
			h.place(e+2, halfEdge{end, in, none})
			h.added = append(h.added, h.endsOf(e+2))
			out, h.edges[in].segment = in, none // it now stands for the new edge
		}
		waiting = append(waiting, out)
	}
	return h.edges[waiting[0]].twin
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
