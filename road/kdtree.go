package road

import (
	"cmp"
	"math"
	"slices"
)

// kdTree is a k-d tree laid out in a slice: the middle of each range splits it.
type kdTree []kdNode

type kdNode struct {
	at         vector
	node, axis int32
}

func newKDTree(vectors []vector) kdTree {
	t := make(kdTree, len(vectors))
	for node, at := range vectors {
		t[node] = kdNode{at: at, node: int32(node)}
	}
	t.arrange()
	return t
}

func (t kdTree) arrange() {
	if len(t) < 2 {
		return
	}
	axis, middle := t.widestAxis(), len(t)/2
	slices.SortFunc(t, func(a, b kdNode) int { return cmp.Compare(a.at[axis], b.at[axis]) })
	t[middle].axis = axis
	t[:middle].arrange()
	t[middle+1:].arrange()
}

func (t kdTree) widestAxis() (widest int32) {
	low, high := t[0].at, t[0].at
	for i := range t {
		for axis, x := range &t[i].at {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	for axis := range int32(len(low)) {
		if high[axis]-low[axis] > high[widest]-low[widest] {
			widest = axis
		}
	}
	return widest
}

type nearestSearch struct {
	at    vector
	node  int32
	chord float64 // squared
}

func (t kdTree) nearest(at vector) int {
	s := nearestSearch{at: at, chord: math.Inf(1)}
	s.visit(t, at)
	return int(s.node)
}

// visit searches a subtree. corner is the point of its box that is nearest the target.
func (s *nearestSearch) visit(t kdTree, corner vector) {
	if len(t) == 0 || s.at.squaredChord(&corner) > s.chord {
		return
	}
	split := &t[len(t)/2]
	if chord := s.at.squaredChord(&split.at); chord < s.chord || chord == s.chord && split.node < s.node {
		s.node, s.chord = split.node, chord
	}
	near, far := t[:len(t)/2], t[len(t)/2+1:]
	if s.at[split.axis] > split.at[split.axis] {
		near, far = far, near
	}
	s.visit(near, corner)
	corner[split.axis] = split.at[split.axis]
	s.visit(far, corner)
}
