package views

import (
	"context"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

// mostPolygonsDrawn is about where their outlines become a blur.
const mostPolygonsDrawn = 3000

var noTerrain = map[rune]float64{'2': 1, '3': 1, '4': 1, '5': 1, '6': 1, '7': 1, '8': 1, '9': 1}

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
	out.Note = "The shortest line there is. Terrain is ignored, so its cost is its length. The dashed path is the shortest that keeps to 8 ways."

	// A fair rival ignores terrain too, and passes no corner that the line may not.
	plain, err := astar.ParseGrid(p.Text(), noTerrain, astar.GridOptions{Moves: astar.Eight})
	if err != nil {
		return err
	}
	rival, err := plain.Path(p.start, p.goal)
	out.Rival = lineThrough(rival.Nodes)
	out.Facts = append(out.Facts, Fact{"On the grid", formatCost(rival.Cost)})
	return err
}
