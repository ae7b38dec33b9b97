// First finds a path on a small grid.
package main

import (
	"fmt"
	"log"

	"github.com/astar/astar"
)

func main() {
	grid, err := astar.ParseGrid("..#...\n..#.#.\n....#.", nil, astar.GridOptions{})
	if err != nil {
		log.Fatal(err)
	}
	path, err := grid.Path(astar.Pt(0, 0), astar.Pt(5, 2))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(grid.Draw(path.Nodes)+"cost:", path.Cost)
}
