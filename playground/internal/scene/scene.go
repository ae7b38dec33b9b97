// Package scene holds all that a user of the playground chooses: a map, and the settings of every view.
package scene

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/astar/astar"
)

// The largest settings.
const (
	MaxWeight = 10
	MaxRoutes = 30
	MaxAgents = 200
)

// Scene is a map and its settings. A link holds one.
type Scene struct {
	Map
	View    string `json:"view"`
	Moves   string `json:"moves"`
	Left    Search `json:"left"`
	Right   Search `json:"right"`
	Numbers string `json:"numbers"` // which of g, h and f is written in the cells
	Routes  int    `json:"routes"`
	Ranking string `json:"ranking"`
	Agents  int    `json:"agents"`
	Seed    uint32 `json:"seed"`  // places the agents
	Turns   bool   `json:"turns"` // the agents take a tick for each quarter turn
}

// Search is one of the two searches that are compared.
type Search struct {
	Algorithm string  `json:"algorithm"`
	Heuristic string  `json:"heuristic"`
	Weight    float64 `json:"weight"`
}

// Choice is a value of the library, with the Go source that names it.
type Choice[T any] struct {
	Value  T
	Source string
}

// What the settings may be.
var (
	Views      = []string{"compare", "knight", "routes", "flow", "agents", "angle"}
	Algorithms = []string{"breadth", "dijkstra", "greedy", "astar", "weighted", "gridpath"}

	Moves = map[string]Choice[astar.GridOptions]{
		"four":    {astar.GridOptions{Moves: astar.Four}, "Moves: astar.Four"},
		"eight":   {astar.GridOptions{Moves: astar.Eight}, "Moves: astar.Eight"},
		"cut":     {astar.GridOptions{Moves: astar.EightCutCorners}, "Moves: astar.EightCutCorners"},
		"squeeze": {astar.GridOptions{Moves: astar.EightSqueeze}, "Moves: astar.EightSqueeze"},
		"king":    {astar.GridOptions{Moves: astar.Eight, DiagonalCost: 1}, "Moves: astar.Eight, DiagonalCost: 1"},
	}
	// Heuristics has nil for the grid's own estimate.
	Heuristics = map[string]Choice[astar.Heuristic[astar.Point, float64]]{
		"grid":      {nil, "grid.Estimate"},
		"manhattan": {astar.Manhattan[float64, astar.Point], "astar.Manhattan[float64, astar.Point]"},
		"octile":    {astar.Octile[float64, astar.Point], "astar.Octile[float64, astar.Point]"},
		"euclidean": {astar.Euclidean[float64, astar.Point], "astar.Euclidean[float64, astar.Point]"},
		"chebyshev": {astar.Chebyshev[float64, astar.Point], "astar.Chebyshev[float64, astar.Point]"},
	}
	Rankings = map[string]Choice[astar.Ranking]{
		"loopless": {astar.Loopless, "astar.Loopless"},
		"distinct": {astar.DistinctCosts, "astar.DistinctCosts"},
		"walks":    {astar.Walks, "astar.Walks"},
	}
)

// First returns the scene that a newcomer sees.
func First() Scene {
	return Scene{
		Map:  draw(garden, 25, 17),
		View: "compare", Moves: "eight", Numbers: "none",
		Left:   Search{Algorithm: "dijkstra", Heuristic: "grid", Weight: 2},
		Right:  Search{Algorithm: "astar", Heuristic: "grid", Weight: 2},
		Routes: 8, Ranking: "loopless", Agents: 16, Seed: 1,
	}
}

// Grid checks the scene, and returns its map with its moves.
func (s Scene) Grid() (*astar.Grid, error) {
	err := cmp.Or(
		oneOf("view", s.View, Views),
		oneOf("rule for moves", s.Moves, slices.Sorted(maps.Keys(Moves))),
		oneOf("ranking", s.Ranking, slices.Sorted(maps.Keys(Rankings))),
		oneOf("kind of number", s.Numbers, []string{"none", "g", "h", "f"}),
		upTo("number of routes", s.Routes, MaxRoutes),
		upTo("number of agents", s.Agents, MaxAgents),
		s.Left.check(),
		s.Right.check(),
	)
	if err != nil {
		return nil, err
	}
	return s.grid(s.GridOptions().Value)
}

// GridOptions returns the moves that the view uses. Agents that turn cannot step diagonally.
func (s Scene) GridOptions() Choice[astar.GridOptions] {
	if s.View == "agents" && s.Turns {
		return Moves["four"]
	}
	return Moves[s.Moves]
}

func (s Search) check() error {
	return cmp.Or(
		oneOf("search", s.Algorithm, Algorithms),
		oneOf("heuristic", s.Heuristic, slices.Sorted(maps.Keys(Heuristics))),
		upTo("weight", s.Weight, MaxWeight),
	)
}

func oneOf(what, name string, known []string) error {
	if !slices.Contains(known, name) {
		return fmt.Errorf("the %s is %.60q: want one of %v", what, name, known)
	}
	return nil
}

func upTo[T int | float64](what string, value, most T) error {
	if value < 1 || value > most {
		return fmt.Errorf("the %s is %v: want 1 to %v", what, value, most)
	}
	return nil
}
