package nav

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/search"
)

// FlowField is a [search.FlowField] for a tile map, and has the same contract. It holds, for every cell,
// the next step of a cheapest path to the nearest goal. The zero value is an empty field.
//
// Edits of the map do not change it until it is repaired, or its goals change. Any number of goroutines
// may call Next and Cost, also while the map is edited, while none calls another method.
// Where a round body is too near a wall, those two take time for each step of its way out.
//
// On a Grid or a View it takes 9 bytes for each cell, and a queue that grows with the front of the search. It takes 4 more
// once some step is a link, and another 4 once some move adds nothing to a cost, as a free link does.
// On any other Map it keeps a copy of every edge.
type FlowField struct {
	noEncoding `yaml:",inline"`

	// What the field was asked for, even if that failed.
	m     Map
	goals []astar.Point

	bounds image.Rectangle // empty unless the last call succeeded

	// One of these holds the field.
	isTuned bool
	tuned   lattice.Flood
	escapes escapeField // goes with tuned
	generic search.FlowField[astar.Point, float64]
	// revision is that of the map when the generic field was computed.
	revision uint64
}

// Compute points the field at the given goals, on the map as it now is. Goals on
// walls are passed over, unless all are. After an error the field is empty.
// Computing again on the same Grid or View allocates nothing.
func (f *FlowField) Compute(m Map, goals ...astar.Point) error {
	f.m, f.goals, f.bounds = m, append(f.goals[:0], goals...), image.Rectangle{}
	if m != nil && len(goals) == 0 {
		return fault.ErrNoGoals
	}
	return f.compute()
}

func (f *FlowField) compute() error {
	f.bounds = image.Rectangle{}
	r, err := resolve(f.m)
	if err == nil {
		err = fault.Goals(f.m, f.goals, true)
	}
	switch f.isTuned = r.surface != nil; {
	case err != nil || len(f.goals) == 0:
		return err
	case !f.isTuned:
		f.revision = revisionOf(f.m)
		err = f.generic.Compute(context.Background(), avoid(r, astar.Point{}, nil), reverseOf(f.m), f.goals...)
	case f.tuned.Spread(r.surface, f.goals):
		err = astar.ErrOverflow
	default:
		f.escapes.update(r.zone)
	}
	if err == nil {
		f.bounds = f.m.Bounds()
	}
	return err
}

// Repair brings the field up to date with every edit of its map. The costs, the steps and any error
// are exactly those of a new Compute with the same goals, so a goal counts whenever it is not a wall.
//
// On a Grid or a View it takes time for the cells that change, or about as long as
// Compute if many do, and allocates nothing once warm. On any other Map it computes afresh.
func (f *FlowField) Repair() error {
	if f.m == nil {
		return fault.ErrNotComputed
	}
	if f.repairTuned() {
		return nil
	}
	return f.compute()
}

// repairTuned reports whether it has brought a field on the tuned engine up to date.
func (f *FlowField) repairTuned() bool {
	r, err := resolve(f.m)
	if err != nil || !f.isTuned || f.bounds.Empty() {
		return false
	}
	f.escapes.update(r.zone)
	return slices.ContainsFunc(f.goals, r.surface.Open) && f.tuned.Repair(r.surface)
}

// AddGoal makes a cell a goal too, in time for the cells that it draws. It also takes in the edits of the grid or the view.
func (f *FlowField) AddGoal(goal astar.Point) error {
	if f.m == nil {
		return fault.ErrNotComputed
	}
	if err := fault.Goals(f.m, []astar.Point{goal}, false); err != nil {
		return err
	}
	f.goals = append(f.goals, goal)
	if f.repairTuned() && f.tuned.AddGoal(goal) || f.isGenericCurrent() && f.generic.AddGoal(context.Background(), goal) == nil {
		return nil
	}
	return f.compute()
}

// RemoveGoal undoes AddGoal, for any goal of the field. With no goal left, the field is empty.
func (f *FlowField) RemoveGoal(goal astar.Point) error {
	if !slices.Contains(f.goals, goal) {
		return fmt.Errorf("%v is %w", goal, fault.ErrNotAGoal)
	}
	f.goals = slices.DeleteFunc(f.goals, func(p astar.Point) bool { return p == goal })
	if f.repairTuned() && f.tuned.RemoveGoal(goal) || f.isGenericCurrent() && f.generic.RemoveGoal(context.Background(), goal) == nil {
		return nil
	}
	return f.compute()
}

func (f *FlowField) isGenericCurrent() bool {
	return !f.isTuned && !f.bounds.Empty() && f.revision == revisionOf(f.m)
}

// Next returns, in constant time, the cell to step to from p.
// It returns p and false at a goal, and where no goal can be reached.
// Which of several equally good steps it takes depends only on the map and the goals.
// Where the step takes a link, the next cell may be far away.
func (f *FlowField) Next(p astar.Point) (next astar.Point, ok bool) {
	switch {
	case !p.In(f.bounds):
		return p, false
	case !f.isTuned:
		return f.generic.Next(p)
	}
	if next, _ = f.tuned.Toward(p); next == p {
		next, _ = f.escapes.toward(&f.tuned, p)
	}
	return next, next != p
}

// Cost returns, in constant time, the cost from p to the nearest goal, or +Inf if none can be reached.
func (f *FlowField) Cost(p astar.Point) float64 {
	switch {
	case !p.In(f.bounds):
		return math.Inf(1)
	case !f.isTuned:
		return f.generic.Cost(p)
	}
	_, cost := f.tuned.Toward(p)
	if cost > math.MaxFloat64 {
		_, cost = f.escapes.toward(&f.tuned, p)
	}
	return cost
}

// reverseOf reads every edge, because a Reverse method that came from embedding would not know of the outer type's.
func reverseOf(m Map) astar.Graph[astar.Point, float64] {
	reverse, bounds := make(astar.Digraph[astar.Point, float64], m.Len()), m.Bounds()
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
