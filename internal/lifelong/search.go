package lifelong

import (
	"math"
	"math/bits"
	"slices"

	"github.com/astar/astar/internal/roadmap"
)

// label is a node of the search: the agent has come to a node at a tick, or has stayed there to the end of the window.
type label struct {
	node      roadmap.Node
	parent    int32
	next      int32 // in its bucket of the open set
	cost      int32
	displaced agentID // the agent that the path displaces, or none
	tick      uint8   // at most the window's last
	departure uint8   // the tick at which it left its parent's node
	pose      uint8   // the heading, and hasArrived
}

// searcher holds the state of the search for one agent's path.
type searcher struct {
	labels []label
	heads  [buckets]int32       // by cost plus penalty, the last label that was pushed
	filled [buckets / 64]uint64 // a bit for each bucket that has labels
	closed []uint32             // by node and tick, the stamp of a search, and a bit for each pose that it has expanded
	stamp  uint32
	limit  int32 // the most that a path may cost
	bound  int32 // the least cost plus penalty of a whole path so far
	work   int64 // the labels expanded in this tick

	firmUntil   []uint8 // by agent, the last tick at which it may not be displaced
	earliest    int     // the same, for all
	basePenalty int32   // for displacing an agent
	salt        uint32  // it adds up to a wait to each agent's penalty
}

// A pose is a heading, and whether the agent has been at its goal. After that, it only makes way.
const hasArrived, poses = 4, 8

// buckets is the size of the open set. Keys past it share the last bucket, since few paths that cost so much are kept.
const buckets = 256

// search finds an agent's path of least cost plus penalty, and writes it into the plan's states. The path may displace one other agent,
// for a penalty, if that is allowed. It reports false if every path costs more than a limit.
//
// It is safe-interval path planning (Phillips and Likhachev, 2011). Regrets are reduced costs, so their order is that of A*.
func (w *worker) search(a agentID, limit int32, mayDisplace bool) (cost int32, ok bool) {
	path, ag := w.path(a), &w.stepper.agents[a]
	w.stamp += 1 << poses
	if w.stamp == 0 {
		clear(w.closed)
		w.stamp = 1 << poses
	}
	first := &path[ag.committed]
	pose, displaced := uint8(first.heading), agentID(none)
	if ag.guide == nil || first.node == ag.guide.Goal {
		pose |= hasArrived
	}
	if !mayDisplace {
		displaced = a // no other label will match this one
	}
	w.labels, w.filled, w.limit, w.bound = w.labels[:0], [buckets / 64]uint64{}, limit, math.MaxInt32
	w.push(none, first.node, 0, displaced, int(ag.committed), 0, pose)
	for i := w.pop(); i != none; i = w.pop() {
		l := &w.labels[i]
		if int(l.tick) == w.ticks-1 {
			w.trace(path, i)
			return l.cost, true
		}
		closed := &w.closed[int(l.node)*w.ticks+int(l.tick)]
		if *closed>>poses != w.stamp>>poses {
			*closed = w.stamp
		}
		if *closed>>l.pose&1 == 0 {
			*closed |= 1 << l.pose
			w.expand(i, ag)
		}
	}
	return 0, false
}

// stay is how long an agent can remain at the node that is being expanded.
type stay struct {
	label       int32
	until       int     // the last tick at which it can set off
	undisturbed int     // to remain beyond this tick, it must displace the intruder
	intruder    agentID // or the agent that its path has displaced already
	standCost   int32
}

// expand offers to remain at a label's node until the end of the window, and each step out of it.
func (w *worker) expand(i int32, ag *agent) {
	s, l := w.stepper, &w.labels[i]
	w.work++
	node, cost, before, arrival, last := l.node, l.cost, l.displaced, int(l.tick), w.ticks-1
	h, arrived, guide := roadmap.Heading(l.pose%4), l.pose&hasArrived, ag.guide
	var distance, standCost int32
	if arrived == 0 {
		distance, standCost = guide.At(node, h), ag.standCost
	} else {
		guide = nil
	}
	here, until, undisturbed, intruder := w.holders[int(node)*w.ticks:][:w.ticks], arrival, last, before
	for ; until < last; until++ {
		if other := here[until+1] - 1; other != none {
			if w.meet(intruder, other, until+1) == barred {
				break
			}
			intruder, undisturbed = other, min(undisturbed, until)
		}
	}
	if until == last {
		heading, gain := h, int32(0)
		if guide != nil && s.graph.Turns {
			heading, gain = bestHeading(guide, node, h, last-arrival)
		}
		w.push(i, node, cost+int32(last-arrival)*standCost-gain, intruder, last, last, uint8(heading)|arrived)
	}
	st := stay{i, min(until, last-1), undisturbed, intruder, standCost}
	exits := &s.graph.Exits
	for j := exits.First[node]; j < exits.First[node+1]; j++ {
		arc := &exits.Items[j]
		turns, heading := h.TurnsTo(arc.Heading), arc.Arrive(h).Heading
		if arrival+int(turns) > st.until || !s.mayTake(guide, node, arc.To) {
			continue
		}
		pose, total := uint8(heading)|arrived, cost+turns*idleTurnCost+idleStepCost*int32(arc.Ticks)
		if guide != nil {
			turned := guide.At(node, heading)
			total = cost + turns*standCost + turned - distance + stepRegret(s.guidance.weights[j], turned, guide.At(arc.To, heading))
			if arc.To == guide.Goal {
				pose |= hasArrived
			}
		}
		w.offer(&st, arc, arrival+int(turns), total, pose)
	}
}

// offer pushes a step that can set off from a tick on, at some total cost. It does so at the first tick of each span in which the far end has one holder, or none.
func (w *worker) offer(st *stay, arc *roadmap.Arc, tick int, total int32, pose uint8) {
	from, before := w.labels[st.label].node, w.labels[st.label].displaced
	there, offered := w.holders[int(arc.To)*w.ticks:][:w.ticks], agentID(barred)
	isPlain := arc.Ticks == 1 && arc.Crossing == none && w.stepper.now >= w.stepper.deadlock.busyUntil
	for ; tick <= st.until && total <= w.limit; tick, total = tick+1, total+st.standCost {
		other := there[tick+1] - 1
		if other == offered && isPlain {
			continue // leaving sooner and waiting there is as good
		}
		displaced := before
		if tick > st.undisturbed {
			displaced = st.intruder
		}
		met := w.meet(displaced, other, tick+1)
		displaced, offered = met, barred
		if met != barred && (!isPlain || there[tick] != 0) {
			displaced = w.meetAlong(met, from, arc, tick)
		}
		if displaced == barred {
			continue
		}
		if displaced == met {
			offered = other
		}
		w.push(st.label, arc.To, total, displaced, min(tick+int(arc.Ticks), w.ticks-1), tick, pose)
	}
}

// bestHeading returns the heading that is nearest to the goal, of those that an agent can turn to in some ticks, and how much nearer it is.
func bestHeading(guide *table, v roadmap.Node, h roadmap.Heading, ticks int) (best roadmap.Heading, gain int32) {
	best, distance := h, guide.At(v, h)
	for _, quarters := range [...]int{1, 3, 2} {
		if saved := distance - guide.At(v, h.Turn(quarters)); saved > gain && (quarters != 2 || ticks > 1) {
			best, gain = h.Turn(quarters), saved
		}
	}
	return best, gain
}

// barred stands in place of the displaced agent, for a path that is not allowed.
const barred = none - 1

// meet returns the agent that a path displaces, once it has also met another at a tick. Either may be none.
func (w *worker) meet(displaced, other agentID, tick int) agentID {
	switch {
	case other == none:
		return displaced
	case displaced != none && displaced != other, tick <= max(int(w.firmUntil[other]), w.earliest):
		return barred
	}
	return other
}

// meetAlong is meet for all that is in the way of a step which sets off at a tick.
func (w *worker) meetAlong(displaced agentID, from roadmap.Node, arc *roadmap.Arc, tick int) agentID {
	s := w.stepper
	if s.isReserved(arc.To, tick+1) || s.isReserved(arc.Crossing, tick+1) {
		return barred
	}
	if other := w.holder(arc.To, 0); tick == 0 && other != none && other == w.holder(arc.To, 1) {
		if facing := s.agents[other].facing; facing == none || facing == from {
			return barred // it has no time to turn away
		}
	}
	if arc.Ticks == 1 {
		displaced = w.meet(displaced, w.opponent(from, arc.To, tick), tick+1)
	}
	end := tick + int(arc.Ticks)
	for t := tick + 1; t <= min(end, w.ticks-1) && displaced != barred; t++ {
		displaced = w.meet(displaced, w.holder(arc.To, t), t)
		if t < end {
			displaced = w.meet(displaced, w.holder(from, t), t)
		}
		if arc.Crossing != none {
			displaced = w.meet(displaced, w.holder(arc.Crossing, t), t)
		}
	}
	return displaced
}

// push adds a label, unless it costs too much or a whole path is known that is better.
func (w *worker) push(parent int32, node roadmap.Node, cost int32, displaced agentID, tick, departure int, pose uint8) {
	key := cost
	if displaced != none {
		key += w.basePenalty + int32((uint32(displaced)+w.salt)*0x9e3779b1*w.salt>>24)*waitWeight>>8
	}
	if key > w.bound || cost > w.limit {
		return
	}
	if tick == w.ticks-1 {
		w.bound = key
	}
	bucket, next, i := uint(min(key, buckets-1))%buckets, int32(none), len(w.labels)
	if w.filled[bucket/64]>>(bucket%64)&1 != 0 {
		next = w.heads[bucket]
	}
	w.filled[bucket/64] |= 1 << (bucket % 64)
	w.heads[bucket] = int32(i)
	w.labels = slices.Grow(w.labels, 1)[:i+1]
	l := &w.labels[i] // filling it in place is much quicker than appending a copy
	l.node, l.parent, l.next, l.cost, l.displaced = node, parent, next, cost, displaced
	l.tick, l.departure, l.pose = uint8(tick), uint8(departure), pose
}

func (w *worker) pop() int32 {
	for word, filled := range w.filled {
		if filled != 0 {
			bucket := uint(64*word+bits.TrailingZeros64(filled)) % buckets
			i := w.heads[bucket]
			if w.heads[bucket] = w.labels[i].next; w.heads[bucket] == none {
				w.filled[word] &= filled - 1
			}
			return i
		}
	}
	return none
}

func (w *worker) trace(path []state, last int32) {
	g := w.stepper.graph
	for l := &w.labels[last]; l.parent != none; l = &w.labels[l.parent] {
		before := &w.labels[l.parent]
		s, to := standing(before.node, roadmap.Heading(before.pose%4)), roadmap.Heading(l.pose%4)
		for tick := before.tick + 1; tick <= l.departure; tick++ {
			s.heading = s.heading.Toward(to)
			path[tick] = s
		}
		if l.node != before.node {
			s = s.begin(g.Between(before.node, l.node))
			for tick := l.departure + 1; tick <= l.tick; tick++ {
				path[tick], s = s, s.next()
			}
		}
	}
}
