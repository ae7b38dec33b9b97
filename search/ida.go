// Package search holds further strategies over any [astar.Graph]. They share the
// root package's heuristics, paths and errors.
//
//	[IDA]            memory for one path only: puzzles with vast state spaces
//	[Bidirectional]  from both ends: weak heuristics, or none
//	[AllShortest]    every cheapest path, their count and their nodes
//	[Anytime]        a path now, and better ones until a deadline
//	[Replanner]      an agent that moves while costs change
package search

import (
	"context"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/num"
	"github.com/astar/astar/internal/watch"
)

// IDA returns a cheapest path to a node that goal accepts, by iterative-deepening
// A* (Korf, 1985). The heuristic must be admissible, or nil.
//
// Its memory grows with the length of a path only. It never follows a cycle, but
// does search a node again for each other way to it, so it suits puzzles and not grids.
func IDA[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], from N, goal func(N) bool, h func(N) C) (astar.Path[N, C], error) {
	if g == nil {
		return astar.Path[N, C]{}, fault.ErrNilGraph
	}
	validator, _ := g.(astar.Validator[N])
	if err := fault.End(validator, "start", from); err != nil {
		return astar.Path[N, C]{}, err
	}
	if goal == nil {
		return astar.Path[N, C]{}, astar.ErrNoPath
	}
	if h == nil {
		h = func(N) C { return 0 }
	}
	d := deepening[N, C]{graph: g, goal: goal, estimate: h, deep: map[N]bool{}}
	for {
		found, err := d.probe(ctx, from)
		switch {
		case err != nil:
			return astar.Path[N, C]{}, err
		case found:
			return astar.Path[N, C]{Nodes: d.path, Cost: d.frames[len(d.frames)-1].g}, nil
		case !d.cut:
			return astar.Path[N, C]{}, fault.Exhausted(d.overflowed)
		}
		d.bound, d.cut = d.nextBound, false
	}
}

// scanDepth is how much of the path is scanned for a repeat. Hashing wins beyond it.
const scanDepth = 64

type deepening[N comparable, C astar.Cost] struct {
	graph    astar.Graph[N, C]
	goal     func(N) bool
	estimate func(N) C

	bound, nextBound C
	cut, overflowed  bool

	path   []N
	deep   map[N]bool         // path[scanDepth:]
	frames []frame[C]         // for each node of path
	edges  []astar.Edge[N, C] // those yet to be tried, of all the frames
}

type frame[C astar.Cost] struct {
	g     C
	edges int // where its own begin
}

// probe searches depth first, within the bound.
func (d *deepening[N, C]) probe(ctx context.Context, from N) (found bool, err error) {
	if _, err = d.withinBound(from, 0); err != nil || d.enter(from, 0) {
		return err == nil, err
	}
	for w := watch.New(ctx); len(d.frames) > 0; {
		if err := w.Err(); err != nil {
			return false, err
		}
		depth := len(d.frames) - 1
		top := d.frames[depth]
		if len(d.edges) == top.edges {
			d.leave()
			continue
		}
		e := d.edges[len(d.edges)-1]
		d.edges = d.edges[:len(d.edges)-1]
		g, fits := num.Add(top.g, e.Cost)
		switch {
		case !num.Valid(e.Cost):
			return false, fault.Edge(d.path[depth], e.To, e.Cost)
		case !fits:
			d.overflowed = d.overflowed || !num.IsInf(e.Cost)
		case depth == 0 || e.To != d.path[depth-1]:
			if ok, err := d.withinBound(e.To, g); err != nil || ok && d.enter(e.To, g) {
				return err == nil, err
			}
		}
	}
	return false, nil
}

// withinBound reports whether n should be entered, and notes the next bound if it is too far.
func (d *deepening[N, C]) withinBound(n N, g C) (bool, error) {
	h := d.estimate(n)
	if !num.Valid(h) {
		return false, fault.Estimate(n, h)
	}
	f := num.Sum(g, h)
	switch {
	case len(d.path) == 0:
		d.bound = max(d.bound, f)
	case f > d.bound && d.cut && f >= d.nextBound, d.onPath(n):
		return false, nil
	case f > d.bound:
		d.nextBound, d.cut = f, true
	}
	return f <= d.bound, nil
}

func (d *deepening[N, C]) onPath(n N) bool {
	return slices.Contains(d.path[:min(len(d.path), scanDepth)], n) || len(d.path) > scanDepth && d.deep[n]
}

// enter extends the path, and reports whether that reaches a goal.
func (d *deepening[N, C]) enter(n N, g C) bool {
	if len(d.path) >= scanDepth {
		d.deep[n] = true
	}
	d.path, d.frames = append(d.path, n), append(d.frames, frame[C]{g, len(d.edges)})
	if d.goal(n) {
		return true
	}
	d.edges = d.graph.AppendEdges(d.edges, n)
	return false
}

func (d *deepening[N, C]) leave() {
	depth := len(d.path) - 1
	if depth >= scanDepth {
		delete(d.deep, d.path[depth])
	}
	d.path, d.frames = d.path[:depth], d.frames[:depth]
}
