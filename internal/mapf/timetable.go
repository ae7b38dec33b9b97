package mapf

import "slices"

// timetable holds paths that do not collide, as what they forbid to one more agent.
type timetable struct {
	floor *Floor
	tiles []tileLog
	spans int // that have been made
}

const spanTicks = 16

// tileLog is the life of one tile.
type tileLog struct {
	spans  []*span // by tick/spanTicks; nil where nothing has ever moved
	parked []parking
}

// parking is an agent that stays at its goal for good.
type parking struct {
	since int
	bit   uint64
}

type span struct {
	moments   [spanTicks]moment
	diagonals *[spanTicks][4]uint64 // like barred; or nil
}

// moment is one tile at one tick.
type moment struct {
	occupied uint64
	barred   [4]uint64 // by straight direction, the cells where that step would meet another head on
}

func newTimetable(f *Floor) *timetable {
	return &timetable{floor: f, tiles: make([]tileLog, len(f.gates))}
}

func (t *timetable) bytes() int64 {
	const straight, diagonal = 704, 512
	if t.floor.hasDiagonals() {
		return int64(t.spans) * (straight + diagonal)
	}
	return int64(t.spans) * straight
}

func (l *tileLog) span(tick int) *span {
	if i := uint(tick) / spanTicks; i < uint(len(l.spans)) {
		return l.spans[i]
	}
	return nil
}

func (l *tileLog) parkedAt(tick int) (cells uint64) {
	for _, p := range l.parked {
		if p.since <= tick {
			cells |= p.bit
		}
	}
	return cells
}

func (t *timetable) isOccupied(c Cell, tick int) bool {
	l := &t.tiles[c.tile()]
	if s := l.span(tick); s != nil {
		return s.moments[uint(tick)%spanTicks].occupied&c.bit() != 0
	}
	return l.parkedAt(tick)&c.bit() != 0
}

// barred returns the cells of a tile that a step in direction d may not leave from at a tick.
func (t *timetable) barred(tile, tick int, d direction) uint64 {
	switch s := t.tiles[tile].span(tick); {
	case s == nil || d == wait:
		return 0
	case d.isDiagonal():
		return s.diagonals[uint(tick)%spanTicks][d%4]
	default:
		return s.moments[uint(tick)%spanTicks].barred[d%4]
	}
}

// freeFrom returns the tick from which nobody passes through a cell.
func (t *timetable) freeFrom(c Cell) int {
	for i, s := range slices.Backward(t.tiles[c.tile()].spans) {
		for j := spanTicks - 1; s != nil && j >= 0; j-- {
			if s.moments[j].occupied&c.bit() != 0 {
				return i*spanTicks + j + 1
			}
		}
	}
	return 0
}

// fits reports whether a path collides with none in the timetable.
func (t *timetable) fits(p Path) bool {
	for tick, c := range p[:p.cost()] {
		if t.isOccupied(c, tick) || t.barred(c.tile(), tick, t.floor.direction(c, p[tick+1]))&c.bit() != 0 {
			return false
		}
	}
	return t.freeFrom(p[p.cost()]) <= p.cost()
}

// replace swaps some paths for others, if those all fit. It reports whether they did.
func (t *timetable) replace(old, with []Path) bool {
	t.toggleAll(old)
	for i, p := range with {
		if !t.fits(p) {
			t.toggleAll(with[:i])
			t.toggleAll(old)
			return false
		}
		t.toggle(p)
	}
	return true
}

func (t *timetable) toggleAll(paths []Path) {
	for _, p := range paths {
		t.toggle(p)
	}
}

// toggle adds a path that fits, or takes away one that was added. No two such paths share a bit.
func (t *timetable) toggle(p Path) {
	for tick, c := range p[:p.cost()] {
		t.writable(c, tick).moments[tick%spanTicks].occupied ^= c.bit()
		next := p[tick+1]
		if next == c {
			continue
		}
		d := t.floor.direction(c, next)
		t.toggleBar(next, tick, d.opposite())
		if d.isDiagonal() {
			a, b := d.sides()
			left, right := t.floor.step(c, a), t.floor.step(c, b)
			t.toggleBar(left, tick, t.floor.direction(left, right))
			t.toggleBar(right, tick, t.floor.direction(right, left))
		}
	}
	t.toggleParking(p[p.cost()], p.cost())
}

func (t *timetable) toggleBar(c Cell, tick int, d direction) {
	if s := t.writable(c, tick); d.isDiagonal() {
		s.diagonals[uint(tick)%spanTicks][d%4] ^= c.bit()
	} else {
		s.moments[uint(tick)%spanTicks].barred[d%4] ^= c.bit()
	}
}

func (t *timetable) toggleParking(c Cell, since int) {
	l, parked := &t.tiles[c.tile()], parking{since, c.bit()}
	if i := slices.Index(l.parked, parked); i >= 0 {
		l.parked = slices.Delete(l.parked, i, i+1)
	} else {
		l.parked = append(l.parked, parked)
	}
	for i := since / spanTicks; i < len(l.spans); i++ {
		for j := max(since-i*spanTicks, 0); l.spans[i] != nil && j < spanTicks; j++ {
			l.spans[i].moments[j].occupied ^= c.bit()
		}
	}
}

func (t *timetable) writable(c Cell, tick int) *span {
	if s := t.tiles[c.tile()].span(tick); s != nil {
		return s
	}
	return t.addSpan(&t.tiles[c.tile()], tick/spanTicks)
}

func (t *timetable) addSpan(l *tileLog, i int) *span {
	s := new(span)
	for j := range s.moments {
		s.moments[j].occupied = l.parkedAt(i*spanTicks + j)
	}
	if t.floor.hasDiagonals() {
		s.diagonals = new([spanTicks][4]uint64)
	}
	l.spans = append(l.spans, make([]*span, max(i+1-len(l.spans), 0))...)
	l.spans[i] = s
	t.spans++
	return s
}
