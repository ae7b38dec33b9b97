package polyanya

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/plane"
)

// cellWalks are the walks from the ends of links into one cell. The last straight leg of each begins at a source: a corner,
// or the end itself. Many walks share a corner, so a look-up measures each last leg once, and then only adds and compares.
type cellWalks struct {
	sources []int32 // the vertex of each or, for an end, its number with the bits flipped
	sights  []sight
	walks   []walk
}

// A sight is a part of the cell that a source sees.
type sight struct {
	from plane.Point
	wedge
	source int32
}

// A wedge is the directions between two steps of length 1, or all directions if both are 0.
type wedge struct{ right, left plane.Point }

// A walk is the shortest from an end to a source.
type walk struct {
	end, source int32
	length      float64
}

// add takes the cones of the flood from an end. A walk then counts wherever its
// source is seen at all, since bending there gives a path too, if not the shortest.
func (w *cellWalks) add(end int32, cones []sighting) {
	before := len(w.walks)
	for _, c := range cones {
		if c.vertex == wall {
			c.vertex = ^end
		}
		source := w.addSight(c)
		if next := (walk{end, source, c.g}); !slices.Contains(w.walks[before:], next) {
			w.walks = append(w.walks, next)
		}
	}
}

func (w *cellWalks) addSight(c sighting) (source int32) {
	source = int32(slices.Index(w.sources, c.vertex))
	if source < 0 {
		source, w.sources = int32(len(w.sources)), append(w.sources, c.vertex)
	}
	for i := int(source); i < len(w.sights); i++ { // each earlier source has a sight before its first
		if old := &w.sights[i]; old.source == source && old.absorb(c.wedge) {
			return source
		}
	}
	w.sights = append(w.sights, sight{c.root, c.wedge, source})
	return source
}

// absorb widens a wedge to hold another, if they touch. A source outside a cell sees less than a half turn of it, so Cross orders the steps.
func (w *wedge) absorb(other wedge) (hasAbsorbed bool) {
	if *w == (wedge{}) || other == (wedge{}) {
		*w = wedge{}
		return true
	}
	if other.left.Cross(w.right) > 0 || w.left.Cross(other.right) > 0 {
		return false
	}
	if other.right.Cross(w.right) > 0 {
		w.right = other.right
	}
	if other.left.Cross(w.left) < 0 {
		w.left = other.left
	}
	return true
}

// missBit has the sign bit set if a step is outside the wedge, and no other bit. A branch would be guessed wrong half the time.
func (w *wedge) missBit(step plane.Point, slack float64) uint64 {
	return (math.Float64bits(slack+w.right.Cross(step)) | math.Float64bits(slack-w.left.Cross(step))) & (1 << 63)
}

// lesser takes the bits of a length in place of the second. They sort as lengths do, and with the sign set they come after +Inf.
func lesser(length float64, bits uint64) float64 {
	return math.Float64frombits(min(math.Float64bits(length), bits))
}

// measure sets the length of the walk from each end to a point of the cell. lengths must be all +Inf, and so must legs, which is by source.
func (w *cellWalks) measure(lengths, legs []float64, p plane.Point, slack float64) {
	for i := range w.sights {
		s := &w.sights[i]
		step := p.Minus(s.from)
		legs[s.source] = lesser(legs[s.source], math.Float64bits(step.Length())|s.missBit(step, slack))
	}
	for _, walk := range w.walks {
		lengths[walk.end] = lesser(lengths[walk.end], math.Float64bits(walk.length+legs[walk.source]))
	}
}
