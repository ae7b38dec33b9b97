package mesh

import (
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/polyanya"
)

// Graph returns the polygons as a graph, for packages search and fleet. It is an [astar.Indexer] and an [astar.Validator] too.
//
// An edge goes to each polygon that is a step or a link away. It costs as much as walking from the middle of one polygon, through
// the middle of their open border or by the link, to the middle of the other, at the mesh's own costs. So a path in the graph
// is only a rough guide to one on the mesh. A polygon stays one node even if an obstacle cuts it in two.
//
// The graph follows doors, links and obstacles as they change, with no rebuilding. A search that is under way may see part of a change.
func (m *Mesh) Graph() astar.Graph[int, float64] { return polygonGraph{m} }

type polygonGraph struct{ mesh *Mesh }

func (g polygonGraph) Len() int              { return g.mesh.Len() }
func (g polygonGraph) Index(polygon int) int { return polygon }

func (g polygonGraph) Validate(polygon int) error {
	switch {
	case uint(polygon) >= uint(g.Len()):
		return astar.ErrOutOfBounds
	case !g.mesh.IsOpen(polygon):
		return astar.ErrBlocked
	}
	return nil
}

func (g polygonGraph) AppendEdges(dst []astar.Edge[int, float64], from int) []astar.Edge[int, float64] {
	if uint(from) >= uint(g.Len()) {
		return dst
	}
	m, first := g.mesh, len(dst)
	m.engine.EachExit(m.cells.Row(int32(from)), func(exit polyanya.Exit) {
		to := int(m.polygonOf[exit.To])
		cost := m.costFromMiddle(from, exit.Leave) + m.costFromMiddle(to, exit.Arrive) + exit.Cost
		if i := slices.IndexFunc(dst[first:], func(e astar.Edge[int, float64]) bool { return e.To == to }); i >= 0 {
			dst[first+i].Cost = min(dst[first+i].Cost, cost)
		} else if to != from {
			dst = append(dst, astar.Edge[int, float64]{To: to, Cost: cost})
		}
	})
	return dst
}

// costFromMiddle returns the cost of walking from the mean of a polygon's vertices to a point in it.
func (m *Mesh) costFromMiddle(polygon int, p plane.Point) float64 {
	corners, sum := m.corners.Row(int32(polygon)), plane.Point{}
	for _, c := range corners {
		sum = sum.Plus(m.vertices[c.vertex].Minus(p))
	}
	length := sum.Length() / float64(len(corners))
	if m.kindOf == nil {
		return length
	}
	return float64(length * m.kindCosts[m.kindOf[polygon]])
}
