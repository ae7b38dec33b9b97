package views

import (
	"context"

	"github.com/astar/astar"
)

// Trace is all that a search did, in order, so that the page can replay it to any step.
type Trace struct {
	Events Array `json:"events"` // each is a cell times eventKinds, plus a kind
	G      Array `json:"g"`      // the cell's g after each event
	H      Array `json:"h"`      // for each cell that was met
	// Bends has, for each event of a search that jumps, the cell where the jump turned.
	Bends Array `json:"bends,omitzero"`
	// The search takes the open cell with the least f = GWeight×g + HWeight×h.
	GWeight float64 `json:"gWeight"`
	HWeight float64 `json:"hWeight"`
}

// The kinds of event. trace.js has the same list.
const (
	opened   = iota // the cell is queued, by way of the last cell expanded
	expanded        // the cell is closed, and its neighbours come next
	improved        // a closed cell has a cheaper way, but a weighted search puts it off
	eventKinds
)

// recorder watches a Searcher, and notes what each expansion changed.
type recorder[C astar.Cost] struct {
	problem
	graph     astar.Graph[astar.Point, C]
	heuristic astar.Heuristic[astar.Point, C]
	searcher  *astar.Searcher[astar.Point, C]

	events     []int32
	gs, hs     []float64
	cells      []cellRecord[C]
	neighbours []astar.Edge[astar.Point, C] // of the last cell expanded
}

type cellRecord[C astar.Cost] struct {
	g           C
	met, closed bool
}

// record searches a graph whose nodes are the cells, and puts its trace and its work in a panel.
func record[C astar.Cost](ctx context.Context, p problem, graph astar.Graph[astar.Point, C], h astar.Heuristic[astar.Point, C], weight float64, out *Panel) (astar.Path[astar.Point, C], error) {
	r := recorder[C]{
		problem: p, graph: graph, heuristic: h, searcher: astar.NewSearcher(graph, h),
		hs: make([]float64, p.grid.Len()), cells: make([]cellRecord[C], p.grid.Len()),
		neighbours: []astar.Edge[astar.Point, C]{{To: p.start}},
	}
	r.searcher.Weight = weight
	r.searcher.OnExpand = r.expand
	path, err := r.searcher.Search(ctx, p.start, p.goal)
	r.noteNeighbours()

	out.Trace = &Trace{Events: int32s(r.events), G: float64s(r.gs), H: float64s(r.hs), GWeight: 1, HWeight: weight}
	switch {
	case h == nil:
		out.Trace.HWeight = 0
	case weight == greedyWeight:
		out.Trace.GWeight, out.Trace.HWeight = 0, 1
	}
	stats := r.searcher.Stats()
	out.Steps = stats.Expanded
	out.count("Expanded", stats.Expanded)
	out.count("Seen", stats.Generated)
	return path, err
}

func (r *recorder[C]) expand(cell astar.Point, g C) {
	r.noteNeighbours()
	r.note(expanded, r.grid.Index(cell), g)
	r.neighbours = r.graph.AppendEdges(r.neighbours[:0], cell)
}

// noteNeighbours asks the Searcher which neighbours the last expansion met, or made cheaper.
func (r *recorder[C]) noteNeighbours() {
	for _, edge := range r.neighbours {
		place := r.grid.Index(edge.To)
		known := r.cells[place]
		g, met := r.searcher.Cost(edge.To)
		switch {
		case !met || known.met && g == known.g:
		case known.closed && r.searcher.Weight > 1:
			r.note(improved, place, g)
		default:
			r.note(opened, place, g)
		}
		if !known.met && r.heuristic != nil {
			r.hs[place] = float64(r.heuristic(edge.To, r.goal))
		}
	}
}

func (r *recorder[C]) note(kind, place int, g C) {
	r.cells[place] = cellRecord[C]{g: g, met: true, closed: kind != opened}
	r.events = append(r.events, int32(place*eventKinds+kind))
	r.gs = append(r.gs, float64(g))
}
