package lattice

import (
	"image"
	"math"

	"github.com/astar/astar/internal/fault"
)

// AppendPath appends a cheapest path between two open points, by the fastest engine that is exact here.
func (g *Grid) AppendPath(dst []image.Point, from, to image.Point) ([]image.Point, float64, error) {
	if from == to {
		return append(dst, from), 0, nil
	}
	if g.knownApart(from, to) {
		return dst, 0, fault.ErrNoPath
	}
	var path []image.Point
	var cost float64
	if cheapest, dearest := g.CostRange(); cheapest == dearest && g.Taut() {
		j := g.jumpers.Get()
		path, cost = j.appendPath(dst, g, from, to)
		cost *= cheapest
		g.jumpers.Put(j)
	} else {
		f := g.floods.Get()
		path, cost = f.appendPath(dst, g, from, to)
		g.floods.Put(f)
	}
	if math.IsInf(cost, 1) {
		return dst, 0, fault.Exhausted(!g.apart(from, to))
	}
	return path, cost, nil
}

// Taut reports whether, on uniform terrain, shortest paths need only bend
// around the corners of walls. Jump search and subgoals rely on it.
func (g *Grid) Taut() bool {
	return g.rule == Four || g.rule == Eight && 1 <= g.diagonal && g.diagonal < 2
}
