package lattice

import (
	"image"
	"math"
)

// SetCost sets a point inside the grid to a positive cost, or to a wall with +Inf.
func (g *Grid) SetCost(p image.Point, cost float64) {
	old := g.Cost(p)
	if cost == old {
		return
	}
	g.expect(cost)
	wall := math.IsInf(cost, 1)
	if wall || math.IsInf(old, 1) {
		g.lines.setWall(p, wall)
		if !wall {
			g.noteOpened(p)
		}
		g.noteStop(p, straightWays)
		g.invalidateRegions(p)
	}
	if g.terrain.allocated() {
		g.terrain.set(g.Cell(p), cost)
		g.updateBlocks(p, old, cost)
	}
	g.edited(p)
}

// expect makes room for terrain, when the first cost comes that needs it.
func (g *Grid) expect(cost float64) {
	if !g.terrain.allocated() && cost != 1 && !math.IsInf(cost, 1) {
		g.terrain.allocate(len(g.around), g.isWall)
		g.allocateTiles()
		g.measureBlocks()
	}
}

// SetStops sets the straight steps out of a point inside the grid that barriers stop.
// A diagonal step is stopped too if either pair of straight steps around it is, so walls have stops as well.
func (g *Grid) SetStops(p image.Point, directions uint8) {
	if directions != g.stopsAt(p) {
		g.storeStops(p, directions)
		g.invalidateRegions(p)
		g.edited(p)
	}
}

func (g *Grid) stopsAt(p image.Point) uint8 {
	if g.stops == nil {
		return 0
	}
	return g.stops[g.Cell(p)]
}

func (g *Grid) storeStops(p image.Point, directions uint8) {
	if g.stops == nil {
		g.stops, g.entries = make([]uint8, len(g.around)), make([]uint8, len(g.around))
		g.allocateTiles()
	}
	g.stops[g.Cell(p)] = directions
}

// edited repairs what depends on p, and tells those who follow the grid.
func (g *Grid) edited(p image.Point) {
	g.repair(p)
	for _, step := range &Steps {
		if near := g.shape.Wrap(p.Add(step)); g.Contains(near) {
			g.repair(near)
		}
	}
	g.edits.Record(p, g.JournalLength())
}

func (g *Grid) repair(p image.Point) {
	if remarked := g.recompile(p); remarked != 0 {
		g.noteStop(p, remarked)
	}
}

// JournalLength is the number of edits that take about as long to follow as it takes to start afresh.
func (g *Grid) JournalLength() int { return 256 + len(g.around)/128 }

// Paint is SetCost for most cells of a new grid, each at most once. It derives
// the rest in one pass, so that a wall costs no more time than an open cell.
func (g *Grid) Paint(each func(set func(p image.Point, cost float64))) {
	each(func(p image.Point, cost float64) {
		g.expect(cost)
		if math.IsInf(cost, 1) {
			g.lines.setWall(p, true)
		}
		if g.terrain.allocated() {
			g.terrain.store(g.Cell(p), cost)
		}
	})
	g.lanes.forgetDeadEnds()
	g.terrain.measureAll()
	if g.terrain.allocated() {
		g.measureBlocks()
	}
	g.links.sort()
	for y := range g.shape.Size.Y {
		for x := range g.shape.Size.X {
			g.recompile(image.Pt(x, y))
		}
	}
	g.noteAllStops()
}

// noteAllStops enters in the lanes each wall that a scan can run into.
func (g *Grid) noteAllStops() {
	for cell, open := range g.around {
		if open == everyWay && g.tile(cell)&rough == 0 || g.isWall(cell) {
			continue
		}
		p := g.Point(cell)
		for d, step := range Steps[:4] {
			if g.isWall(cell + g.delta[d]) {
				g.noteStop(p.Add(step), 1<<d)
			}
		}
	}
}

// PaintStops is SetStops for use inside Paint.
func (g *Grid) PaintStops(p image.Point, directions uint8) {
	if directions != 0 {
		g.storeStops(p, directions)
	}
}

// PaintLink is SetLink for use inside Paint, once for each pair.
func (g *Grid) PaintLink(from, to image.Point, cost float64) {
	a, b := int32(g.Cell(from)), int32(g.Cell(to))
	g.allocateTiles()
	g.links.out = append(g.links.out, link{a, b, cost})
	g.links.in = append(g.links.in, link{b, a, cost})
}
