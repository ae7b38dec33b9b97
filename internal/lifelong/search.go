package lifelong

import "github.com/astar/astar/internal/roadmap"

// label is a node of the space-time search.
type label struct {
	node      roadmap.Node
	parent    int32
	cost      int32
	penalty   int32
	displaced agentID // the last agent that the path displaces, or none
	tick      uint8
	pose      uint8 // the heading, and hasArrived
	count     uint8 // how many it displaces
}

const hasArrived = 4

const labelBits, tickBits = 26, 6

// search finds an agent's path of least cost plus penalties, and writes it into the plan's states. It reports false if every path costs more than a limit.
func (w *worker) search(a agentID, limit int32, mayDisplace uint8) (cost int32, ok bool) {
	s, path, ag := w.stepper, w.path(a), &w.stepper.agents[a]
	w.stamp += 1 << 8
	if w.stamp == 0 {
		clear(w.closed)
		w.stamp = 1 << 8
	}
	first := int(ag.committed)
	root := label{node: path[first].node, parent: none, displaced: none, tick: uint8(first), pose: uint8(path[first].heading)}
	guide := ag.guide
	if guide != nil && root.node == guide.Goal {
		root.pose |= hasArrived
	}
	w.labels, w.open = append(w.labels[:0], root), append(w.open[:0], 0)
	w.limit, w.mayDisplace = limit, mayDisplace
	ticks := w.ticks
	for len(w.open) > 0 {
		i := w.pop()
		l := w.labels[i]
		tick := int(l.tick)
		if tick >= ticks-1 {
			w.trace(path, i)
			return l.cost, true
		}
		closed := &w.closed[int(l.node)*ticks+tick]
		if *closed&^0xff != w.stamp {
			*closed = w.stamp
		}
		if *closed>>l.pose&1 != 0 {
			continue
		}
		*closed |= 1 << l.pose
		w.work++
		h, discount := roadmap.Heading(l.pose%4), s.discounts[tick]
		isFree := guide == nil || l.pose&hasArrived != 0
		var distance int32
		if !isFree {
			distance = guide.At(l.node, h)
		}
		stay := l
		stay.parent, stay.tick = i, l.tick+1
		if w.meet(&stay, w.holder(l.node, tick+1), tick+1) {
			if isFree {
				w.push(stay, 0)
			} else {
				w.push(stay, discount*waitWeight)
			}
			for quarters := 1; quarters < 4 && s.graph.Turns; quarters += 2 {
				turned := h.Turn(quarters)
				stay.pose = l.pose&hasArrived | uint8(turned)
				if isFree {
					w.push(stay, idleTurnCost)
				} else {
					w.push(stay, discount*(waitWeight+guide.At(l.node, turned)-distance))
				}
			}
		}
		firstExit := s.graph.Exits.First[l.node]
		for j, arc := range s.graph.Exits.Row(l.node) {
			if arc.Heading != h && arc.Heading != roadmap.AnyHeading {
				continue
			}
			next := l
			next.parent, next.node, next.tick = i, arc.To, uint8(min(tick+int(arc.Ticks), ticks-1))
			var regret int32
			if isFree {
				if s.components[arc.To] != s.components[l.node] {
					continue
				}
				regret = idleStepCost * int32(arc.Ticks)
			} else {
				after := guide.At(arc.To, h)
				if after == roadmap.Far {
					continue
				}
				regret = discount * min(max(s.weights[int(firstExit)+j]+after-distance, 0), maxRegret)
				if arc.To == guide.Goal {
					next.pose |= hasArrived
				}
			}
			if s.isReserved != nil && s.isReserved[arc.To] {
				continue
			}
			if w.meetAlong(&next, l.node, arc, tick) {
				w.push(next, regret)
			}
		}
	}
	return 0, false
}

const maxRegret = 1 << 16

func (w *worker) meetAlong(l *label, from roadmap.Node, arc roadmap.Arc, tick int) bool {
	if tick == 0 {
		if other := w.holder(arc.To, 1); other != none && other == w.holder(arc.To, 0) && (w.stepper.agents[other].facing == none || w.stepper.agents[other].facing == from) {
			return false
		}
	}
	if arc.Ticks == 1 && !w.meet(l, w.opponent(from, arc.To, tick), tick+1) {
		return false
	}
	for t := tick + 1; t <= int(l.tick); t++ {
		if !w.meet(l, w.holder(arc.To, t), t) ||
			t < tick+int(arc.Ticks) && !w.meet(l, w.holder(from, t), t) ||
			arc.Crossing != none && !w.meet(l, w.holder(arc.Crossing, t), t) {
			return false
		}
	}
	return true
}

// meet charges a label for displacing an agent, which may be none, at a tick. It reports false if that is not allowed.
func (w *worker) meet(l *label, other agentID, tick int) bool {
	return other == none || w.displace(l, other, tick)
}

func (w *worker) displace(l *label, other agentID, tick int) bool {
	if tick <= max(int(w.stepper.agents[other].committed), int(w.firmUntil[other])) {
		return false
	}
	if other == l.displaced {
		return true
	}
	if l.count == w.mayDisplace || w.visits[other] >= uint8(P.Visits) {
		return false
	}
	l.displaced = other
	l.count++
	l.penalty += w.basePenalty + int32((uint32(other)+w.salt)*0x9e3779b1*w.salt>>24)*w.penaltyRange>>8
	return true
}

func (w *worker) push(l label, regret int32) {
	l.cost += regret
	if l.cost > w.limit {
		return
	}
	if closed := w.closed[int(l.node)*w.ticks+int(l.tick)]; closed&^0xff == w.stamp && closed>>l.pose&1 != 0 {
		return
	}
	w.noise = w.noise*1664525 + 1013904223
	key := uint64(l.cost+l.penalty)<<(labelBits+tickBits+2) | uint64(63-l.tick)<<(labelBits+2) | uint64(w.noise>>30)<<labelBits | uint64(len(w.labels))
	w.labels = append(w.labels, l)
	open := append(w.open, key)
	i := len(open) - 1
	for ; i > 0 && open[(i-1)/2] > key; i = (i - 1) / 2 {
		open[i] = open[(i-1)/2]
	}
	open[i], w.open = key, open
}

func (w *worker) pop() int32 {
	open := w.open
	top, last := open[0], open[len(open)-1]
	open = open[:len(open)-1]
	w.open = open
	i := 0
	for child := 1; child < len(open); child = 2*i + 1 {
		if child+1 < len(open) && open[child+1] < open[child] {
			child++
		}
		if last <= open[child] {
			break
		}
		open[i], i = open[child], child
	}
	if len(open) > 0 {
		open[i] = last
	}
	return int32(top % (1 << labelBits))
}

func (w *worker) trace(path []state, last int32) {
	g := w.stepper.graph
	for l := &w.labels[last]; l.parent != none; l = &w.labels[l.parent] {
		before := &w.labels[l.parent]
		s := standing(before.node, roadmap.Heading(l.pose%4))
		if l.node != before.node {
			s = s.begin(g.Exits.Items[g.Find(before.node, l.node)])
		}
		for tick := before.tick + 1; tick <= l.tick; tick++ {
			path[tick], s = s, s.next()
		}
	}
}

// costOf returns what search would make of a path.
func (s *Stepper) costOf(a agentID, path []state) (cost int32) {
	ag := &s.agents[a]
	guide := ag.guide
	for tick := int(ag.committed); tick+1 < len(path); tick++ {
		now, next := path[tick], path[tick+1]
		if now.left > 0 {
			continue
		}
		if guide != nil && now.node == guide.Goal {
			guide = nil
		}
		to, weight, idleCost := next.node, int32(waitWeight), int32(0)
		if next.left > 0 {
			to = next.ahead
		}
		if to != now.node {
			arc := s.graph.Find(now.node, to)
			weight, idleCost = s.weights[arc], idleStepCost*int32(s.graph.Exits.Items[arc].Ticks)
		} else if next.heading != now.heading {
			idleCost = idleTurnCost
		}
		if guide == nil {
			cost += idleCost
		} else {
			cost += s.discounts[tick] * min(max(weight+guide.At(to, next.heading)-guide.At(now.node, now.heading), 0), maxRegret)
		}
	}
	return cost
}
