package views

import (
	"errors"

	"github.com/astar/astar"
	"github.com/astar/astar/playground/internal/scene"
)

// Preview returns a panel with nothing but a cheapest path, if there is one.
// On a large map it is much quicker than [Solve], so the page shows it in the meantime.
func Preview(s scene.Scene) ([]Panel, error) {
	p, err := newProblem(s)
	if err != nil {
		return nil, err
	}
	path, err := p.grid.Path(p.start, p.goal)
	if err != nil && !errors.Is(err, astar.ErrNoPath) {
		return nil, err
	}
	return []Panel{{Path: lineThrough(path.Nodes)}}, nil
}
