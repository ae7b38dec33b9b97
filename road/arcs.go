package road

import (
	"fmt"
	"sync"

	"github.com/astar/astar"
)

// arcFinder is made on first use, since it takes 4 bytes an arc.
type arcFinder struct {
	once   sync.Once
	places []int32
}

// Arcs returns the number of arcs.
func (g *Graph) Arcs() int { return g.arcs.Arcs() }

// Arc returns the arc that has a number. It reports false if there is none.
func (g *Graph) Arc(number int) (Arc, bool) {
	if uint(number) >= uint(g.Arcs()) {
		return Arc{}, false
	}
	g.byID.once.Do(func() { g.byID.places = g.arcs.Places() })
	from, a := g.arcs.ArcAt(g.byID.places[number])
	return Arc{int(from), int(a.To), a.Cost}, true
}

// AppendArcs appends the numbers of the arcs that a route through some nodes takes, so that names or shapes can
// be looked up. Of parallel arcs, a route takes the cheapest, and of those the first. On failure dst is unchanged.
//
// Under traffic the cheapest may be another: use [Live.AppendPathArcs].
func (g *Graph) AppendArcs(dst, nodes []int) ([]int, error) {
	all := dst
	for i := 1; i < len(nodes); i++ {
		number, ok := g.cheapestArc(nodes[i-1], nodes[i])
		if !ok {
			return dst, fmt.Errorf("%w: no arc leads from node %d to node %d", astar.ErrNoPath, nodes[i-1], nodes[i])
		}
		all = append(all, number)
	}
	return all, nil
}

func (g *Graph) cheapestArc(from, to int) (number int, ok bool) {
	if !g.has(from) || !g.has(to) {
		return 0, false
	}
	a, ok := g.arcs.Cheapest(int32(from), int32(to))
	return int(a.ID()), ok
}
