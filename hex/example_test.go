package hex_test

import (
	"fmt"

	"github.com/astar/astar"
	"github.com/astar/astar/hex"
)

func ExampleNewGrid() {
	grid, _ := hex.NewGrid(4, 2, hex.OddRows)
	_ = grid.SetCost(hex.Hex{Q: 1, R: 0}, 5)
	fmt.Println(grid.Path(hex.Hex{}, hex.Hex{Q: 2, R: 0}))
	// Output: {[{0 0} {0 1} {1 1} {2 0}] 3} <nil>
}

func ExampleLayout() {
	cell := hex.OddRows.FromOffset(astar.Pt(3, 2))
	x, y := hex.OddRows.ToPixel(cell, 10)
	fmt.Printf("%v is at %.0f,%.0f; a click near it hits %v\n", cell, x, y, hex.OddRows.FromPixel(x+4, y-3, 10))
	// Output: {2 2} is at 52,30; a click near it hits {2 2}
}

func ExampleDistance() {
	fmt.Println(hex.Distance(hex.Hex{}, hex.Hex{Q: 3, R: -2}))
	// Output: 3
}
