package mapf

import "slices"

// deadlockBreaker ends the deadlocks that PIBT, which looks only one tick ahead, can get into in narrow places.
//
// It watches the leader: the agent of highest priority that is under way. If the leader has come no nearer to
// its goal for some time, it makes a schedule of moves that clear the way and bring the leader nearer.
// The agents in the schedule follow it, and PIBT keeps the rest off the cells that it uses.
type deadlockBreaker struct {
	leader       agentID
	bestDistance int // the least distance that the leader has had
	stalled      int // the ticks since then

	scheduler *moveScheduler
	schedule  []scheduledMove // the moves that are still to be made
}

const (
	stallTicks   = 8 // how long the leader may stall; this doubles with each search that fails
	maxDoublings = 5
	minProgress  = 4 // how many steps nearer a schedule must bring the leader
)

// detectDeadlock makes a schedule if the leader has stalled. If there is none to be found, the leader gets the lowest priority.
func (s *Stepper) detectDeadlock() {
	b := &s.deadlock
	i := slices.IndexFunc(s.order, s.isUnderWay)
	if i < 0 || len(b.schedule) > 0 {
		return
	}
	leader := s.order[i]
	fd, failures := s.agents[leader].field, &s.agents[leader].failures
	distance := fd.distance(s.positions[leader], s.scratch)
	b.stalled++
	if leader != b.leader || distance < b.bestDistance {
		b.leader, b.bestDistance, b.stalled = leader, distance, 0
	}
	if b.stalled < stallTicks<<min(*failures, maxDoublings) {
		return
	}
	within := max(min(b.bestDistance, distance)-minProgress, 0)
	b.schedule, b.stalled = b.scheduler.schedule(s.positions, s.heldCells(), leader, fd.flowField, within), 0
	if len(b.schedule) > 0 {
		*failures = 0
		return
	}
	*failures++
	b.leader = none
	s.order = append(slices.Delete(s.order, i, i+1), leader)
}

// play fixes this tick's scheduled moves, makes the agents with later moves wait, and reserves the cells of those moves.
// It drops the schedule if a new wall or an agent that is not in it is in the way.
func (b *deadlockBreaker) play(p *pibt) {
	isSafe := true
	for _, m := range b.schedule {
		from := p.at[m.agent]
		switch {
		case m.tick == b.schedule[0].tick:
			p.next[m.agent] = m.to
			isSafe = isSafe && p.graph.exitsOf(from).has(p.graph.direction(from, m.to))
		case p.next[m.agent] == noCell:
			p.next[m.agent] = from
		}
	}
	isObstructed := func(m scheduledMove) bool {
		return p.occupiedNow.at(m.to) != none && p.next[p.occupiedNow.at(m.to)] == noCell
	}
	if !isSafe || slices.ContainsFunc(b.schedule, isObstructed) {
		clear(p.next)
		b.schedule = nil
	}
	for _, m := range b.schedule {
		p.occupiedNext.set(p.next[m.agent], m.agent)
		p.occupiedNext.set(m.to, m.agent)
	}
}

// release ends a tick: it frees the cells that play reserved, and drops the moves that were made.
func (b *deadlockBreaker) release(p *pibt) {
	played := 0
	for _, m := range b.schedule {
		p.occupiedNext.set(m.to, none)
		if m.tick == b.schedule[0].tick {
			played++
		}
	}
	b.schedule = b.schedule[played:]
}

// forget stops watching an agent that has left or has a new goal, since its old distances mean nothing now.
func (b *deadlockBreaker) forget(a agentID) {
	if b.leader == a {
		b.leader = none
	}
}

// remove drops agent a, and gives its number to the last agent, as Stepper.Remove does.
func (b *deadlockBreaker) remove(a, last agentID) {
	b.forget(a)
	if b.leader == last {
		b.leader = a
	}
	b.schedule = slices.DeleteFunc(b.schedule, func(m scheduledMove) bool { return m.agent == a })
	for i, m := range b.schedule {
		if m.agent == last {
			b.schedule[i].agent = a
		}
	}
}
