package views

import (
	"context"
	"math"
	"strconv"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

func (p problem) knight(ctx context.Context, out *Panel) error {
	knight := astar.Knight{
		Board:   p.grid.Bounds(),
		Blocked: func(square astar.Point) bool { return math.IsInf(p.grid.Cost(square), 1) },
	}
	path, err := record(ctx, p, knight, knight.Estimate, 1, out)
	out.Cost = strconv.Itoa(path.Cost)
	out.Note = "The fewest moves. The knight jumps over walls but cannot land on them, and terrain does not slow it."
	for _, square := range path.Nodes {
		out.Path = append(out.Path, mesh.Centre(square))
	}
	return err
}
