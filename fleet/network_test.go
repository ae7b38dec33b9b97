package fleet

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/nav"
)

func TestReadKeepsNumbersAcrossEdits(t *testing.T) {
	g, _ := astar.ParseGrid("..#.", nil, astar.GridOptions{})
	n, err := newNetwork(g, Options{})
	if err != nil || n.bitboardSurface() == nil {
		t.Fatal("want the bitboard engine", err)
	}
	if r, err := n.read(t.Context(), astar.Pt(1, 0)); err != nil || r.Len() != 2 || n.isEdited() {
		t.Fatal(r, err)
	}
	err = errors.Join(g.SetCost(astar.Pt(2, 0), 3), g.SetCost(astar.Pt(1, 0), math.Inf(1)), n.refresh())
	if err != nil || !n.isEdited() || n.bitboardSurface() != nil {
		t.Fatal("the edits went unnoticed", err)
	}
	if _, err := n.read(t.Context(), astar.Pt(3, 0), astar.Pt(9, 9)); !errors.Is(err, astar.ErrOutOfBounds) || n.numbers.Len() != 2 {
		t.Fatal(n.numbers.Len(), err)
	}
	r, err := n.read(t.Context())
	swamp, _ := n.number(astar.Pt(2, 0))
	if err != nil || r.Len() != 4 || n.node(0) != astar.Pt(1, 0) || r.Exits.Items[r.Find(0, swamp)].Ticks != 3 || r.Find(swamp, 0) != roadmap.None {
		t.Fatal("want only a way off the new wall", r, err)
	}
}

func TestReadEditsMatchesAWholeRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	cell := func() astar.Point { return astar.Pt(random.IntN(7), random.IntN(6)) }
	for round := range 24 {
		g, _ := astar.NewGrid(7, 6, astar.GridOptions{Moves: astar.Moves(round % 3)})
		var (
			links    nav.Links
			barriers nav.Barriers
			m        astar.Graph[astar.Point, float64] = g
		)
		if round >= 6 {
			m, _ = nav.NewView(g, nav.Rules{Links: &links, Barriers: &barriers, WrapX: round%2 == 0})
		}
		n, err := newNetwork(m, Options{Turns: round%3 == 0})
		require.NoError(t, err)
		r, err := n.read(t.Context(), cell())
		require.NoError(t, err)
		patches := 0
		for range 40 {
			switch random.IntN(8) {
			case 0:
				_ = links.AddTwoWay(cell(), cell(), 2) // one that is refused is no edit
			case 1:
				require.NoError(t, barriers.SetOneWay(cell(), nav.Left))
			default:
				require.NoError(t, g.SetCost(cell(), []float64{1, 3, math.Inf(1)}[random.IntN(3)]))
			}
			require.NoError(t, n.refresh())
			patched, _ := n.readEdits(r)
			r, err = n.read(t.Context())
			require.NoError(t, err)
			if patched == nil {
				continue
			}
			patches++
			require.Equal(t, r.Exits.First, patched.Exits.First, round)
			places, back := map[roadmap.Node]roadmap.Node{}, map[roadmap.Node]roadmap.Node{}
			for i, a := range patched.Exits.Items {
				want := r.Exits.Items[i]
				if places[a.Crossing] == 0 && back[want.Crossing] == 0 {
					places[a.Crossing], back[want.Crossing] = want.Crossing, a.Crossing
				}
				if a.Crossing = places[a.Crossing]; a != want {
					t.Fatalf("round %d: got %v, want %v", round, a, want)
				}
			}
		}
		require.Greater(t, patches, 20, round)
	}
}
