package views

import (
	_ "embed"
	"fmt"
	"strings"
	"text/template"

	"github.com/astar/astar/fleet"
	"github.com/astar/astar/playground/internal/scene"
)

//go:embed program.tmpl
var programTemplate string

// Program returns a whole Go program that prints the cost in one panel of [Solve].
func Program(s scene.Scene, panel int) (string, error) {
	p, err := newProblem(s)
	if err != nil {
		return "", err
	}
	search := s.Left
	if panel == 1 {
		search = s.Right
	}
	data := struct {
		scene.Search
		Kind, Rows, Moves, Estimate, Ranking, Start, Goal string
		Routes, Memory, Rounds, ImproveUpTo               int
		Agents                                            []fleet.Agent
		Turns                                             bool
	}{
		Search: search, Kind: s.View, Rows: s.Text(), Routes: s.Routes, Turns: s.Turns,
		Moves:    s.GridOptions().Source,
		Estimate: scene.Heuristics[search.Heuristic].Source,
		Ranking:  scene.Rankings[s.Ranking].Source,
		Start:    fmt.Sprintf("astar.Pt(%d, %d)", p.start.X, p.start.Y),
		Goal:     fmt.Sprintf("astar.Pt(%d, %d)", p.goal.X, p.goal.Y),
		Memory:   fleetMemory >> 20, Rounds: improveRounds, ImproveUpTo: improveUpTo,
	}
	switch s.View {
	case "compare":
		data.Kind = search.Algorithm
	case "agents":
		data.Agents, err = p.placeAgents()
		if err != nil {
			data.Agents = []fleet.Agent{{Start: p.start, Goal: p.goal}} // the program will say why it fails
		}
	}
	t, err := template.New("program").Parse(programTemplate)
	if err != nil {
		return "", err
	}
	var program strings.Builder
	err = t.Execute(&program, data)
	return program.String(), err
}
