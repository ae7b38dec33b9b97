package fleet

import (
	"errors"
	"math"
	"testing"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/roadmap"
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
