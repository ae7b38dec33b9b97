package mapf

import "slices"

// move is an agent's step in a script.
type move struct {
	tick  int
	agent agentID
	to    Cell
}

// scriptWriter turns the legs of a passage into moves for the leader and the crowd. It works
// them out one at a time, and gives each the earliest tick that keeps that order in each cell.
type scriptWriter struct {
	*passage
	pibt  *pibt
	moves []move

	here    roster // by the crowd
	vacated []int  // by cell, the first tick at which it may be entered
	ready   []int  // by agent, the first tick at which it may move

	// Of a breadth-first search for a hole or an agent.
	queue []Cell
	via   []Cell // by cell, the one before it; noCell if not met
}

// maxMoves bounds the memory of a script.
const maxMoves = 1 << 20

func newScriptWriter(p *pibt) *scriptWriter {
	cells := len(p.floor.exits)
	return &scriptWriter{
		passage: &passage{cuts: cuts{floor: p.floor, nodes: make([]cutNode, cells)}, last: make(roster, cells)},
		pibt:    p, here: make(roster, cells), vacated: make([]int, cells), via: make([]Cell, cells),
	}
}

// write returns the moves in the order of their ticks, which are valid until the next call.
// It returns none if one-way steps spoil the passage.
func (w *scriptWriter) write(legs []leg) []move {
	w.moves, w.ready = w.moves[:0], resized(w.ready, len(w.crowd))
	clear(w.ready)
	for a, c := range w.crowd {
		w.here.set(c, agentID(a))
	}
	isPossible := true
	for i := 0; i < len(legs) && isPossible; i++ {
		isPossible = w.makeRoom(legs[i:]) && w.step(legs[i].from, legs[i].to)
	}
	for _, c := range w.crowd {
		w.here.set(c, nobody)
	}
	for _, m := range w.moves {
		for around := w.floor.sides() | only(wait); around != 0; around = around.rest() {
			w.vacated[w.floor.step(m.to, around.first())] = 0
		}
	}
	if !isPossible {
		return nil
	}
	slices.SortStableFunc(w.moves, func(a, b move) int { return a.tick - b.tick })
	return w.moves
}

// makeRoom empties the end of the first leg, and leaves as many holes ahead of the second as that needs.
func (w *scriptWriter) makeRoom(legs []leg) bool {
	l := legs[0]
	anywhere := func(c Cell) bool { return c != l.from }
	if len(legs) == 1 {
		return w.here.at(l.to) == nobody || w.push(l.to, anywhere)
	}
	f := w.forkOf(l.from, l.to, legs[1].to)
	wanted := w.convert(&f, legs[1].holes)
	pocket := func(c Cell) bool { return c != l.from && w.isInPocket(&f, c) }
	rest := func(c Cell) bool { return c != l.from && !w.isInPocket(&f, c) }
	for isPossible := true; isPossible; {
		switch holes, isEmpty := w.holesAmong(f.pocket, l.to, pocket), w.here.at(l.to) == nobody; {
		case !isEmpty && holes > wanted.most:
			isPossible = w.push(l.to, pocket)
		case !isEmpty && holes <= wanted.least:
			isPossible = w.push(l.to, rest)
		case !isEmpty:
			isPossible = w.push(l.to, anywhere)
		case holes < wanted.least:
			isPossible = w.pull(l.to, pocket)
		case holes > wanted.most:
			isPossible = w.pull(l.to, rest)
		default:
			return true
		}
	}
	return false
}

// push empties a cell, by moving everyone between it and the nearest hole of an area one step along.
func (w *scriptWriter) push(from Cell, area func(Cell) bool) bool {
	c := w.nearest(from, area, w.floor.exitsOf, true)
	for ; c != noCell && c != from; c = w.via[c] {
		if !w.step(w.via[c], c) {
			return false
		}
	}
	return c == from
}

// pull brings the nearest agent of an area to an empty cell.
func (w *scriptWriter) pull(to Cell, area func(Cell) bool) bool {
	c := w.nearest(to, area, w.floor.entries, false)
	for ; c != noCell && c != to; c = w.via[c] {
		if !w.step(c, w.via[c]) {
			return false
		}
	}
	return c == to
}

// nearest returns the nearest cell of an area that is a hole, or that is not; or noCell. via leads back from it.
func (w *scriptWriter) nearest(start Cell, area func(Cell) bool, waysOf func(Cell) ways, isHole bool) Cell {
	for _, c := range w.queue {
		w.via[c] = noCell
	}
	w.queue, w.via[start] = append(w.queue[:0], start), start
	for i := 0; i < len(w.queue); i++ {
		for rest := waysOf(w.queue[i]); rest != 0; rest = rest.rest() {
			next := w.floor.step(w.queue[i], rest.first())
			if w.via[next] != noCell || !area(next) {
				continue
			}
			w.queue, w.via[next] = append(w.queue, next), w.queue[i]
			if (w.here.at(next) == nobody) == isHole {
				return next
			}
		}
	}
	return noCell
}

// step moves an agent to an empty cell. It reports false if that would cut it off from its goal, or make the script too long.
func (w *scriptWriter) step(from, to Cell) bool {
	a, d := w.here.at(from), w.floor.direction(from, to)
	if !w.pibt.options(a, from).has(d) || len(w.moves) == maxMoves {
		return false
	}
	tick := max(w.ready[a], w.vacated[to])
	if d.isDiagonal() { // a step that crossed it would enter a cell beside it
		left, right := d.sides()
		for _, beside := range [...]Cell{w.floor.step(from, left), w.floor.step(from, right)} {
			w.vacated[beside] = max(w.vacated[beside], tick+1)
		}
	}
	w.ready[a], w.vacated[from] = tick+1, max(w.vacated[from], tick)
	w.moves = append(w.moves, move{tick, a, to})
	w.here.set(from, nobody)
	w.here.set(to, a)
	w.crowd[a] = to
	return true
}
