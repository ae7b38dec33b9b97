package mesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/partition"
	"github.com/astar/astar/internal/plane"
)

// heightsOf returns the height of each point, or nil if all are 0.
func heightsOf(points []Point) []float64 {
	if !slices.ContainsFunc(points, func(p Point) bool { return p.Height != 0 }) {
		return nil
	}
	heights := make([]float64, len(points))
	for i, p := range points {
		heights[i] = p.Height
	}
	return heights
}

// vertex returns a vertex with its height.
func (l *layout) vertex(v int32) Point {
	if l.heights == nil {
		return pointAt(l.vertices[v], 0)
	}
	return pointAt(l.vertices[v], l.heights[v])
}

// heightRange returns the least and the greatest height of the polygons.
func (l *layout) heightRange() (lowest, highest float64) {
	if l.heights == nil || len(l.corners.Items) == 0 {
		return 0, 0
	}
	lowest, highest = plane.Largest, -plane.Largest
	for _, c := range l.corners.Items {
		lowest, highest = min(lowest, l.heights[c.vertex]), max(highest, l.heights[c.vertex])
	}
	return lowest, highest
}

// surfaces returns those of the polygons in a list.
func (l *layout) surfaces(polygons []int32) []plane.Surface {
	all := make(plane.Surface, len(l.corners.Items))
	for i, c := range l.corners.Items {
		all[i] = plane.Position(l.vertex(c.vertex))
	}
	surfaces := make([]plane.Surface, len(polygons))
	for i, polygon := range polygons {
		surfaces[i] = all[l.corners.First[polygon]:l.corners.First[polygon+1]]
	}
	return surfaces
}

func (l *layout) floors(edges partition.Linework) *partition.Floors {
	return &partition.Floors{Linework: edges, Heights: l.heights, Polygons: len(l.isClosed), Tolerance: l.tolerance, Step: max(l.step, 2*l.tolerance)}
}

// floorCells cuts up polygons that are not all at one height.
func (l *layout) floorCells(edges partition.Linework) (*partition.Cells, error) {
	cells, err := l.floors(edges).Cells()
	if err != nil {
		return nil, err
	}
	polygonOf, points := polygonsOf(cells), make([]plane.Point, len(cells.Sides.Items))
	for i, s := range cells.Sides.Items {
		points[i] = cells.Points[s.Vertex]
	}
	rings, surfaces := csr.Rows[plane.Point]{First: cells.Sides.First, Items: points}, l.surfaces(polygonOf)
	var common []plane.Point
	_, err = plane.NearPairs(0, len(polygonOf), rings.Row, 0, func(a, b int32) error {
		if polygonOf[a] == polygonOf[b] {
			return nil
		}
		common = plane.AppendClipped(common[:0], rings.Row(a), rings.Row(b))
		if problem := l.clash(surfaces[a], surfaces[b], common); problem != "" {
			return &fault.Polygon{Numbers: []int{int(polygonOf[b]), int(polygonOf[a])}, Problem: problem}
		}
		return nil
	})
	return cells, err
}

// clash says what is wrong with two surfaces over the area that they have in common, if one is not above the other.
// They may touch at a point. Where they meet along a line, a user would expect a way from one to the other, and there is none.
func (l *layout) clash(a, b plane.Surface, common []plane.Point) (problem string) {
	slack := 2 * l.tolerance
	if len(common) < 3 || plane.RingArea(common) <= 2*slack*plane.BoxOf(common...).Size() {
		return ""
	}
	lowest, highest, touching := 0.0, 0.0, plane.BoxOf()
	for _, p := range common {
		above := a.HeightAt(p) - b.HeightAt(p)
		lowest, highest = min(lowest, above), max(highest, above)
		if math.Abs(above) <= slack {
			touching = touching.Union(plane.BoxOf(p))
		}
	}
	at := common[0].At(a.HeightAt(common[0]))
	switch {
	case lowest < -slack && highest > slack:
		return fmt.Sprintf("they pass through each other near %v", at)
	case lowest >= -slack && highest <= slack:
		return fmt.Sprintf("they overlap near %v", at)
	case touching.Size() > max(8*slack, plane.BoxOf(common...).Size()/16):
		return fmt.Sprintf("one stands on the other near %v: cut away the ground that it covers, so that they meet edge to edge", at)
	}
	return ""
}
