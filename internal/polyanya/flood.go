package polyanya

import (
	"context"
	"math"
	"slices"

	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/watch"
)

// A flood is a search with no goal. It lists the cones that enter each cell.
type flood [][]sighting

// A sighting is a cone in a cell, in a form that needs no search to read.
type sighting struct {
	root plane.Point
	g    float64
	wedge
	vertex int32 // of the root
}

func (s *search) addSighting(cell int32, v *coneRays) {
	r := &s.roots[v.root]
	c := sighting{root: r.at, g: r.g, vertex: r.vertex}
	if v.right.vertex != unbounded {
		c.right, c.left = v.right.step.Unit(), v.left.step.Unit()
	}
	s.flood[cell] = append(s.flood[cell], c)
}

// sightSlack is how far outside a sighting rounding can put a point that is on one of its rays.
func (m *Mesh) sightSlack() float64 { return float64(4 * m.errorBound) }

// lengthBits returns the length of the path to a point, as bits that sort as lengths do. If the point is
// outside the cone they have the sign set, and so come after +Inf.
func (c *sighting) lengthBits(p plane.Point, slack float64) uint64 {
	step := p.Minus(c.root)
	return math.Float64bits(c.g+step.Length()) | c.missBit(step, slack)
}

// shortestPathMap floods a small mesh from the start. The length of the shortest path to a point is the least that its cell's sightings give.
func (s *search) shortestPathMap() flood {
	if s.flood == nil {
		s.flood = make(flood, len(s.cells))
	}
	for cell := range s.flood {
		s.flood[cell] = s.flood[cell][:0]
	}
	s.goalCells, s.hasOtherAims = append(s.goalCells, goalCell{cell: wall}), true
	s.preorders = append(s.preorders, 0)
	clock := watch.New(context.Background())
	_ = s.run(&clock) // there is no goal to find
	for cell, cones := range s.flood {
		cones = slices.DeleteFunc(cones, func(c sighting) bool { return c.vertex != wall && c.g != s.shortest[c.vertex] })
		if len(cones) > 1 {
			cones = s.withoutBeaten(int32(cell), merged(cones))
		}
		s.flood[cell] = cones
	}
	return s.flood
}

// merged joins the cones from one root that share a ray.
func merged(cones []sighting) []sighting {
	for i := 0; i < len(cones); i++ {
		c := &cones[i]
		j := slices.IndexFunc(cones, func(d sighting) bool {
			return d != *c && d.vertex == c.vertex && d.right == c.left && c.right.Cross(d.left) > 0
		})
		if j >= 0 {
			c.left = cones[j].left
			cones, i = slices.Delete(cones, j, j+1), -1
		}
	}
	return cones
}

// withoutBeaten drops each cone for all of which it is shorter to go by way of some vertex of the cell.
func (m *Mesh) withoutBeaten(cell int32, cones []sighting) []sighting {
	const margin = 1 - 1e-9 // for rounding
	var rooms [3][16]plane.Point
	ring, lengths := rooms[0][:0], make([]float64, 0, len(rooms[0]))
	for _, s := range m.sidesOf(cell) {
		least := math.Float64bits(math.Inf(1))
		for i := range cones {
			least = min(least, cones[i].lengthBits(s.at, m.sightSlack()))
		}
		ring, lengths = append(ring, s.at), append(lengths, math.Float64frombits(least))
	}
	return slices.DeleteFunc(cones, func(c sighting) bool {
		part := plane.AppendLeftOf(rooms[2][:0], plane.AppendLeftOf(rooms[1][:0], ring, c.root, c.right), c.root, c.left.Times(-1))
		// The way along one direction is no longer than the cone's own. It is linear, so it is enough to try the corners of the part.
		ahead := plane.BoxOf(part...).Centre().Minus(c.root).Unit()
		for i, vertex := range ring {
			isBeaten := len(part) > 0
			for _, p := range part {
				isBeaten = isBeaten && lengths[i]+vertex.Distance(p) < margin*(c.g+ahead.Dot(p.Minus(c.root)))
			}
			if isBeaten {
				return true
			}
		}
		return false
	})
}
