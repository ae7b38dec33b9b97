package roadmap

import (
	"math"
	"slices"

	"github.com/astar/astar/internal/queue"
)

// Far is the distance from a node that cannot reach the goal, or lies beyond the part that was measured.
const Far = math.MaxInt32 / 2

// MaxTurnWeight is the most that a quarter turn may weigh, so that a half turn fits in four bits.
const MaxTurnWeight = 7

// Weights says what distances add up.
type Weights struct {
	Entries []int32 // by index in Graph.Entries.Items; each is above 0
	Turn    int32   // of a quarter turn, up to MaxTurnWeight
}

// TickWeights returns the weights under which a distance is a number of ticks.
func TickWeights(g *Graph) Weights {
	w := Weights{Entries: make([]int32, len(g.Entries.Items)), Turn: 1}
	for i, a := range g.Entries.Items {
		w.Entries[i] = int32(a.Ticks)
	}
	return w
}

// Distances holds the least weight of a way to one goal, from each node and heading. The zero value is ready for [Measurer.Measure].
type Distances struct {
	Goal Node
	// IsWhole says that all was measured, so that Far means that there is no way.
	IsWhole bool

	// A word has 1 + the distance at the node's best heading in its low half, and four bits more for each heading. It is 0 for Far.
	words []uint32
	high  []uint16 // by node, the bits that the low half has no room for; nil while none needs them
}

// DistanceBytes returns the memory of one Distances.
func DistanceBytes(nodes int) int64 { return 4 * int64(nodes) }

// At returns the distance from a pose.
func (d *Distances) At(v Node, h Heading) int32 {
	word := d.words[v]
	least := int32(word & 0xffff)
	if d.high != nil {
		least |= int32(d.high[v]) << 16
	}
	if least == 0 {
		return Far
	}
	return least - 1 + int32(word>>((16+4*h)%32)&15)
}

// Least returns the distance from a node, at its best heading.
func (d *Distances) Least(v Node) int32 { return min(d.At(v, 0), d.At(v, 1), d.At(v, 2), d.At(v, 3)) }

// Measurer fills in Distances, by Dijkstra's algorithm back from the goal. It serves one goroutine.
//
// It queues nodes and not poses. A node comes back only if one of its headings improves after it has left, which is seldom.
type Measurer struct {
	graph   *Graph
	weights Weights
	turns   [4]uint32 // by the heading of an arc, the weight of the turns to it from each heading, in lanes
	labels  []label
	met     []Node
	open    queue.Buckets
}

type label struct {
	least    int32  // the distance at the best heading
	extra    uint32 // a lane of eight bits for each heading, with how much further it is
	queuedAt int32  // the key under which it waits, or Far
}

var unmet = label{least: Far, queuedAt: Far}

const (
	everyLane = 0x0101_0101
	halfTurn  = 2 * MaxTurnWeight // no lane has more
)

// leastLanes returns the lesser of each pair of lanes, which must be below 128.
func leastLanes(a, b uint32) uint32 {
	isNoLess := (a | 128*everyLane - b) >> 7 & everyLane * 255
	return a ^ (a^b)&isNoLess
}

// NewMeasurer returns a Measurer for a graph under some weights.
func NewMeasurer(g *Graph, w Weights) *Measurer {
	m := &Measurer{graph: g, weights: w, labels: slices.Repeat([]label{unmet}, g.Len())}
	for to := range Heading(4) {
		for h := range Heading(4) {
			m.turns[to] |= uint32(w.Turn*h.TurnsTo(to)) << (8 * h)
		}
	}
	return m
}

// Measure makes d hold the distances to a goal, and reuses its memory. So that a short trip does not pay for a
// large graph, it stops at nodes that are further than one of them by over a margin. A margin of Far measures all.
func (m *Measurer) Measure(d *Distances, goal, from Node, margin int32) {
	m.open.Reset(0)
	m.met = append(m.met[:0], goal)
	m.labels[goal] = label{}
	m.open.Push(0, uint32(goal))
	radius := int64(Far) // every distance up to this one is exact
	d.Goal, d.IsWhole = goal, true
	for v, ok := m.open.Pop(); ok; v, ok = m.open.Pop() {
		key := int32(m.open.Key())
		if int64(key) > radius {
			d.IsWhole = false
			break
		}
		if m.labels[v].queuedAt != key {
			continue
		}
		if Node(v) == from {
			radius = min(radius, int64(key)+int64(margin)+halfTurn)
		}
		m.relax(Node(v), key)
	}
	if d.IsWhole {
		radius = Far
	}
	m.store(d, int32(radius))
}

func (m *Measurer) relax(v Node, key int32) {
	labels, at := m.labels, m.labels[v]
	labels[v].queuedAt = Far
	first, end := m.graph.Entries.First[v], m.graph.Entries.First[v+1]
	arcs, weights := m.graph.Entries.Items[first:end], m.weights.Entries[first:end]
	for i := range arcs {
		from, heading := arcs[i].To, arcs[i].Heading
		least, extra := at.least+weights[i], at.extra
		if heading != AnyHeading {
			least, extra = least+int32(extra>>(8*heading%32)&0xff), m.turns[heading%4]
		}
		before := &labels[from]
		switch lead := before.least - least; {
		case lead <= -halfTurn || least >= Far:
			continue
		case before.least == Far:
			m.met = append(m.met, from)
			before.least, before.extra = least, extra
		default:
			old := before.extra + uint32(min(max(lead, 0), halfTurn+1))*everyLane
			extra = leastLanes(old, extra+uint32(max(-lead, 0))*everyLane)
			if extra == old {
				continue
			}
			before.least, before.extra = min(before.least, least), extra
		}
		if least = max(least, key); least < before.queuedAt {
			before.queuedAt = least
			m.open.Push(uint64(least), uint32(from))
		}
	}
}

// store packs the nodes that are within a radius at every heading, and resets the labels.
func (m *Measurer) store(d *Distances, radius int32) {
	if len(d.words) != len(m.labels) {
		d.words = make([]uint32, len(m.labels))
	} else {
		clear(d.words)
	}
	d.high = nil
	for _, v := range m.met {
		least, extra := m.labels[v].least, m.labels[v].extra
		m.labels[v] = unmet
		if !d.IsWhole && least+int32(max(uint8(extra), uint8(extra>>8), uint8(extra>>16), uint8(extra>>24))) > radius {
			continue
		}
		extra |= extra >> 4
		d.words[v] = uint32(least+1)&0xffff | (extra&0xff|extra>>8&0xff00)<<16
		if least+1 > 0xffff {
			if d.high == nil {
				d.high = make([]uint16, len(d.words))
			}
			d.high[v] = uint16((least + 1) >> 16)
		}
	}
}
