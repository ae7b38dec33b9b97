package mapf

import "slices"

// gather chooses a group round an agent that is delayed, in the order in which to route them.
func (w *worker) gather(group []agentID, t tactic) []agentID {
	delays := w.im.delays
	first, _ := slices.BinarySearch(delays, 1+w.random.IntN(delays[len(delays)-1]))
	group = append(group, agentID(first))
	for tries := 0; tries < t.size.choice && len(group) < t.size.choice; tries++ {
		group = t.gatherer.choice(w, group, group[w.random.IntN(len(group))], t.size.choice)
	}
	rest := group[min(w.random.IntN(4), 1):] // the delayed one mostly goes first
	w.random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	return group
}

// meet adds the agent that is at a cell, if there is one and the group has room.
func (w *worker) meet(group []agentID, c Cell, tick, size int) []agentID {
	w.work++
	if len(group) == size || !w.isOccupied(c, tick) {
		return group
	}
	w.work += len(w.im.paths) / 64
	if a := w.im.history.who(c, tick); !slices.Contains(group, a) {
		return append(group, a)
	}
	return group
}

// addBlockers adds those who would be in an agent's way, if it went straight to its goal from some tick and stayed there.
func (w *worker) addBlockers(group []agentID, a agentID, size int) []agentID {
	path, fd := w.im.paths[a], w.im.fields[a]
	for tick := path.cost() - 1; tick >= w.im.distances[a]; tick-- {
		group = w.meet(group, fd.goal, tick, size)
	}
	tick := w.random.IntN(path.cost() + 1)
	if w.random.IntN(2) == 0 {
		tick = 0
	}
	for c := path[tick]; len(group) < size; tick++ {
		closer := fd.closer(c, nil)
		if closer == 0 {
			break
		}
		d := w.anyOf(closer)
		next := w.floor.step(c, d)
		if w.barred(c.tile(), tick, d)&c.bit() != 0 {
			group = w.meet(group, next, tick, size)
		}
		c = next
		group = w.meet(group, c, tick+1, size)
	}
	return group
}

// addBystanders adds those who are near an agent at a tick when it loses time.
func (w *worker) addBystanders(group []agentID, a agentID, size int) []agentID {
	path, fd := w.im.paths[a], w.im.fields[a]
	tick := w.random.IntN(path.cost() + 1)
	for range path.cost() {
		tick = (tick + 1) % path.cost()
		if !fd.closer(path[tick], nil).has(w.floor.direction(path[tick], path[tick+1])) {
			break
		}
	}
	c := path[tick]
	for range 4 * size {
		c = w.floor.step(c, w.anyOf(w.floor.exitsOf(c)|only(wait)))
		group = w.meet(group, c, max(tick+w.random.IntN(5)-2, 0), size)
	}
	return group
}

func (w *worker) anyOf(choices ways) direction {
	for range w.random.IntN(choices.count()) {
		choices = choices.rest()
	}
	return choices.first()
}
