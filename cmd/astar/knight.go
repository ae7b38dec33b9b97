package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/lines"
)

var knightCommand = command{
	name:    "knight",
	summary: "count a knight's fewest moves, for queries on standard input",
	help: `Reads a count n, then n lines "a1 a2 b1 b2", and prints the fewest moves from
square a to square b for each, or -1 if there is no way. Coordinates count from 1.

  printf '1\n1 1 8 8\n' | astar knight -size 8`,
	setUp: func(flags *flag.FlagSet) action {
		size := astar.Pt(1000, 1000)
		flags.Func("size", "the board's `side`, or WIDTHxHEIGHT (default 1000)", func(text string) (err error) {
			size, err = parseBoardSize(text)
			return err
		})
		return func(_ context.Context, c console, args []string) error {
			if len(args) != 0 {
				return errArguments
			}
			return answerKnights(c, size)
		}
	},
}

func parseBoardSize(text string) (astar.Point, error) {
	first, second, oblong := strings.Cut(strings.ToLower(text), "x")
	if !oblong {
		second = first
	}
	width, _ := strconv.Atoi(first)
	height, _ := strconv.Atoi(second)
	if min(width, height) < 1 || max(width, height) > limit.Side {
		return astar.Point{}, fmt.Errorf("want SIDE or WIDTHxHEIGHT, from 1 to %d", limit.Side)
	}
	return astar.Pt(width, height), nil
}

// standardInput gives the stream a name for errors.
type standardInput struct{ io.Reader }

func (standardInput) Name() string { return "standard input" }

// answerKnights answers each query as it comes, so that it can be used from a keyboard.
func answerKnights(c console, size astar.Point) error {
	knight := astar.Knight{Board: image.Rectangle{Max: size}.Add(astar.Pt(1, 1))}
	in := lines.NewReader(standardInput{c.in})
	in.Next()
	in.Want(1, "the count of queries")
	count := in.Int(0, "the count of queries", 0, limit.Arcs)
	in.Records(count, "queries", in.Next, func() {
		in.Want(4, "a1 a2 b1 b2")
		square := func(field int) astar.Point {
			return astar.Pt(in.Int(field, "a column on the board", 1, size.X), in.Int(field+1, "a row on the board", 1, size.Y))
		}
		path, err := knight.Path(square(0), square(2))
		if errors.Is(err, astar.ErrNoPath) {
			path.Cost, err = -1, nil
		}
		in.Check(err)
		if in.Err() == nil {
			c.printf("%d\n", path.Cost)
			in.Check(c.out.Flush())
		}
	})
	in.End(count, "queries", in.Next)
	return in.Err()
}
