package nav_test

import (
	"errors"
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/nav"
)

const swampCost, waterCost = 3, 8

// armyRules are those of infantry, a tank and a hovercraft, which take turns.
var armyRules = [...]nav.Rules{
	{},
	{Size: 2, Terrain: map[float64]float64{swampCost: 1.5, waterCost: wall}},
	{Terrain: map[float64]float64{swampCost: 1, waterCost: 1.5}},
}

type armyOrder struct {
	building image.Rectangle // goes up first
	from, to astar.Point
	closest  bool
}

func armyViews(b *testing.B, g *astar.Grid) (views [len(armyRules)]*nav.View) {
	for i, rules := range armyRules {
		var err error
		views[i], err = nav.NewView(g, rules)
		require.NoError(b, err)
	}
	return views
}

func (o *armyOrder) build(g *astar.Grid) {
	mapgen.Fill(g, o.building.Min.X, o.building.Min.Y, o.building.Dx(), o.building.Dy(), wall)
}

// drawOrders gives 500 orders. Every fifth is a click on any cell, and before every tenth a building goes up.
func drawOrders(b *testing.B, g *astar.Grid, clicks bool) []armyOrder {
	r, views, orders := mapgen.Rand(1), armyViews(b, g), make([]armyOrder, 500)
	anywhere := func() astar.Point { return astar.Pt(r.IntN(g.Bounds().Dx()), r.IntN(g.Bounds().Dy())) }
	standing := func(m nav.Map) astar.Point {
		for {
			if p := anywhere(); m.Validate(p) == nil {
				return p
			}
		}
	}
	for i := range orders {
		o, view := &orders[i], views[i%len(views)]
		if i%10 == 9 {
			o.building = image.Rect(0, 0, 3, 3).Add(standing(g))
			o.build(g)
		}
		o.from, o.to = standing(view), standing(view)
		if click := anywhere(); clicks && i%5 == 4 {
			o.to, o.closest = click, true
		}
	}
	return orders
}

// BenchmarkArmy times all the orders, with the buildings and the making of the views.
// The bare grid gets plain paths, with every open cell at cost 1.
func BenchmarkArmy(b *testing.B) {
	terrain, _ := dataset.Weighted(b, "nighthaven", astar.Eight)
	bare := mapgen.Blank(terrain.Bounds().Dx(), terrain.Bounds().Dy(), terrain.Options())
	for i := range terrain.Len() {
		if p := astar.Pt(i%terrain.Bounds().Dx(), i/terrain.Bounds().Dx()); terrain.Cost(p) == wall {
			require.NoError(b, bare.SetCost(p, wall))
		}
	}
	campaign := func(name string, start *astar.Grid, clicks bool, units func(*astar.Grid) [len(armyRules)]*nav.View) {
		orders := drawOrders(b, terrain.Clone(), clicks)
		b.Run("by="+name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				g := start.Clone()
				b.StartTimer()
				views := units(g)
				for i, o := range orders {
					o.build(g)
					if err := o.give(views[i%len(views)]); err != nil && !errors.Is(err, astar.ErrNoPath) {
						b.Fatal(err)
					}
				}
			}
		})
	}
	campaign("bare", bare, false, func(g *astar.Grid) [len(armyRules)]*nav.View {
		view, err := nav.NewView(g, nav.Rules{})
		require.NoError(b, err)
		return [...]*nav.View{view, view, view}
	})
	campaign("army", terrain, true, func(g *astar.Grid) [len(armyRules)]*nav.View { return armyViews(b, g) })
}

func (o *armyOrder) give(unit *nav.View) (err error) {
	if o.closest {
		_, _, err = nav.Closest(unit, o.from, o.to)
	} else {
		_, err = unit.Path(o.from, o.to)
	}
	return err
}
