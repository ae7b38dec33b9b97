package mapf

import (
	"image"

	"github.com/astar/astar/internal/lattice"
)

// Sync brings the graph up to date with a surface of the same size and rule: the last one, or one that has replaced it.
// It reports whether any step has changed.
func (s *Stepper) Sync(surface *lattice.Grid) (isChanged bool) {
	edits, known := surface.Edits().Since(s.revision)
	known = known && surface == s.surface
	s.surface, s.revision = surface, surface.Revision()
	s.graph.directed = s.graph.directed || surface.HasStops()
	if !known {
		return s.refresh(s.graph.bounds)
	}
	for _, p := range edits {
		isChanged = s.refreshAround(p) || isChanged
	}
	return isChanged
}

// HasOneWaySteps reports whether a barrier may stop some step and not its reverse.
func (s *Stepper) HasOneWaySteps() bool { return s.surface.HasStops() }

func (s *Stepper) refreshAround(p image.Point) (isChanged bool) {
	return s.refresh(lattice.Footprint(p, 1).Inset(-1).Intersect(s.graph.bounds))
}

func (s *Stepper) refresh(area image.Rectangle) (isChanged bool) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c, exits := s.graph.Cell(image.Pt(x, y)), s.exitsAt(image.Pt(x, y))
			for changed := s.graph.exitsOf(c) ^ exits; changed != 0; changed = changed.rest() {
				s.cache.invalidate(s.graph.step(c, changed.first()))
				s.deadlock.scheduler.forgetCutVertices()
				isChanged = true
			}
			s.graph.setExits(c, uint8(exits))
		}
	}
	return isChanged
}

// exitsAt returns the legal steps from a point, with broken agents as walls. An agent whose cell has become a wall may step off it.
func (s *Stepper) exitsAt(p image.Point) directionSet {
	c, exits := s.graph.Cell(p), directionSet(s.surface.Exits(p))
	if s.holdsBroken(c) {
		return 0
	}
	if !s.surface.Open(p) && s.occupants.at(c) != none {
		exits = directionSet(s.surface.Escapes(p))
		s.graph.directed = true
	}
	for rest := exits; rest != 0; rest = rest.rest() {
		if s.holdsBroken(s.graph.step(c, rest.first())) {
			exits &^= setOf(rest.first())
		}
	}
	return exits
}

func (s *Stepper) holdsBroken(c Cell) bool {
	a := s.occupants.at(c)
	return a != none && s.agents[a].isBroken
}
