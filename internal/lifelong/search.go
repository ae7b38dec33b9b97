package lifelong

import (
	"math/bits"

	"github.com/astar/astar/internal/roadmap"
)

// label is a node of the search: the agent has come to a node at a tick, or has stayed there to the end of the window.
type label struct {
	node      roadmap.Node
	parent    int32
	next      int32 // in its bucket of the open set
	cost      int32
	penalty   int32
	displaced agentID // the last agent that the path displaces, or none
	tick      uint8   // at most the window's last
	departure uint8   // the tick at which it left its parent's node
	pose      uint8   // the heading, and hasArrived
}

// searcher holds the state of the search for one agent's path.
type searcher struct {
	labels []label
	heads  [buckets]int32       // by cost and penalty, the last label that was pushed
	filled [buckets / 64]uint64 // a bit for each bucket that has labels
	closed []uint32             // by node and tick, the stamp of a search, and a bit for each pose that it has expanded
	stamp  uint32
	stays  [maxWindow + 1]label // by tick, the label of standing until then at the node that is being expanded
	work   int64                // the labels expanded in this tick

	order     []agentID
	firmUntil []uint8 // by agent, the last tick at which it may not be displaced
	earliest  int     // the same, for all
	limit     int32
	slack     int64

	mayDisplace               bool
	basePenalty, penaltyRange int32
	salt                      uint32 // it gives each agent a penalty within the range
}

// begin gets a worker ready for a tick.
func (w *worker) begin() {
	s := w.stepper
	if size := s.graph.Len() * w.ticks; len(w.closed) < size {
		w.closed = make([]uint32, size)
	}
	w.work, w.order, w.firmUntil = 0, w.order[:0], w.firmUntil[:0]
	for a := range s.count() {
		w.order, w.firmUntil = append(w.order, a), append(w.firmUntil, s.agents[a].committed)
	}
}

const hasArrived = 4

const (
	idleTurnCost = 1
	idleStepCost = 2
)

const buckets = 256

// search finds an agent's path of least cost plus penalties, and writes it into the plan's states. It reports false if every path costs more than a limit.
func (w *worker) search(a agentID, limit int32, mayDisplace bool) (cost int32, ok bool) {
	path, ag := w.path(a), &w.stepper.agents[a]
	w.stamp += 1 << 8
	if w.stamp == 0 {
		clear(w.closed)
		w.stamp = 1 << 8
	}
	first := ag.committed
	root := label{node: path[first].node, parent: none, displaced: none, tick: first, pose: uint8(path[first].heading)}
	if ag.guide == nil || root.node == ag.guide.Goal {
		root.pose |= hasArrived
	}
	w.labels, w.filled, w.limit, w.mayDisplace = w.labels[:0], [buckets / 64]uint64{}, limit, mayDisplace
	w.push(&root)
	for i := w.pop(); i != none; i = w.pop() {
		l := &w.labels[i]
		if int(l.tick) == w.ticks-1 {
			w.trace(path, i)
			return l.cost, true
		}
		closed := &w.closed[int(l.node)*w.ticks+int(l.tick)]
		if *closed&^0xff != w.stamp {
			*closed = w.stamp
		}
		if *closed>>l.pose&1 == 0 {
			*closed |= 1 << l.pose
			w.expand(i, ag)
		}
	}
	return 0, false
}

func (w *worker) expand(i int32, ag *agent) {
	s, l := w.stepper, w.labels[i]
	w.work++
	h, isFree, last := roadmap.Heading(l.pose%4), l.pose&hasArrived != 0, w.ticks-1
	var distance, standCost int32
	if !isFree {
		distance, standCost = ag.guide.At(l.node, h), ag.standCost
	}
	// stays[t] is the label of standing here until tick t.
	here, stays, until := w.holders[int(l.node)*w.ticks:][:w.ticks], &w.stays, int(l.tick)
	l.parent = i
	for stays[until] = l; until < last; until++ {
		if other := here[until+1] - 1; other != none && other != l.displaced && !w.displace(&l, other, until+1) || w.isFirm(here[until+1]-1, until+1) {
			break
		}
		l.cost += standCost
		stays[until+1] = l
	}
	arrival := int(l.tick)
	if until == last {
		w.pushStay(&l, ag, distance, last-arrival)
	}
	firstExit := s.graph.Exits.First[l.node]
	for j, arc := range s.graph.Exits.Row(l.node) {
		turns, heading := h.TurnsTo(arc.Heading), arc.Arrive(h).Heading
		if arrival+int(turns) > min(until, last-1) || isFree && !s.mayTake(nil, l.node, arc.To) || !isFree && !s.mayTake(ag.guide, l.node, arc.To) {
			continue
		}
		pose, regret := uint8(heading)|l.pose&hasArrived, turns*idleTurnCost+idleStepCost*int32(arc.Ticks)
		if !isFree {
			after := ag.guide.At(arc.To, heading)
			turned := ag.guide.At(l.node, heading)
			regret = stepRegret(s.guidance.weights[int(firstExit)+j], turned, after) + turned - distance
			if arc.To == ag.guide.Goal {
				pose |= hasArrived
			}
		}
		there, met := w.holders[int(arc.To)*w.ticks:][:w.ticks], agentID(-2)
		for tick := arrival + int(turns); tick <= min(until, last-1) && stays[tick].cost+regret <= w.limit; tick++ {
			other := there[tick+1] - 1
			if other == met && arc.Ticks == 1 {
				continue // leaving sooner and waiting there is as good
			}
			met = -2
			if w.isFirm(other, tick+1) || s.isReserved(arc.To, tick+1) || s.isReserved(arc.Crossing, tick+1) {
				continue
			}
			next := stays[tick]
			if other != none && other != next.displaced && !w.displace(&next, other, tick+1) || !w.meetAlong(&next, arc, tick) {
				continue
			}
			if next.displaced == stays[tick].displaced || next.displaced == other {
				met = other
			}
			next.node, next.pose, next.cost = arc.To, pose, next.cost+regret
			next.departure, next.tick = uint8(tick), uint8(min(tick+int(arc.Ticks), last))
			w.push(&next)
		}
	}
}

// pushStay offers to stand until the end of the window, turned as far toward the goal as some ticks allow.
func (w *worker) pushStay(l *label, ag *agent, distance int32, ticks int) {
	if l.pose&hasArrived == 0 && w.stepper.graph.Turns {
		h, least := roadmap.Heading(l.pose), distance
		for _, quarters := range [...]int{1, 3, 2} {
			if d := ag.guide.At(l.node, h.Turn(quarters)); d < least && (quarters != 2 || ticks > 1) {
				least, l.pose = d, uint8(h.Turn(quarters))
			}
		}
		l.cost += least - distance
	}
	l.tick, l.departure = uint8(w.ticks-1), uint8(w.ticks-1)
	if l.cost <= w.limit {
		w.push(l)
	}
}

// meetAlong charges a label for all that a step displaces, but for the holder of its far end at the first tick.
func (w *worker) meetAlong(l *label, arc roadmap.Arc, tick int) bool {
	if arc.Ticks == 1 {
		if other := w.holder(arc.To, 0); tick == 0 && other != none && other == w.holder(arc.To, 1) {
			if facing := w.stepper.agents[other].facing; facing == none || facing == l.node {
				return false
			}
		}
		return w.meet(l, w.opponent(l.node, arc.To, tick), tick+1) && (arc.Crossing == none || w.meet(l, w.holder(arc.Crossing, tick+1), tick+1))
	}
	end := tick + int(arc.Ticks)
	for t := tick + 1; t <= min(end, w.ticks-1); t++ {
		if !w.meet(l, w.holder(arc.To, t), t) || t < end && !w.meet(l, w.holder(l.node, t), t) ||
			arc.Crossing != none && !w.meet(l, w.holder(arc.Crossing, t), t) {
			return false
		}
	}
	return true
}

// meet charges a label for displacing an agent, which may be none, at a tick. It reports false if that is not allowed.
func (w *worker) meet(l *label, other agentID, tick int) bool {
	return other == none || !w.isFirm(other, tick) && (other == l.displaced || w.displace(l, other, tick))
}

func (w *worker) isFirm(other agentID, tick int) bool {
	return other != none && tick <= max(int(w.firmUntil[other]), w.earliest)
}

func (w *worker) displace(l *label, other agentID, tick int) bool {
	if l.displaced != none || !w.mayDisplace || w.isFirm(other, tick) {
		return false
	}
	l.displaced = other
	l.penalty += w.basePenalty + int32((uint32(other)+w.salt)*0x9e3779b1*w.salt>>24)*w.penaltyRange>>8
	return true
}

func (w *worker) push(l *label) {
	bucket := uint(min(l.cost+l.penalty, buckets-1)) % buckets
	l.next = none
	if w.filled[bucket/64]>>(bucket%64)&1 != 0 {
		l.next = w.heads[bucket]
	}
	w.filled[bucket/64] |= 1 << (bucket % 64)
	w.heads[bucket] = int32(len(w.labels))
	w.labels = append(w.labels, *l)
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
			if s.heading.Turn(-1) == to {
				s.heading = to
			} else if s.heading != to {
				s.heading = s.heading.Turn(1)
			}
			path[tick] = s
		}
		if l.node != before.node {
			s = s.begin(g.Exits.Items[g.Find(before.node, l.node)])
			for tick := l.departure + 1; tick <= l.tick; tick++ {
				path[tick], s = s, s.next()
			}
		}
	}
}

// regret returns what search would make of a path.
func (s *Stepper) regret(a agentID) (cost int32) {
	ag, path := &s.agents[a], s.path(a)
	guide := ag.guide
	for tick := int(ag.committed); tick+1 < len(path); tick++ {
		now, next := path[tick], path[tick+1]
		if now.left > 0 {
			continue
		}
		if guide != nil && now.node == guide.Goal {
			guide = nil
		}
		to, weight, idleCost := next.node, ag.standCost, int32(0)
		if next.left > 0 {
			to = next.ahead
		}
		if to != now.node {
			arc := s.graph.Find(now.node, to)
			weight, idleCost = s.guidance.weights[arc], idleStepCost*int32(s.graph.Exits.Items[arc].Ticks)
		} else if next.heading != now.heading {
			idleCost = idleTurnCost
		}
		if guide == nil {
			cost += idleCost
		} else if to != now.node {
			cost += stepRegret(weight, guide.At(now.node, now.heading), guide.At(to, next.heading))
		} else {
			cost += weight + guide.At(to, next.heading) - guide.At(now.node, now.heading)
		}
	}
	return cost
}

// stepRegret returns the regret of a step between two distances. It would be below 0 only under a toll or an old table.
// It has a ceiling, so that agents can be pushed even where the way back is long.
func stepRegret(weight, before, after int32) int32 {
	return min(max(weight+after-before, 0), int32(P.Cap))
}
