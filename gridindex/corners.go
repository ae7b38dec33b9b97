package gridindex

import (
	"cmp"
	"context"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/ch"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/limit"
)

// cornerModel has a node for each corner of a uniform grid, and an arc for each leg between two.
type cornerModel struct {
	grid    *lattice.Grid
	corners *lattice.Corners
	ruler   lattice.Ruler
	perCell float64
}

func (m *cornerModel) graph(ctx context.Context) (ch.Graph, error) {
	var g ch.Graph
	var s scratch
	for i, p := range m.corners.Points {
		if err := cmp.Or(fault.Poll(ctx, i), limit.Count("corners", len(m.corners.Points), limit.Nodes), limit.Count("legs", g.Arcs(), limit.Arcs)); err != nil {
			return ch.Graph{}, err
		}
		s.targets = m.appendVisible(s.targets[:0], &s, p)
		g.AddNode(s.targets)
	}
	return g, nil
}

func (m *cornerModel) appendVisible(dst []ch.End, s *scratch, p astar.Point) []ch.End {
	s.points = m.corners.AppendVisible(s.points[:0], p)
	for _, corner := range s.points {
		node, _ := m.corners.At(corner)
		dst = append(dst, ch.End{Node: node, Cost: m.ruler.Length(corner.Sub(p))})
	}
	return dst
}

func (m *cornerModel) connect(s *scratch, from, to astar.Point) (int64, bool) {
	if m.grid.LegIsClear(from, to) {
		return m.ruler.Length(to.Sub(from)), true
	}
	s.sources, s.targets = m.appendEnds(s.sources[:0], s, from), m.appendEnds(s.targets[:0], s, to)
	return 0, false
}

func (m *cornerModel) appendEnds(dst []ch.End, s *scratch, p astar.Point) []ch.End {
	if node, ok := m.corners.At(p); ok {
		return append(dst, ch.End{Node: node})
	}
	return m.appendVisible(dst, s, p)
}

func (m *cornerModel) appendPath(dst []astar.Point, s *scratch, from, to astar.Point) ([]astar.Point, float64) {
	s.points = append(s.points[:0], from)
	for _, node := range s.nodes {
		s.points = append(s.points, m.corners.Points[node])
	}
	s.points = append(s.points, to)
	dst, length := m.grid.AppendLegs(dst, s.points)
	return dst, length * m.perCell
}

func (m *cornerModel) cost(length int64) float64 { return m.ruler.Float(length) * m.perCell }
