package road

import (
	"cmp"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/alternative"
	"github.com/astar/astar/internal/ch"
	"github.com/astar/astar/internal/fault"
)

// AlternativeOptions says which routes count as alternatives. A field that is 0 takes its default.
// The last three are shares of the best route's cost, up to 1. For a share of nothing, give a tiny one such as 1e-12.
//
// Each limit is tested exactly, with the share taken to nine decimal places. A value out of range is an error that
// names the field. The three measures are those of Abraham, Delling, Goldberg and Werneck.
type AlternativeOptions struct {
	// Count is the most routes to return, the best included: up to 16. The default is 3.
	Count int
	// Stretch is how much costlier than the best a route may be. The default is 0.25.
	Stretch float64
	// Sharing is the most that a route may spend on arcs that the routes before it take. The default is 0.8.
	Sharing float64
	// LocalOptimality rules out pointless detours: each part of a route that costs
	// no more than this is a cheapest path between its own ends. The default is 0.25.
	LocalOptimality float64
}

// Alternatives returns the route of [Hierarchy.Path], and then others that a driver would call different, the most
// promising first. None passes a node twice, and each keeps to the limits of o. The zero options give up to three in all.
//
// It looks only at the likeliest routes, so it may return fewer than exist. [Graph.AppendArcs] gives a route's arcs.
//
// The order weighs how different a route is as well as its cost, so the third may be cheaper than the second. The
// same graph, costs and options always give the same routes. If there is no route at all, the error matches
// [astar.ErrNoPath], and a trip that costs nothing has only its best route.
//
// Each alternative is a cheapest path to some node, followed by a cheapest path on from there. So it never takes an
// arc whose ends have a cheaper way between them, such as the costlier of two parallel arcs. To let such a road be
// an alternative, put a node in the middle of it.
//
// The first call makes an index of up to 16 bytes a node.
func (h *Hierarchy) Alternatives(from, to int, o AlternativeOptions) ([]astar.Path[int, int64], error) {
	return h.graph.alternatives(from, to, o, func(sources, targets []ch.End, o alternative.Options) []alternative.Route {
		return h.finder.Find(h.engine.Adapter(&h.graph.arcs), sources, targets, o)
	})
}

// Alternatives is like [Hierarchy.Alternatives]. All its routes are for the costs as they were when it began.
// [Live.AppendArcs] gives a route's arcs.
func (l *Live) Alternatives(from, to int, o AlternativeOptions) ([]astar.Path[int, int64], error) {
	return l.graph.alternatives(from, to, o, func(sources, targets []ch.End, o alternative.Options) []alternative.Route {
		now := l.engine.Read()
		defer now.Release()
		return now.Alternatives(sources, targets, o)
	})
}

// alternatives checks a query, and then calls find to answer it.
func (g *Graph) alternatives(from, to int, o AlternativeOptions, find func(sources, targets []ch.End, o alternative.Options) []alternative.Route) (paths []astar.Path[int, int64], err error) {
	limits := alternative.Limits(o)
	if err := cmp.Or(fault.Ends(g, from, to), limits.Check()); err != nil {
		return nil, err
	}
	for _, r := range find(endAt(from), endAt(to), alternative.Options{Limits: limits}) {
		paths = append(paths, astar.Path[int, int64]{Nodes: r.Nodes, Cost: r.Cost})
	}
	if len(paths) == 0 {
		return nil, astar.ErrNoPath
	}
	return paths, nil
}
