// Eightpuzzle solves the 8-puzzle with two heuristics, and compares their work.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"

	"github.com/astar/astar"
)

// board lists the tiles row by row. 0 is the blank.
type board [9]int8

var solved = board{1, 2, 3, 4, 5, 6, 7, 8, 0}

func place(i int) astar.Point { return astar.Pt(i%3, i/3) }

func slides(b board, add func(board, int)) {
	blank := slices.Index(b[:], 0)
	for i := range b {
		if astar.Manhattan[int](place(i), place(blank)) == 1 {
			next := b
			next[blank], next[i] = b[i], 0
			add(next, 1)
		}
	}
}

func hamming(b, goal board) int { return astar.Hamming(b[:], goal[:], 0) }

func manhattan(b, goal board) (sum int) {
	for i, tile := range b {
		if tile != 0 {
			sum += astar.Manhattan[int](place(i), place(slices.Index(goal[:], tile)))
		}
	}
	return sum
}

// solvable counts the pairs of tiles that are out of order. No slide changes whether that is even.
func solvable(b board) bool {
	even := true
	for i, tile := range b {
		for _, later := range b[i+1:] {
			if later != 0 && later < tile {
				even = !even
			}
		}
	}
	return even
}

func solve(b board, h astar.Heuristic[board, int]) (moves, expanded int, err error) {
	if !solvable(b) {
		return 0, 0, errors.New("the position cannot be solved")
	}
	s := astar.NewSearcher(astar.GraphFunc(slides), h)
	path, err := s.Search(context.Background(), b, solved)
	return path.Cost, s.Stats().Expanded, err
}

func main() {
	hardest := board{8, 6, 7, 2, 5, 4, 3, 0, 1}
	for i, h := range []astar.Heuristic[board, int]{hamming, manhattan} {
		moves, expanded, err := solve(hardest, h)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %d moves, %d expanded\n", []string{"Hamming", "Manhattan"}[i], moves, expanded)
	}
	_, _, err := solve(board{2, 1, 3, 4, 5, 6, 7, 8, 0}, manhattan)
	fmt.Println("two tiles swapped:", err)
}
