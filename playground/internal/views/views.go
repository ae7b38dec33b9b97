// Package views runs the library on a scene, and returns what the page draws.
package views

import (
	"context"
	"errors"
	"fmt"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/playground/internal/scene"
)

// Panel is one picture of the map, with its caption. A cell is named by its place, row by row.
type Panel struct {
	Cost    string `json:"cost"` // as the program prints it
	Facts   []Fact `json:"facts,omitempty"`
	Note    string `json:"note"`
	Warning bool   `json:"warning"` // the note says that something fell short
	Steps   int    `json:"steps"`   // that can be played
	// CountsSteps means that g in the trace is a number of steps, and not a cost.
	CountsSteps bool `json:"countsSteps,omitempty"`

	Path     Line    `json:"path,omitempty"`
	Rival    Line    `json:"rival,omitempty"` // a path to compare it with
	Trace    *Trace  `json:"trace,omitempty"`
	Routes   []Route `json:"routes,omitempty"`
	Flow     *Flow   `json:"flow,omitempty"`
	Agents   []Agent `json:"agents,omitempty"`
	Polygons []Line  `json:"polygons,omitempty"`
}

// Fact is a figure with its name.
type Fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

func (p *Panel) count(label string, n int) { p.Facts = append(p.Facts, Fact{label, fmt.Sprint(n)}) }

func (p *Panel) warn(format string, args ...any) {
	p.Note, p.Warning = fmt.Sprintf(format, args...), true
}

// problem is a scene that has been checked.
type problem struct {
	scene.Scene
	grid        *astar.Grid
	start, goal astar.Point
}

func newProblem(s scene.Scene) (problem, error) {
	grid, err := s.Grid()
	if err != nil {
		return problem{}, err
	}
	start, goal := s.Ends()
	return problem{s, grid, start, goal}, nil
}

// view fills in a panel. If there is no path it says so by its error, and what it has filled in stands.
type view func(ctx context.Context, out *Panel) error

// Solve returns the panels of the scene's view: two for a comparison, and otherwise one.
func Solve(ctx context.Context, s scene.Scene) ([]Panel, error) {
	p, err := newProblem(s)
	if err != nil {
		return nil, err
	}
	views := map[string][]view{
		"compare": {p.search(s.Left), p.search(s.Right)},
		"knight":  {p.knight},
		"routes":  {p.routes},
		"flow":    {p.flow},
		"agents":  {p.agents},
		"angle":   {p.angle},
	}[s.View]
	panels := make([]Panel, len(views))
	for i, fill := range views {
		out := &panels[i]
		err := fill(ctx, out)
		switch {
		case err == nil:
		case errors.Is(err, fleet.ErrNoPlan):
			out.Cost = "no plan"
			out.warn("No plan can bring all these agents to their goals. Try fewer, shuffle them, or give them room to pass.")
		case errors.Is(err, astar.ErrBudget):
			out.Cost = "no plan"
			out.warn("The search ran out of memory before it found a plan. Try fewer agents or a smaller map.")
		case errors.Is(err, astar.ErrNoPath):
			out.Cost = "no path"
			out.warn("No moves lead from the start to the goal.")
		default:
			return nil, err
		}
	}
	return panels, nil
}

func formatCost(cost float64) string { return fmt.Sprintf("%.2f", cost) }
