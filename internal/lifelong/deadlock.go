package lifelong

import (
	"slices"

	"github.com/astar/astar/internal/pebble"
	"github.com/astar/astar/internal/roadmap"
)

// deadlockBreaker ends the deadlocks that a window is too short to see out of, as in long corridors and dead ends.
//
// For the agent that has stalled longest, it works out moves that clear the way and bring it nearer. The agents
// that have such moves follow them as a script, and the others keep off the places that the scripts have yet to use.
type deadlockBreaker struct {
	mover         *pebble.Mover // made when first needed
	reservedUntil []int64       // by place, the last tick at which a script holds it
	busyUntil     int64         // the last tick of any script
	scripts       int           // how many times it has made some, for tests
}

// isReserved reports whether a script holds a place, which may be none, at some tick of the window or later.
func (s *Stepper) isReserved(place roadmap.Node, tick int) bool {
	b := &s.deadlock
	return s.now < b.busyUntil && place != none && b.reservedUntil[place] >= s.now+int64(tick)
}

// dropScripts frees the agents from their scripts. The part that is within the window stays as their plan.
func (s *Stepper) dropScripts() {
	if s.deadlock.busyUntil < s.now {
		return
	}
	s.deadlock.busyUntil = -1
	clear(s.deadlock.reservedUntil)
	for a := range s.agents {
		s.agents[a].script = nil
	}
}

// patience returns for how many ticks an agent may stall. In a crowd it is long, since a script holds many others up.
func (s *Stepper) patience() int32 {
	const least, packed = 16, 600
	density := s.density()
	return int32(least + min(int64(len(s.agents)), packed*density*density/one*density/one/one))
}

// density returns the share of the nodes that have agents.
func (s *Stepper) density() int64 { return one * int64(len(s.agents)) / int64(max(s.graph.Len(), 1)) }

func (s *Stepper) breakDeadlock() {
	const maxRetryTicks = 256
	leader, most, patience := agentID(none), int32(0), s.patience()
	for a := range s.count() {
		ag := &s.agents[a]
		if overdue := ag.stalled - max(patience, ag.retryAt); overdue > most && !s.isPinned(a) {
			leader, most = a, overdue
		}
	}
	if leader == none {
		return
	}
	ag := &s.agents[leader]
	moves := s.clearWay(leader)
	if ag.hasNoWay = len(moves) == 0; !ag.hasNoWay && s.install(moves, ag.stalled) {
		ag.stalled, ag.retryAt = 0, 0
	} else {
		ag.retryAt = ag.stalled + min(ag.stalled/2, maxRetryTicks)
	}
}

// maxDelay is the longest that a script waits for the steps that are under way.
const maxDelay = 16

// isPinned reports whether a new script cannot move an agent.
func (s *Stepper) isPinned(a agentID) bool {
	ag := &s.agents[a]
	return ag.held > 0 || ag.isFrozen || len(ag.script) > 1 || s.path(a)[0].left > maxDelay
}

// clearWay returns moves that bring an agent nearer than it has been, or none.
func (s *Stepper) clearWay(leader agentID) []pebble.Move {
	b, ag := &s.deadlock, &s.agents[leader]
	if b.mover == nil {
		b.mover, b.reservedUntil = pebble.NewMover(pebble.Roadmap{Graph: s.graph}), make([]int64, s.graph.Places)
	}
	request := pebble.Request{Leader: leader, Positions: make([]roadmap.Node, s.count())}
	isPinnedCrossing := map[roadmap.Node]bool{}
	for a := range s.count() {
		now := s.path(a)[0]
		request.Positions[a] = now.target()
		if s.isPinned(a) {
			request.Pinned = append(request.Pinned, now.node, now.target())
			isPinnedCrossing[now.crossing] = now.left > 0
		}
	}
	for v := roadmap.Node(0); s.now < b.busyUntil && int(v) < s.graph.Len(); v++ {
		if s.isReserved(v, 1) {
			request.Pinned = append(request.Pinned, v)
		}
	}
	slices.Sort(request.Pinned)
	request.Pinned = slices.Compact(request.Pinned)
	at := request.Positions[leader]
	if _, isPinned := slices.BinarySearch(request.Pinned, at); isPinned {
		return nil
	}
	if ag.guide.weightsVersion != s.tables.weightsVersion || !ag.guide.IsWhole { // the way out may be long
		s.tables.measurers[0].Measure(&ag.guide.Distances, ag.guide.Goal, none, roadmap.Far)
		ag.guide.graphVersion, ag.guide.weightsVersion = s.tables.graphVersion, s.tables.weightsVersion
	}
	request.Distance = func(v roadmap.Node) int {
		if d := ag.guide.Least(v); d != roadmap.Far {
			return int(d)
		}
		return pebble.Unreachable
	}
	// The others may undo a little progress, so the more an agent has been delayed, the further it is brought.
	request.Within = int(max(min(int64(ag.best), int64(request.Distance(at)))-waitWeight*(4+int64(ag.delay)/2), 0))
	request.MayTake = func(a agentID, from, to roadmap.Node) bool {
		crossing := s.graph.Between(from, to).Crossing
		if crossing != none && (isPinnedCrossing[crossing] || s.isReserved(crossing, 1)) {
			return false
		}
		return s.zones[from] == s.zones[to] && s.tables.components[from] == s.tables.components[to] || a == leader && s.mayTake(ag.guide, from, to)
	}
	return b.mover.Moves(request)
}

// install turns moves into scripts, and stops the other agents short of the places that those use.
//
// It reports false, and does nothing, if that would cost the agents that are getting on more ticks than the leader has stalled.
// So a queue that moves is left alone, where scripts would only breed more stalls, but nobody waits for ever.
func (s *Stepper) install(moves []pebble.Move, stalled int32) bool {
	const maxScriptTicks = 1 << 22 // for all agents together
	const caution = 4              // since those that are held up hold up others in turn
	var agents []agentID
	var starts []roadmap.Pose
	numbers, steps := map[agentID]int32{}, make([]roadmap.Move, len(moves))
	for i, m := range moves {
		if _, isKnown := numbers[m.Agent]; !isKnown {
			numbers[m.Agent] = int32(len(agents))
			agents, starts = append(agents, m.Agent), append(starts, s.landing(m.Agent))
		}
		steps[i] = roadmap.Move{Agent: numbers[m.Agent], To: m.To}
	}
	timetable, ticks, delay := roadmap.Schedule(s.graph, starts, steps), int64(0), 0
	for _, cost := range timetable.Costs {
		ticks += cost
	}
	if ticks > maxScriptTicks || slices.Max(timetable.Costs)*int64(s.bystanders(moves, stalled/2))*caution > int64(stalled) {
		return false
	}
	for a := range s.count() {
		if !s.isPinned(a) {
			delay = max(delay, int(s.path(a)[0].left))
		}
	}
	b := &s.deadlock
	b.scripts++
	for i, poses := range timetable.Paths() {
		a := agents[i]
		s.stop(a, 0)
		script := s.scriptOf(s.path(a)[0], delay, poses)
		for tick, held := range script {
			for _, place := range [...]roadmap.Node{held.node, held.ahead, held.crossing} {
				if place != none {
					b.reservedUntil[place] = max(b.reservedUntil[place], s.now+int64(tick))
				}
			}
		}
		s.agents[a].script, b.busyUntil = script, max(b.busyUntil, s.now+int64(len(script)))
	}
	for a := range s.count() {
		if _, isScripted := numbers[a]; !isScripted {
			s.stopBeforeReserved(a)
		}
	}
	for _, a := range agents {
		s.remove(a)
	}
	for _, a := range agents {
		stopBy(s.path(a), copy(s.path(a), s.agents[a].script)-1)
	}
	for _, a := range agents {
		s.impose(a)
	}
	return true
}

// scriptOf returns the states of an agent that ends its step, waits until a delay is over, and then goes through some poses.
func (s *Stepper) scriptOf(now state, delay int, poses []roadmap.Pose) []state {
	script := make([]state, delay+len(poses))
	script[0] = now
	stopBy(script[:delay+1], 0)
	for i, pose := range poses[1:] {
		tick := delay + i + 1
		script[tick] = standing(pose.Node, pose.Heading)
		if from := poses[i].Node; from != pose.Node {
			arc := s.graph.Between(from, pose.Node)
			departure := tick - int(arc.Ticks)
			script[departure+1] = script[departure].begin(arc)
			stopBy(script[:tick+1], departure+1)
		}
	}
	return script
}

func (s *Stepper) stopBeforeReserved(a agentID) {
	path := s.path(a)
	for tick := max(len(s.agents[a].script)-1, 0); tick+1 < len(path); tick++ {
		next := path[tick+1]
		if path[tick].left == 0 && next.target() != path[tick].node && (s.isReserved(next.target(), tick+1) || s.isReserved(next.crossing, tick+1)) {
			s.stop(a, tick)
			return
		}
	}
}

// bystanders counts the agents at or beside the nodes of some moves that have come nearer to their goals within so many ticks.
func (s *Stepper) bystanders(moves []pebble.Move, ticks int32) int {
	found := map[agentID]bool{}
	for _, m := range moves {
		for _, arc := range s.graph.Entries.Row(m.To) {
			if a := s.holder(arc.To, 0); a != none && s.agents[a].isUnderWay && s.agents[a].stalled < ticks && !s.isPinned(a) {
				found[a] = true
			}
		}
	}
	return len(found)
}
