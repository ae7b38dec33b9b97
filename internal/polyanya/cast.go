package polyanya

import "github.com/astar/astar/internal/plane"

// Hit is where a ray ends. Normal is that of the wall, if one stops it.
type Hit struct {
	At     plane.Position
	Normal plane.Point
}

// Cast follows the segment between two points along the floor that it starts on, and reports whether it stops at a wall.
//
// It floods the cells that the segment touches, through the sides that it touches. So it slides along walls
// and past corners, but not between walls that touch, just as a path does, with no special cases.
func (m *Mesh) Cast(from, to plane.Position) (hit Hit, isHit bool, err error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	s := m.borrowSearch()
	starts, start, err := m.locate(s.starts[:0], from)
	s.starts = starts
	if err != nil {
		err = m.endError("start", from, err)
	} else {
		var end plane.Point
		s.located, end, _ = m.locate(s.located[:0], to) // the far end may be anywhere
		hit, isHit = s.cast(start, end.Flushed())
		if !isHit {
			hit.At.X, hit.At.Y = to.X, to.Y
		}
	}
	m.searches.Put(s)
	return hit, isHit, err
}

func (s *search) cast(from, to plane.Point) (hit Hit, isHit bool) {
	if missing := len(s.cells) - len(s.isFlooded); missing > 0 {
		s.isFlooded = append(s.isFlooded, make([]bool, missing)...)
	}
	for _, c := range s.starts {
		s.isFlooded[c] = true
	}
	hit, isHit = Hit{At: from.At(s.heightAt(s.starts[0], from))}, true
	for i := 0; i < len(s.starts); i++ {
		c := s.starts[i]
		if s.contains(c, to) {
			hit, isHit = Hit{At: to.At(s.heightAt(c, to))}, false
			break
		}
		for _, out := range s.sidesOf(c) {
			switch {
			case !plane.SegmentsTouch(from, to, out.at, s.end(&out)):
			case out.across == wall:
				hit = s.farther(hit, &out, from, to)
			case !s.isFlooded[s.sides[out.across].cell]:
				s.isFlooded[s.sides[out.across].cell] = true
				s.starts = append(s.starts, s.sides[out.across].cell)
			}
		}
	}
	for _, c := range s.starts {
		s.isFlooded[c] = false
	}
	return hit, isHit
}

// farther returns the hit on a wall that a segment touches, if the segment goes into it, and no sooner than at an earlier hit.
func (m *Mesh) farther(earlier Hit, w *side, from, to plane.Point) Hit {
	a, b := w.at, m.end(w)
	if plane.Orientation(a, b, to) >= 0 {
		return earlier
	}
	at := from
	if plane.Orientation(a, b, from) != 0 {
		at = plane.Intersection(a, b, from, to)
	}
	if at.Distance(from) < earlier.At.Flat().Distance(from) {
		return earlier
	}
	at = m.nudged(at, w.cell)
	return Hit{at.At(m.heightAt(w.cell, at)), b.Minus(a).Left().Unit()}
}
