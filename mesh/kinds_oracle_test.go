package mesh_test

import (
	"container/heap"
	"math"
	"slices"

	"github.com/astar/astar/mesh"
)

// weightedGround is the slow reference for unequal costs, on a mesh whose polygons meet edge to edge.
type weightedGround struct {
	polygons [][]pt
	costs    []float64
	edgesOf  [][]int
	edges    []groundEdge
	touching map[pt][]int
	least    float64
}

type groundEdge struct {
	a, b     pt
	polygons []int
}

func newWeightedGround(m *mesh.Mesh) *weightedGround {
	g := &weightedGround{edgesOf: make([][]int, m.Len()), touching: map[pt][]int{}, least: math.Inf(1)}
	d, numbers := m.Data(), map[[2]pt]int{}
	for i := range m.Len() {
		cost, ring := 1.0, m.Polygon(i)
		area := 0.0
		for j := 2; j < len(ring); j++ {
			area += cross(ring[0], ring[j-1], ring[j])
		}
		if area < 0 { // as in the levels, which have no fences
			slices.Reverse(ring)
		}
		if c, isGiven := d.Costs[m.Kind(i)]; isGiven {
			cost = c
		}
		if !m.IsOpen(i) {
			ring = nil
		}
		g.polygons, g.costs, g.least = append(g.polygons, ring), append(g.costs, cost), min(g.least, cost)
		for j, a := range ring {
			b := ring[(j+1)%len(ring)]
			g.touching[a] = append(g.touching[a], i)
			if other, isShared := numbers[[2]pt{b, a}]; isShared && !slices.Contains(d.Polygons[i].Fences, j) {
				g.edgesOf[i], g.edgesOf[other] = append(g.edgesOf[i], len(g.edges)), append(g.edgesOf[other], len(g.edges))
				g.edges = append(g.edges, groundEdge{a, b, []int{i, other}})
			}
			numbers[[2]pt{a, b}] = i
		}
	}
	return g
}

// clip returns the shares of a segment between which it is in a polygon, or within rounding of it.
func (g *weightedGround) clip(polygon int, from, to pt) (low, high float64) {
	ring := g.polygons[polygon]
	low, high = 0, float64(min(len(ring), 1))
	for i := 0; i < len(ring) && low < high; i++ {
		a, b := ring[i], ring[(i+1)%len(ring)]
		slack := 1e-11 * distance(a, b)
		switch p, q := cross(a, b, from)+slack, cross(a, b, to)+slack; {
		case p < 0 && q < 0:
			return 0, 0
		case p < 0:
			low = max(low, p/(p-q))
		case q < 0:
			high = min(high, p/(p-q))
		}
	}
	return low, high
}

// costOf pays for each piece of a path on the cheapest polygon that holds it.
func (g *weightedGround) costOf(path []pt) (cost float64) {
	for i := 1; i < len(path); i++ {
		cuts, spans := []float64{0, 1}, [][3]float64{}
		for polygon := range g.polygons {
			if low, high := g.clip(polygon, path[i-1], path[i]); low < high {
				cuts, spans = append(cuts, low, high), append(spans, [3]float64{low, high, g.costs[polygon]})
			}
		}
		slices.Sort(cuts)
		cuts = slices.Compact(cuts)
		for j := 1; j < len(cuts); j++ {
			rate := math.Inf(1)
			for _, span := range spans {
				if span[0] <= cuts[j-1] && cuts[j] <= span[1] {
					rate = min(rate, span[2])
				}
			}
			cost += rate * (cuts[j] - cuts[j-1]) * distance(path[i-1], path[i])
		}
	}
	return cost
}

// A stop is one of the points on an edge.
type stop struct {
	edge, index int
	key         float64
}

type stops []stop

func (s stops) Len() int           { return len(s) }
func (s stops) Less(i, j int) bool { return s[i].key < s[j].key }
func (s stops) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }
func (s *stops) Push(x any)        { *s = append(*s, x.(stop)) }
func (s *stops) Pop() (last any) {
	last, *s = (*s)[len(*s)-1], (*s)[:len(*s)-1]
	return last
}

// cheapest cuts each edge into some parts, and finds the best path through those points.
// It then searches again and again round that path, with points ever closer to it.
func (g *weightedGround) cheapest(from, to pt, parts int) float64 {
	even := make([]float64, parts+1)
	for i := range even {
		even[i] = float64(i) / float64(parts)
	}
	best, path := g.search(from, to, slices.Repeat([][]float64{even}, len(g.edges)))
	for step := 0.5 / float64(parts); step > 1e-4; step /= 2 {
		shares := make([][]float64, len(g.edges))
		for edge := range path {
			for _, polygon := range slices.Concat(g.touching[g.edges[edge].a], g.touching[g.edges[edge].b]) {
				for _, near := range g.edgesOf[polygon] {
					shares[near] = even
				}
			}
		}
		for edge, crossings := range path {
			for _, share := range crossings {
				for i := -4.0; i <= 4; i++ {
					shares[edge] = append(slices.Clip(shares[edge]), min(max(share+i*step, 0), 1))
				}
			}
		}
		best, path = g.search(from, to, shares)
	}
	return best
}

// search is A* on the given points of each edge, of which any two in one polygon are joined. It returns those that it uses.
func (g *weightedGround) search(from, to pt, shares [][]float64) (best float64, path map[int][]float64) {
	type visit struct {
		at          pt
		cost, toGo  float64
		edge, index int // of the stop before
	}
	visits, open, last := make([][]visit, len(g.edges)), &stops{}, stop{edge: -1}
	best = math.Inf(1)
	holds := func(polygon int, p pt) bool {
		low, high := g.clip(polygon, p, p)
		isBelow, isAbove := func(v pt) bool { return v.Height < p.Height+1 }, func(v pt) bool { return v.Height > p.Height-1 }
		return low < high && slices.ContainsFunc(g.polygons[polygon], isBelow) && slices.ContainsFunc(g.polygons[polygon], isAbove)
	}
	leave := func(polygon int, here stop, at pt, cost float64) {
		if total := cost + g.costs[polygon]*distance(at, to); total < best && holds(polygon, to) {
			best, last = total, here
		}
		for _, edge := range g.edgesOf[polygon] {
			for _, share := range shares[edge][len(visits[edge]):] {
				p := between(g.edges[edge].a, g.edges[edge].b, share)
				visits[edge] = append(visits[edge], visit{at: p, cost: math.Inf(1), toGo: g.least * distance(p, to)})
			}
			for i := range visits[edge] {
				v := &visits[edge][i]
				if next := cost + g.costs[polygon]*math.Sqrt((at.X-v.at.X)*(at.X-v.at.X)+(at.Y-v.at.Y)*(at.Y-v.at.Y)); next < v.cost*(1-1e-12) {
					v.cost, v.edge, v.index = next, here.edge, here.index
					heap.Push(open, stop{edge, i, next + v.toGo})
				}
			}
		}
	}
	for polygon := range g.polygons {
		if holds(polygon, from) {
			leave(polygon, stop{edge: -1}, from, 0)
		}
	}
	for open.Len() > 0 && (*open)[0].key < best {
		here := heap.Pop(open).(stop)
		if v := visits[here.edge][here.index]; here.key == v.cost+v.toGo {
			for _, polygon := range g.edges[here.edge].polygons {
				leave(polygon, here, v.at, v.cost)
			}
		}
	}
	path = map[int][]float64{}
	for edge, i := last.edge, last.index; edge >= 0; edge, i = visits[edge][i].edge, visits[edge][i].index {
		path[edge] = append(path[edge], shares[edge][i])
	}
	return best, path
}
