package views

import (
	"context"
	"math"

	"github.com/astar/astar/mesh"
)

// mostPolygonsDrawn is about where their outlines become a blur.
const mostPolygonsDrawn = 3000

func (p problem) angle(ctx context.Context, out *Panel) error {
	ground, err := mesh.FromGrid(p.grid)
	if err != nil {
		return err
	}
	if ground.Len() <= mostPolygonsDrawn {
		for i := range ground.Len() {
			out.Polygons = append(out.Polygons, ground.Polygon(i))
		}
	}
	out.count("Polygons", ground.Len())
	path, err := ground.Search(ctx, mesh.Centre(p.start), mesh.Centre(p.goal))
	if err != nil {
		return err
	}
	out.Cost, out.Path = formatCost(path.Cost), path.Nodes
	out.count("Bends", max(0, len(path.Nodes)-2))
	out.Note = "The shortest line there is. Terrain is ignored, so its cost is its length. The dashed path keeps to the grid's moves."

	// The rival must ignore terrain too.
	plain := p.grid.Clone()
	for place := range plain.Len() {
		if cost := plain.Cost(p.Point(place)); cost > 1 && !math.IsInf(cost, 1) {
			if err := plain.SetCost(p.Point(place), 1); err != nil {
				return err
			}
		}
	}
	rival, err := plain.Path(p.start, p.goal)
	out.Rival = lineThrough(rival.Nodes)
	out.Facts = append(out.Facts, Fact{"On the grid", formatCost(rival.Cost)})
	return err
}
