package partition

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/astar/astar/internal/plane"
)

// A triangulation is kept as half-edges. Those of a triangle are 3t, 3t+1 and 3t+2, counter-clockwise.
// Its last three points are a triangle that encloses all the others.
type triangulation struct {
	points    []plane.Point
	edges     []halfEdge
	leaving   []int32 // by point, some half-edge that starts there
	unchecked []int32 // half-edges that may not be Delaunay
	random    *rand.PCG
	flips     int // tests count them
}

type halfEdge struct {
	from, twin int32
	segment    int32 // one that lies on it, in either direction, or none
}

func next(e int32) int32     { return e - e%3 + (e+1)%3 }
func previous(e int32) int32 { return e - e%3 + (e+2)%3 }

func (t *triangulation) start(e int32) plane.Point { return t.points[t.edges[e].from] }

// triangulate inserts the points in ever larger random samples, each along a Hilbert curve (Amenta, Choi and Rote, 2003).
// The curve keeps each walk short, and the sampling keeps the flips few.
func triangulate(lw Linework) *triangulation {
	points, isUsed := lw.Points, make([]bool, len(lw.Points))
	for _, s := range lw.Segments {
		isUsed[s.From] = true // a lone point may lie on a segment, and would be in its way
	}
	box, count := plane.BoxOf(points...), int32(len(points))
	centre, size := box.Centre(), float64(8*max(box.Size(), LeastTolerance(box)))
	t := &triangulation{
		points: slices.Concat(points, []plane.Point{
			centre.Plus(plane.Point{X: -size, Y: -size}), centre.Plus(plane.Point{X: size, Y: -size}), centre.Plus(plane.Point{Y: size}),
		}),
		edges:   make([]halfEdge, 3, 6*len(points)+3),
		leaving: make([]int32, count+3),
		random:  rand.NewPCG(1, 1),
	}
	for e := range int32(3) {
		t.place(e, halfEdge{count + e, none, none})
	}
	const doublingsPerSample = 3
	var samples [64/doublingsPerSample + 1][]int32
	for _, keyed := range plane.HilbertOrder(nil, len(points), func(v int32) plane.Point { return points[v] }) {
		level := bits.TrailingZeros64(t.random.Uint64()) / doublingsPerSample
		if isUsed[keyed.Number()] {
			samples[level] = append(samples[level], keyed.Number())
		}
	}
	near := int32(0)
	for _, sample := range slices.Backward(samples[:]) {
		for _, v := range sample {
			t.insert(v, t.walk(near, points[v]))
			near = t.leaving[v]
		}
	}
	return t
}

// place stores a half-edge, and tells its twin and its point.
func (t *triangulation) place(e int32, h halfEdge) {
	t.edges[e], t.leaving[h.from] = h, e
	if h.twin != none {
		t.edges[h.twin].twin = e
	}
}

// walk returns a half-edge of the triangle that holds p. It tries the exits in random order, so that it cannot circle.
func (t *triangulation) walk(e int32, p plane.Point) int32 {
	isBeyond := func(e int32) bool { return plane.Orientation(t.start(e), t.start(next(e)), p) < 0 }
	if isBeyond(e) {
		e = t.edges[e].twin
	}
	for random := t.random.Uint64(); ; random = bits.RotateLeft64(random, 1) + 1 {
		first, second := next(e), previous(e)
		if random&2 == 0 {
			first, second = second, first
		}
		switch {
		case isBeyond(first):
			e = t.edges[first].twin
		case isBeyond(second):
			e = t.edges[second].twin
		default:
			return e
		}
	}
}

// insert splits a triangle in three at a point. If the point is on an edge, one of those is flat until that edge is flipped.
func (t *triangulation) insert(v, e int32) {
	first, added := e-e%3, int32(len(t.edges))
	t.edges = t.edges[:added+6]
	outer, bases := [3]halfEdge(t.edges[first:]), [3]int32{first, added, added + 3}
	for i, base := range bases {
		t.place(base, outer[i])
		t.edges[base+1] = halfEdge{outer[(i+1)%3].from, bases[(i+1)%3] + 2, none}
		t.edges[base+2] = halfEdge{v, bases[(i+2)%3] + 1, none}
	}
	t.leaving[v] = first + 2
	for _, base := range bases {
		if plane.Orientation(t.start(base), t.start(base+1), t.points[v]) == 0 {
			t.flipAwayFromApex(base)
		} else {
			t.unchecked = append(t.unchecked, base)
		}
	}
	for len(t.unchecked) > 0 {
		e := t.unchecked[len(t.unchecked)-1]
		t.unchecked = t.unchecked[:len(t.unchecked)-1]
		if t.isIllegal(e) {
			t.flipAwayFromApex(e)
		}
	}
}

// flipAwayFromApex flips a half-edge, and queues a check of the two that its triangle's third point then faces.
func (t *triangulation) flipAwayFromApex(e int32) {
	twin := t.edges[e].twin
	t.flip(e)
	t.unchecked = append(t.unchecked, previous(e), next(twin))
}

// isIllegal reports whether an edge is no segment, and fails the circle test. Its two triangles then form a convex shape, so it can be flipped.
func (t *triangulation) isIllegal(e int32) bool {
	h := t.edges[e]
	return h.twin != none && h.segment == none &&
		plane.IsSurelyInCircle(t.start(e), t.start(next(e)), t.start(previous(e)), t.start(previous(h.twin)))
}

// flip turns triangles abc and bad into dca and cdb. Half-edge e was ab, and becomes dc.
func (t *triangulation) flip(e int32) {
	t.flips++
	twin := t.edges[e].twin
	bc, ca, ad, db := t.edges[next(e)], t.edges[previous(e)], t.edges[next(twin)], t.edges[previous(twin)]
	t.edges[e].from, t.edges[twin].from = db.from, ca.from
	t.place(next(e), ca)
	t.place(previous(e), ad)
	t.place(next(twin), db)
	t.place(previous(twin), bc)
}
