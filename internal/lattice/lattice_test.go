package lattice

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/queue"
)

func scatter(r *rand.Rand, g *Grid, count int, cost float64) {
	for range count {
		g.SetCost(image.Pt(r.IntN(g.width), r.IntN(g.height)), cost)
	}
}

func TestRegionsMatchAFloodFill(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 120 {
		g := New(1+r.IntN(130), 1+r.IntN(12), Rule(round%4), 1.5)
		for range 3 {
			scatter(r, g, g.width*g.height/2, math.Inf(1))
			from := image.Pt(r.IntN(g.width), r.IntN(g.height))
			g.SetCost(from, 1)
			joined := map[image.Point]bool{}
			var fill func(p image.Point)
			fill = func(p image.Point) {
				joined[p] = true
				for d, step := range Steps {
					if has(int(g.rule.Legal(g.Around(p))), d) && !joined[p.Add(step)] {
						fill(p.Add(step))
					}
				}
			}
			fill(from)
			for cell := range g.around {
				if p := g.Point(cell); g.Open(p) && g.apart(from, p) == joined[p] {
					require.FailNow(t, "wrong region", "round %d: %v and %v", round, from, p)
				}
			}
		}
	}
}

func TestUnreachableGoalIsRefusedWithoutASearch(t *testing.T) {
	g, from, to := New(300, 300, Squeeze, 1.5), image.Pt(0, 0), image.Pt(299, 299)
	for y := range 300 {
		g.SetCost(image.Pt(200, y), math.Inf(1))
	}
	_, _, err := g.AppendPath(nil, to, from)
	require.Error(t, err)
	require.Less(t, len(g.floods.Get().blocks)*dirtyCells, 200*300/2, "even the first query stops early")
	g.SetCost(image.Pt(5, 5), 2)
	require.True(t, g.knownApart(from, to), "a change of cost keeps the labels")
}

func TestJumpSearchSurvivesItsBaseWrapping(t *testing.T) {
	r, g := rand.New(rand.NewPCG(2, 2)), New(40, 40, Eight, 1.5)
	scatter(r, g, 200, math.Inf(1))
	from, to := image.Pt(0, 0), image.Pt(39, 39)
	g.SetCost(from, 1)
	g.SetCost(to, 1)
	_, want := new(Flood).appendPath(nil, g, from, to)
	require.Less(t, want, 100.0)
	j := &jumper{base: maxBase - 200*Unit}
	for range 10 {
		_, got := j.appendPath(nil, g, from, to)
		require.Equal(t, want, got)
	}
	require.Less(t, j.base, uint64(1000*Unit))
}

func TestPaintMatchesSettingEachCell(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for round := range 60 {
		want := New(1+r.IntN(70), 1+r.IntN(9), Eight, 1.5)
		scatter(r, want, round%2*20, 0.5)
		scatter(r, want, r.IntN(200), math.Inf(1))
		got := New(want.width, want.height, Eight, 1.5)
		got.Paint(func(set func(image.Point, float64)) {
			for i := range want.width * want.height {
				p := image.Pt(i%want.width, i/want.width)
				set(p, want.Cost(p))
			}
		})
		require.Equal(t, want.around, got.around)
		require.Equal(t, want.lines, got.lines)
		require.True(t, !got.Weighted() || reflect.DeepEqual(want.terrain, got.terrain))
		require.Equal(t, fmt.Sprint(want.CostRange()), fmt.Sprint(got.CostRange()))
	}
}

// On these maps one bucket holds a great many different f, and cells would improve over and over.
func TestNearTiesFallBackToExactKeys(t *testing.T) {
	r, from, to := rand.New(rand.NewPCG(4, 4)), image.Pt(0, 0), image.Pt(199, 150)
	even := New(200, 200, Four, 1.5)
	want := make([]float64, 200) // every cheapest path only goes right and down
	for y := range to.Y + 1 {
		for x := range want {
			cost := 1 + r.Float64()/1e4
			even.SetCost(image.Pt(x, y), cost)
			switch {
			case x > 0 && (y == 0 || want[x-1] < want[x]):
				want[x] = want[x-1] + cost
			case y > 0:
				want[x] += cost
			}
		}
	}
	var flood Flood
	_, cost := flood.appendPath(nil, even, from, to)
	require.InDelta(t, want[to.X], cost, 1e-9)
	require.True(t, math.IsInf(flood.perBucket, 1))

	fallbacks := 0
	for _, diagonal := range []float64{1, 1 + 1.0/(1<<14), 2 - 1.0/(1<<14)} {
		g := New(600, 600, Eight, diagonal)
		scatter(r, g, 600*600/12, math.Inf(1))
		var j jumper
		for _, to := range []image.Point{{599, 0}, {599, 300}, {599, 599}} {
			g.SetCost(from, 1)
			g.SetCost(to, 1)
			_, want := new(Flood).appendPath(nil, g, from, to)
			_, got := j.appendPath(nil, g, from, to)
			require.Equal(t, want, got)
			fallbacks += queue.Bit(j.shift == 0)
		}
	}
	require.Positive(t, fallbacks)
}

func TestUniformGridsJump(t *testing.T) {
	for _, rule := range []Rule{Four, Eight} {
		g := New(300, 300, rule, 1.5)
		for y := range 280 {
			g.SetCost(image.Pt(150, y), math.Inf(1))
		}
		_, _, err := g.AppendPath(nil, image.Pt(0, 0), image.Pt(299, 0))
		require.NoError(t, err)
		require.InDelta(t, 50, g.jumpers.Get().met, 49)
	}
}
