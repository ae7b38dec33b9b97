package astar_test

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
)

// hashed hides a graph's Indexer.
type hashed[N comparable, C astar.Cost] struct{ astar.Graph[N, C] }

func besideTextbook(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
	dataset.Time(b, "textbook", queries, dataset.Textbook(g))
	dataset.Time(b, "Grid.Path", queries, dataset.Finder(g.Path))
}

func BenchmarkEight(b *testing.B) {
	dataset.EachMap(b, astar.Eight, func(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
		besideTextbook(b, g, queries)
		s := astar.NewSearcher(g, g.Estimate)
		dataset.Time(b, "Searcher", queries, func(from, to astar.Point) error {
			_, err := s.Search(b.Context(), from, to)
			return err
		})
		dataset.Time(b, "hashed", queries, func(from, to astar.Point) error {
			_, err := astar.Search(hashed[astar.Point, float64]{g}, from, to, g.Estimate)
			return err
		})
	})
}

func BenchmarkFour(b *testing.B) { dataset.EachMap(b, astar.Four, besideTextbook) }

// BenchmarkFourShort cuts each query down to a path of 1 to 56 steps.
func BenchmarkFourShort(b *testing.B) {
	dataset.EachMap(b, astar.Four, func(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
		for i, q := range queries {
			path, err := g.Path(q[0], q[1])
			require.NoError(b, err)
			queries[i][1] = path.Nodes[min(1+i%56, len(path.Nodes)-1)]
		}
		besideTextbook(b, g, queries)
	})
}

// BenchmarkTerrain gives every open cell a cost from 1 to 9, and takes every fourth query.
// Terrain whose costs differ only by tiny amounts is slower still.
func BenchmarkTerrain(b *testing.B) {
	for i, name := range []string{"moves=4", "moves=8"} {
		b.Run(name, func(b *testing.B) {
			dataset.EachMap(b, astar.Moves(i), func(b *testing.B, g *astar.Grid, all dataset.Pairs) {
				mapgen.Weigh(g)
				var queries dataset.Pairs
				for i := 0; i < len(all); i += 4 {
					queries = append(queries, all[i])
				}
				besideTextbook(b, g, queries)
			})
		})
	}
}

// BenchmarkWeighted runs on game maps whose terrain comes in patches.
func BenchmarkWeighted(b *testing.B) {
	for i, moves := range []string{"moves=4", "moves=8"} {
		for _, name := range dataset.WeightedMaps {
			b.Run(moves+"/map="+name, func(b *testing.B) {
				g, all := dataset.Weighted(b, name, astar.Moves(i))
				besideTextbook(b, g, dataset.Spaced(all, 20))
			})
		}
	}
}

// BenchmarkOddCell changes the cost of one cell in a uniform map.
func BenchmarkOddCell(b *testing.B) {
	g, all := dataset.Scenario(b, dataset.Path(b, "movingai/Berlin_0_512.map.scen"), nil, astar.Eight)
	queries := dataset.Spaced(all, 200)
	for _, cost := range []float64{1, 3, 0.5, 0.01} {
		require.NoError(b, g.SetCost(queries[100][0], cost))
		dataset.Time(b, fmt.Sprint("cost-", cost), queries, dataset.Finder(g.Path))
	}
}

// BenchmarkShortQuery goes round one wall in the middle of an empty map, with and without an edit first.
func BenchmarkShortQuery(b *testing.B) {
	for _, side := range []int{64, 512, 4096} {
		b.Run("side="+strconv.Itoa(side), func(b *testing.B) {
			g, mid := mapgen.Blank(side, side, astar.GridOptions{Moves: astar.Eight}), side/2
			mapgen.Fill(g, mid, mid-4, 1, 9, math.Inf(1))
			queries := dataset.Pairs{{astar.Pt(mid-10, mid), astar.Pt(mid+10, mid+1)}}
			dataset.Time(b, "Grid.Path", queries, dataset.Finder(g.Path))
			dataset.Time(b, "edit+Grid.Path", queries, func(from, to astar.Point) error {
				mapgen.Fill(g, 3, 3, 1, 1, math.Inf(1))
				mapgen.Fill(g, 3, 3, 1, 1, 1)
				return dataset.Finder(g.Path)(from, to)
			})
		})
	}
}

func BenchmarkKnight(b *testing.B) {
	size := astar.Pt(1000, 1000)
	queries := mapgen.Queries(mapgen.Blank(size.X, size.Y, astar.GridOptions{}), 50)
	var flood knightFlood
	dataset.Time(b, "breadth-first", queries, func(from, to astar.Point) error {
		flood.run(size, from, to)
		return nil
	})
	dataset.Time(b, "Knight.Path", queries, func(from, to astar.Point) error {
		_, err := astar.Knight{Board: image.Rectangle{Max: size}}.Path(from, to)
		return err
	})
}

func BenchmarkKShortest(b *testing.B) {
	for _, c := range []struct {
		name                       string
		nodes, edges, k, costliest int
	}{
		{"dense", 5000, 200_000, 10_000, 10_000_000},
		{"dense-weights-to-100000", 5000, 200_000, 10_000, 100_000},
		{"dense-weights-to-1000", 5000, 200_000, 10_000, 1000},
		{"dense-weights-to-10", 5000, 200_000, 10_000, 10},
		{"ring", 100_000, 300_000, 300_000, 10_000_000},
		{"denser", 1000, 300_000, 300_000, 10_000_000},
		{"cycle", 300_000, 300_000, 300_000, 1000},
	} {
		b.Run("graph="+c.name, func(b *testing.B) {
			r, g := mapgen.Rand(1), astar.Digraph[int, int]{}
			for i := range c.edges {
				from, to := r.IntN(c.nodes), r.IntN(c.nodes)
				if i < c.nodes {
					from, to = i, (i+1)%c.nodes
				}
				g.Add(from, to, 1+r.IntN(c.costliest))
			}
			ends := [][2]int{{0, c.nodes / 2}}
			for i, name := range []string{"Walks", "DistinctCosts"} {
				dataset.Time(b, name, ends, func(from, to int) error {
					count := 0
					for _, err := range astar.KShortest(b.Context(), indexed{g, c.nodes}, from, to, rankings[i]) {
						count++
						if err != nil || count == c.k {
							return err
						}
					}
					return astar.ErrNoPath
				})
			}
			if c.name == "ring" {
				dataset.Time(b, "pop-K-times", ends, func(from, to int) error {
					require.Len(b, popKTimes(g, c.nodes, from, to, c.k, false), c.k)
					return nil
				})
			}
		})
	}
}

func BenchmarkLoopless(b *testing.B) {
	g := mapgen.New("weighted", 100, astar.GridOptions{})
	dataset.Time(b, "KthShortest", dataset.Pairs{{astar.Pt(0, 0), astar.Pt(99, 99)}}, func(from, to astar.Point) error {
		_, err := astar.KthShortest(b.Context(), g, from, to, 10, astar.Loopless)
		return err
	})
}
