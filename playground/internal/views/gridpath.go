package views

import (
	"context"

	"github.com/astar/astar/internal/lattice"
)

// gridPath shows Grid.Path, with the cells that its engine met.
func (p problem) gridPath(_ context.Context, out *Panel) error {
	recording := (*lattice.Grid)(p.grid).Record(p.start, p.goal)
	p.traceJumps(recording.Events, out)
	out.time(func() { _, _ = p.grid.Path(p.start, p.goal) })

	path, err := p.grid.Path(p.start, p.goal)
	out.Cost, out.Path = formatCost(path.Cost), lineThrough(path.Nodes)
	out.Note = "A cheapest path. Grid.Path jumps across even ground, along the thin lines, and stops where a path may have to turn."
	if recording.FromGoal {
		out.Note += " On terrain it searches from the goal, so g is the cost to the goal."
	}
	return err
}

func (p problem) traceJumps(recorded []lattice.Event, out *Panel) {
	var events, bends []int32
	var gs []float64
	hs, met, seen := make([]float64, p.grid.Len()), make([]bool, p.grid.Len()), 0
	for _, e := range recorded {
		place, kind := p.grid.Index(e.Cell), opened
		if e.Expanded {
			kind = expanded
			out.Steps++
		}
		if !met[place] {
			seen++
		}
		hs[place], met[place] = e.H, true
		events = append(events, int32(place*eventKinds+kind))
		bends = append(bends, int32(p.grid.Index(e.Bend)))
		gs = append(gs, e.G)
	}
	out.Trace = &Trace{Events: int32s(events), G: float64s(gs), H: float64s(hs), Bends: int32s(bends), GWeight: 1, HWeight: 1}
	out.count("Expanded", out.Steps)
	out.count("Seen", seen)
}
