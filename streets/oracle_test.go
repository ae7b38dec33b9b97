package streets_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/astar/astar/internal/globe"
	"github.com/astar/astar/internal/osm"
	"github.com/astar/astar/streets"
)

// plainRouter is the slow, obvious twin of a Router on a random town. It goes from node to
// node, remembers the last ones, and checks each step against every rule.
type plainRouter struct {
	*town
	by         streets.Measure
	neighbours map[int64][]int64
	usual, now map[hop]float64 // km/h
	forbidden  [][]int64
	nearSign   map[int64]float64 // metres from a restriction
}

type hop struct{ from, to int64 }

func tagOf(list []osm.Tag, key string) string {
	return list[slices.IndexFunc(list, func(t osm.Tag) bool { return t.Key == key })].Value
}

func newPlainRouter(t *town, by streets.Measure) *plainRouter {
	p := &plainRouter{town: t, by: by, neighbours: map[int64][]int64{}, usual: map[hop]float64{}, now: map[hop]float64{}, nearSign: map[int64]float64{}}
	for _, w := range t.Ways {
		speed, _ := strconv.ParseFloat(tagOf(w.Tags, "maxspeed"), 64)
		for _, h := range p.hops(w.Nodes) {
			p.neighbours[h.from], p.neighbours[h.to] = append(p.neighbours[h.from], h.to), append(p.neighbours[h.to], h.from)
			if tagOf(w.Tags, "oneway") != "-1" {
				p.usual[h], p.now[h] = speed, speed
			}
			if back := (hop{h.to, h.from}); tagOf(w.Tags, "oneway") != "yes" {
				p.usual[back], p.now[back] = speed, speed
			}
		}
	}
	for _, r := range t.Relations {
		p.addRestriction(r)
	}
	return p
}

func (p *plainRouter) hops(nodes []int64) (list []hop) {
	for i := 1; i < len(nodes); i++ {
		if p.node(nodes[i-1]) != nil && p.node(nodes[i]) != nil {
			list = append(list, hop{nodes[i-1], nodes[i]})
		}
	}
	return list
}

func (p *plainRouter) isBarrier(node int64) bool { return len(p.node(node).Tags) > 0 }

// nodesOf returns those of a restriction, from the one before its via to the one after.
func (p *plainRouter) nodesOf(r osm.Relation) []int64 {
	from := func(m osm.Member, first int64) []int64 {
		nodes := slices.Clone(p.Ways[m.ID-1].Nodes)
		if nodes[0] != first {
			slices.Reverse(nodes)
		}
		return nodes
	}
	vias, first := r.Members[2:], r.Members[2].ID
	if vias[0].Kind == osm.NodeMember {
		vias = nil
	} else {
		nodes := p.Ways[first-1].Nodes
		first = nodes[0]
		if !slices.Contains(p.Ways[r.Members[0].ID-1].Nodes, first) {
			first = nodes[len(nodes)-1]
		}
	}
	nodes := []int64{from(r.Members[0], first)[1], first}
	for _, m := range vias {
		nodes = append(nodes, from(m, nodes[len(nodes)-1])[1:]...)
	}
	return append(nodes, from(r.Members[1], nodes[len(nodes)-1])[1])
}

func (p *plainRouter) addRestriction(r osm.Relation) {
	nodes := p.nodesOf(r)
	for i := 1; i < len(nodes); i++ {
		if p.usual[hop{nodes[i-1], nodes[i]}] == 0 || i < len(nodes)-1 && p.isBarrier(nodes[i]) {
			return
		}
	}
	isOnly := strings.HasPrefix(tagOf(r.Tags, "restriction"), "only_")
	for i := 2; i < len(nodes); i++ {
		for _, next := range p.neighbours[nodes[i-1]] {
			if isOnly && next != nodes[i] || !isOnly && i == len(nodes)-1 && next == nodes[i] {
				p.forbidden = append(p.forbidden, append(slices.Clone(nodes[:i]), next))
			}
		}
		p.spreadSign(nodes[i-1], 0)
	}
}

func (p *plainRouter) spreadSign(node int64, metres float64) {
	if least, isNear := p.nearSign[node]; metres > 300 || isNear && least <= metres || p.isBarrier(node) {
		return
	}
	p.nearSign[node] = metres
	for _, next := range p.neighbours[node] {
		p.spreadSign(next, metres+p.metres(hop{node, next}))
	}
}

func (p *plainRouter) metres(h hop) float64 { return metresAlong(p.at(h.from), p.at(h.to)) }

// cost is that of some share of a hop.
func (p *plainRouter) cost(h hop, share float64) float64 {
	switch {
	case p.now[h] == 0:
		return math.Inf(1)
	case p.by == streets.Time:
		return share * p.metres(h) * 3.6 / p.now[h]
	}
	return share * p.metres(h)
}

func (p *plainRouter) breaksRestriction(walk []int64) bool {
	return slices.ContainsFunc(p.forbidden, func(f []int64) bool { return len(f) <= len(walk) && slices.Equal(f, walk[len(walk)-len(f):]) })
}

// mayEnd reports whether the last turn of a walk is legal.
func (p *plainRouter) mayEnd(walk []int64) bool {
	if len(walk) < 3 {
		return true
	}
	before, here, next := walk[len(walk)-3], walk[len(walk)-2], walk[len(walk)-1]
	if p.isBarrier(here) {
		return next == before
	}
	_, isNearSign := p.nearSign[here]
	hasOtherExit := slices.ContainsFunc(p.neighbours[here], func(other int64) bool {
		return other != before && p.usual[hop{here, other}] > 0 && !p.breaksRestriction([]int64{before, here, other})
	})
	mayTurnRound := !hasOtherExit || len(p.neighbours[here]) > 2 && !isNearSign
	return !p.breaksRestriction(walk) && (next != before || mayTurnRound)
}

// memory returns the end of a walk that can still matter.
func (p *plainRouter) memory(walk []int64) []int64 {
	for len(walk) > 2 && !slices.ContainsFunc(p.forbidden, func(f []int64) bool { return len(f) > len(walk) && slices.Equal(f[:len(walk)], walk) }) {
		walk = walk[1:]
	}
	return walk
}

// position is a share of the way along a hop. 0 is at its first node.
type position struct {
	hop
	share float64
}

func (a position) bothWays() [2]position { return [2]position{a, {hop{a.to, a.from}, 1 - a.share}} }

// best returns the least cost between two positions, by Bellman and Ford's method, or +Inf.
func (p *plainRouter) best(from, to position) float64 {
	type label struct {
		walk []int64
		cost float64
	}
	least, known := math.Inf(1), map[string]float64{}
	queue := []label{{[]int64{from.from}, 0}}
	if from.share > 0 {
		queue = nil
		for _, a := range from.bothWays() {
			queue = append(queue, label{[]int64{a.from, a.to}, p.cost(a.hop, 1-a.share)})
			for _, b := range to.bothWays() {
				if to.share > 0 && a.hop == b.hop && a.share <= b.share {
					least = min(least, p.cost(a.hop, b.share-a.share))
				}
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		l, here := queue[0], queue[0].walk[len(queue[0].walk)-1]
		if cost, isKnown := known[fmt.Sprint(l.walk)]; isKnown && cost <= l.cost || l.cost >= least {
			continue
		}
		known[fmt.Sprint(l.walk)] = l.cost
		if to.share == 0 && here == to.from {
			least = l.cost
		}
		for _, next := range p.neighbours[here] {
			walk := append(slices.Clone(l.walk), next)
			if !p.mayEnd(walk) {
				continue
			}
			queue = append(queue, label{p.memory(walk), l.cost + p.cost(hop{here, next}, 1)})
			for _, b := range to.bothWays() {
				if to.share > 0 && b.hop == (hop{here, next}) {
					least = min(least, l.cost+p.cost(b.hop, b.share))
				}
			}
		}
	}
	return least
}

// isLegal reports whether a vehicle may pass some nodes.
func (p *plainRouter) isLegal(walk []int64) bool {
	for i := 1; i < len(walk); i++ {
		if p.now[hop{walk[i-1], walk[i]}] == 0 || !p.mayEnd(walk[:i+1]) {
			return false
		}
	}
	return true
}

// drive gives the open hops along some nodes a speed, and reports whether there were any.
func (p *plainRouter) drive(nodes []int64, speed float64) (isMatched bool) {
	for _, h := range p.hops(nodes) {
		if p.usual[h] == 0 {
			continue
		}
		isMatched, p.now[h] = true, max(0, speed)
		if speed == streets.Usual {
			p.now[h] = p.usual[h]
		}
	}
	return isMatched
}

func metresAlong(line ...streets.Location) (metres float64) {
	for i := 1; i < len(line); i++ {
		a, b := globe.At(line[i-1].Lat, line[i-1].Lon), globe.At(line[i].Lat, line[i].Lon)
		metres += globe.Radius * a.Angle(&b)
	}
	return metres
}
