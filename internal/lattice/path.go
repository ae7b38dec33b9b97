package lattice

import (
	"image"
	"math"
	"slices"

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

// Lengths of steps in fixed point.
const (
	UnitBits = 30
	Unit     = 1 << UnitBits
)

// Ruler measures legs exactly, in multiples of 1/Unit.
type Ruler struct {
	short int64 // what each cell of the shorter side adds
	four  bool
}

// Ruler returns the ruler of a Taut grid. A diagonal that costs 1 counts a hair
// more: of the cheapest paths that picks a straightest, and keeps paths taut.
func (g *Grid) Ruler() Ruler {
	return Ruler{max(1, int64(g.metric.Short*Unit)), g.rule == Four}
}

// Length returns the length of a leg.
func (r Ruler) Length(leg image.Point) int64 {
	long, short := sides(leg.X, leg.Y)
	return int64(long)*Unit + int64(short)*r.short
}

// Steps returns the number of steps in a leg, and how many of them are diagonal.
func (r Ruler) Steps(leg image.Point) (steps, diagonals int) {
	long, short := sides(leg.X, leg.Y)
	if r.four {
		return long + short, 0
	}
	return long, short
}

// AppendLegs appends every cell of a path through waypoints, and returns its length.
// A leg takes its diagonal steps first or, under Four, its vertical ones.
func (g *Grid) AppendLegs(dst, waypoints []image.Point) ([]image.Point, float64) {
	ruler := g.Ruler()
	var steps, diagonals int
	for i, p := range waypoints[1:] {
		s, d := ruler.Steps(p.Sub(waypoints[i]))
		steps, diagonals = steps+s, diagonals+d
	}
	dst, rest := extend(dst, steps+1)
	at := waypoints[0]
	rest[0], rest = at, rest[1:]
	for _, p := range waypoints[1:] {
		leg := p.Sub(at)
		total, first := ruler.Steps(leg)
		step := image.Pt(sign(leg.X), sign(leg.Y))
		if ruler.four {
			first, step.X = abs(leg.Y), 0
		}
		at = fillLine(rest[:first], at, step)
		at = fillLine(rest[first:total], at, image.Pt(sign(p.X-at.X), sign(p.Y-at.Y)))
		rest = rest[total:]
	}
	return dst, float64(steps-diagonals) + float64(diagonals)*g.diagonal
}

func fillLine(cells []image.Point, at, step image.Point) image.Point {
	for i := range cells {
		at = at.Add(step)
		cells[i] = at
	}
	return at
}

// extend lengthens dst by n points, and returns those too.
func extend(dst []image.Point, n int) (all, added []image.Point) {
	all = slices.Grow(dst, n)[:len(dst)+n]
	return all, all[len(dst):]
}
