package mapf

import "slices"

// rescue breaks the deadlocks that pibt, which looks one tick ahead, can get into in narrow places.
//
// It watches the leader: the agent that has been under way longest. If that one has come no nearer for
// some time, it gets a script of moves that bring it nearer, and the crowd out of its way. Those who have
// a part in the script play it out, and the rest keep off their cells.
type rescue struct {
	leader  agentID
	nearest int // the least distance that the leader has had
	stalled int // the ticks since then

	writer *scriptWriter
	legs   []leg
	script []move // what is left of it
}

const (
	patience     = 8 // ticks; it doubles with each search that finds no way
	maxDoublings = 5
	rescueSteps  = 4 // how much nearer a script must bring the leader
)

func (s *Stepper) watchLeader() {
	r := &s.rescue
	i := slices.IndexFunc(s.order, s.isUnderWay)
	if i < 0 || len(r.script) > 0 {
		return
	}
	leader := s.order[i]
	fd, failures := s.members[leader].field, &s.members[leader].failures
	distance := fd.distance(s.positions[leader], s.wave)
	r.stalled++
	if leader != r.leader || distance < r.nearest {
		r.leader, r.nearest, r.stalled = leader, distance, 0
	}
	if r.stalled < patience<<min(*failures, maxDoublings) {
		return
	}
	r.writer.crowd = append(r.writer.crowd[:0], s.positions...)
	r.legs = r.writer.find(r.legs[:0], s.positions[leader], fd.field, max(min(r.nearest, distance)-rescueSteps, 0), s.wave)
	r.script, r.stalled = r.writer.write(r.legs), 0
	if len(r.script) > 0 {
		*failures = 0
		return
	}
	*failures++
	r.leader = nobody
	s.order = append(slices.Delete(s.order, i, i+1), leader)
}

// play makes this tick's moves of the script, holds the agents that have later ones, and claims the cells of those.
// It gives the script up if a wall or a newcomer is in its way.
func (r *rescue) play(p *pibt) {
	isSafe := true
	for _, m := range r.script {
		from := p.at[m.agent]
		switch {
		case m.tick == r.script[0].tick:
			p.next[m.agent] = m.to
			isSafe = isSafe && p.floor.exitsOf(from).has(p.floor.direction(from, m.to))
		case p.next[m.agent] == noCell:
			p.next[m.agent] = from
		}
	}
	isNewcomer := func(m move) bool { return p.here.at(m.to) != nobody && p.next[p.here.at(m.to)] == noCell }
	if !isSafe || slices.ContainsFunc(r.script, isNewcomer) {
		clear(p.next)
		r.script = nil
	}
	for _, m := range r.script {
		p.claims.set(p.next[m.agent], m.agent)
		p.claims.set(m.to, m.agent)
	}
}

// release ends a tick of the script.
func (r *rescue) release(p *pibt) {
	played := 0
	for _, m := range r.script {
		p.claims.set(m.to, nobody)
		if m.tick == r.script[0].tick {
			played++
		}
	}
	r.script = r.script[played:]
}

// forget stops watching an agent, whose distances no longer compare.
func (r *rescue) forget(a agentID) {
	if r.leader == a {
		r.leader = nobody
	}
}

// remove follows Stepper.Remove.
func (r *rescue) remove(a, last agentID) {
	r.forget(a)
	if r.leader == last {
		r.leader = a
	}
	r.script = slices.DeleteFunc(r.script, func(m move) bool { return m.agent == a })
	for i, m := range r.script {
		if m.agent == last {
			r.script[i].agent = a
		}
	}
}
