package views

import (
	"context"

	"github.com/astar/astar"
	"github.com/astar/astar/playground/internal/scene"
)

// Route is one of the K shortest.
type Route struct {
	Cost string `json:"cost"`
	Path Line   `json:"path"`
}

func (p problem) routes(ctx context.Context, out *Panel) error {
	for route, err := range astar.KShortest(ctx, p.grid, p.start, p.goal, scene.Rankings[p.Ranking].Value) {
		if err != nil {
			return err
		}
		out.Routes = append(out.Routes, Route{formatCost(route.Cost), lineThrough(route.Path().Nodes)})
		if len(out.Routes) == p.Routes {
			break
		}
	}
	found := len(out.Routes)
	if found == 0 {
		return astar.ErrNoPath
	}
	cheapest, costliest := out.Routes[0].Cost, out.Routes[found-1].Cost
	out.Cost, out.Steps = cheapest, found-1
	out.Facts = []Fact{{"Cheapest", cheapest}}
	out.count("Routes", found)
	out.Note = "The cost is that of the route in bold. Step forward to see the others."
	switch {
	case found == 1:
		out.Note = "The cheapest route."
	case costliest == cheapest:
		out.Note += " They all tie, as is common on a grid."
	}
	if found < p.Routes {
		out.Note += " There are no more."
	}
	if p.Ranking != "loopless" {
		out.Note += " A route of this kind may double back on itself."
	}
	return nil
}
