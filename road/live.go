package road

import (
	"context"
	"errors"
	"fmt"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/cch"
	"github.com/astar/astar/internal/ch"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
)

// Closed is the cost that closes an arc. Any other cost opens it again.
const Closed int64 = cch.Closed

// Change gives an arc a new cost.
type Change struct {
	Arc  int   // its index in the slice given to [NewGraph]
	Cost int64 // 0 or more, or [Closed]
}

// Live answers exact queries on a [Graph] whose costs change, as they do in traffic. It is a customizable
// contraction hierarchy. Any number of goroutines may query and update it at once. A query never
// waits, and sees all of an update or none of it. Make one with [NewLive] or [LoadLive].
type Live struct {
	indexNoEncoding `yaml:",inline"`

	graph  Graph
	engine *cch.Live
}

var errNotLive = errors.New("the Live is not from NewLive or LoadLive")

// NewLive prepares for the shape of g, and starts with its costs. It needs no locations. It is quick on graphs
// that are like roads, and refuses dense or random ones of some size with [astar.ErrBudget].
// It returns [astar.ErrOverflow] unless the costs of all open arcs add up to less than 2⁶¹.
//
// The Workers of o serve large updates too. A graph is too dense once its hierarchy passes 16 million edges
// plus 64 for each arc.
func NewLive(ctx context.Context, g *Graph, o Options) (*Live, error) {
	workers, err := o.workersFor(g)
	if err != nil {
		return nil, err
	}
	total := g.Len() + 1 // the last step gives the costs
	report := func(done int) {
		if o.Progress != nil {
			o.Progress(done, total)
		}
	}
	order, err := cch.Order(ctx, &g.arcs, workers, report)
	if err != nil {
		return nil, err
	}
	costs := make([]int64, g.Arcs())
	for _, a := range g.arcs.Items {
		costs[a.ID] = a.Cost
	}
	engine, err := cch.NewLive(ctx, &g.arcs, order, costs, workers)
	if err != nil {
		return nil, err
	}
	report(total)
	return &Live{graph: *g, engine: engine}, nil
}

func (o Options) workersFor(g *Graph) (int, error) {
	if g == nil {
		return 0, fault.ErrNilGraph
	}
	return limit.Workers(o.Workers)
}

// Update gives some arcs new costs. If an arc is listed twice, the later cost counts. A few changes
// take time for what they affect, and many take one pass over the graph. After any error, nothing has changed.
//
// The error matches [astar.ErrOutOfBounds] if there is no such arc, [astar.ErrInvalidCost] if a cost is negative,
// and [astar.ErrOverflow] if the costs of the open arcs would add up to 2⁶¹ or more. Updates from several
// goroutines take turns.
//
// From its first update on, a Live holds two sets of costs. A long table keeps the set that it began with, so
// updates in that time may make a third.
func (l *Live) Update(ctx context.Context, changes []Change) error {
	if l.engine == nil {
		return errNotLive
	}
	for i, c := range changes {
		if uint(c.Arc) >= uint(l.graph.Arcs()) {
			return fmt.Errorf("change %d: arc %d is %w of %d arcs", i, c.Arc, astar.ErrOutOfBounds, l.graph.Arcs())
		}
		if c.Cost < 0 {
			return fmt.Errorf("change %d: %w: %d for arc %d; want 0 or more, or Closed", i, astar.ErrInvalidCost, c.Cost, c.Arc)
		}
	}
	return l.engine.Update(ctx, len(changes), func(yield func(int32, int64) bool) {
		for _, c := range changes {
			if !yield(int32(c.Arc), c.Cost) {
				return
			}
		}
	})
}

// Cost returns an arc's cost as it now is, which may be [Closed]. It reports false if there is no such arc.
func (l *Live) Cost(arc int) (int64, bool) {
	if uint(arc) >= uint(l.graph.Arcs()) {
		return 0, false
	}
	now := l.engine.Read()
	defer now.Release()
	return now.Cost(int32(arc)), true
}

// Path returns a cheapest path, with every node on it. Of several, it picks by the costs alone, and not by how they came about.
func (l *Live) Path(from, to int) (astar.Path[int, int64], error) {
	nodes, cost, err := l.AppendPath(nil, from, to)
	return astar.Path[int, int64]{Nodes: nodes, Cost: cost}, err
}

// AppendPath is like [Live.Path], but appends the nodes to dst and returns the cost.
// Once warm, if dst has room, it allocates nothing. On failure dst is unchanged.
func (l *Live) AppendPath(dst []int, from, to int) ([]int, int64, error) {
	if err := fault.Ends(&l.graph, from, to); err != nil {
		return dst, 0, err
	}
	now := l.engine.Read()
	defer now.Release()
	dst, found := now.AppendPath(dst, endAt(from), endAt(to), cch.Nodes)
	cost, err := reached(found.Cost)
	return dst, cost, err
}

// Distance returns the cost of a cheapest path. It allocates nothing once warm.
func (l *Live) Distance(from, to int) (int64, error) {
	if err := fault.Ends(&l.graph, from, to); err != nil {
		return 0, err
	}
	now := l.engine.Read()
	defer now.Release()
	return reached(now.Distance(endAt(from), endAt(to)))
}

// Table is like [Hierarchy.Table]. All its entries are for the costs as they were when it began.
func (l *Live) Table(ctx context.Context, from, to []int) ([][]int64, error) {
	if err := l.graph.checkTable(from, to); err != nil {
		return nil, err
	}
	if l.engine == nil {
		return nil, errNotLive
	}
	now := l.engine.Read()
	defer now.Release()
	rows, err := now.Table(ctx, loneEnds(from), loneEnds(to))
	return markUnreachable(rows), err
}

// loneEnds gives each node a list of ends of its own, as the engine's Table takes them.
func loneEnds(nodes []int) [][]ch.End {
	ends, lists := make([]ch.End, len(nodes)), make([][]ch.End, len(nodes))
	for i, node := range nodes {
		ends[i].Node = int32(node)
		lists[i] = ends[i : i+1]
	}
	return lists
}
