package timed

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/astar/astar/internal/queue"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/watch"
)

// constraint forbids an agent to hold a place from one tick until just before another. If source is a node, it forbids
// only the step from there that ends at the first tick. If place is none, it forbids a last arrival before until.
type constraint struct {
	agent         agentID
	place, source node
	from, until   int32
}

// action is the latest thing that an agent has begun: a step, a turn or a wait.
type action struct {
	pose             roadmap.Pose // after it
	source, crossing node         // none, unless it is a step
	end              int32
	isLast           bool // the agent then parks
}

// holds reports whether the action holds a place at a tick after it began.
func (a *action) holds(place node, tick int32) bool {
	return place == a.pose.Node && (tick <= a.end || a.isLast) || place == a.source && tick < a.end || place == a.crossing && tick <= a.end
}

// jointSearch is A* over the joint states of a group of agents, with operator decomposition (Standley, 2010):
// only the agent whose action ends first chooses its next. Ties go to the fewest conflicts with the other agents.
type jointSearch struct {
	*Problem
	clock     watch.Watch
	others    occupancy
	heldBytes int64 // what the caller holds
	work      int   // how many states have been made, in all searches

	agents      []agentID
	constraints []constraint
	minCosts    []int32 // by member
	maxCost     int
	horizon     int32 // after this tick no constraint changes, so states that differ only in time are the same

	states   []jointState
	actions  []action         // for each state, one for each member
	best     map[string]int32 // the state with each key
	arrivals map[string]int32 // for isLate
	key      []byte
	open     queue.Heap[uint64, int32]
}

type jointState struct {
	parent, mover   int32
	cost, conflicts int32
	isStale         bool
}

// search returns a group's best paths under some constraints. It returns none if they cost over maxCost, or if it makes maxStates first.
func (s *jointSearch) search(agents []agentID, constraints []constraint, maxCost, maxStates int) ([]Path, error) {
	s.agents, s.constraints, s.maxCost, s.horizon = agents, constraints, maxCost, 0
	s.states, s.actions, s.minCosts, s.best = s.states[:0], s.actions[:0], make([]int32, len(agents)), map[string]int32{}
	s.arrivals = map[string]int32{}
	s.open.Reset()
	for _, c := range constraints {
		if member := slices.Index(agents, c.agent); c.place == none || c.place == s.goals[c.agent] && c.source == none {
			s.minCosts[member] = max(s.minCosts[member], c.until)
		}
		if s.horizon = max(s.horizon, c.from); c.until != forever {
			s.horizon = max(s.horizon, c.until)
		}
	}
	var actions []action
	for _, a := range agents {
		actions = append(actions, action{pose: s.starts[a], source: none, crossing: none})
	}
	s.add(actions, jointState{parent: none})
	for s.open.Len() > 0 && len(s.states) < maxStates {
		if err := cmp.Or(s.clock.Err(), s.checkMemory(s.heldBytes+int64(len(s.states))*int64(200+80*len(agents)))); err != nil {
			return nil, err
		}
		_, i := s.open.Pop()
		if s.states[i].isStale {
			continue
		}
		copy(actions, s.actions[int(i)*len(agents):])
		mover := nextToAct(actions)
		if mover == none {
			return s.trace(i), nil
		}
		s.expand(i, actions, mover)
	}
	return nil, nil
}

func nextToAct(actions []action) int32 {
	mover := int32(none)
	for member, a := range actions {
		if !a.isLast && (mover == none || a.end < actions[mover].end) {
			mover = int32(member)
		}
	}
	return mover
}

func (s *jointSearch) expand(parent int32, actions []action, mover int32) {
	agent, at, now := s.agents[mover], actions[mover].pose, actions[mover].end
	hasJustArrived := now == 0 || actions[mover].source != none
	try := func(a action) {
		if actions[mover] = a; !s.isLegal(actions, mover, now) {
			return
		}
		from := &s.states[parent]
		s.add(actions, jointState{parent: parent, mover: mover, cost: from.cost + a.end - now, conflicts: from.conflicts + s.countConflicts(a, now)})
	}
	if end := s.nextEvent(actions, mover, now); end != forever {
		try(action{at, none, none, end, false})
	}
	if now == 0 && at.Node == s.goals[agent] {
		try(action{at, none, none, 0, true})
	}
	for quarters := 1; quarters < 4 && s.graph.Turns && hasJustArrived; quarters++ { // an agent turns before it waits
		to := at.Heading.Turn(quarters)
		try(action{roadmap.Pose{Node: at.Node, Heading: to}, none, none, now + at.Heading.TurnsTo(to), false})
	}
	for _, arc := range s.graph.Exits.Row(at.Node) {
		if at.Heading.TurnsTo(arc.Heading) == 0 {
			step := action{arc.Arrive(at.Heading), at.Node, arc.Crossing, now + int32(arc.Ticks), false}
			if try(step); arc.To == s.goals[agent] {
				step.isLast = true
				try(step)
			}
		}
	}
}

// nextEvent returns the next tick at which a member that waits may have a new reason to set off. Some best plan
// makes each step as early as the constraints and the order of the steps allow, so the ticks before that can be skipped.
func (s *jointSearch) nextEvent(actions []action, mover, now int32) int32 {
	next := int32(forever)
	note := func(tick int32) {
		if tick > now {
			next = min(next, tick)
		}
	}
	for member, a := range actions {
		if int32(member) != mover && (!a.isLast || a.end > now) {
			note(a.end - int32(queue.Bit(a.source != none)))
			note(max(a.end, now+1))
		}
	}
	for _, c := range s.constraints {
		if c.agent == s.agents[mover] && c.until != forever {
			note(c.until - 1)
		}
	}
	for _, arc := range s.graph.Exits.Row(actions[mover].pose.Node) {
		if arc.To == s.goals[s.agents[mover]] {
			note(s.minCosts[mover] - int32(arc.Ticks))
		}
	}
	return next
}

// isLegal reports whether the action that a member begins now keeps to its constraints, and clear of the other members' actions.
// All of those have begun by now, so a conflict would show at the next tick.
func (s *jointSearch) isLegal(actions []action, mover, now int32) bool {
	a, next := &actions[mover], now+1
	if a.isLast && a.end < s.minCosts[mover] {
		return false
	}
	for _, c := range s.constraints {
		switch {
		case c.agent != s.agents[mover] || c.place == none || c.until <= next:
		case c.source == none && a.holds(c.place, max(c.from, next)), c.source != none && c.source == a.source && c.place == a.pose.Node && c.from == a.end:
			return false
		}
	}
	for member := range actions {
		for _, place := range [...]node{a.pose.Node, a.source, a.crossing} {
			if int32(member) != mover && place != none && actions[member].holds(place, next) && a.holds(place, next) {
				return false
			}
		}
	}
	for to, length := a.pose.Node, 1; a.source != none && a.end == next && (length == 1 || s.options.NoRotations); length++ {
		ahead := slices.IndexFunc(actions, func(b action) bool { return b.source == to && b.end == next })
		if ahead < 0 {
			break
		}
		if to = actions[ahead].pose.Node; to == a.source {
			return false
		}
	}
	return true
}

// countConflicts counts, roughly, the holds of other agents that an action runs into.
func (s *jointSearch) countConflicts(a action, now int32) (count int32) {
	for _, place := range [...]node{a.pose.Node, a.source, a.crossing} {
		if place == none || place == a.source && a.end == now+1 {
			continue
		}
		for _, h := range s.others[place] {
			isSwap := h.until == a.end && h.next == a.source && a.source != none
			if (isSwap || h.until > now+1 && a.holds(place, max(h.from, now+1))) && !slices.Contains(s.agents, h.agent) {
				count++
			}
		}
	}
	return count
}

// appendKey describes the members' actions, with their ends counted from a tick.
func appendKey(key []byte, actions []action, now, zero int32) []byte {
	for _, a := range actions {
		mayTurn := a.source != none || a.end == 0
		key = binary.AppendUvarint(key, uint64(a.pose.Node)<<4|uint64(a.pose.Heading)<<2|uint64(queue.Bit(a.isLast)<<1|queue.Bit(mayTurn)))
		if key = append(key, byte(queue.Bit(a.end > now))); a.end > now {
			key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(a.end-zero)), uint64(a.source+1))
		}
	}
	return key
}

// isLate reports whether the only member that is free to act could have come to its pose earlier, and waited there.
// This is the dominance of safe intervals. Without it, a member would wander through all the ticks of a slow step.
func (s *jointSearch) isLate(actions []action, mover, cost int32) bool {
	a, interval := actions[mover], 0
	if a.source == none || slices.ContainsFunc(actions[mover+1:], func(b action) bool { return !b.isLast && b.end == a.end }) {
		return false
	}
	for _, c := range s.constraints {
		interval += queue.Bit(c.agent == s.agents[mover] && c.place == a.pose.Node && c.from <= a.end)
	}
	s.key = appendKey(binary.AppendUvarint(s.key[:0], uint64(interval)), actions, a.end, 0)
	s.key = binary.AppendUvarint(s.key, uint64(cost-a.end)) // the members that have parked must have cost the same
	earliest, isKnown := s.arrivals[string(s.key)]
	if !isKnown || a.end < earliest {
		s.arrivals[string(s.key)] = a.end
	}
	return isKnown && earliest < a.end
}

func (s *jointSearch) add(actions []action, state jointState) {
	now, total, mover := int32(forever), int64(0), nextToAct(actions)
	for member, a := range actions {
		total += int64(max(a.end+s.fields[s.agents[member]].estimate(a.pose), s.minCosts[member]))
	}
	if total > int64(s.maxCost) || mover != none && s.isLate(actions, mover, state.cost) {
		return
	}
	if mover != none {
		now = actions[mover].end
	}
	s.key = appendKey(binary.AppendUvarint(s.key[:0], uint64(min(now, s.horizon))), actions, now, now)
	if i, isKnown := s.best[string(s.key)]; isKnown {
		old := &s.states[i]
		if cmp.Or(cmp.Compare(old.cost, state.cost), cmp.Compare(old.conflicts, state.conflicts)) <= 0 {
			return
		}
		old.isStale = true
	}
	s.work++
	s.best[string(s.key)] = int32(len(s.states))
	s.open.Push(uint64(total)<<32|uint64(min(state.conflicts, 1<<10-1))<<22|uint64(min(total-int64(state.cost), 1<<22-1)), int32(len(s.states)))
	s.states, s.actions = append(s.states, state), append(s.actions, actions...)
}

func (s *jointSearch) trace(last int32) []Path {
	var steps []int32
	for i := last; s.states[i].parent != none; i = s.states[i].parent {
		steps = append(steps, i)
	}
	paths := make([]Path, len(s.agents))
	for member, a := range s.agents {
		paths[member] = Path{s.starts[a]}
	}
	for _, i := range slices.Backward(steps) {
		mover := int(s.states[i].mover)
		if a := s.actions[int(i)*len(s.agents)+mover]; a.source != none {
			paths[mover] = roadmap.AppendStep(paths[mover], a.pose, int(a.end))
		}
	}
	return paths
}
