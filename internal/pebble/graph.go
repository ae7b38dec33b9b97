package pebble

import (
	"slices"

	"github.com/astar/astar/internal/roadmap"
)

// Node is a place where an agent can stand, from 0.
type Node = int32

// none stands for no node, no agent and no index.
const none = -1

// Graph is a directed graph with at most one arc from any node to another.
type Graph interface {
	// Len returns the number of nodes.
	Len() int
	// AppendExits appends the nodes that the arcs out of a node lead to.
	AppendExits(dst []Node, from Node) []Node
	// AppendEntries appends the nodes that have an arc to a node.
	AppendEntries(dst []Node, to Node) []Node
}

// TimedGraph is a Graph that knows which arcs a rotation may use.
type TimedGraph interface {
	Graph
	// Timing reports whether an arc is quick enough for a rotation. Its crossing is negative, or
	// a number that it shares with the arcs that cross it. No rotation may use two of those.
	Timing(from, to Node) (isQuick bool, crossing int32)
}

// Move is one agent's step.
type Move struct {
	Agent    int32
	From, To Node
	// IsRotation marks the moves of a full cycle of agents, which are made at once. They
	// come together, each from where the one before it leads. All other moves lead to an empty node.
	IsRotation bool
}

// Roadmap is a [roadmap.Graph] as a [TimedGraph].
type Roadmap struct{ *roadmap.Graph }

// Timing implements [TimedGraph].
func (g Roadmap) Timing(from, to Node) (isQuick bool, crossing int32) {
	a := g.Between(from, to)
	return a.Ticks == 1, a.Crossing
}

// bothWays is a graph with a way back added to each arc. Every arc counts as quick, and none cross.
type bothWays struct{ Graph }

func (g bothWays) AppendExits(dst []Node, from Node) []Node {
	first := len(dst)
	dst = g.Graph.AppendEntries(g.Graph.AppendExits(dst, from), from)
	slices.Sort(dst[first:])
	return dst[:first+len(slices.Compact(dst[first:]))]
}

func (g bothWays) AppendEntries(dst []Node, to Node) []Node        { return g.AppendExits(dst, to) }
func (g bothWays) Timing(_, _ Node) (isQuick bool, crossing int32) { return true, none }

// table holds an agent or another index for each node. It stores 1 more, so that a new table is all none.
type table []int32

func (t table) at(n Node) int32     { return t[n] - 1 }
func (t table) set(n Node, i int32) { t[n] = i + 1 }
