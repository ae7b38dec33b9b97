// Knight crosses a chessboard, first empty and then with its middle taken.
package main

import (
	"fmt"
	"image"
	"log"

	"github.com/astar/astar"
)

func main() {
	knight := astar.Knight{Board: image.Rect(0, 0, 8, 8)}
	for _, taken := range []image.Rectangle{{}, image.Rect(2, 2, 6, 6)} {
		knight.Blocked = func(p astar.Point) bool { return p.In(taken) }
		path, err := knight.Path(astar.Pt(0, 0), astar.Pt(7, 6))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d moves:", path.Cost)
		for _, p := range path.Nodes {
			fmt.Printf(" %c%d", 'a'+p.X, p.Y+1)
		}
		fmt.Println()
	}
}
