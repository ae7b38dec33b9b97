package ch

import (
	"slices"

	"github.com/astar/astar/internal/queue"
)

// End is a node at which a path may start or finish, for an extra cost.
type End struct {
	Node int32
	Cost int64
}

type label struct {
	cost   int64
	parent int32 // noParent at an End
	arc    int32
}

const noParent = -1

// query is the scratch memory of one search.
type query struct {
	hierarchy *Hierarchy
	labels    [2][]label
	lower     [2][]int32 // the ranks met below the core
	gates     [2][]End   // those met in it, by rank, nearest first; the useful ones lead
	open      queue.Heap[int32, struct{}]

	best int64
	meet [2]int32 // where the best path leaves one search and joins the other

	arcs          []int32
	pieces, split []spelling
	sink          int32 // keeps early loads from being optimised away
}

// Distance returns the least cost from any source to any target, or Infinity.
func (h *Hierarchy) Distance(sources, targets []End) int64 {
	q := h.borrow()
	q.run(sources, targets)
	cost := q.best
	h.queries.Put(q)
	return cost
}

// AppendPath is like Distance, and appends the nodes of a path if there is one.
func (h *Hierarchy) AppendPath(dst []int, sources, targets []End) ([]int, int64) {
	q := h.borrow()
	q.run(sources, targets)
	cost := q.best
	if cost < Infinity {
		start := len(dst)
		dst = q.unpack(append(dst, int(h.order[q.trace()])))
		if h.hasFree {
			dst = dst[:start+len(q.eraseLoops(dst[start:]))]
		}
	}
	h.queries.Put(q)
	return dst, cost
}

func (h *Hierarchy) borrow() *query {
	q := h.queries.Get()
	if q.hierarchy == nil {
		q.hierarchy = h
		for direction := range q.labels {
			q.labels[direction] = slices.Repeat([]label{{cost: Infinity}}, len(h.order))
		}
	}
	return q
}

func (q *query) run(sources, targets []End) {
	h := q.hierarchy
	q.best = Infinity
	out, in := q.climb(up, sources), q.climb(down, targets)
	for _, r := range q.lower[down] {
		if cost := q.labels[up][r].cost + q.labels[down][r].cost; cost < q.best {
			q.best, q.meet = cost, [2]int32{r, r}
		}
	}
	for _, a := range out {
		row := h.distancesFrom(a.Node)
		for _, b := range in {
			if cost := a.Cost + row[h.slot(b.Node)] + b.Cost; cost < q.best {
				q.best, q.meet = cost, [2]int32{a.Node, b.Node}
			}
		}
	}
}

// climb labels all that can be reached upward from some ends, as far as the
// core, and returns the gates into the core that matter. Arcs only lead up, so
// going by rank settles each node with no need to order by cost.
func (q *query) climb(direction int, from []End) []End {
	h, labels := q.hierarchy, q.labels[direction]
	for _, r := range q.lower[direction] {
		labels[r].cost = Infinity
	}
	for _, gate := range q.gates[direction] {
		labels[gate.Node].cost = Infinity
	}
	lower, gates := q.lower[direction][:0], q.gates[direction][:0]
	offer := func(r int32, l label) {
		if old := &labels[r]; l.cost < old.cost {
			if old.cost == Infinity {
				if r < h.core {
					q.open.Push(r, struct{}{})
					q.sink += h.arcs.first[2*r]
				} else {
					gates = append(gates, End{Node: r})
				}
			}
			*old = l
		}
	}
	for _, e := range from {
		offer(h.rank[e.Node], label{e.Cost, noParent, 0})
	}
	for q.open.Len() > 0 {
		r, _ := q.open.Pop()
		lower = append(lower, r)
		cost, first := labels[r].cost, h.arcs.first[2*r+int32(direction)]
		for i, a := range h.row(r, direction) {
			offer(a.To, label{cost + a.Cost, r, first + int32(i)})
		}
	}
	for i := range gates {
		gates[i].Cost = labels[gates[i].Node].cost
	}
	q.lower[direction], q.gates[direction] = lower, gates
	return h.usefulGates(direction, gates)
}

// usefulGates moves to the front, and returns, the gates to which no nearer gate is as good a way.
func (h *Hierarchy) usefulGates(direction int, gates []End) []End {
	perKept, perOther := h.coreLen(), 1
	if direction == down {
		perKept, perOther = 1, perKept
	}
	kept := 0
	for end := len(gates); kept < end; kept++ {
		nearest := kept
		for i := kept + 1; i < end; i++ {
			if gates[i].Cost < gates[nearest].Cost {
				nearest = i
			}
		}
		gates[kept], gates[nearest] = gates[nearest], gates[kept]
		gate, left := gates[kept], kept+1
		distances := h.table[h.slot(gate.Node)*perKept:]
		for i := left; i < end; i++ { // without a branch, so that the loads overlap
			other := gates[i]
			gates[i], gates[left] = gates[left], other
			left += queue.Bit(gate.Cost+distances[h.slot(other.Node)*perOther] > other.Cost)
		}
		end = left
	}
	return gates[:kept]
}

// trace lists the arcs of the best path in q.arcs, and returns the rank at which it starts.
func (q *query) trace() (start int32) {
	q.arcs = q.arcs[:0]
	start = q.follow(up)
	slices.Reverse(q.arcs)
	q.crossCore(q.meet[up], q.meet[down])
	q.follow(down)
	return start
}

// follow adds the arcs from the meeting back to an End, which it returns.
func (q *query) follow(direction int) int32 {
	labels, r := q.labels[direction], q.meet[direction]
	for ; labels[r].parent != noParent; r = labels[r].parent {
		q.arcs = append(q.arcs, labels[r].arc)
	}
	return r
}

// crossCore adds the arcs between two ranks of the core, by retracing how tabulate found their distance.
func (q *query) crossCore(from, to int32) {
	if from == to {
		return
	}
	h := q.hierarchy
	row := h.distancesFrom(from)
	cost := row[h.slot(to)]
	if from < to {
		arcs := h.row(from, up)
		i := slices.IndexFunc(arcs, func(a Arc) bool { return a.Cost+h.distancesFrom(a.To)[h.slot(to)] == cost })
		q.arcs = append(q.arcs, h.arcs.first[2*from+up]+int32(i))
		q.crossCore(arcs[i].To, to)
		return
	}
	arcs := h.row(to, down)
	i := slices.IndexFunc(arcs, func(a Arc) bool { return row[h.slot(a.To)]+a.Cost == cost })
	q.crossCore(from, arcs[i].To)
	q.arcs = append(q.arcs, h.arcs.first[2*to+down]+int32(i))
}
