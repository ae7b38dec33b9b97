// Fifteenpuzzle solves the 15-puzzle in the fewest moves, by IDA* with linear conflicts.
//
//	go run ./examples/fifteenpuzzle 4 1 2 3 0 5 6 7 8 9 10 11 12 13 14 15
//
// Tiles go row by row, with 0 for the blank. The goal is 0 1 2 … 15.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/astar/astar"
	"github.com/astar/astar/search"
)

// board packs four bits a tile. It is also kept flipped about its diagonal, so that columns read like rows.
type board struct {
	rows, columns uint64
	blank         int
}

func flip(i int) int { return i%4*4 + i/4 }

// put adds a tile to an empty place, or takes it from its place.
func (b *board) put(tile, at int) {
	b.rows ^= uint64(tile) << (4 * at)
	b.columns ^= uint64(flip(tile)) << (4 * flip(at))
}

type puzzle struct {
	generated int64
	// rowCost gives, for each row and what it holds, the vertical moves that its tiles must make.
	rowCost [4][1 << 16]uint8
}

func newPuzzle() *puzzle {
	p := new(puzzle)
	for row := range p.rowCost {
		for tiles := range p.rowCost[row] {
			p.rowCost[row][tiles] = uint8(rowCost(row, tiles))
		}
	}
	return p
}

// rowCost adds to the Manhattan distance two moves for each tile that belongs in
// this row but must step out of it, so that others can pass: a linear conflict.
func rowCost(row, tiles int) (cost int) {
	var rising []int // its length is the most tiles that can stay
	for ; tiles != 0; tiles >>= 4 {
		switch tile := tiles & 15; {
		case tile == 0:
		case tile/4 != row:
			cost += max(tile/4-row, row-tile/4)
		default:
			if i, _ := slices.BinarySearch(rising, tile); i < len(rising) {
				rising[i] = tile
				cost += 2
			} else {
				rising = append(rising, tile)
			}
		}
	}
	return cost
}

func (p *puzzle) estimate(b board) (moves int) {
	for i := range p.rowCost {
		moves += int(p.rowCost[i][uint16(b.rows>>(16*i))] + p.rowCost[i][uint16(b.columns>>(16*i))])
	}
	return moves
}

func (p *puzzle) AppendEdges(dst []astar.Edge[board, int], b board) []astar.Edge[board, int] {
	for _, at := range [4]int{b.blank + 4, b.blank + 1, b.blank - 1, b.blank - 4} {
		if uint(at) < 16 && (at>>2 == b.blank>>2 || at&3 == b.blank&3) {
			next, tile := board{b.rows, b.columns, at}, int(b.rows>>(4*at)&15)
			next.put(tile, at)
			next.put(tile, b.blank)
			dst = append(dst, astar.Edge[board, int]{To: next, Cost: 1})
			p.generated++
		}
	}
	return dst
}

func parse(fields []string) (b board, err error) {
	var tiles []int
	for tile := range 16 {
		at := slices.Index(fields, fmt.Sprint(tile))
		if at < 0 || len(fields) != 16 {
			return b, errors.New("want each of the tiles 0 to 15 once")
		}
		b.put(tile, at)
		tiles = append(tiles, at)
	}
	// A slide is one swap, and moves the blank by one. So the two counts must be both odd or both even.
	b.blank = tiles[0]
	parity := b.blank/4 + b.blank%4
	for i, at := range tiles {
		for _, later := range tiles[i+1:] {
			if later < at {
				parity++
			}
		}
	}
	if parity%2 != 0 {
		return b, errors.New("the position cannot be solved")
	}
	return b, nil
}

// solve returns the tiles to slide.
func (p *puzzle) solve(ctx context.Context, fields []string) (slides []int, err error) {
	start, err := parse(fields)
	if err != nil {
		return nil, err
	}
	const solved = 0xfedcba9876543210
	path, err := search.IDA(ctx, p, start, func(b board) bool { return b.rows == solved }, p.estimate)
	for i := 1; i < len(path.Nodes); i++ {
		slides = append(slides, int(path.Nodes[i].rows>>(4*path.Nodes[i-1].blank)&15))
	}
	return slides, err
}

func main() {
	flag.Parse()
	fields := flag.Args()
	if len(fields) == 0 {
		fields = strings.Fields("5 9 3 7 1 4 2 11 12 0 6 15 13 8 10 14")
	}
	slides, err := newPuzzle().solve(context.Background(), fields)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(slides), "moves:", slides)
}
