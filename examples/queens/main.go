// Queens places eight queens that do not attack each other. There is no one goal
// node to name, so it gives SearchFunc a predicate.
package main

import (
	"fmt"
	"log"
	"strings"

	"github.com/astar/astar"
)

const size = 8

// board has a queen in each of its first rows.
type board struct {
	columns [size]int
	placed  int
}

func (b board) safe(column int) bool {
	for row, other := range b.columns[:b.placed] {
		if gap := b.placed - row; other == column || other == column-gap || other == column+gap {
			return false
		}
	}
	return true
}

func placeNext(b board, add func(board, int)) {
	for column := range size {
		if b.safe(column) {
			next := b
			next.columns[b.placed] = column
			next.placed++
			add(next, 1)
		}
	}
}

func main() {
	path, err := astar.SearchFunc(astar.GraphFunc(placeNext), []board{{}},
		func(b board) bool { return b.placed == size },
		func(b board) int { return size - b.placed })
	if err != nil {
		log.Fatal(err)
	}
	for _, column := range path.Nodes[size].columns {
		fmt.Println(strings.Repeat(".", column) + "Q" + strings.Repeat(".", size-1-column))
	}
}
