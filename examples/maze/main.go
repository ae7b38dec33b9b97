// Maze solves a maze with a locked door. A node is a cell and whether the key is
// held, so this is the generic search over a graph that is layered on a grid.
package main

import (
	"fmt"
	"log"

	"github.com/astar/astar"
)

const maze = `
	###############
	#.....#.......#
	#.###.#.#####.#
	#.#K#.#.#...#.#
	#.#.#.#.#.#.#.#
	#.#...D...#...#
	###############`

type state struct {
	at     astar.Point
	hasKey bool
}

func main() {
	grid, err := astar.ParseGrid(maze, map[rune]float64{'K': 1, 'D': 1}, astar.GridOptions{})
	if err != nil {
		log.Fatal(err)
	}
	start, key, door, exit := astar.Pt(1, 5), astar.Pt(3, 3), astar.Pt(6, 5), astar.Pt(13, 5)
	moves := astar.GraphFunc(func(s state, add func(state, float64)) {
		for _, e := range grid.AppendEdges(nil, s.at) {
			if e.To != door || s.hasKey {
				add(state{e.To, s.hasKey || e.To == key}, e.Cost)
			}
		}
	})
	path, err := astar.SearchFunc(moves, []state{{at: start}},
		func(s state) bool { return s.at == exit },
		func(s state) float64 { return grid.Estimate(s.at, exit) })
	if err != nil {
		log.Fatal(err)
	}
	var cells []astar.Point
	for _, s := range path.Nodes {
		cells = append(cells, s.at)
	}
	fmt.Println(grid.Draw(cells)+"steps:", path.Cost)
}
