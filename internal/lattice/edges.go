package lattice

import (
	"image"
	"math"
	"math/bits"
	"slices"
)

// Edge has the fields of the root package's edge between cells.
type Edge = struct {
	To   image.Point
	Cost float64
}

// stepCost returns the cost of a step in direction d into an open cell.
func (g *Grid) stepCost(into, d int) float64 {
	if d < southEast {
		return g.terrain.cost(into)
	}
	return float64(g.terrain.cost(into) * g.shape.Diagonal)
}

// AppendEdges appends the steps and then the links out of p or, Backward, into it.
func AppendEdges[E ~Edge](dst []E, g *Grid, p image.Point, way Way) []E {
	if !g.Contains(p) {
		return dst
	}
	g.refresh()
	cell := g.Cell(p)
	t := g.tile(cell)
	if t&noJump != 0 {
		return appendGeneralEdges(dst, g, p, way)
	}
	// All its neighbours cost what it does.
	steps, straight := t.exits(), g.terrain.cost(cell)
	diagonal := float64(straight * g.shape.Diagonal)
	if steps != allDirs {
		for costs := [2]float64{straight, diagonal}; steps != 0; steps &= steps - 1 {
			d := uint(bits.TrailingZeros8(steps)) % 8
			dst = append(dst, E{p.Add(Steps[d]), costs[d/4]})
		}
		return dst
	}
	// The commonest case is unrolled, in the order of Steps.
	dst = slices.Grow(dst, len(Steps))[:len(dst)+len(Steps)]
	all := (*[len(Steps)]E)(dst[len(dst)-len(Steps):])
	left, right, up, down := p.X-1, p.X+1, p.Y-1, p.Y+1
	all[east] = E{image.Pt(right, p.Y), straight}
	all[south] = E{image.Pt(p.X, down), straight}
	all[west] = E{image.Pt(left, p.Y), straight}
	all[north] = E{image.Pt(p.X, up), straight}
	all[southEast] = E{image.Pt(right, down), diagonal}
	all[southWest] = E{image.Pt(left, down), diagonal}
	all[northWest] = E{image.Pt(left, up), diagonal}
	all[northEast] = E{image.Pt(right, up), diagonal}
	return dst
}

func appendGeneralEdges[E ~Edge](dst []E, g *Grid, p image.Point, way Way) []E {
	cell := g.Cell(p)
	t := g.tile(cell)
	for steps := g.steps(cell, t, way); steps != 0; steps &= steps - 1 {
		d := bits.TrailingZeros8(steps) % 8
		to, into := p.Add(Steps[d]), cell
		if t&special != 0 {
			to = g.shape.Wrap(to)
		}
		if way == Forward {
			into = g.Cell(to)
		}
		dst = append(dst, E{to, g.stepCost(into, d)})
	}
	if t&special == 0 {
		return dst
	}
	for _, l := range g.links[way].at(cell) {
		if !g.isWall(int(l.far)) {
			dst = append(dst, E{g.Point(int(l.far)), l.cost})
		}
	}
	return dst
}

// Estimate is a consistent lower bound on the cost between two points, links included.
// It takes time for each link.
func (g *Grid) Estimate(from, to image.Point) float64 {
	estimate := g.Distance(from, to)
	if len(g.links[Forward]) == 0 {
		return estimate
	}
	// A path that takes shortcuts must get to some entrance, and then pay for some last one.
	entrance, last := math.Inf(1), math.Inf(1)
	for _, l := range g.links[Forward] {
		a, b := g.Point(int(l.near)), g.Point(int(l.far))
		if l.cost < g.Distance(a, b) {
			entrance = min(entrance, g.Distance(from, a))
			last = min(last, l.cost+g.Distance(b, to))
		}
	}
	return min(estimate, entrance+last)
}

// Distance returns the cost between two points across open ground of the cheapest kind.
func (g *Grid) Distance(from, to image.Point) float64 {
	g.refresh()
	cheapest, _ := g.terrain.extremes()
	if g.shape.Period != (image.Point{}) {
		from, to = image.Point{}, g.shape.Offset(from, to)
	} else if g.Contains(from) && g.Contains(to) { // the usual case, which cannot overflow
		return float64(cheapest * g.metric.Length(to.X-from.X, to.Y-from.Y))
	}
	return float64(cheapest * g.metric.Between(from, to))
}

// CheapestStep returns the least cost above 0 that a step or a link may have. It takes time for each link.
func (g *Grid) CheapestStep() float64 {
	cheapest, _ := g.CostRange()
	if g.shape.Rule != Four && g.shape.Diagonal > 0 {
		cheapest *= min(1, g.shape.Diagonal)
	}
	for _, l := range g.links[Forward] {
		if l.cost > 0 {
			cheapest = min(cheapest, l.cost)
		}
	}
	return cheapest
}

// Exits returns the directions, as bits by their place in Steps, of the legal steps out of a point inside.
func (g *Grid) Exits(p image.Point) uint8 {
	g.refresh()
	return g.tile(g.Cell(p)).exits()
}

// CopyExits is Exits for a stretch of a row.
func (g *Grid) CopyExits(dst []uint8, left image.Point) {
	g.refresh()
	first := g.Cell(left)
	for x := range dst {
		dst[x] = g.tile(first + x).exits()
	}
}

// Escapes is Exits for a wall, as if it were open. It has only straight steps.
func (g *Grid) Escapes(p image.Point) (exits uint8) {
	for d, step := range Steps[:southEast] {
		setBit(&exits, uint(d), g.Open(p.Add(step)) && !has(int(g.stopsAt(p)), d))
	}
	return exits
}

// HasStops reports whether a barrier may stop some step, and so perhaps not its reverse.
func (g *Grid) HasStops() bool { return g.stops != nil }
