package mapf

import (
	"slices"

	"github.com/astar/astar/internal/pebble"
)

// scheduledMove is one agent's step at one tick of a schedule.
type scheduledMove struct {
	tick  int32
	agent agentID
	to    Cell
}

// timetable gives moves that come one at a time the earliest ticks that keep the order in which agents use each cell.
type timetable struct {
	graph   *Graph
	vacated []int32 // by cell, the first tick at which it may be entered
	ready   []int32 // by agent, the first tick at which it may move
	moves   []scheduledMove
}

// schedule returns the moves in the order of their ticks. They are valid until the next call.
func (t *timetable) schedule(moves []pebble.Move, agents int) []scheduledMove {
	t.fill(moves, agents)
	for _, m := range t.moves {
		for around := t.graph.directions() | setOf(wait); around != 0; around = around.rest() {
			t.vacated[t.graph.step(m.to, around.first())] = 0
		}
	}
	slices.SortStableFunc(t.moves, func(a, b scheduledMove) int { return int(a.tick - b.tick) })
	return t.moves
}

// fill gives the moves their ticks. The moves of a rotation all get the same one.
func (t *timetable) fill(moves []pebble.Move, agents int) {
	t.moves, t.ready = slices.Grow(t.moves[:0], len(moves)), resized(t.ready, agents)
	clear(t.ready)
	for len(moves) > 0 {
		count, tick := 1, int32(0)
		for moves[0].IsRotation && moves[count-1].To != moves[0].From {
			count++
		}
		for _, m := range moves[:count] {
			tick = max(tick, t.ready[m.Agent], t.vacated[m.To])
		}
		for _, m := range moves[:count] {
			t.add(m, tick)
		}
		moves = moves[count:]
	}
}

func (t *timetable) add(m pebble.Move, tick int32) {
	if d := t.graph.direction(Cell(m.From), Cell(m.To)); d.isDiagonal() { // a step that crossed it would enter a cell beside it
		left, right := t.graph.flanks(Cell(m.From), d)
		t.vacated[left], t.vacated[right] = max(t.vacated[left], tick+1), max(t.vacated[right], tick+1)
	}
	t.ready[m.Agent], t.vacated[m.From] = tick+1, max(t.vacated[m.From], tick)
	t.moves = append(t.moves, scheduledMove{tick, m.Agent, Cell(m.To)})
}
