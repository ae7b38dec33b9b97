package timed

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/roadmap"
)

// forever is the end of a parked agent's hold.
const forever = math.MaxInt32

// hold says that an agent has a place from one tick until just before another.
type hold struct {
	from, until int32
	agent       agentID
	next        node  // where the agent is at until; none unless it steps there from this place
	label       int32 // in a search, the last label in the safe interval before this hold; it may be stale
}

// eachHold lists the holds of a path, in the order in which they end.
func eachHold(g *roadmap.Graph, a agentID, path Path, visit func(place node, h hold)) {
	from := int32(0)
	for i := 1; i < len(path); i++ {
		if u, v, tick := path[i-1].Node, path[i].Node, int32(i); u != v {
			arc := g.Between(u, v)
			visit(u, hold{from: from, until: tick, agent: a, next: v})
			from = tick - int32(arc.Ticks) + 1
			if arc.Crossing != none {
				visit(arc.Crossing, hold{from: from, until: tick + 1, agent: a, next: none})
			}
		}
	}
	visit(path[cost(path)].Node, hold{from: from, until: forever, agent: a, next: none})
}

// reservations holds paths that have no conflicts. Each place has its holds in order, and then one that begins at forever.
// The gaps between them are the safe intervals.
type reservations struct {
	*Problem
	holds [][]hold
}

// reservationBytes is the memory that a place needs in reservations, and holdBytes is that of a hold, with room to grow.
const reservationBytes, holdBytes = 44, 40

// Reset implements [lns.Engine].
func (r *reservations) Reset() {
	ends := slices.Repeat([]hold{{from: forever, until: forever, agent: none, next: none}}, r.graph.Places)
	r.holds = make([][]hold, len(ends))
	for place := range ends {
		r.holds[place] = ends[place : place+1 : place+1]
	}
}

// firstAfter returns the index of the first hold that begins after a tick.
func firstAfter(holds []hold, tick int32) int {
	low, high := 0, len(holds)-1
	for low < high {
		if middle := int(uint(low+high) / 2); holds[middle].from > tick {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// holdAt returns the hold on a place at a tick, or nil.
func (r *reservations) holdAt(place node, tick int32) *hold {
	if i := firstAfter(r.holds[place], tick); i > 0 && r.holds[place][i-1].until > tick {
		return &r.holds[place][i-1]
	}
	return nil
}

// Toggle implements [lns.Engine].
func (r *reservations) Toggle(a agentID, path Path) {
	eachHold(r.graph, a, path, r.toggle)
}

func (r *reservations) toggle(place node, h hold) {
	holds := r.holds[place]
	if i := firstAfter(holds, h.from); i > 0 && holds[i-1].from == h.from {
		r.holds[place] = append(holds[:i-1], holds[i:]...)
	} else {
		holds = append(holds, h)
		copy(holds[i+1:], holds[i:])
		holds[i], r.holds[place] = h, holds
	}
}

// Fits implements [lns.Engine].
func (r *reservations) Fits(path Path) bool {
	fits := true
	eachHold(r.graph, none, path, func(place node, h hold) {
		holds := r.holds[place]
		i := firstAfter(holds, h.until-1)
		fits = fits && (i == 0 || holds[i-1].until <= h.from) && (h.next == none || holds[i].from > h.until || !r.closesBadCycle(place, h.next, h.until))
	})
	return fits
}

// closesBadCycle reports whether a step that ends at a tick would complete a swap, or a rotation that is not allowed.
func (r *reservations) closesBadCycle(from, to node, tick int32) bool {
	for {
		ahead := r.holdAt(to, tick-1)
		if ahead == nil || ahead.until != tick || ahead.next == none {
			return false
		}
		if to = ahead.next; to == from || !r.options.NoRotations {
			return to == from
		}
	}
}

// freeFrom returns the first tick from which nobody holds a node, so that an agent may park there.
func (r *reservations) freeFrom(v node) int32 {
	if holds := r.holds[v]; len(holds) > 1 {
		return holds[len(holds)-2].until
	}
	return 0
}
