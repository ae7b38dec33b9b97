package mapf

import (
	"slices"

	"github.com/astar/astar/internal/lattice"
)

// Stepper moves a fleet that never stops, a tick at a time. It numbers its agents from 0 with no gaps.
type Stepper struct {
	*pibt
	surface  *lattice.Grid
	revision uint64 // of surface, as the floor reflects it

	members   []member
	positions []Cell
	occupants roster
	order     []agentID // those that have been away from their goals longest come first
	resting   []agentID // scratch for reorder
	cache     fieldCache
	rescue    rescue
}

type member struct {
	field    *sharedField // nil if it has no goal
	isBroken bool
	failures int // rescues in a row that found no way
}

// NewStepper returns one with no agents. MaxMemory must be at least StepperBytes.
func NewStepper(surface *lattice.Grid, o Options) *Stepper {
	f := NewFloor(surface)
	s := &Stepper{pibt: newPIBT(f, o), surface: surface, revision: surface.Revision(), occupants: make(roster, len(f.exits))}
	s.cache = fieldCache{floor: f, byGoal: make(roster, len(f.exits))}
	s.cache.most = int(min(1+(o.MaxMemory-StepperBytes(surface))/(f.bytes(1)-f.bytes(0)), int64(len(f.exits))))
	s.rescue = rescue{writer: newScriptWriter(s.pibt), leader: nobody}
	return s
}

// Floor returns the floor, for its numbering of cells.
func (s *Stepper) Floor() *Floor { return s.floor }

// Position returns an agent's cell.
func (s *Stepper) Position(a int) Cell { return s.positions[a] }

// Occupant returns the agent at a cell, or -1.
func (s *Stepper) Occupant(c Cell) int { return int(s.occupants.at(c)) }

// Add puts an agent on a free cell. It gets the next number.
func (s *Stepper) Add(at Cell) {
	a := agentID(len(s.members))
	s.members, s.positions = append(s.members, member{}), append(s.positions, at)
	s.fields, s.order = append(s.fields, nil), append(s.order, a)
	s.occupants.set(at, a)
	s.cache.reserve(2 * len(s.members))
}

// Remove takes an agent away. The last agent gets its number.
func (s *Stepper) Remove(agent int) {
	a, last, at := agentID(agent), agentID(len(s.members)-1), s.positions[agent]
	s.ClearGoal(agent)
	s.members[a], s.positions[a] = s.members[last], s.positions[last]
	s.occupants.set(s.positions[a], a)
	s.occupants.set(at, nobody)
	s.members, s.positions, s.fields = s.members[:last], s.positions[:last], s.fields[:last]
	s.order = slices.DeleteFunc(s.order, func(other agentID) bool { return other == a })
	rename(s.order, last, a)
	s.rescue.remove(a, last)
	s.refreshAround(s.floor.Point(at))
}

func rename(agents []agentID, old, name agentID) {
	if i := slices.Index(agents, old); i >= 0 {
		agents[i] = name
	}
}

// SetGoal reports false, and changes nothing, if memory is short for one more goal.
func (s *Stepper) SetGoal(a int, goal Cell) bool {
	old := s.members[a].field
	if old != nil && old.goal == goal {
		return true
	}
	s.cache.release(old)
	fd := s.cache.acquire(goal)
	if fd == nil {
		if old != nil {
			s.cache.acquire(old.goal)
		}
		return false
	}
	s.members[a].field, s.members[a].failures = fd, 0
	s.rescue.forget(agentID(a))
	return true
}

// ClearGoal makes an agent idle.
func (s *Stepper) ClearGoal(a int) {
	s.cache.release(s.members[a].field)
	s.members[a].field = nil
}

// Goal returns an agent's goal, if it has one.
func (s *Stepper) Goal(a int) (Cell, bool) {
	if fd := s.members[a].field; fd != nil {
		return fd.goal, true
	}
	return noCell, false
}

// SetBroken makes an agent a wall to the others, or an agent again.
func (s *Stepper) SetBroken(a int, isBroken bool) {
	s.members[a].isBroken = isBroken
	s.refreshAround(s.floor.Point(s.positions[a]))
}

// IsBroken is the last value given to SetBroken.
func (s *Stepper) IsBroken(a int) bool { return s.members[a].isBroken }

// HasWay reports whether an agent that has a goal could reach it, if only the broken ones were in its way.
func (s *Stepper) HasWay(a int) bool {
	fd := s.members[a].field
	if fd.isOutdated {
		fd.renew(fd.goal)
	}
	return fd.reaches(s.positions[a], s.wave)
}

// Step moves every agent.
func (s *Stepper) Step() {
	s.guideAll()
	s.watchLeader()
	s.begin(s.positions)
	s.rescue.play(s.pibt)
	s.moveAll(s.order)
	s.rescue.release(s.pibt)
	s.end()
	for _, c := range s.positions {
		s.occupants.set(c, nobody)
	}
	s.positions, s.next = s.next, s.positions
	for a, c := range s.positions {
		s.occupants.set(c, agentID(a))
		if left := s.next[a]; s.floor.directed && left != c && !s.surface.Open(s.floor.Point(left)) {
			s.refreshAround(s.floor.Point(left))
		}
	}
	s.reorder()
}

// guideAll gives pibt the field of each agent that can reach its goal. An outdated field still leads
// there, if not by the best way, so their renewal is spread over some ticks. One that leads into a wall cannot wait.
func (s *Stepper) guideAll() {
	const leastRenewals, ticksForAll = 16, 16
	renewals := max(leastRenewals, len(s.members)/ticksForAll)
	for _, a := range s.order {
		fd, at := s.members[a].field, s.positions[a]
		s.fields[a] = nil
		if fd == nil || s.members[a].isBroken {
			continue
		}
		if fd.isOutdated && at != fd.goal && (renewals > 0 || fd.closer(at, s.wave)&s.floor.exitsOf(at) == 0) {
			fd.renew(fd.goal)
			renewals--
		}
		if fd.reaches(at, s.wave) {
			s.fields[a] = fd.field
		}
	}
}

// reorder sends to the back the agents that have nowhere to go.
func (s *Stepper) reorder() {
	moving, resting := s.order[:0], s.resting[:0]
	for _, a := range s.order {
		if s.isUnderWay(a) {
			moving = append(moving, a)
		} else {
			resting = append(resting, a)
		}
	}
	s.order, s.resting = append(moving, resting...), resting
}

func (s *Stepper) isUnderWay(a agentID) bool {
	return s.fields[a] != nil && s.fields[a].goal != s.positions[a]
}
