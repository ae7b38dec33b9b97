package roadmap

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/csr"
)

func TestPatchMatchesNew(t *testing.T) {
	random, derived := rand.New(rand.NewPCG(1, 1)), 0
	for range 100 {
		size, degree := 3+random.IntN(8), 2+random.IntN(4)
		row := func(from Node) (arcs []Arc) {
			for _, to := range random.Perm(size)[:random.IntN(min(size, degree))] {
				if Node(to) != from {
					arcs = append(arcs, Arc{Node(to), None, uint16(1 + to), AnyHeading})
				}
			}
			return arcs
		}
		rows := make([][]Arc, size)
		build := func() *Graph {
			var exits csr.Rows[Arc]
			for _, arcs := range rows {
				exits.Items = append(exits.Items, arcs...)
				exits.EndRow()
			}
			return New(exits, false)
		}
		g := build()
		for range 40 {
			exits, all := map[Node][]Arc{}, make([]Node, size)
			for range 1 + random.IntN(2) {
				v := random.Int32N(int32(size))
				rows[v] = row(v)
				exits[v] = rows[v]
			}
			old, want := g, build()
			g = g.Patch(exits)
			require.True(t, slices.Equal(want.Exits.Items, g.Exits.Items) && slices.Equal(want.Exits.First, g.Exits.First))
			require.True(t, slices.Equal(want.Entries.Items, g.Entries.Items) && slices.Equal(want.Entries.First, g.Entries.First))
			for v := range all {
				all[v] = Node(v)
				got, right := g.Components(), want.Components()
				require.True(t, right[got[v]] == right[v] && got[right[v]] == got[v])
			}
			if g.componentsAfter(old, all) != nil {
				derived++
			}
		}
	}
	require.Greater(t, derived, 600)
}
