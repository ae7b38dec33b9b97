package views

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/astar/astar"
	"github.com/astar/astar/playground/internal/scene"
)

var greedyWeight = math.Inf(1)

// strategy is how a Searcher is set up to be one of the textbook's searches.
type strategy struct {
	graph     astar.Graph[astar.Point, float64]
	heuristic astar.Heuristic[astar.Point, float64]
	weight    float64
}

func (p problem) strategy(s scene.Search) strategy {
	h := scene.Heuristics[s.Heuristic].Value
	if h == nil {
		h = p.grid.Estimate
	}
	switch s.Algorithm {
	case "breadth":
		return strategy{stepCounter{p.grid}, nil, 1}
	case "dijkstra":
		return strategy{p.grid, nil, 1}
	case "greedy":
		return strategy{p.grid, h, greedyWeight}
	case "weighted":
		return strategy{p.grid, h, s.Weight}
	}
	return strategy{p.grid, h, 1}
}

// stepCounter is a grid in which every step costs 1. Dijkstra's algorithm on it is breadth-first search.
type stepCounter struct{ *astar.Grid }

func (c stepCounter) AppendEdges(dst []astar.Edge[astar.Point, float64], from astar.Point) []astar.Edge[astar.Point, float64] {
	edges := c.Grid.AppendEdges(dst, from)
	for i := len(dst); i < len(edges); i++ {
		edges[i].Cost = 1
	}
	return edges
}

func (p problem) search(s scene.Search) view {
	if s.Algorithm == "gridpath" {
		return p.gridPath
	}
	return func(ctx context.Context, out *Panel) error {
		how := p.strategy(s)
		_, out.CountsSteps = how.graph.(stepCounter)
		path, err := record(ctx, p, how.graph, how.heuristic, how.weight, out)
		if p.Left.Algorithm == "gridpath" || p.Right.Algorithm == "gridpath" {
			unwatched := astar.NewSearcher(how.graph, how.heuristic)
			unwatched.Weight = how.weight
			out.time(func() { _, _ = unwatched.Search(ctx, p.start, p.goal) })
		}
		if err != nil {
			return err
		}
		cheapest, err := p.grid.Path(p.start, p.goal)
		if err != nil {
			return err
		}
		cost := p.costOf(path.Nodes)
		out.Cost, out.Path = formatCost(cost), lineThrough(path.Nodes)
		if cost > cheapest.Cost {
			out.Rival = lineThrough(cheapest.Nodes)
			out.warn("Not a cheapest path: the dashed one costs %s. %s", formatCost(cheapest.Cost), p.risk(how))
		} else if risk := p.risk(how); risk != "" {
			out.Note = "A cheapest path, this time. " + risk
		} else {
			out.Note = "A cheapest path, as this search always finds."
		}
		return nil
	}
}

// risk says why a strategy may miss the cheapest path, or nothing if it cannot.
func (p problem) risk(how strategy) string {
	// Each heuristic is a distance that is right for a straight step, so only a diagonal one can be overestimated.
	moves := p.grid.Options()
	_, countsSteps := how.graph.(stepCounter)
	switch {
	case countsSteps:
		return "Breadth-first search counts steps, whatever they cost."
	case how.heuristic == nil:
		return ""
	case how.weight == greedyWeight:
		return "Greedy search heads for the goal, and ignores the cost so far."
	case how.weight > 1:
		return fmt.Sprintf("Multiplied by %g, the heuristic overestimates.", how.weight)
	}
	guess := how.heuristic(astar.Pt(0, 0), astar.Pt(1, 1))
	if moves.Moves == astar.Four || guess <= moves.DiagonalCost*p.cheapestCell() {
		return ""
	}
	return fmt.Sprintf("The heuristic overestimates: it guesses %.3g for a diagonal step of length %.3g.", guess, moves.DiagonalCost)
}

func (p problem) cheapestCell() float64 { return p.grid.Estimate(astar.Pt(0, 0), astar.Pt(1, 0)) }

// costOf adds up the grid's own costs along a path.
func (p problem) costOf(cells []astar.Point) (cost float64) {
	for i := 1; i < len(cells); i++ {
		for _, edge := range p.grid.AppendEdges(nil, cells[i-1]) {
			if edge.To == cells[i] {
				cost += edge.Cost
			}
		}
	}
	return cost
}

// time adds the mean time of a search. It repeats a quick one, since a browser's clock is coarse.
func (p *Panel) time(search func()) {
	began, runs := time.Now(), 0.0
	for ; runs == 0 || time.Since(began) < 8*time.Millisecond; runs++ {
		search()
	}
	p.Facts = append(p.Facts, Fact{"Time", fmt.Sprintf("%.2f ms", time.Since(began).Seconds()*1000/runs)})
}
