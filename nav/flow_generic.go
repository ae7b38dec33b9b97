package nav

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/astar/astar"
)

// genericFlow is a flow field on a Map of the user's own.
type genericFlow struct {
	m     Map
	steps []flowStep
	edges []cellEdge
}

func (f *genericFlow) at(p astar.Point) *flowStep { return &f.steps[f.m.Index(p)] }

func (f *genericFlow) compute(m Map, goals []astar.Point) error {
	f.m = m
	f.steps = slices.Grow(f.steps[:0], m.Len())[:m.Len()]
	for i := range f.steps {
		f.steps[i].cost = math.Inf(1)
	}
	open := slices.DeleteFunc(slices.Clone(goals), func(p astar.Point) bool { return m.Validate(p) != nil })
	for _, p := range open {
		*f.at(p) = flowStep{next: p}
	}
	searcher := astar.NewSearcher(reverseOf(m), nil)
	searcher.OnExpand = f.settle
	searcher.StartFunc(open, nil, nil)
	if _, err := searcher.Run(context.Background()); !errors.Is(err, astar.ErrNoPath) {
		return err
	}
	return nil
}

// reverseOf reads every edge, because a Reverse method that came from embedding would not know of the outer type's.
func reverseOf(m Map) astar.Graph[astar.Point, float64] {
	reverse, bounds := astar.Digraph[astar.Point, float64]{}, m.Bounds()
	var edges []cellEdge
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			p := astar.Pt(x, y)
			edges = m.AppendEdges(edges[:0], p)
			for _, e := range edges {
				reverse.Add(e.To, p, e.Cost)
			}
		}
	}
	return reverse
}

// settle points a cell at the best of the neighbours that were settled before it.
func (f *genericFlow) settle(p astar.Point, cost float64) {
	if f.at(p).cost == 0 { // a goal; other cells can cost 0 too, but are not yet marked
		return
	}
	step, best := flowStep{p, cost}, math.Inf(1)
	f.edges = f.m.AppendEdges(f.edges[:0], p)
	for _, e := range f.edges {
		if via := e.Cost + f.at(e.To).cost; via < best {
			step.next, best = e.To, via
		}
	}
	*f.at(p) = step
}
