package mesh

import (
	"slices"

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

// floorCells cuts up polygons that are not all at one height.
func (l *layout) floorCells(edges partition.Linework) (*partition.Cells, error) {
	f := partition.Floors{Linework: edges, Heights: l.heights, Polygons: len(l.isClosed), Tolerance: l.tolerance, Step: max(l.step, 2*l.tolerance)}
	return f.Cells()
}
