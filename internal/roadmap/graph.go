package roadmap

import (
	"math"
	"slices"
	"sync"

	"github.com/astar/astar/internal/csr"
)

// Node is a place where an agent can stand, from 0.
type Node = int32

// None stands for no node, and for no agent.
const None = -1

// Heading is the way that an agent faces: 0 for +x, 1 for +y, 2 for -x and 3 for -y. Without turning, it is always 0.
type Heading uint8

// AnyHeading is that of an arc which an agent takes without turning, as it does a lift. It keeps its heading.
const AnyHeading Heading = 4

// Turn returns the heading after so many quarter turns toward +y from +x. The count may be negative.
func (h Heading) Turn(quarters int) Heading { return (h + Heading(quarters)) % 4 }

// TurnsTo returns how many quarter turns an agent needs before it can take an arc with some heading.
func (h Heading) TurnsTo(to Heading) int32 {
	if to == AnyHeading {
		return 0
	}
	return [4]int32{0, 1, 2, 1}[(to-h)%4]
}

// Toward returns the heading after one tick of turning to another, which must not be AnyHeading.
func (h Heading) Toward(to Heading) Heading {
	if h.TurnsTo(to) == 2 {
		return h.Turn(1)
	}
	return to
}

// Pose is where an agent is, and how it faces.
type Pose struct {
	Node    Node
	Heading Heading
}

// MaxTicks is the longest that one step may take.
const MaxTicks = 1 << 12

// Arc is a step between two different nodes.
type Arc struct {
	To Node
	// Crossing is None, or the place that this arc shares with those that cross it. Such places are numbered after the nodes.
	Crossing Node
	Ticks    uint16 // from 1 to MaxTicks
	Heading  Heading
}

// Head returns the node that the arc leads to.
func (a Arc) Head() Node { return a.To }

// Arrive returns the pose after the step, for an agent that had some heading before it turned.
func (a Arc) Arrive(h Heading) Pose {
	if a.Heading == AnyHeading {
		return Pose{a.To, h}
	}
	return Pose{a.To, a.Heading}
}

// Graph is a directed graph with at most one arc from any node to another. It never changes, so goroutines may share it.
type Graph struct {
	Exits csr.Rows[Arc]
	// Entries has the arcs into each node. Their To is the node that they leave.
	Entries csr.Rows[Arc]
	// Places counts the nodes and the crossings.
	Places int
	// Turns says that agents have headings. If not, every arc has AnyHeading.
	Turns bool
	// Components returns each node's strongly connected component, named by one of its nodes.
	Components func() []Node
}

// New makes a graph of the arcs out of each node, which it keeps.
func New(exits csr.Rows[Arc], turns bool) *Graph {
	g := &Graph{Exits: exits, Places: exits.Len(), Turns: turns}
	g.Entries = csr.Group(g.Len(), func(add func(int32, Arc)) {
		for from := range Node(g.Len()) {
			for _, a := range exits.Row(from) {
				g.Places = max(g.Places, int(a.Crossing)+1)
				add(a.To, Arc{from, a.Crossing, a.Ticks, a.Heading})
			}
		}
	})
	g.Components = sync.OnceValue(func() []Node { return csr.StrongComponents(&g.Exits, &g.Entries, Arc.Head) })
	return g
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return g.Exits.Len() }

// AppendExits appends the nodes that the arcs out of a node lead to.
func (g *Graph) AppendExits(dst []Node, from Node) []Node { return appendHeads(dst, g.Exits.Row(from)) }

// AppendEntries appends the nodes that have an arc to a node.
func (g *Graph) AppendEntries(dst []Node, to Node) []Node { return appendHeads(dst, g.Entries.Row(to)) }

func appendHeads(dst []Node, arcs []Arc) []Node {
	for _, a := range arcs {
		dst = append(dst, a.To)
	}
	return dst
}

// Find returns the index in Exits.Items of the arc between two nodes, or None.
func (g *Graph) Find(from, to Node) int32 {
	if i := slices.IndexFunc(g.Exits.Row(from), func(a Arc) bool { return a.To == to }); i >= 0 {
		return g.Exits.First[from] + int32(i)
	}
	return None
}

// Filter returns a graph with the same nodes, and the arcs that keep accepts. It is quick if that refuses few.
func (g *Graph) Filter(keep func(from Node, a Arc) bool) *Graph {
	exits := map[Node][]Arc{}
	for from := range Node(g.Len()) {
		row, isRefused := g.Exits.Row(from), func(a Arc) bool { return !keep(from, a) }
		if i := slices.IndexFunc(row, isRefused); i >= 0 {
			exits[from] = slices.Concat(row[:i], slices.DeleteFunc(slices.Clone(row[i+1:]), isRefused))
		}
	}
	return g.Patch(exits)
}

// Bytes returns about how much memory a graph needs.
func Bytes(nodes, arcs int) int64 { return 48*int64(nodes) + 32*int64(arcs) }

// TickCost returns the cost that one tick stands for by default, on a map whose cheapest step above 0 costs so much.
func TickCost(cheapest float64) float64 { return min(1, cheapest) }

// Ticks returns how long a step takes. The result may be above MaxTicks, but it fits an int32.
func Ticks(cost, tickCost float64) int {
	return int(min(max(math.Round(cost/tickCost), 1), math.MaxInt32))
}
