package roadmap

import (
	"math"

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
	turns   [5][4]int32 // by the heading of an arc and of an agent, the weight of the turns between them
	labels  []label
	met     []Node
	open    queue.Buckets
}

type label struct {
	distances [4]int32 // by heading
	queuedAt  int32    // the key under which it waits, or Far
}

var unmet = label{[4]int32{Far, Far, Far, Far}, Far}

// NewMeasurer returns a Measurer for a graph under some weights.
func NewMeasurer(g *Graph, w Weights) *Measurer {
	m := &Measurer{graph: g, weights: w, labels: make([]label, g.Len())}
	for v := range m.labels {
		m.labels[v] = unmet
	}
	for to := range Heading(4) {
		for h := range Heading(4) {
			m.turns[to][h] = w.Turn * h.TurnsTo(to)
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
			radius = min(radius, int64(key)+int64(margin)+2*MaxTurnWeight)
		}
		m.relax(Node(v))
	}
	if d.IsWhole {
		radius = Far
	}
	m.store(d, int32(radius))
}

func (m *Measurer) relax(v Node) {
	at, first := &m.labels[v], m.graph.Entries.First[v]
	at.queuedAt = Far
	for i, a := range m.graph.Entries.Row(v) {
		weight, before := m.weights.Entries[int(first)+i], &m.labels[a.To]
		offers := at.distances
		if a.Heading != AnyHeading {
			after, turns := offers[a.Heading%4], &m.turns[a.Heading%4]
			offers = [4]int32{after + turns[0], after + turns[1], after + turns[2], after + turns[3]}
		}
		key, isNew := int32(Far), before.distances[0] == Far
		for h, offer := range offers {
			if offer += weight; offer < before.distances[h] {
				before.distances[h], key = offer, min(key, offer)
			}
		}
		if key < before.queuedAt {
			before.queuedAt = key
			m.open.Push(uint64(key), uint32(a.To))
			if isNew {
				m.met = append(m.met, a.To)
			}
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
		at := m.labels[v].distances
		m.labels[v] = unmet
		least := min(at[0], at[1], at[2], at[3])
		if max(at[0], at[1], at[2], at[3]) > min(radius, Far-1) {
			continue
		}
		d.words[v] = uint32(least+1)&0xffff | uint32((at[0]-least)|(at[1]-least)<<4|(at[2]-least)<<8|(at[3]-least)<<12)<<16
		if least+1 > 0xffff {
			if d.high == nil {
				d.high = make([]uint16, len(d.words))
			}
			d.high[v] = uint16((least + 1) >> 16)
		}
	}
}
