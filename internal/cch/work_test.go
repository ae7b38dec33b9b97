package cch

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/ch"
)

// blocks returns a square of two-way streets, with so many nodes along each between two crossings.
func blocks(side, between int32) *ch.Graph {
	g := ch.NewGraph(int(side*side*(1+2*between)), func(add func(from, to int32, cost int64)) {
		r, next := rand.New(rand.NewPCG(1, 0)), side*side
		street := func(from, end int32) {
			for i := range between + 1 {
				to := end
				if i < between {
					to, next = next, next+1
				}
				add(from, to, 1+r.Int64N(9))
				add(to, from, 1+r.Int64N(9))
				from = to
			}
		}
		for v := range side * side {
			if v%side > 0 {
				street(v, v-1)
			}
			if v >= side {
				street(v, v-side)
			}
		}
	})
	return &g
}

func liveOf(t *testing.T, g *ch.Graph) *Live {
	order, err := Order(t.Context(), g, 2, func(int) {})
	require.NoError(t, err)
	s, err := NewShape(t.Context(), g, order)
	require.NoError(t, err)
	l, err := NewLive(t.Context(), s, slices.Repeat([]int64{5}, g.Arcs()), 2)
	require.NoError(t, err)
	return l
}

// Straight cuts give a tree about 3 times as high as the side.
func TestTheTreeIsShallow(t *testing.T) {
	require.Less(t, liveOf(t, blocks(40, 0)).height, 3*40)
	require.Less(t, liveOf(t, blocks(6, 500)).height, 3*6+20)
}

func TestARepairIsLocalAndMatchesAFullPass(t *testing.T) {
	g, r := blocks(30, 1), rand.New(rand.NewPCG(1, 0))
	l, rows := liveOf(t, g), 0
	const updates = 150
	for range updates {
		costs := map[int32]int64{r.Int32N(int32(g.Arcs())): []int64{0, 5, 6, 30, Closed}[r.IntN(5)]}
		require.NoError(t, l.Update(t.Context(), len(costs), maps.All(costs)))
		require.False(t, l.lag.allWeights)
		rows += len(l.repairer.written)
		got, want := l.current.Load(), l.newMetric()
		copy(want.costs, got.costs)
		require.NoError(t, want.weighAll(t.Context(), l.plan, 1))
		for direction := range want.weights {
			require.True(t, slices.Equal(want.weights[direction], got.weights[direction]) && slices.Equal(want.vias[direction], got.vias[direction]))
		}
	}
	require.Less(t, rows/updates, g.Len()/50)
}

func TestAFlowGivesALeastCut(t *testing.T) {
	for seed := range uint64(200) {
		const nodes = 10
		r := rand.New(rand.NewPCG(seed, 0))
		ends := make([][2]int32, r.IntN(25))
		for i := range ends {
			ends[i] = [2]int32{r.Int32N(nodes), r.Int32N(nodes)}
		}
		n := networkOf(nodes, func(join func(a, b int32)) {
			for _, e := range ends {
				join(e[0], e[1])
			}
		})
		f := newFlow(&n)
		f.reset()
		for size := int32(1); size <= 4; size++ {
			f.setEnds([]int32{0, 1, 2, 3}[:size], []int32{9, 8, 7, 6}[:size])
			for grows := true; grows; {
				grows = f.augment()
			}
			least := nodes
			for gone := range uint(1 << nodes) {
				reached := (uint(1)<<size - 1) &^ gone
				for range nodes {
					for _, e := range ends {
						reached |= (reached>>e[0]&1<<e[1] | reached>>e[1]&1<<e[0]) &^ gone
					}
				}
				if reached>>(nodes-size) == 0 {
					least = min(least, bits.OnesCount(gone))
				}
			}
			require.Equal(t, least, f.size)
		}
	}
}
