package main

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/lines"
	"github.com/astar/astar/internal/testkit/dataset"
)

// solveKorf solves the wanted instances, plays each solution, and returns the sum of their lengths.
func solveKorf(tb testing.TB, p *puzzle, wanted func(number int) bool) (sum, count int) {
	for in := lines.NewReader(dataset.Open(tb, dataset.Path(tb, "puzzles/korf100.txt"))); in.Next(); {
		fields := strings.Fields(in.Line())
		if fields[0][0] == '#' || !wanted(in.Int(0, "the number", 1, 100)) {
			continue
		}
		tiles := fields[1:17]
		slides, err := p.solve(tb.Context(), tiles)
		require.NoError(tb, err)
		require.Len(tb, slides, in.Int(17, "the length", 0, 80), "instance %s", fields[0])
		for _, tile := range slides {
			at, blank := slices.Index(tiles, strconv.Itoa(tile)), slices.Index(tiles, "0")
			require.Equal(tb, 1, max(at/4-blank/4, blank/4-at/4)+max(at%4-blank%4, blank%4-at%4))
			tiles[at], tiles[blank] = tiles[blank], tiles[at]
		}
		require.Equal(tb, "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", strings.Join(tiles, " "))
		sum += len(slides)
		count++
	}
	return sum, count
}

func TestEasyKorfInstances(t *testing.T) {
	easy := []int{9, 12, 19, 42, 47, 48, 55, 79, 93, 94, 97}
	_, count := solveKorf(t, newPuzzle(), func(number int) bool { return slices.Contains(easy, number) })
	assert.Equal(t, len(easy), count)
}

// BenchmarkKorf100 takes some minutes.
func BenchmarkKorf100(b *testing.B) {
	p := newPuzzle()
	for b.Loop() {
		sum, _ := solveKorf(b, p, func(int) bool { return true })
		require.Equal(b, 5305, sum)
	}
	b.ReportMetric(float64(p.generated)/b.Elapsed().Seconds(), "nodes/s")
}

func TestBadPositionsAreRefused(t *testing.T) {
	for tiles, want := range map[string]string{"0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15": "cannot be solved", "1 2 3": "0 to 15 once"} {
		_, err := new(puzzle).solve(t.Context(), strings.Fields(tiles))
		require.ErrorContains(t, err, want)
	}
}
