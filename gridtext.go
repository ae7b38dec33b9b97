package astar

import (
	"fmt"
	"math"
	"strings"

	"github.com/astar/astar/internal/letters"
)

var gridLetters = map[rune]float64{
	'.': 1, '#': math.Inf(1),
	'1': 1, '2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9,
}

// ParseGrid makes a grid from text, one row a line. '.' costs 1, the digits 1 to 9 cost
// their value, and '#' is a wall. The legend, which may be nil, adds letters or changes them.
// Blank lines and white space around a row are dropped. A letter matches in
// either case unless both are listed. Errors name the line.
func ParseGrid(text string, legend map[rune]float64, o GridOptions) (*Grid, error) {
	key, err := letters.NewLegend(gridLetters, legend)
	if err != nil {
		return nil, err
	}
	rows, number := letters.Rows{Legend: key}, 0
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		number++
		if err := rows.Add(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	g, err := NewGrid(rows.Width, rows.Height(), o)
	if err != nil {
		return nil, err
	}
	rows.Paint(g.cells())
	return g, nil
}

// String returns the grid as text, like [Grid.Draw] without a path.
// It leaves out the options and some costs: to save a grid, use [Grid.Data].
func (g *Grid) String() string { return g.Draw(nil) }

// Draw returns the grid as text, one row a line, with a path drawn from 'S' along
// '*' to 'G'. A wall is '#' and a cost of 1 is '.'. Whole costs up to 9 are
// digits; other costs are '-' below 1 and '+' above.
func (g *Grid) Draw(path []Point) string {
	size := g.Bounds().Size()
	text := make([]byte, 0, (size.X+1)*size.Y)
	for y := range size.Y {
		for x := range size.X {
			text = append(text, letterOf(g.Cost(Pt(x, y))))
		}
		text = append(text, '\n')
	}
	put := func(p Point, letter byte) {
		if i := g.Index(p); i >= 0 {
			text[i+p.Y] = letter
		}
	}
	for _, p := range path {
		put(p, '*')
	}
	if len(path) > 0 {
		put(path[len(path)-1], 'G')
		put(path[0], 'S')
	}
	return string(text)
}

func letterOf(cost float64) byte {
	switch {
	case cost == 1:
		return '.'
	case math.IsInf(cost, 1):
		return '#'
	case cost < 1:
		return '-'
	case cost <= 9 && cost == math.Trunc(cost):
		return '0' + byte(cost)
	}
	return '+'
}
