package mapf

import (
	"image"

	"github.com/astar/astar/internal/lattice"
)

// Follow brings the floor up to date with a surface of the same size and rule: the last one, or one that has replaced it.
func (s *Stepper) Follow(surface *lattice.Grid) {
	edits, known := surface.Edits().Since(s.revision)
	known = known && surface == s.surface
	s.surface, s.revision = surface, surface.Revision()
	s.floor.directed = s.floor.directed || surface.HasStops()
	if !known {
		s.refresh(s.floor.bounds)
		return
	}
	for _, p := range edits {
		s.refreshAround(p)
	}
}

func (s *Stepper) refreshAround(p image.Point) {
	s.refresh(lattice.Footprint(p, 1).Inset(-1).Intersect(s.floor.bounds))
}

func (s *Stepper) refresh(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c, exits := s.floor.Cell(image.Pt(x, y)), s.exitsAt(image.Pt(x, y))
			for changed := s.floor.exitsOf(c) ^ exits; changed != 0; changed = changed.rest() {
				s.cache.outdate(s.floor.step(c, changed.first()))
				s.rescue.writer.forget()
			}
			s.floor.setExits(c, uint8(exits))
		}
	}
}

// exitsAt makes walls of the broken agents. One that a wall has closed over may step off it.
func (s *Stepper) exitsAt(p image.Point) ways {
	c, exits := s.floor.Cell(p), ways(s.surface.Exits(p))
	if s.holdsBroken(c) {
		return 0
	}
	if !s.surface.Open(p) && s.occupants.at(c) != nobody {
		exits = ways(s.surface.Escapes(p))
		s.floor.directed = true
	}
	for rest := exits; rest != 0; rest = rest.rest() {
		if s.holdsBroken(s.floor.step(c, rest.first())) {
			exits &^= only(rest.first())
		}
	}
	return exits
}

func (s *Stepper) holdsBroken(c Cell) bool {
	a := s.occupants.at(c)
	return a != nobody && s.members[a].isBroken
}
