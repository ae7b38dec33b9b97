package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/astar/astar"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/nav"
)

// MaxSide is the most cells that a map may have along a side.
const MaxSide = 1024

// Map is the cells, and the two ends of the path.
type Map struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Cells has a letter of [astar.ParseGrid] for each cell, row by row.
	Cells string `json:"cells"`
	// Start and Goal are places in Cells.
	Start int `json:"start"`
	Goal  int `json:"goal"`
}

// Point returns the cell at a place in Cells.
func (m Map) Point(place int) astar.Point { return astar.Pt(place%m.Width, place/m.Width) }

// Ends returns the start and the goal.
func (m Map) Ends() (start, goal astar.Point) { return m.Point(m.Start), m.Point(m.Goal) }

// Text returns the cells, one row a line.
func (m Map) Text() string {
	var text strings.Builder
	for row := range slices.Chunk([]byte(m.Cells), m.Width) {
		text.Write(row)
		text.WriteByte('\n')
	}
	return text.String()
}

func (m Map) grid(o astar.GridOptions) (*astar.Grid, error) {
	if err := checkSize(m.Width, m.Height); err != nil {
		return nil, err
	}
	if len(m.Cells) != m.Width*m.Height {
		return nil, fmt.Errorf("a map of %d×%d cannot have %d cells", m.Width, m.Height, len(m.Cells))
	}
	if odd := strings.Trim(m.Cells, "#.23456789"); odd != "" {
		return nil, fmt.Errorf("a cell is %.1q: want '#', '.' or a digit from 2 to 9", odd)
	}
	for _, end := range []int{m.Start, m.Goal} {
		if end < 0 || end >= len(m.Cells) || m.Cells[end] == '#' {
			return nil, errors.New("the start and the goal must be on open cells")
		}
	}
	return astar.ParseGrid(m.Text(), nil, o)
}

func checkSize(width, height int) error {
	return cmp.Or(upTo("map's width", width, MaxSide), upTo("map's height", height, MaxSide))
}

// ReadMap reads a file as [mapio.ReadGrid] does, and puts the ends far apart in its largest region.
func ReadMap(text string) (Map, error) {
	grid, err := mapio.ReadGrid(strings.NewReader(text), nil, astar.GridOptions{})
	if err != nil {
		return Map{}, fmt.Errorf("it is not a map (%s). The playground opens Moving AI .map files, "+
			"and text with a row on each line, in which # is a wall, a dot is open ground and a digit is a cost", whyNotAMap(text, err))
	}
	size := grid.Bounds().Size()
	if err := checkSize(size.X, size.Y); err != nil {
		return Map{}, err
	}
	m := Map{Width: size.X, Height: size.Y, Cells: strings.ReplaceAll(grid.String(), "\n", "")}
	region, err := m.largestRegion(grid)
	if err != nil {
		return Map{}, err
	}
	if len(region) == 0 {
		return Map{}, errors.New("the map has no open cell")
	}
	m.Start, m.Goal = slices.Min(region), slices.Max(region)
	return m, nil
}

// whyNotAMap puts a reader's error in words for someone who has only chosen a file.
func whyNotAMap(text string, err error) string {
	switch {
	case strings.ContainsAny(text, "\x00\uFFFD"): // a browser reads a byte that is not text as U+FFFD
		return "it is not plain text"
	case strings.HasPrefix(text, "version "):
		return "it looks like a scenario, which lists queries for a map in another file"
	}
	reason, _, _ := strings.Cut(err.Error(), ": give it a cost") // the page has no legend to give it in
	return reason
}

// largestRegion returns the places of the most cells that can all reach each other.
func (m Map) largestRegion(grid *astar.Grid) (largest []int, err error) {
	seen := make([]bool, len(m.Cells))
	for place := range seen {
		if seen[place] || m.Cells[place] == '#' {
			continue
		}
		area, err := nav.Range(grid, m.Point(place), math.MaxFloat64)
		if err != nil {
			return nil, err
		}
		var region []int
		for cell := range area.All() {
			seen[grid.Index(cell)] = true
			region = append(region, grid.Index(cell))
		}
		if len(region) > len(largest) {
			largest = region
		}
	}
	return largest, nil
}
