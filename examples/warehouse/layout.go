package main

import (
	"image"
	"math"

	"github.com/astar/astar"
)

// layout is rows of racks with aisles one robot wide, and a hall with docks at each end.
type layout struct {
	grid    *astar.Grid
	shelves []astar.Point // where a robot stands to pick from a rack
	docks   []astar.Point
}

func newLayout() (*layout, error) {
	const columns, rows, hall, rackLength, rackDepth = 6, 12, 8, 10, 2
	width, height := 2*hall+columns*(rackLength+1)-1, rows*(rackDepth+1)+1
	grid, err := astar.NewGrid(width, height, astar.GridOptions{})
	l := &layout{grid: grid}
	for i := 0; i < columns*rows && err == nil; i++ {
		rack := image.Rect(0, 0, rackLength, rackDepth).Add(astar.Pt(hall+i%columns*(rackLength+1), 1+i/columns*(rackDepth+1)))
		for x := rack.Min.X; x < rack.Max.X; x++ {
			l.shelves = append(l.shelves, astar.Pt(x, rack.Max.Y))
		}
		err = l.fill(rack, math.Inf(1))
	}
	for y := 2; y < height; y += 4 {
		l.docks = append(l.docks, astar.Pt(0, y), astar.Pt(width-1, y))
	}
	return l, err
}

func (l *layout) fill(area image.Rectangle, cost float64) error {
	for i := range area.Dx() * area.Dy() {
		if err := l.grid.SetCost(area.Min.Add(astar.Pt(i%area.Dx(), i/area.Dx())), cost); err != nil {
			return err
		}
	}
	return nil
}
