package search

import (
	"container/heap"
	"context"
	"errors"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/nodes"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/watch"
)

// Replanner keeps a cheapest path to one goal while an agent moves and edge costs
// change, by D* Lite (Koenig and Likhachev, 2002). It searches back from the goal
// and repairs only what a change affects, which is least near the agent.
// It serves one goroutine. Make one with [NewReplanner].
type Replanner[N comparable, C astar.Cost] struct {
	graph, reverse astar.Graph[N, C]
	heuristic      astar.Heuristic[N, C]
	agent, goal    N

	sound      bool // false until the first search, and after one that broke off mid-step
	overflowed bool
	changed    []N
	table      nodes.Table[N]
	open       repairQueue[C]
	out, in    []astar.Edge[N, C]
}

// NewReplanner returns a Replanner toward a goal. reverse must be a live view of
// g with every edge turned around, such as [astar.Grid.Reverse] gives. The
// heuristic must be consistent between any two nodes, or nil. It may change when costs do.
func NewReplanner[N comparable, C astar.Cost](g, reverse astar.Graph[N, C], to N, h astar.Heuristic[N, C]) *Replanner[N, C] {
	if h == nil {
		h = func(N, N) C { return 0 }
	}
	return &Replanner[N, C]{graph: g, reverse: reverse, goal: to, heuristic: h}
}

// Update names nodes whose outgoing edges have been added, removed or changed in
// cost. For an edited cell of a grid, those are it and its eight neighbours.
// Nodes that are out of bounds are ignored.
func (r *Replanner[N, C]) Update(changed ...N) { r.changed = append(r.changed, changed...) }

// Path returns a cheapest path from wherever the agent now is. After the context's
// error, another call goes on where this one stopped.
func (r *Replanner[N, C]) Path(ctx context.Context, from N) (astar.Path[N, C], error) {
	if r.graph == nil || r.reverse == nil {
		return astar.Path[N, C]{}, fault.ErrNilGraph
	}
	validator, _ := r.graph.(astar.Validator[N])
	if err := fault.Ends(validator, from, r.goal); err != nil {
		return astar.Path[N, C]{}, err
	}
	id, err := r.plan(ctx, from)
	if err != nil {
		return astar.Path[N, C]{}, err
	}
	states := r.open.states
	if states[id].best.steps == unreachable {
		return astar.Path[N, C]{}, fault.Exhausted(r.overflowed)
	}
	path := astar.Path[N, C]{Nodes: make([]N, states[id].best.steps+1), Cost: states[id].best.cost}
	for i := range path.Nodes {
		path.Nodes[i], id = r.table.Nodes[id], states[id].next
	}
	if path.Nodes[len(path.Nodes)-1] != r.goal {
		r.sound = false
		return astar.Path[N, C]{}, errMisled
	}
	return path, nil
}

var errMisled = errors.New("the plan does not reach the goal: the heuristic is inconsistent, or reverse does not mirror the graph")

func (r *Replanner[N, C]) plan(ctx context.Context, from N) (agent int32, err error) {
	if r.agent = from; !r.sound {
		indexer, _ := r.graph.(nodes.Indexer[N])
		r.table.Reset(indexer)
		r.open, r.overflowed = repairQueue[C]{}, false
		r.changed = append(r.changed[:0], r.goal)
	}
	r.sound = false
	if agent, err = r.number(from); err != nil {
		return 0, err
	}
	if err := r.catchUp(); err != nil {
		return 0, err
	}
	for w := watch.New(ctx); len(r.open.entries) > 0; {
		if err := w.Err(); err != nil {
			r.sound = true
			return 0, err
		}
		// Ties are repaired too, so that float rounding cannot hide one.
		s := &r.open.states[agent]
		if s.settled == s.best && s.best.steps != unreachable && num.Exceeds(r.open.entries[0].f, s.best.cost) {
			break
		}
		if err := r.repair(r.open.entries[0].id); err != nil {
			return 0, err
		}
	}
	r.sound = true
	return agent, nil
}

// catchUp reorders the queue for where the agent is, and takes in the changes.
// The paper's key offset would spare the reordering, but fails when the heuristic
// shrinks, as a grid's does with cheaper terrain.
func (r *Replanner[N, C]) catchUp() (err error) {
	for i, e := range r.open.entries {
		if r.open.entries[i], err = r.entry(e.id); err != nil {
			return err
		}
	}
	heap.Init(&r.open)
	for _, n := range r.changed {
		id, err := r.number(n)
		if errors.Is(err, astar.ErrOutOfBounds) && n != r.goal {
			continue
		}
		if err != nil {
			return err
		}
		if err := r.reconsider(id); err != nil {
			return err
		}
	}
	r.changed = r.changed[:0]
	return nil
}

// repair settles a node that has become cheaper, or unsettles one that has become dearer.
func (r *Replanner[N, C]) repair(id int32) error {
	s := &r.open.states[id]
	lowered := s.best.less(s.settled)
	if s.settled = nowhere[C](); lowered {
		s.settled = s.best
	}
	if err := r.requeue(id); err != nil {
		return err
	}
	n := r.table.Nodes[id]
	r.in = r.reverse.AppendEdges(r.in[:0], n)
	for _, e := range r.in {
		if !num.Valid(e.Cost) {
			return fault.Edge(e.To, n, e.Cost)
		}
		before, err := r.number(e.To)
		switch {
		case err != nil:
		case lowered && r.offer(before, id, e.Cost):
			err = r.requeue(before)
		case r.open.states[before].next == id: // even if lowered: rounding may hide that, but not its extra steps
			err = r.reconsider(before)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// reconsider finds the best edge out of a node afresh.
func (r *Replanner[N, C]) reconsider(id int32) error {
	n, s := r.table.Nodes[id], &r.open.states[id]
	if s.best, s.next = nowhere[C](), id; n == r.goal {
		s.best = distance[C]{}
		return r.requeue(id)
	}
	r.out = r.graph.AppendEdges(r.out[:0], n)
	for _, e := range r.out {
		if !num.Valid(e.Cost) {
			return fault.Edge(n, e.To, e.Cost)
		}
		if next, ok := r.table.Find(e.To); ok {
			r.offer(id, int32(next), e.Cost)
		}
	}
	return r.requeue(id)
}

// offer takes an edge to next if it is the best so far.
func (r *Replanner[N, C]) offer(id, next int32, step C) bool {
	s, beyond := &r.open.states[id], r.open.states[next].settled
	if beyond.steps == unreachable {
		return false
	}
	cost, fits := num.Add(beyond.cost, step)
	r.overflowed = r.overflowed || !fits && !num.IsInf(step)
	if via := (distance[C]{cost, beyond.steps + 1}); fits && via.less(s.best) {
		s.best, s.next = via, next
		return true
	}
	return false
}

func (r *Replanner[N, C]) requeue(id int32) error {
	if s := &r.open.states[id]; s.settled == s.best {
		r.open.remove(id)
		return nil
	}
	e, err := r.entry(id)
	r.open.put(e)
	return err
}

func (r *Replanner[N, C]) entry(id int32) (repairEntry[C], error) {
	n, s := r.table.Nodes[id], &r.open.states[id]
	least := s.settled
	if s.best.less(least) {
		least = s.best
	}
	h := r.heuristic(r.agent, n)
	if !num.Valid(h) {
		return repairEntry[C]{id: id}, fault.Estimate(n, h)
	}
	return repairEntry[C]{num.Sum(least.cost, h), least.steps, id}, nil
}

func (r *Replanner[N, C]) number(n N) (int32, error) {
	id := r.table.Number(n)
	if id < 0 {
		return 0, fault.Unnumbered(n, id)
	}
	if id == len(r.open.states) {
		r.open.states = append(r.open.states, state[C]{nowhere[C](), nowhere[C](), int32(id), notQueued})
	}
	return int32(id), nil
}
