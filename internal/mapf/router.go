package mapf

// router finds the earliest arrival for one agent among the paths of a timetable. It works out
// every cell where the agent could be, tick by tick and a tile at a time, so a crowd does not slow it.
type router struct {
	*timetable
	waves   [2]*wave
	patches []patch // where the agent could be: the layers of all ticks, one after another
	layers  []int   // by tick, where each starts in patches, and then where the last ends
	// beam, unless 0, drops the tiles that are so much farther from the goal than the nearest. The arrival may then be late.
	beam int
	work int // the tiles that it has looked at
}

func newRouter(t *timetable) *router {
	return &router{timetable: t, waves: [2]*wave{newWave(t.floor), newWave(t.floor)}}
}

// spread returns the first tick, from earliest to latest, at which an agent can be at
// the goal of its field. It reports false if there is none. The field must extend to latest.
func (r *router) spread(start Cell, fd *field, earliest, latest int) (arrival int, ok bool) {
	now, next := r.waves[0], r.waves[1]
	r.patches, r.layers = r.patches[:0], append(r.layers[:0], 0)
	now.add(start.tile(), start.bit())
	for tick, reach := 0, latest; now.count > 0; tick++ {
		ok = tick >= earliest && now.cells[fd.goal.tile()]&fd.goal.bit() != 0
		r.work += now.count
		nearest := r.advance(now, next, fd, tick, min(reach, latest-tick))
		if r.beam > 0 {
			reach = nearest + r.beam
		}
		r.layers = append(r.layers, len(r.patches))
		if ok || tick >= latest {
			next.empty()
			return tick, ok
		}
		now, next = next, now
	}
	return 0, false
}

// advance keeps as a layer the cells of a wave that are free, and within reach of the goal. It adds their
// moves to the next, and returns about how near the nearest is.
func (r *router) advance(now, next *wave, fd *field, tick, reach int) (nearest int) {
	gates, row, first := r.floor.gates, r.floor.columns, len(r.patches)
	var quiet moment
	nearest = reach
	for _, tile := range now.tiles[:now.count] {
		t := int(tile)
		c := now.cells[t]
		now.cells[t] = 0
		if uint(fd.nearest[t]-1) > uint(reach) {
			continue
		}
		m := &quiet
		if s := r.tiles[t].span(tick); s != nil {
			m = &s.moments[uint(tick)%spanTicks]
		} else {
			quiet.occupied = r.tiles[t].parkedAt(tick)
		}
		c &^= m.occupied
		if c == 0 {
			continue
		}
		nearest = min(nearest, int(fd.nearest[t]))
		r.patches = append(r.patches, patch{t, c})
		gate := &gates[t]
		e, s := c&gate[east]&^m.barred[east], c&gate[south]&^m.barred[south]
		w, n := c&gate[west]&^m.barred[west], c&gate[north]&^m.barred[north]
		next.add(t, c|e&^lastColumn<<1|s<<8|w&^firstColumn>>1|n>>8)
		next.add(t+1, e&lastColumn>>7)
		next.add(t+row, s>>56)
		next.add(t-1, w&firstColumn<<7)
		next.add(t-row, n<<56)
	}
	now.count = 0
	for _, s := range r.floor.slides {
		for _, p := range r.patches[first:] {
			next.add(p.tile+s.tiles, s.move(p.cells&gates[p.tile][s.way]&^r.barred(p.tile, tick, s.way)))
		}
	}
	return nearest
}

// layer returns where the last spread found that the agent could be at a tick.
func (r *router) layer(tick int) []patch { return r.patches[r.layers[tick]:r.layers[tick+1]] }

// sources returns the directions of the moves that could bring the agent to a cell, from the layer of a tick.
func (r *router) sources(to Cell, tick int) (sources ways) {
	tile, cells := -1, uint64(0)
	for moves := r.floor.sides() | only(wait); moves != 0; moves = moves.rest() {
		d := moves.first()
		from := r.floor.source(to, d)
		if d != wait && !r.floor.exitsOf(from).has(d) {
			continue
		}
		if from.tile() != tile {
			tile, cells = from.tile(), cellsIn(r.layer(tick), from.tile())
		}
		if cells&from.bit() != 0 && r.barred(tile, tick, d)&from.bit() == 0 {
			sources |= only(d)
		}
	}
	return sources
}

func cellsIn(patches []patch, tile int) uint64 {
	for _, p := range patches {
		if p.tile == tile {
			return p.cells
		}
	}
	return 0
}
