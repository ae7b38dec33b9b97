package mapf

import (
	"image"
	"slices"

	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/roadmap"
)

// Stepper solves lifelong MAPF, by running PIBT one tick at a time. It numbers its agents from 0 with no gaps.
// Its nodes are the cells of its Graph. Package traffic has the contracts of the methods that both engines have.
type Stepper struct {
	*pibt
	pebbleGraph
	surface        *lattice.Grid
	revision       uint64            // the revision of surface that the graph reflects
	changed        [][2]roadmap.Node // the steps that TakeChanges has yet to return
	hasOneWaySteps bool

	agents    []stepperAgent
	positions []Cell
	occupants cellTable
	order     []agentID // by priority: the agents that have been away from their goals longest come first
	resting   []agentID // scratch for reorder
	cache     fieldCache
	deadlock  deadlockBreaker
	pinned    []Cell // scratch for heldCells
}

type stepperAgent struct {
	field    *sharedField // nil if it has no goal
	isBroken bool
	failures int // how many searches in a row have found no way out of a deadlock
	detour   detour
}

// NewStepper returns a Stepper with no agents. MaxMemory must be at least StepperBytes.
func NewStepper(surface *lattice.Grid, o Options) *Stepper {
	g := NewGraph(surface, image.Rectangle{Max: surface.Size()})
	s := &Stepper{pibt: newPIBT(g, o), pebbleGraph: pebbleGraph{g}, surface: surface, revision: surface.Revision(), occupants: make(cellTable, len(g.exits))}
	s.cache = fieldCache{graph: g, byGoal: make(cellTable, len(g.exits))}
	s.cache.capacity = int(min(1+(o.MaxMemory-StepperBytes(surface))/(g.bytes(1)-g.bytes(0)), int64(len(g.exits))))
	s.deadlock = deadlockBreaker{scheduler: newMoveScheduler(s.pibt), leader: none}
	s.findOneWaySteps()
	return s
}

// Pose returns an agent's cell.
func (s *Stepper) Pose(a int) roadmap.Pose { return roadmap.Pose{Node: roadmap.Node(s.positions[a])} }

// Entering returns None, since no step is slow.
func (s *Stepper) Entering(int) roadmap.Node { return roadmap.None }

// Occupant returns the agent at a cell, or -1.
func (s *Stepper) Occupant(v roadmap.Node) int { return int(s.occupants.at(Cell(v))) }

// Add puts an agent on a free cell. It gets the next number.
func (s *Stepper) Add(p roadmap.Pose) {
	a, at := agentID(len(s.agents)), Cell(p.Node)
	s.agents, s.positions = append(s.agents, stepperAgent{}), append(s.positions, at)
	s.fields, s.order = append(s.fields, nil), append(s.order, a)
	s.occupants.set(at, a)
	s.cache.reserve(2 * len(s.agents))
}

// Remove takes an agent away. The last agent gets its number.
func (s *Stepper) Remove(agent int) {
	a, last, at := agentID(agent), agentID(len(s.agents)-1), s.positions[agent]
	s.ClearGoal(agent)
	s.removeHold(a, last)
	s.agents[a], s.positions[a] = s.agents[last], s.positions[last]
	s.occupants.set(s.positions[a], a)
	s.occupants.set(at, none)
	s.agents, s.positions, s.fields = s.agents[:last], s.positions[:last], s.fields[:last]
	s.order = slices.DeleteFunc(s.order, func(other agentID) bool { return other == a })
	if i := slices.Index(s.order, last); i >= 0 {
		s.order[i] = a
	}
	s.deadlock.remove(a, last)
	s.refreshAround(s.graph.Point(at))
}

// SetGoal gives an agent a goal. It reports false, and changes nothing, if there is no memory for one more flow field.
func (s *Stepper) SetGoal(a int, v roadmap.Node) bool {
	old, goal := s.agents[a].field, Cell(v)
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
	s.agents[a].field, s.agents[a].failures, s.agents[a].detour = fd, 0, detour{}
	s.deadlock.forget(agentID(a))
	return true
}

// ClearGoal makes an agent idle.
func (s *Stepper) ClearGoal(a int) {
	s.cache.release(s.agents[a].field)
	s.agents[a].field = nil
}

// Freeze turns an agent into a wall for the others, or back into an agent.
func (s *Stepper) Freeze(a int, isBroken bool) {
	s.agents[a].isBroken = isBroken
	s.refreshAround(s.graph.Point(s.positions[a]))
}

// SetZones says, by cell, the area out of which an agent with no goal is not pushed.
func (s *Stepper) SetZones(zones []roadmap.Node) {
	if s.zones == nil || &s.zones[0] != &zones[0] { // zones that were only patched have the same borders
		s.zones, s.deadlock.schedule = zones, nil
	}
}

// CanReachGoal reports whether an agent that has a goal could reach it, if only the broken ones were in its way.
func (s *Stepper) CanReachGoal(a int) bool {
	fd := s.agents[a].field
	if fd.isStale {
		fd.recompute(fd.goal)
	}
	return fd.reaches(s.positions[a], s.scratch)
}

// AppendRoute appends the cells that an agent would pass if it were alone. It must be able to reach its goal.
func (s *Stepper) AppendRoute(dst []roadmap.Node, a int) []roadmap.Node {
	for fd, c := s.agents[a].field, s.positions[a]; c != fd.goal; dst = append(dst, roadmap.Node(c)) {
		c = s.graph.step(c, fd.closer(c, s.scratch).first())
	}
	return dst
}

// Step moves every agent.
func (s *Stepper) Step() {
	if isFresh := s.assignFields(); isFresh || s.zones == nil { // a stale field cannot say where an agent may be pushed
		s.detectDeadlock()
	}
	s.begin(s.positions)
	s.deadlock.play(s.pibt)
	s.keepHolds()
	s.moveAll(s.order) // it cannot fail, since play leaves every other agent free to wait
	s.deadlock.release(s.pibt)
	s.end()
	for _, c := range s.positions {
		s.occupants.set(c, none)
	}
	s.positions, s.next = s.next, s.positions
	for a, c := range s.positions {
		s.occupants.set(c, agentID(a))
	}
	for a := 0; s.graph.directed && a < len(s.next); a++ { // refreshing needs to know where everyone is
		if left := s.next[a]; left != s.positions[a] && !s.surface.Open(s.graph.Point(left)) {
			s.refreshAround(s.graph.Point(left))
		}
	}
	s.reorder()
	s.countDownHolds()
}

// assignFields gives PIBT the flow field of each agent that can reach its goal. Recomputing stale ones is spread
// over several ticks, so an agent follows one until its turn comes or it may mislead. It reports whether all have had their turns.
func (s *Stepper) assignFields() (isFresh bool) {
	const minRecomputes, ticksForAll = 16, 16
	recomputes := max(minRecomputes, len(s.agents)/ticksForAll)
	for _, a := range s.order {
		fd, at := s.agents[a].field, s.positions[a]
		s.fields[a] = nil
		if fd == nil || s.agents[a].isBroken || s.isHeld(a) {
			continue
		}
		if fd.isStale && (s.zoneExits(at) != 0 || at != fd.goal && (recomputes > 0 || s.isMisleading(fd, at))) {
			fd.recompute(fd.goal)
			recomputes--
		}
		if fd.reaches(at, s.scratch) {
			s.fields[a] = fd.flowField
		}
	}
	return recomputes > 0
}

// isMisleading reports whether a stale field has no step from a cell that is still legal, or may no longer lead to its goal.
func (s *Stepper) isMisleading(fd *sharedField, at Cell) bool {
	return fd.closer(at, s.scratch)&s.graph.exitsOf(at) == 0 || s.zones != nil && s.zones[at] != s.zones[fd.goal]
}

// reorder gives the lowest priorities to the agents that have nowhere to go.
func (s *Stepper) reorder() {
	moving, resting := s.order[:0], s.resting[:0]
	for _, a := range s.order {
		if s.isUnderWay(a) {
			moving = append(moving, a)
		} else {
			resting = append(resting, a)
		}
	}
	copy(s.order[len(moving):], resting)
	s.resting = resting
}

func (s *Stepper) isUnderWay(a agentID) bool {
	return s.fields[a] != nil && s.fields[a].goal != s.positions[a]
}
