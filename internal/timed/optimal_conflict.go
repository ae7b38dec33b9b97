package timed

import "slices"

// occupancy has the holds on each place, for paths that may have conflicts.
type occupancy map[node][]hold

// conflict is a choice of constraints. Every plan keeps to one of them, and the paths in which it was found keep to none.
type conflict []constraint

// findConflicts fills an occupancy with some paths, and returns their conflicts.
func (p *Problem) findConflicts(o occupancy, paths []Path) (conflicts []conflict) {
	for place, holds := range o {
		if o[place] = holds[:0]; len(holds) == 0 {
			delete(o, place)
		}
	}
	for a, path := range paths {
		eachHold(p.graph, agentID(a), path, func(place node, h hold) {
			for _, other := range o[place] {
				if other.from < h.until && h.from < other.until {
					conflicts = append(conflicts, overlap(place, h, other, paths))
				}
			}
			if cycle := p.cycleThrough(o, place, h); cycle != nil {
				conflicts = append(conflicts, cycle)
			}
			o[place] = append(o[place], h)
		})
	}
	return conflicts
}

// overlap returns the conflict of two holds. It splits at their last tick together, so one split puts off an agent by a whole slow step.
func overlap(place node, first, last hold, paths []Path) conflict {
	if first.until > last.until {
		first, last = last, first
	}
	tick := first.until - 1
	if last.until == forever && cost(paths[last.agent]) <= int(tick) { // either it parks later, or the place is shut from then on
		return conflict{{first.agent, place, none, tick, forever}, {last.agent, none, none, 0, tick + 1}}
	}
	return conflict{{first.agent, place, none, tick, tick + 1}, {last.agent, place, none, tick, tick + 1}}
}

// cycleThrough returns the swap or the forbidden rotation that the step at the end of a hold completes, or nil.
func (p *Problem) cycleThrough(o occupancy, place node, h hold) conflict {
	var buffer [4]constraint
	cycle := buffer[:0]
	for at := place; h.next != none && len(cycle) < len(p.goals); {
		cycle = append(cycle, constraint{h.agent, h.next, at, h.until, h.until + 1})
		if at = h.next; at == place {
			return slices.Clone(cycle)
		}
		ahead := slices.IndexFunc(o[at], func(other hold) bool { return other.until == h.until })
		if ahead < 0 || len(cycle) == 2 && !p.options.NoRotations {
			break
		}
		h = o[at][ahead]
	}
	return nil
}
