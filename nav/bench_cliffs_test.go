package nav_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/nav"
)

// Each benchmark here times a small change of input beside the plain case.

var eightWay = astar.GridOptions{Moves: astar.Eight}

// eachLevel runs a benchmark on two generated maps and a game's.
func eachLevel(b *testing.B, run func(b *testing.B, g *astar.Grid, queries dataset.Pairs)) {
	for _, kind := range []string{"rooms", "weighted"} {
		b.Run("map="+kind, func(b *testing.B) {
			g := mapgen.New(kind, 512, eightWay)
			run(b, g, mapgen.Queries(g, 50))
		})
	}
	b.Run("map=Aftershock", func(b *testing.B) {
		g, all := dataset.Scenario(b, dataset.Path(b, "movingai/Aftershock.map.scen"), nil, astar.Eight)
		run(b, g, dataset.Spaced(all, 100))
	})
}

func viewOf(b *testing.B, g *astar.Grid, rules nav.Rules) *nav.View {
	view, err := nav.NewView(g, rules)
	require.NoError(b, err)
	return view
}

func randomCells(g *astar.Grid, seed uint64, count int) (cells []astar.Point) {
	r, open := mapgen.Rand(seed), mapgen.OpenCells(g)
	for _, i := range r.Perm(len(open))[:count] {
		cells = append(cells, open[i])
	}
	return cells
}

func randomLinks(b *testing.B, g *astar.Grid, count int, cost float64) *nav.Links {
	links, ends := new(nav.Links), randomCells(g, 2, 2*count)
	for i := range count {
		require.NoError(b, links.AddTwoWay(ends[2*i], ends[2*i+1], cost))
	}
	return links
}

func BenchmarkLinks(b *testing.B) {
	eachLevel(b, func(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
		dataset.Time(b, "none", queries, dataset.Finder(g.Path))
		for _, count := range []int{10, 250, 5000} {
			for _, cost := range []float64{1, 150} {
				view := viewOf(b, g, nav.Rules{Links: randomLinks(b, g, count, cost)})
				dataset.Time(b, fmt.Sprint(count, "-of-cost-", cost), queries, dataset.Finder(view.Path))
			}
		}
	})
}

// BenchmarkStairs has four floors side by side, and trips within the second.
func BenchmarkStairs(b *testing.B) {
	const side, floors = 256, 4
	for _, kind := range []string{"open", "rooms", "clutter"} {
		b.Run("floor="+kind, func(b *testing.B) {
			floor, g := mapgen.New(kind, side, eightWay), mapgen.Blank(floors*(side+1), side, eightWay)
			on := func(number int, p astar.Point) astar.Point { return p.Add(astar.Pt(number*(side+1), 0)) }
			mapgen.Fill(g, 0, 0, floors*(side+1), side, wall)
			for _, p := range mapgen.OpenCells(floor) {
				for number := range floors {
					require.NoError(b, g.SetCost(on(number, p), 1))
				}
			}
			queries := mapgen.Queries(floor, 50)
			for i, q := range queries {
				queries[i] = [2]astar.Point{on(1, q[0]), on(1, q[1])}
			}
			dataset.Time(b, "none", queries, dataset.Finder(g.Path))
			for _, count := range []int{50, 250} {
				var above, anywhere nav.Links
				cells := randomCells(floor, 3, 2*count)
				for i, p := range cells[:count] {
					lower := i % (floors - 1)
					require.NoError(b, above.AddTwoWay(on(lower, p), on(lower+1, p), 5))
					require.NoError(b, anywhere.AddTwoWay(on(lower, p), on(lower+1, cells[count+i]), 5))
				}
				dataset.Time(b, fmt.Sprint(count, "-straight-up"), queries, dataset.Finder(viewOf(b, g, nav.Rules{Links: &above}).Path))
				dataset.Time(b, fmt.Sprint(count, "-to-anywhere"), queries, dataset.Finder(viewOf(b, g, nav.Rules{Links: &anywhere}).Path))
			}
		})
	}
}

func BenchmarkManyGoals(b *testing.B) {
	eachLevel(b, func(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
		view := viewOf(b, g, nav.Rules{Links: randomLinks(b, g, 250, 150)})
		for _, count := range []int{20, 200, 2000} {
			b.Run(fmt.Sprint("goals=", count), func(b *testing.B) {
				goals := randomCells(g, 4, count)
				dataset.Time(b, "SearchFunc", queries, func(from, _ astar.Point) error {
					isGoal := make(map[astar.Point]bool, len(goals))
					for _, p := range goals {
						isGoal[p] = true
					}
					_, err := astar.SearchFunc(view, []astar.Point{from}, func(p astar.Point) bool { return isGoal[p] }, nil)
					return err
				})
				dataset.Time(b, "Nearest", queries, func(from, _ astar.Point) error {
					_, err := nav.Nearest(view, from, goals...)
					return err
				})
				var finder nav.Finder
				dataset.Time(b, "Finder", queries, func(from, _ astar.Point) error {
					finder.Start(view, nav.Query{From: from, Goals: goals})
					_, err := finder.Run(b.Context())
					return err
				})
			})
		}
	})
}

// BenchmarkDiagonalCost shows the price of a cost below 1, which rules out jumps.
func BenchmarkDiagonalCost(b *testing.B) {
	eachLevel(b, func(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
		for _, cost := range []float64{astar.Diagonal, 0.8, 1, 2, 2.5} {
			data := g.Data()
			data.DiagonalCost = cost
			same, err := data.Grid()
			require.NoError(b, err)
			dataset.Time(b, fmt.Sprintf("%.2f", cost), queries, dataset.Finder(same.Path))
		}
	})
}

func BenchmarkFences(b *testing.B) {
	eachLevel(b, func(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
		var fences nav.Barriers
		pillars := g.Clone()
		for i, p := range randomCells(g, 5, 1000) {
			require.NoError(b, fences.AddWall(p, []nav.Side{nav.Right, nav.Down}[i%2]))
			require.NoError(b, pillars.SetCost(p, wall))
		}
		queries = slices.DeleteFunc(queries, func(q [2]astar.Point) bool { return pillars.Cost(q[0]) == wall })
		for name, m := range map[string]nav.Map{"none": g, "pillars": pillars, "fences": viewOf(b, g, nav.Rules{Barriers: &fences})} {
			dataset.Time(b, name, queries, func(from, to astar.Point) error {
				_, _, err := nav.Closest(m, from, to)
				return err
			})
		}
	})
}

// BenchmarkCostlyGoal makes each goal's own cell costly.
// A path that costs over 10¹³ times the cheapest cell is found by a flood, with no heuristic.
func BenchmarkCostlyGoal(b *testing.B) {
	eachLevel(b, func(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
		for _, cost := range []float64{2, 1e4, 1e7, 1e12} {
			for _, q := range queries {
				require.NoError(b, g.SetCost(q[1], cost))
			}
			dataset.Time(b, fmt.Sprint("Path-", cost), queries, dataset.Finder(g.Path))
			var finder nav.Finder
			dataset.Time(b, fmt.Sprint("Finder-", cost), queries, func(from, to astar.Point) error {
				finder.Start(g, nav.Query{From: from, Goals: []astar.Point{to}})
				_, err := finder.Run(b.Context())
				return err
			})
		}
	})
}
