package main

import (
	"strings"

	"github.com/astar/astar"
)

// The stations are at the left: two at the end of a short passage, and two in alcoves. People work on the ground marked 3, so robots are slow there.
const floorPlan = `
##....................................
S........########.########.########...
##.......########.########.########...
##....................................
#S.......########.########.########...
##.......########.########.########...
##...............33333333333..........
##...............33333333333..........
##...............33333333333..........
##.......########.########.########...
#S.......########.########.########...
##....................................
##.......########.########.########...
S........########.########.########...
##....................................`

type layout struct {
	grid     *astar.Grid
	shelves  []astar.Point // where a robot stands to pick from a rack
	stations []astar.Point
}

func newLayout() (l layout, err error) {
	l.grid, err = astar.ParseGrid(floorPlan[1:], map[rune]float64{'S': 1, '3': 3}, astar.GridOptions{})
	rows := strings.Fields(floorPlan)
	for y, row := range rows {
		for x, letter := range row {
			switch p := astar.Pt(x, y); {
			case letter == 'S':
				l.stations = append(l.stations, p)
			case letter == '.' && x > 1 && y > 0 && rows[y-1][x] == '#':
				l.shelves = append(l.shelves, p)
			}
		}
	}
	return l, err
}
