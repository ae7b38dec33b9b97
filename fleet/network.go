package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/explore"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/nodes"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/nav"
)

// network is a user's graph under some options, without its type of cost. It says which engine the graph
// needs, and reads it for the general one.
type network[N comparable] struct {
	// options has the default MaxMemory filled in. Its TickCost is 0 until the default is known:
	// at once on a grid or a view, and otherwise when a step above 0 has been read.
	options Options

	edges     edgeFunc[N]
	validator fault.Validator[N] // these four may be nil
	indexer   nodes.Indexer[N]
	log       astar.EditLog[N]
	headings  headed[N]
	cells     *cellMap // nil unless the nodes are Points

	planningBytes int64 // what a planner will need for each node, so that a read stops as soon as it is hopeless

	numbers   nodes.Table[N, struct{}]
	crossings map[astar.Point]roadmap.Node // by corner, the place where diagonals cross
	revision  uint64                       // of the log, at the last read
}

type headed[N comparable] interface{ Heading(from, to N) Heading }

// edgeFunc is a graph whose costs have been converted.
type edgeFunc[N comparable] func(dst []astar.Edge[N, float64], from N) []astar.Edge[N, float64]

// AppendEdges implements [astar.Graph].
func (f edgeFunc[N]) AppendEdges(dst []astar.Edge[N, float64], from N) []astar.Edge[N, float64] {
	return f(dst, from)
}

func edgesOf[N comparable, C astar.Cost](g astar.Graph[N, C]) edgeFunc[N] {
	if same, ok := g.(astar.Graph[N, float64]); ok {
		return same.AppendEdges
	}
	var edges []astar.Edge[N, C]
	return func(dst []astar.Edge[N, float64], from N) []astar.Edge[N, float64] {
		edges = g.AppendEdges(edges[:0], from)
		for _, e := range edges {
			dst = append(dst, astar.Edge[N, float64]{To: e.To, Cost: float64(e.Cost)})
		}
		return dst
	}
}

// newNetwork refuses the graphs and the options that no engine can honour. It reads no edges.
func newNetwork[N comparable, C astar.Cost](g astar.Graph[N, C], o Options) (*network[N], error) {
	if isNil(g) {
		return nil, fault.ErrNilGraph
	}
	o, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	n := &network[N]{options: o, edges: edgesOf(g), validator: fault.ValidatorOf[astar.Digraph[N, C]](g)}
	n.indexer, _ = g.(nodes.Indexer[N])
	n.log, _ = g.(astar.EditLog[N])
	n.headings, _ = g.(headed[N])
	if reflect.TypeFor[N]() == reflect.TypeFor[astar.Point]() {
		m, _ := g.(nav.Map)
		if n.cells, err = newCellMap(m); err != nil {
			return nil, err
		}
	}
	n.numbers.Reset(n.indexer)
	surface := n.surface()
	switch {
	case o.Turns && n.cells == nil && n.headings == nil:
		return nil, unsupported(fmt.Sprintf("Turns on a %T, which has no method Heading(from, to %v) fleet.Heading", g, reflect.TypeFor[N]()))
	case o.Turns && surface != nil && surface.Rule() != lattice.Four:
		return nil, unsupported("Turns with diagonal steps: give the grid four-way moves")
	case o.TickCost == 0 && surface != nil:
		n.options.TickCost = roadmap.TickCost(surface.CheapestStep())
	}
	return n, nil
}

func isNil[G any](g G) bool {
	v := reflect.ValueOf(g)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

func unsupported(what string) error {
	return fmt.Errorf("%w: a fleet cannot use %s", errors.ErrUnsupported, what)
}

// refresh follows the edits of a view. It fails if they have made it faulty.
func (n *network[N]) refresh() error {
	if n.cells == nil {
		return nil
	}
	return n.cells.refresh()
}

// surface returns the cells of a Grid or a View, and nil for any other graph.
func (n *network[N]) surface() *lattice.Grid {
	if n.cells == nil || !n.cells.isPlain {
		return nil
	}
	return n.cells.beneath
}

// flatSurface returns the surface if the bitboard engine knows all its steps, however long they take. If not, it returns nil.
func (n *network[N]) flatSurface() *lattice.Grid {
	if s := n.surface(); s != nil && !n.options.Turns && !s.HasLinks() && s.Geometry().Period == (astar.Point{}) {
		return s
	}
	return nil
}

// bitboardSurface returns the surface if the bitboard engine can take all of it, as of the last refresh. If not, it returns nil.
func (n *network[N]) bitboardSurface() *lattice.Grid {
	s := n.flatSurface()
	if s == nil {
		return nil
	}
	if _, costliest := s.CostRange(); n.isSlow(s, costliest) {
		return nil
	}
	return s
}

// isSlow reports whether some step into an open cell of a given cost may take more than one tick.
func (n *network[N]) isSlow(s *lattice.Grid, cost float64) bool {
	if s.Rule() != lattice.Four {
		cost *= max(1, s.Geometry().Diagonal)
	}
	return n.ticks(cost) > 1
}

// tickCost returns the cost that a tick stands for. While the default is not known, all steps are free, and any value serves.
func (n *network[N]) tickCost() float64 { return cmp.Or(n.options.TickCost, 1) }

func (n *network[N]) ticks(cost float64) int { return roadmap.Ticks(cost, n.tickCost()) }

// number returns the number of a node, if a read has met it.
func (n *network[N]) number(node N) (v roadmap.Node, ok bool) {
	if !nodes.EqualsItself(node) {
		return roadmap.None, false
	}
	return n.numbers.Find(node)
}

// node is the inverse of number.
func (n *network[N]) node(v roadmap.Node) N { return n.numbers.Node(v) }

// isEdited reports whether the graph has changed since the last read. Only an [astar.EditLog] can tell.
func (n *network[N]) isEdited() bool {
	if n.log == nil {
		return false
	}
	_, revision, _ := n.log.AppendEdits(nil, 0)
	return revision != n.revision
}

// read returns the graph as it now is: the nodes that have numbers, some more, and all that those reach.
// Numbers never change, and a read that fails gives out none.
func (n *network[N]) read(ctx context.Context, more ...N) (*roadmap.Graph, error) {
	known, crossings := n.numbers.Len(), n.crossings
	from := make([]N, known, int(known)+len(more))
	for v := range known {
		from[v] = n.node(v)
	}
	g, _, err := n.readAround(ctx, append(from, more...), math.MaxInt)
	if err != nil {
		n.numbers.Truncate(min(known, n.numbers.Len()))
		n.crossings = crossings
	} else if n.log != nil {
		_, n.revision, _ = n.log.AppendEdits(nil, 0)
	}
	return g, err
}

// readAround numbers afresh the nodes that are up to so many steps from some others, which come first.
// The furthest have no arcs, so that no agent is pushed into them and trapped. isWhole says that there were none so far away.
func (n *network[N]) readAround(ctx context.Context, from []N, radius int) (g *roadmap.Graph, isWhole bool, err error) {
	edges, inner, err := n.explore(ctx, from, radius)
	if err != nil {
		return nil, false, err
	}
	exits := csr.Rows[roadmap.Arc]{Items: make([]roadmap.Arc, 0, len(edges.Items))}
	n.crossings = map[astar.Point]roadmap.Node{}
	cheapest := make([]int32, edges.Len()) // by node, 1 + the index of the cheapest edge to it from the present one
	for v := range roadmap.Node(edges.Len()) {
		row := edges.Row(v)
		for i, e := range row {
			if best := cheapest[e.To]; best == 0 || e.Cost < row[best-1].Cost {
				cheapest[e.To] = int32(i + 1)
			}
		}
		for i, e := range row {
			if cheapest[e.To] != int32(i+1) {
				continue
			}
			if cheapest[e.To] = 0; e.To >= inner {
				continue
			}
			a, err := n.arcOf(v, e)
			if err != nil {
				return nil, false, err
			}
			exits.Items = append(exits.Items, a)
		}
		exits.EndRow()
	}
	return roadmap.New(exits, n.options.Turns), inner == n.numbers.Len(), nil
}

func (n *network[N]) arcOf(from roadmap.Node, e numberedEdge) (roadmap.Arc, error) {
	s, err := n.stepOf(n.node(from), n.node(e.To), e.Cost)
	a := roadmap.Arc{To: e.To, Crossing: roadmap.None, Ticks: uint16(s.ticks), Heading: roadmap.Heading(s.heading)}
	if corner, ok := n.cornerOf(n.node(from), n.node(e.To)); ok {
		a.Crossing = cmp.Or(n.crossings[corner], n.numbers.Len()+roadmap.Node(len(n.crossings)))
		n.crossings[corner] = a.Crossing
	}
	return a, err
}

// readEdits brings the graph of the last read up to date, from the edges of the edited nodes alone. It returns nil if
// that takes a whole read: the log has forgotten the edits, they are many, they lead to a new node, or there is an error to report.
func (n *network[N]) readEdits(g *roadmap.Graph) (patched *roadmap.Graph, revision uint64) {
	edited, revision, ok := n.log.AppendEdits(nil, n.revision)
	if !ok || n.options.TickCost == 0 || len(edited) > 64+g.Len()/32 {
		return nil, 0
	}
	exits := map[roadmap.Node][]roadmap.Arc{}
	for _, node := range edited {
		if v, isKnown := n.number(node); isKnown {
			row, ok := n.readRow(v)
			if !ok {
				return nil, 0
			}
			if !slices.Equal(row, g.Exits.Row(v)) {
				exits[v] = row
			}
		}
	}
	if len(exits) == 0 {
		return g, revision
	}
	return g.Patch(exits), revision
}

// readRow returns one node's arcs as readAround would, if they are sound and lead to nodes that have numbers.
func (n *network[N]) readRow(v roadmap.Node) (row []roadmap.Arc, ok bool) {
	edges := n.appendExits(nil, n.node(v))
	for i, e := range edges {
		if math.IsInf(e.Cost, 1) {
			continue
		}
		to, isKnown := n.number(e.To)
		if !isKnown || e.Cost < 0 || math.IsNaN(e.Cost) {
			return nil, false
		}
		isAsCheap := func(o astar.Edge[N, float64]) bool {
			return o.Cost <= e.Cost && nodes.EqualsItself(o.To) && o.To == e.To
		}
		isCheaper := func(o astar.Edge[N, float64]) bool { return o.Cost < e.Cost && isAsCheap(o) }
		if to == v || slices.ContainsFunc(edges[:i], isAsCheap) || slices.ContainsFunc(edges[i:], isCheaper) {
			continue
		}
		a, err := n.arcOf(v, numberedEdge{To: to, Cost: e.Cost})
		if err != nil {
			return nil, false
		}
		row = append(row, a)
	}
	return row, true
}

type numberedEdge = astar.Edge[roadmap.Node, float64]

// explore does the numbering for readAround, and settles the default TickCost. It leaves out loops, since an agent may always wait.
// inner counts the nodes that are nearer than the radius.
func (n *network[N]) explore(ctx context.Context, from []N, radius int) (edges csr.Rows[numberedEdge], inner int32, err error) {
	if err := n.refresh(); err != nil {
		return edges, 0, err
	}
	var (
		expanded, levelEnd int32 // the nodes come level by level, as in a breadth-first search
		level, count       = -1, 0
		cheapest           = math.Inf(1)
		nodeBytes          = int64(reflect.TypeFor[N]().Size()) + 16 + n.planningBytes
		isTooLarge         bool
	)
	limited := edgeFunc[N](func(dst []astar.Edge[N, float64], from N) []astar.Edge[N, float64] {
		met := n.numbers.Len()
		if expanded++; expanded > levelEnd {
			level, levelEnd = level+1, met
		}
		isTooLarge = roadmap.Bytes(int(met), count)+nodeBytes*int64(met) > n.options.MaxMemory
		if isTooLarge || level >= radius {
			return dst
		}
		inner = expanded
		return n.appendExits(dst, from)
	})
	var g explore.Graph[astar.Edge[N, float64], N] = limited
	if n.indexer != nil {
		g = struct {
			edgeFunc[N]
			nodes.Indexer[N]
		}{limited, n.indexer}
	}
	edges, err = explore.Read(ctx, g, nil, from, &n.numbers, func(row []numberedEdge, from, to int32, cost float64) []numberedEdge {
		if to == nodes.Unmet || to == from {
			return row
		}
		if count++; cost > 0 {
			cheapest = min(cheapest, cost)
		}
		return append(row, numberedEdge{To: to, Cost: cost})
	})
	switch {
	case err == nil && isTooLarge:
		err = fmt.Errorf("%w: MaxMemory ran out after %d nodes, so the graph is endless, or too large for so many agents", astar.ErrBudget, n.numbers.Len())
	case err == nil && n.options.TickCost == 0 && !math.IsInf(cheapest, 1):
		n.options.TickCost = roadmap.TickCost(cheapest)
	}
	return edges, inner, err
}

// appendExits is AppendEdges, but for an agent on a cell that has become a wall. That one may step off it.
func (n *network[N]) appendExits(dst []astar.Edge[N, float64], from N) []astar.Edge[N, float64] {
	if dst = n.edges(dst, from); len(dst) > 0 || n.surface() == nil {
		return dst
	}
	s, p := n.surface(), as[astar.Point](from)
	if !s.Contains(p) || s.Open(p) {
		return dst
	}
	for d, exits := 0, s.Escapes(p); exits != 0; d, exits = d+1, exits>>1 {
		if to := p.Add(lattice.Steps[d]); exits&1 != 0 {
			dst = append(dst, astar.Edge[N, float64]{To: as[N](to), Cost: s.Cost(to)})
		}
	}
	return dst
}

// step is what it takes to follow an edge.
type step struct {
	ticks   int
	heading Heading // AnyHeading if agents do not turn
}

// stepOf fails if the model has no such step.
func (n *network[N]) stepOf(from, to N, cost float64) (step, error) {
	s := step{n.ticks(cost), AnyHeading}
	switch {
	case s.ticks > roadmap.MaxTicks:
		return s, unsupported(fmt.Sprintf("the step from %v to %v, which costs %v: at a TickCost of %v it takes over %d ticks, so set a higher one",
			from, to, cost, n.tickCost(), roadmap.MaxTicks))
	case !n.options.Turns:
	case n.headings != nil:
		if s.heading = n.headings.Heading(from, to); s.heading < East || s.heading > AnyHeading {
			return s, fmt.Errorf("the graph gives the step from %v to %v the unknown %v", from, to, s.heading)
		}
	default:
		var isKnown bool
		if s.heading, isKnown = n.cells.headingOf(as[astar.Point](from), as[astar.Point](to), cost); !isKnown {
			return s, unsupported(fmt.Sprintf("Turns with diagonal steps, such as that from %v to %v", from, to))
		}
	}
	return s, nil
}

// cornerOf returns the cell whose bottom right corner a step passes through, if it is diagonal.
func (n *network[N]) cornerOf(from, to N) (cell astar.Point, ok bool) {
	if n.cells == nil {
		return cell, false
	}
	return n.cells.cornerOf(as[astar.Point](from), as[astar.Point](to))
}

// as converts between two names of one type, such as an N that is known to be a Point.
func as[To, From any](v From) To { return *any(&v).(*To) } //nolint:errcheck,forcetypeassert // the caller knows
