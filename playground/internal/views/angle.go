package views

import (
	"context"
	"strings"

	"github.com/astar/astar"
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
	out.Note = "The shortest line there is. The dashed path is the shortest that keeps to 8 ways."
	if strings.Trim(p.Cells, "#.") != "" {
		out.Note = "The line pays for the ground that it crosses, and is within about 2% of the cheapest. " +
			"The dashed path is the cheapest that keeps to 8 ways, and pays for each cell that it enters."
	}

	// A fair rival passes no corner that the line may not.
	plain, err := astar.ParseGrid(p.Text(), nil, astar.GridOptions{Moves: astar.Eight})
	if err != nil {
		return err
	}
	rival, err := plain.Path(p.start, p.goal)
	out.Rival = lineThrough(rival.Nodes)
	out.Facts = append(out.Facts, Fact{"On the grid", formatCost(rival.Cost)})
	return err
}
