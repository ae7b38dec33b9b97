package nav

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/lattice"
)

// FlowField holds, for every cell, the next step of a cheapest path to the nearest
// goal. The zero value is an empty field. Any number of goroutines may read one
// while none computes it.
type FlowField struct {
	bounds image.Rectangle // empty unless the last Compute succeeded
	goals  []astar.Point

	// A Grid has its own engine. Any other Map goes through the generic search.
	onGrid   bool
	flood    lattice.Flood
	searched Map
	searcher *astar.Searcher[astar.Point, float64]
	steps    []flowStep
	edges    []astar.Edge[astar.Point, float64]
}

type flowStep struct {
	next astar.Point
	cost float64
}

// Compute points the field at the given goals, on the map as it now is. Goals on
// walls are passed over, unless all are. After an error the field is empty.
// Computing again on the same Grid or View allocates nothing.
func (f *FlowField) Compute(m Map, goals ...astar.Point) (err error) {
	f.bounds = image.Rectangle{}
	if err := checkGoals(m, goals, true); err != nil {
		return err
	}
	f.goals = slices.DeleteFunc(append(f.goals[:0], goals...), func(p astar.Point) bool { return m.Validate(p) != nil })
	surface := surfaceOf(m)
	f.onGrid = surface != nil
	if f.onGrid {
		overflowed := f.flood.Spread(surface, f.goals)
		if overflowed {
			err = astar.ErrOverflow
		}
	} else {
		err = f.search(m)
	}
	if err == nil {
		f.bounds = m.Bounds()
	}
	return err
}

func (f *FlowField) search(m Map) error {
	f.searched = m
	f.searcher = astar.NewSearcher(reverseOf(m), nil)
	f.searcher.OnExpand = f.settle
	f.steps = slices.Grow(f.steps[:0], m.Len())[:m.Len()]
	for i := range f.steps {
		f.steps[i].cost = math.Inf(1)
	}
	f.searcher.StartFunc(f.goals, nil, nil)
	if _, err := f.searcher.Run(context.Background()); !errors.Is(err, astar.ErrNoPath) {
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
func (f *FlowField) settle(p astar.Point, cost float64) {
	step, best := flowStep{p, cost}, math.Inf(1)
	f.edges = f.searched.AppendEdges(f.edges[:0], p)
	for _, e := range f.edges {
		if via := e.Cost + f.steps[f.searched.Index(e.To)].cost; via < best && cost > 0 {
			step.next, best = e.To, via
		}
	}
	f.steps[f.searched.Index(p)] = step
}

// Next returns, in constant time, the cell to step to from p.
// It returns p and false at a goal, and where no goal can be reached.
func (f *FlowField) Next(p astar.Point) (next astar.Point, ok bool) {
	next = f.at(p).next
	return next, next != p
}

// Cost returns, in constant time, the cost from p to the nearest goal, or +Inf if none can be reached.
func (f *FlowField) Cost(p astar.Point) float64 { return f.at(p).cost }

func (f *FlowField) at(p astar.Point) (step flowStep) {
	switch {
	case !p.In(f.bounds):
		step.cost = math.Inf(1)
	case f.onGrid:
		step.next, step.cost = f.flood.Toward(p)
	default:
		step = f.steps[f.searched.Index(p)]
	}
	if math.IsInf(step.cost, 1) {
		step.next = p
	}
	return step
}
