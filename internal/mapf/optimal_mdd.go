package mapf

import "slices"

// mdd is a multi-valued decision diagram (Sharon and others, 2013): some paths that bring one agent
// to its goal by a deadline, as a layer for each tick. Any wait or step from a layer to the next
// may be taken, and every cell is on a whole path. It is never changed once made.
type mdd struct {
	layers []layer
	bytes  int64 // as if it shared no layer with another
}

func (m *mdd) deadline() int { return len(m.layers) - 1 }

func (m *mdd) goal() Cell { return m.layers[m.deadline()].appendCells(nil)[0] }

// at returns the layer of any tick: an agent stays at its goal.
func (m *mdd) at(tick int) layer { return m.layers[min(tick, m.deadline())] }

func (m *mdd) allows(p Path) bool {
	if len(p) == 0 || p.cost() > m.deadline() {
		return false
	}
	for tick, l := range m.layers {
		if !l.has(p.at(tick)) {
			return false
		}
	}
	return true
}

// diagrams makes MDDs and narrows them. It remembers its answers, for most questions come again.
type diagrams struct {
	*meter
	forward, backward *spreader
	router            *router // on an empty floor
	whole             map[demand]*mdd
	reconciled        map[[2]*mdd][2]*mdd
	bytes             int64 // made since those were last cleared
	scratch           layer
	product           product
}

func newDiagrams(m *meter) *diagrams {
	d := &diagrams{meter: m, router: newRouter(newTimetable(m.floor)), whole: map[demand]*mdd{}, reconciled: map[[2]*mdd][2]*mdd{}}
	d.forward, d.backward = newSpreaders(m.floor)
	d.product.rows = make([]int32, len(m.floor.exits))
	return d
}

const patchBytes, sliceBytes = 16, 24

// forgetIfFull bounds the memory for old answers.
func (d *diagrams) forgetIfFull() {
	const plenty = 64 << 20
	if d.bytes > min(plenty, d.spareMemory/4) {
		clear(d.whole)
		clear(d.reconciled)
		d.product.relations, d.product.parts, d.bytes = nil, [2][]layer{}, 0
	}
}

// allPaths returns the MDD of every path on which an agent is no later than a delay.
func (d *diagrams) allPaths(a agentID, delay int) *mdd {
	if m, ok := d.whole[demand{a, delay}]; ok {
		return m
	}
	deadline := d.distances[a] + delay
	d.fields[a].extend(deadline, d.router.waves[0])
	d.router.spread(d.starts[a], d.fields[a], deadline, deadline)
	layers := make([]layer, deadline+1)
	layers[deadline] = layerOf(d.goals[a])
	for tick := deadline - 1; tick >= 0; tick-- {
		layers[tick] = d.reached(d.backward, layers[tick+1], d.router.layer(tick))
	}
	m := d.newMDD(layers)
	d.whole[demand{a, delay}] = m
	return m
}

func (d *diagrams) newMDD(layers []layer) *mdd {
	m := &mdd{layers: layers, bytes: sliceBytes * int64(len(layers))}
	d.bytes += m.bytes
	for _, l := range layers {
		m.bytes += patchBytes * int64(len(l))
	}
	return m
}

// reached returns the part of a layer that another leads to.
func (d *diagrams) reached(s *spreader, from, to layer) layer {
	d.spend(len(from) + len(to))
	s.hold(from)
	d.scratch = s.appendReached(d.scratch[:0], to)
	return d.keep(d.scratch)
}

func (d *diagrams) keep(l layer) layer {
	d.bytes += patchBytes * int64(len(l))
	return slices.Clone(l)
}

// narrowed returns an MDD with parts of some layers, from the tick first on, in place of the whole.
// Each cell of a part must be on a path through them all. If nothing is lost, it returns m itself.
func (d *diagrams) narrowed(m *mdd, first int, parts ...layer) *mdd {
	var layers []layer
	for i, part := range parts {
		if slices.Equal(part, m.at(first+i)) {
			continue
		}
		if layers == nil {
			layers = slices.Clone(m.layers)
		}
		layers[first+i] = d.keep(part)
	}
	if layers == nil {
		return m
	}
	for tick := first + len(parts); tick < len(layers) && !slices.Equal(layers[tick-1], m.layers[tick-1]); tick++ {
		layers[tick] = d.reached(d.forward, layers[tick-1], layers[tick])
	}
	for tick := first - 1; tick >= 0 && !slices.Equal(layers[tick+1], m.layers[tick+1]); tick-- {
		layers[tick] = d.reached(d.backward, layers[tick+1], layers[tick])
	}
	return d.newMDD(layers)
}
