package search

import (
	"container/heap"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/num"
)

// distance breaks ties in cost by steps. That makes every edge count for
// something, without which nodes on a zero-cost cycle would hold each other up.
type distance[C astar.Cost] struct {
	cost  C
	steps int32
}

const (
	unreachable = math.MaxInt32 // steps
	notQueued   = -1
)

func nowhere[C astar.Cost]() distance[C] { return distance[C]{num.Max[C](), unreachable} }

func (a distance[C]) less(b distance[C]) bool {
	return a.cost < b.cost || a.cost == b.cost && a.steps < b.steps
}

// state is a node's distance to the goal. It is queued while the two differ.
type state[C astar.Cost] struct {
	settled distance[C] // what other nodes rely on: g in the paper
	best    distance[C] // by way of next: rhs in the paper
	next    int32
	place   int32 // in the queue
}

type repairEntry[C astar.Cost] struct {
	f         C
	steps, id int32
}

// repairQueue is a heap.Interface in which a key can rise as well as fall, and
// ties go to the node nearer the goal. The core's open set allows neither.
type repairQueue[C astar.Cost] struct {
	entries []repairEntry[C]
	states  []state[C] // by node number
}

func (q *repairQueue[C]) Len() int { return len(q.entries) }
func (q *repairQueue[C]) Push(any) {}
func (q *repairQueue[C]) Pop() any { return nil }

func (q *repairQueue[C]) Less(i, j int) bool {
	a, b := &q.entries[i], &q.entries[j]
	return distance[C]{a.f, a.steps}.less(distance[C]{b.f, b.steps})
}

func (q *repairQueue[C]) Swap(i, j int) {
	q.entries[i], q.entries[j] = q.entries[j], q.entries[i]
	q.states[q.entries[i].id].place, q.states[q.entries[j].id].place = int32(i), int32(j)
}

func (q *repairQueue[C]) put(e repairEntry[C]) {
	s := &q.states[e.id]
	if s.place == notQueued {
		s.place, q.entries = int32(len(q.entries)), append(q.entries, e)
	}
	q.entries[s.place] = e
	heap.Fix(q, int(s.place))
}

func (q *repairQueue[C]) remove(id int32) {
	if s := &q.states[id]; s.place != notQueued {
		heap.Remove(q, int(s.place))
		s.place, q.entries = notQueued, q.entries[:len(q.entries)-1]
	}
}
