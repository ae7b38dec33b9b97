package polyanya

import "math"

// The end of a link is a root that sees all round, as the start does. In shortest, the ends are numbered after the vertices.

func (s *search) vertexOf(arc int32) int32 { return int32(len(s.points)) + arc }

// takeLinks takes those links of a cell that start between the rays.
func (s *search) takeLinks(cell int32, v *coneRays) {
	viewer, g := s.roots[v.root].at, s.roots[v.root].g
	for _, i := range s.arcsFrom(cell) {
		a := &s.arcs[i]
		if a.cost*s.lengthPerCost > a.walk || !v.sees(a.from) {
			continue
		}
		walked, entrance, exit := g+viewer.Distance(a.from), s.vertexOf(i), s.vertexOf(i^1)
		// A walk beats any link that gets here later, unless a fence may part the two.
		if walked < s.shortest[entrance] && len(a.cells) == 1 {
			s.shortest[entrance], s.walkedTo = walked, append(s.walkedTo, entrance)
		}
		if after := walked + float64(a.cost*s.lengthPerCost); after < s.shortest[exit] {
			s.shortest[exit] = after
			s.roots = append(s.roots, root{at: a.to, g: after, parent: v.root, vertex: exit, cell: cell})
			s.pushExit(int32(len(s.roots) - 1))
		}
	}
}

// pushExit puts the root at the end of a link on the open list, as a cone with no entry.
func (s *search) pushExit(root int32) {
	if f := s.roots[root].g + s.boundAt(s.roots[root].at); f < s.best.length {
		s.open.Push(f, cone{root: root, entry: wall})
	}
}

// arcTo returns the arc that led to a root, or noLink.
func (s *search) arcTo(r *root) int32 {
	if r.vertex < int32(len(s.points)) {
		return noLink
	}
	return (r.vertex - int32(len(s.points))) ^ 1
}

func (s *search) forgetLinks() {
	for _, vertex := range s.walkedTo {
		s.shortest[vertex] = math.Inf(1)
	}
	s.walkedTo, s.hasLinks, s.shortcuts = s.walkedTo[:0], false, nil
	s.regionFlood.reset()
}
