package scene

import "fmt"

// Experiments are scenes in which the search on the left is not exact, and misses the path that A* finds.
var Experiments = map[string]struct {
	design func(*sketch)
	left   Search
}{
	"trap":         {trap, Search{"greedy", "grid", 2}},
	"swamp":        {swamp, Search{"breadth", "grid", 2}},
	"overestimate": {gardenFromACorner, Search{"astar", "manhattan", 2}},
	"weight":       {garden, Search{"weighted", "grid", 3}},
}

// gardenFromACorner tempts Manhattan distance, which overrates diagonal steps, to take the wrong side of a wall.
func gardenFromACorner(s *sketch) {
	garden(s)
	s.start, s.goal = s.at(0.08, 0.875), s.at(0.92, 0.5)
}

// Experiment returns one of the [Experiments].
func Experiment(name string) (Scene, error) {
	e, ok := Experiments[name]
	if !ok {
		return Scene{}, fmt.Errorf("no experiment is called %.40q", name)
	}
	s := First()
	s.Map, s.Left = draw(e.design, s.Width, s.Height), e.left
	return s, nil
}
