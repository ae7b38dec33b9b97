package nav_test

import (
	"errors"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/nav"
)

// eachGameMap runs a benchmark on a uniform map and a weighted one, with the longer half of their queries.
func eachGameMap(b *testing.B, run func(b *testing.B, g *astar.Grid, queries dataset.Pairs)) {
	b.Run("map=Berlin_0_512", func(b *testing.B) {
		g, all := dataset.Scenario(b, dataset.Path(b, "movingai/Berlin_0_512.map.scen"), nil, astar.Eight)
		run(b, g, dataset.Spaced(all[len(all)/2:], 50))
	})
	b.Run("map=nighthaven", func(b *testing.B) {
		g, all := dataset.Weighted(b, "nighthaven", astar.Eight)
		run(b, g, dataset.Spaced(all[len(all)/2:], 50))
	})
}

// BenchmarkView times each view beside a grid that has the same cells.
func BenchmarkView(b *testing.B) {
	eachGameMap(b, func(b *testing.B, g *astar.Grid, _ dataset.Pairs) {
		for i, name := range []string{"none", "size", "terrain"} {
			b.Run("rules="+name, func(b *testing.B) {
				view, same := armyViews(b, g)[i], g.Clone()
				for _, p := range mapgen.OpenCells(g) {
					require.NoError(b, same.SetCost(p, view.Cost(p)))
				}
				queries := mapgen.Queries(same, 50)
				dataset.Time(b, "Grid.Path", queries, dataset.Finder(same.Path))
				dataset.Time(b, "View.Path", queries, dataset.Finder(view.Path))
				dataset.Time(b, "NewView", queries[:1], func(_, _ astar.Point) error {
					_, err := nav.NewView(g, armyRules[i])
					return err
				})
			})
		}
	})
}

// BenchmarkQuery times each kind of query beside a plain path to the cell that it finds.
// It leaves out a Finder that must start again after thousands of edited cells, which first copies the map.
func BenchmarkQuery(b *testing.B) {
	eachGameMap(b, func(b *testing.B, g *astar.Grid, pairs dataset.Pairs) {
		r, open := mapgen.Rand(1), mapgen.OpenCells(g)
		someCells := func(count int) (cells []astar.Point) {
			for range count {
				cells = append(cells, open[r.IntN(len(open))])
			}
			return cells
		}
		wallNear := func(p astar.Point) astar.Point {
			for p.Y > 0 && g.Cost(p) != wall {
				p.Y--
			}
			return p
		}
		crowd := someCells(200)
		for _, kind := range []struct {
			name   string
			change func(q *nav.Query)
		}{
			{"plain", func(*nav.Query) {}},
			{"Within", func(q *nav.Query) { q.Radius = 8 }},
			{"Nearest", func(q *nav.Query) { q.Goals = append(q.Goals, someCells(3)...) }},
			{"Closest", func(q *nav.Query) { q.Goals[0], q.Closest = wallNear(q.Goals[0]), true }},
			{"Obstacles", func(q *nav.Query) { q.Obstacles, q.Closest = crowd, true }},
		} {
			b.Run("query="+kind.name, func(b *testing.B) {
				queries := make([]nav.Query, len(pairs))
				for i, pair := range pairs {
					queries[i] = nav.Query{From: pair[0], Goals: []astar.Point{pair[1]}}
					kind.change(&queries[i])
				}
				timeQueries(b, g, queries)
			})
		}
	})
}

func timeQueries(b *testing.B, g *astar.Grid, queries []nav.Query) {
	var ends dataset.Pairs
	var numbers [][2]int
	for i, q := range queries {
		path, _, err := nav.Find(g, q)
		require.NoError(b, err)
		ends, numbers = append(ends, [2]astar.Point{q.From, path.Nodes[len(path.Nodes)-1]}), append(numbers, [2]int{i})
	}
	dataset.Time(b, "Grid.Path", ends, dataset.Finder(g.Path))
	dataset.Time(b, "Find", numbers, func(i, _ int) error {
		_, _, err := nav.Find(g, queries[i])
		return err
	})
	var finder nav.Finder
	dataset.Time(b, "Finder", numbers, func(i, _ int) error {
		finder.Start(g, queries[i])
		_, err := finder.Run(b.Context())
		return err
	})
}

// BenchmarkLocal times jobs that should not depend on the size of the map.
func BenchmarkLocal(b *testing.B) {
	for _, side := range []int{512, 2048} {
		b.Run("side="+strconv.Itoa(side), func(b *testing.B) {
			g, mid := mapgen.Blank(side, side, astar.GridOptions{Moves: astar.Eight}), side/2
			mapgen.Fill(g, mid, mid, 9, 9, wall)
			mapgen.Fill(g, mid+1, mid+1, 7, 7, 1)
			outside, room := astar.Pt(mid-10, mid+4), astar.Pt(mid+4, mid+4)
			tank, err := nav.NewView(g, nav.Rules{Size: 2})
			require.NoError(b, err)
			refused := func(err error) error {
				if errors.Is(err, astar.ErrNoPath) {
					return nil
				}
				return errors.Join(errors.New("the room is not sealed"), err)
			}
			dataset.Time(b, "Closest", dataset.Pairs{{outside, astar.Pt(mid, mid+2)}}, func(from, to astar.Point) error {
				_, _, err := nav.Closest(g, from, to)
				return err
			})
			door := [2]float64{wall, 1}
			edit := func() {
				mapgen.Fill(g, mid-5, mid, 1, 1, door[0])
				door[0], door[1] = door[1], door[0]
			}
			dataset.Time(b, "tank", dataset.Pairs{{outside, astar.Pt(mid+15, mid+4)}}, dataset.Finder(tank.Path))
			dataset.Time(b, "edit+tank", dataset.Pairs{{outside, astar.Pt(mid+15, mid+4)}}, func(from, to astar.Point) error {
				edit()
				return dataset.Finder(tank.Path)(from, to)
			})
			dataset.Time(b, "edit+sealed", dataset.Pairs{{outside, room}}, func(from, to astar.Point) error {
				edit()
				return refused(dataset.Finder(tank.Path)(from, to))
			})
			dataset.Time(b, "edit+sealed-Turns", dataset.Pairs{{outside, room}}, func(from, to astar.Point) error {
				edit()
				_, err := nav.Turns{Map: g, Cost: 1}.Path(b.Context(), nav.Pose{At: from}, nav.Pose{At: to})
				return refused(err)
			})
		})
	}
}
