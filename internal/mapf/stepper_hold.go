package mapf

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/roadmap"
)

// A hold changes no flow field, so it is cheap. An agent that runs into a held one finds its own way round, if there is a short one.

// detour is a few steps round held agents. The zero value has none.
type detour struct {
	from  Cell
	steps uint32 // four bits for each, the first lowest
	count uint8
}

const (
	maxDetourSteps = 8
	maxDetourCells = 64 // the most that a search for a detour looks at
	forever        = math.MaxInt32
)

// Hold keeps an agent where it is for so many ticks, or with math.MaxInt32 for ever. 0 releases it.
func (s *Stepper) Hold(a, ticks int) {
	for len(s.holds) <= a {
		s.holds = append(s.holds, 0)
	}
	s.holds[a] = int32(ticks)
	if ticks > 0 && slices.ContainsFunc(s.deadlock.schedule, func(m scheduledMove) bool { return int(m.agent) == a }) {
		s.deadlock.schedule = nil
	}
}

// Avoid makes routes pass a cell only if they have no other way, or ends that.
func (s *Stepper) Avoid(v roadmap.Node, isAvoided bool) {
	if s.graph.avoided == nil {
		s.graph.avoided = make([]uint64, len(s.graph.exitMasks))
	}
	if c := Cell(v); isAvoided != (s.graph.avoided[c.tile()]&c.bit() != 0) {
		s.graph.avoided[c.tile()] ^= c.bit()
		s.cache.invalidate(c)
	}
}

// heldCells returns the cells of the held agents. They are valid until the next call.
func (s *Stepper) heldCells() []Cell {
	s.pinned = s.pinned[:0]
	for a, ticks := range s.holds {
		if ticks > 0 {
			s.pinned = append(s.pinned, s.positions[a])
		}
	}
	return s.pinned
}

func (s *Stepper) removeHold(a, last agentID) {
	switch {
	case int(last) < len(s.holds):
		s.holds[a] = s.holds[last]
		s.holds = s.holds[:last]
	case int(a) < len(s.holds):
		s.holds[a] = 0
	}
}

// countDownHolds ends a tick. It drops the entries after the last hold, so that a fleet with none pays nothing.
func (s *Stepper) countDownHolds() {
	length := 0
	for a, ticks := range s.holds {
		if ticks > 0 && ticks != forever {
			s.holds[a]--
		}
		if s.holds[a] > 0 {
			length = a + 1
		}
	}
	s.holds = s.holds[:length]
}

// keepHolds fixes the moves of the held agents, and steers the others round them.
func (s *Stepper) keepHolds() {
	if len(s.holds) == 0 {
		return
	}
	for a, c := range s.positions {
		switch a := agentID(a); {
		case s.isHeld(a):
			s.reserve(a, c)
		case s.preferred[a] != 0:
			s.preferred[a] = s.steer(a, c)
		}
	}
}

// steer returns the steps that an agent should prefer: that of its detour, or those toward its goal that no held agent blocks.
func (s *Stepper) steer(a agentID, c Cell) directionSet {
	way := &s.agents[a].detour
	if way.count > 0 && c == s.graph.step(way.from, way.next()) {
		*way = detour{c, way.steps >> 4, way.count - 1}
	}
	if way.count > 0 && way.from == c && s.unheld(c, s.candidates(a, c)).has(way.next()) {
		return setOf(way.next())
	}
	*way = detour{}
	if free := s.unheld(c, s.preferred[a]); free != 0 {
		return free
	}
	if *way = s.findDetour(a, c); way.count == 0 {
		return 0
	}
	return setOf(way.next())
}

func (d detour) next() direction { return direction(d.steps % 16) }

// unheld returns those of some steps from a cell that lead to no held agent.
func (s *Stepper) unheld(c Cell, steps directionSet) directionSet {
	for rest := steps; rest != 0; rest = rest.rest() {
		if s.isHeld(s.occupiedNow.at(s.graph.step(c, rest.first()))) {
			steps &^= setOf(rest.first())
		}
	}
	return steps
}

// findDetour searches breadth first for the next cell of an agent's route that is not held. It finds nothing if waiting is as quick.
func (s *Stepper) findDetour(a agentID, from Cell) detour {
	fd, end, longest := s.fields[a], from, 0
	for passed := 1; end == from || s.isHeld(s.occupiedNow.at(end)); passed++ {
		if end == fd.goal {
			return detour{}
		}
		end = s.graph.step(end, fd.closer(end, s.scratch).first())
		if holder := s.occupiedNow.at(end); s.isHeld(holder) {
			longest = max(longest, passed+int(min(s.holds[holder], maxDetourSteps)))
		}
	}
	var cells [maxDetourCells]Cell
	var ways [maxDetourCells]detour
	cells[0], ways[0].from = from, from
	for i, met := 0, 1; i < met && int(ways[i].count) < min(longest, maxDetourSteps); i++ {
		for rest := s.unheld(cells[i], s.candidates(a, cells[i])&^setOf(wait)); rest != 0; rest = rest.rest() {
			next := s.graph.step(cells[i], rest.first())
			way := detour{from, ways[i].steps | uint32(rest.first())<<(4*ways[i].count), ways[i].count + 1}
			if next == end {
				return way
			}
			if met < maxDetourCells && !slices.Contains(cells[:met], next) {
				cells[met], ways[met] = next, way
				met++
			}
		}
	}
	return detour{}
}
