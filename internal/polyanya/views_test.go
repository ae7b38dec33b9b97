package polyanya

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/plane"
	"github.com/astar/astar/internal/testkit/oracle"
)

// withPonds makes every seventh cell of another kind, and returns the costs that close it.
func withPonds(m *Mesh) (dry []float64) {
	m.SetKinds([]float64{1, 1}, func(base int32) int32 { return 1 - min(base%7, 1) })
	return []float64{1, math.Inf(1)}
}

// requireInherited checks that each side of a piece leads to a dead end just if its base cell says so.
func requireInherited(t *testing.T, m *Mesh) {
	t.Helper()
	for _, base := range m.identity {
		for _, piece := range m.piecesOf(base) {
			for _, s := range m.sidesOf(piece) {
				want := s
				want.beyond = allCells
				if m.inherit(&want, base); piece != base && want.beyond != s.beyond {
					require.Fail(t, "a dead end is wrong", "%+v", s)
				}
			}
		}
	}
}

func TestAViewThatFollowsChangesMatchesANewOne(t *testing.T) {
	m, r := field(t, 6, pillars(4)), rand.New(rand.NewPCG(4, 4))
	dry := withPonds(m)
	spot := func() plane.Position { return at(6*r.Float64(), 6*r.Float64()).At(0) }
	for len(m.Links()) < 3 {
		_, _ = m.AddLink(Link{From: spot(), To: spot(), Cost: 1}) // an end may be in a pillar
	}
	followed, walks := m.viewFor(dry), 0
	var present [][]*Shape
	for range oracle.Inputs(300) {
		present = append(present, crate(m, at(float64(r.IntN(24))/4, float64(r.IntN(24))/4), float64(1+r.IntN(4))/4))
		carve(t, m, present[len(present)-1], nil)
		if len(present) > 12 {
			i := r.IntN(len(present))
			carve(t, m, nil, present[i])
			present = slices.Delete(present, i, i+1)
		}
		door := r.Int32N(int32(len(m.identity)))
		m.Change(func(block func(cell, blockers int32)) { block(door, min(r.Int32N(8), 1)^1-m.cells[door].blockers) })
		requireSound(t, followed)
		requireInherited(t, followed)
		fresh := view{isClosed: []bool{false, true}}
		fresh.build(m)
		fresh.mesh.list = m.list
		for range 10 {
			from, to := spot(), []plane.Position{spot()}
			_, want, wantErr := AppendPath(t.Context(), fresh.mesh, nil, from, to, Options{}, nil)
			_, got, err := AppendPath(t.Context(), m, nil, from, to, Options{Costs: dry}, nil)
			require.Equal(t, wantErr, err)
			require.InDelta(t, want.Cost, got.Cost, 1e-9)
			if got.Reached {
				walks++
			}
		}
	}
	assert.Positive(t, walks)
}

func TestAViewIsPatchedOnlyAtTheCrate(t *testing.T) {
	m := field(t, 40, pillars(40))
	dry := withPonds(m)
	v := m.viewFor(dry)
	far, _ := m.CellAt(at(2, 2).At(0))
	v.cells[far].preorder = math.MaxUint32 // a pass over the view would put it right
	carve(t, m, crate(m, at(20, 20), 1), nil)
	assert.Equal(t, uint32(math.MaxUint32), m.viewFor(dry).cells[far].preorder)
	assert.Less(t, cap(v.regions.floods[0])+cap(v.regions.floods[1]), 1000)
}
