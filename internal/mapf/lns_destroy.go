package mapf

import "slices"

// addOccupant adds the agent that is on a cell at a tick, if there is one and the neighbourhood has room.
func (w *worker) addOccupant(agents []agentID, c Cell, tick, size int) []agentID {
	w.Work++
	if len(agents) == size || !w.isOccupied(c, tick) {
		return agents
	}
	w.Work += len(w.Paths) / 64
	if a := w.configs.agentAt(c, tick); !slices.Contains(agents, a) {
		return append(agents, a)
	}
	return agents
}

// AddBlockers implements [lns.Engine].
func (w *worker) AddBlockers(agents []agentID, a agentID, size int) []agentID {
	path, fd := w.Paths[a], w.fields[a]
	for tick := path.cost() - 1; tick >= w.distances[a]; tick-- {
		agents = w.addOccupant(agents, fd.goal, tick, size)
	}
	tick := w.Random.IntN(path.cost() + 1)
	if w.Random.IntN(2) == 0 {
		tick = 0
	}
	for c := path[tick]; len(agents) < size; tick++ {
		closer := fd.closer(c, nil)
		if closer == 0 {
			break
		}
		d := w.anyOf(closer)
		next := w.graph.step(c, d)
		if w.blocked(c.tile(), tick, d)&c.bit() != 0 {
			agents = w.addOccupant(agents, next, tick, size)
		}
		c = next
		agents = w.addOccupant(agents, c, tick+1, size)
	}
	return agents
}

// AddNearby implements [lns.Engine].
func (w *worker) AddNearby(agents []agentID, a agentID, size int) []agentID {
	path, fd := w.Paths[a], w.fields[a]
	tick := w.Random.IntN(path.cost() + 1)
	for range path.cost() {
		tick = (tick + 1) % path.cost()
		if !fd.closer(path[tick], nil).has(w.graph.direction(path[tick], path[tick+1])) {
			break
		}
	}
	c := path[tick]
	for range 4 * size {
		c = w.graph.step(c, w.anyOf(w.graph.exitsOf(c)|setOf(wait)))
		agents = w.addOccupant(agents, c, max(tick+w.Random.IntN(5)-2, 0), size)
	}
	return agents
}

func (w *worker) anyOf(choices directionSet) direction {
	return choices.nth(w.Random.IntN(choices.count()))
}
