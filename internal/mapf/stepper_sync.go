package mapf

import (
	"image"

	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/roadmap"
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

// maxChanges bounds the changed steps that are kept for TakeChanges.
const maxChanges = 1 << 12

// TakeChanges returns the steps that have opened or closed since the last call, and whether those are all. They are valid until the next change.
func (s *Stepper) TakeChanges() (changed [][2]roadmap.Node, areAll bool) {
	changed, areAll, s.changed = s.changed, len(s.changed) < maxChanges, s.changed[:0]
	if !areAll {
		s.findOneWaySteps()
	}
	for _, step := range changed {
		s.hasOneWaySteps = s.hasOneWaySteps || s.hasOneWayExit(Cell(step[0])) || s.hasOneWayExit(Cell(step[1]))
	}
	return changed, areAll
}

// HasOneWaySteps reports whether some step between open cells has had no way back.
func (s *Stepper) HasOneWaySteps() bool { return s.hasOneWaySteps }

func (s *Stepper) findOneWaySteps() {
	for c := Cell(0); int(c) < s.Len() && s.surface.HasStops() && !s.hasOneWaySteps; c++ {
		s.hasOneWaySteps = s.hasOneWayExit(c)
	}
}

func (s *Stepper) hasOneWayExit(c Cell) bool {
	exits := s.graph.exitsOf(c)
	return exits != 0 && exits != s.graph.twoWay(c) && s.surface.Open(s.graph.Point(c))
}

func (s *Stepper) refreshAround(p image.Point) (isChanged bool) {
	return s.refresh(lattice.Footprint(p, 1).Inset(-1).Intersect(s.graph.bounds))
}

func (s *Stepper) refresh(area image.Rectangle) (isChanged bool) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c, exits := s.graph.Cell(image.Pt(x, y)), s.exitsAt(image.Pt(x, y))
			for changed := s.graph.exitsOf(c) ^ exits; changed != 0; changed = changed.rest() {
				to := s.graph.step(c, changed.first())
				if s.cache.invalidate(to); len(s.changed) < maxChanges {
					s.changed = append(s.changed, [2]roadmap.Node{roadmap.Node(c), roadmap.Node(to)})
				}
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
