package road

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/ch"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
)

// Arc is a one-way road between two nodes, which count from 0.
// Its number is its place in the slice given to [NewGraph], or in its file.
type Arc struct {
	From, To int
	Cost     int64
}

// Graph is a compact directed graph: an [astar.Graph], an [astar.Indexer] and an
// [astar.Validator]. It never changes, so any number of goroutines may use it.
type Graph struct {
	arcs    ch.Graph
	places  *places // nil without locations
	byID    *arcFinder
	arcTree func() *capTree // built on first use; nil without locations
}

func assemble(arcs ch.Graph, p *places, byID *arcFinder) *Graph {
	g := &Graph{arcs: arcs, places: p, byID: byID}
	if p != nil {
		g.arcTree = sync.OnceValue(func() *capTree { return newArcTree(&arcs, p.vectors) })
	}
	return g
}

// NewGraph returns a graph of up to 2²⁶ nodes and 2²⁸ arcs. Parallel arcs, loops,
// zero costs and nodes without arcs are allowed. A node's arcs keep their order.
func NewGraph(nodes int, arcs []Arc) (*Graph, error) {
	if err := cmp.Or(limit.Count("nodes", nodes, limit.Nodes), limit.Count("arcs", len(arcs), limit.Arcs)); err != nil {
		return nil, err
	}
	for i, a := range arcs {
		if uint(a.From) >= uint(nodes) || uint(a.To) >= uint(nodes) {
			return nil, fmt.Errorf("arc %d, from %d to %d, is %w of %d nodes", i, a.From, a.To, astar.ErrOutOfBounds, nodes)
		}
		if a.Cost < 0 {
			return nil, fault.Edge(a.From, a.To, a.Cost)
		}
	}
	return &Graph{byID: new(arcFinder), arcs: ch.NewGraph(nodes, func(add func(from, to int32, cost int64)) {
		for _, a := range arcs {
			add(int32(a.From), int32(a.To), a.Cost)
		}
	})}, nil
}

// Reverse returns a copy of g with every arc turned around, as searches from both ends need.
// The arcs keep their numbers.
func (g *Graph) Reverse() *Graph { return assemble(g.arcs.Reverse(), g.places, new(arcFinder)) }

// AppendEdges implements [astar.Graph].
func (g *Graph) AppendEdges(dst []astar.Edge[int, int64], from int) []astar.Edge[int, int64] {
	if !g.has(from) {
		return dst
	}
	for _, a := range g.arcs.From(int32(from)) {
		dst = append(dst, astar.Edge[int, int64]{To: int(a.To), Cost: a.Cost})
	}
	return dst
}

// Len implements [astar.Indexer]. It returns the number of nodes.
func (g *Graph) Len() int { return g.arcs.Len() }

// Index implements [astar.Indexer].
func (*Graph) Index(node int) int { return node }

// Validate implements [astar.Validator].
func (g *Graph) Validate(node int) error { return fault.Cell(g.has(node), true) }

func (g *Graph) has(node int) bool { return uint(node) < uint(g.Len()) }
