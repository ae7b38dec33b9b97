package polyanya

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/watch"
)

func withTeleporters(t *testing.T, side, count int) *Mesh {
	m, r := field(t, float64(side), pillars(side)), rand.New(rand.NewPCG(3, 3))
	for range count {
		from, to := at(float64(r.IntN(side))+0.03, float64(r.IntN(side))+0.07), at(float64(r.IntN(side))+0.03, float64(r.IntN(side))+0.07)
		_, err := m.AddLink(Link{From: from.At(0), To: to.At(0), Cost: 0.5, TwoWay: true})
		require.NoError(t, err)
	}
	return m
}

func TestTeleportersDoNotFloodTheMesh(t *testing.T) {
	count, err := crossings(t, withTeleporters(t, 60, 100), at(1, 1), at(59, 50))
	require.NoError(t, err)
	assert.Less(t, count, 3000)
}

func TestASmallMeshLooksLinksUp(t *testing.T) {
	count, err := crossings(t, withTeleporters(t, 8, 20), at(1.02, 1.05), at(7.02, 6.05))
	require.NoError(t, err)
	assert.Zero(t, count, "only the walks between links are searched")
}

func TestTheTableIsFilledOnceAndCanBeInterrupted(t *testing.T) {
	m := withTeleporters(t, 8, 20)
	from, to, table := at(1.02, 1.05), at(7.02, 6.05), &m.list.table
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	clock := watch.New(ended)
	_, _, err := m.list.tableFor(&clock, m)
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, table.walks)

	_, err = crossings(t, m, from, to)
	require.NoError(t, err)
	bare, walks := table.bare, slices.Clone(table.walks)
	require.NoError(t, m.SetLinks([]int{3}, true, func(int) error { return nil }))
	carve(t, m, crate(m, at(4, 4), 0.5), nil)
	_, err = crossings(t, m, from, to)
	require.NoError(t, err)
	assert.Same(t, bare, table.bare)
	for end := range walks {
		assert.Same(t, &walks[end][0], &table.walks[end][0], "no end was flooded again")
	}
}

func TestACostlyTableIsGivenUpEarly(t *testing.T) {
	m := withTeleporters(t, 24, 250)
	require.Less(t, len(m.identity), mostTableCells)
	count, err := crossings(t, m, at(1.02, 1.05), at(23.02, 20.05))
	require.NoError(t, err)
	assert.Positive(t, count, "it is searched")
	assert.Less(t, m.list.table.work, mostTableWork/20)
	assert.Nil(t, m.list.table.byCell)
}

func TestSwitchingALinkKeepsJustTheColumnsThatStayRight(t *testing.T) {
	m, r, clock, kept := withTeleporters(t, 8, 20), rand.New(rand.NewPCG(5, 5)), watch.New(t.Context()), 0
	for range 40 {
		require.NoError(t, m.SetLinks([]int{r.IntN(20)}, r.IntN(2) == 0, func(int) error { return nil }))
		table, _, err := m.list.tableFor(&clock, m)
		require.NoError(t, err)
		for end := range int32(len(table.columns)) {
			old := table.columns[end].Swap(nil)
			if fresh := table.columnTo(end); old != nil {
				require.Equal(t, fresh, old)
				kept++
			}
		}
	}
	assert.Greater(t, kept, 40*40/2)
}
