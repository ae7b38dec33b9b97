package main

import (
	"context"
	"math"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/road"
)

func TestLeanSearchMatchesSearch(t *testing.T) {
	oracle.Check(t, 300, func(t *rapid.T) {
		r := mapgen.Rand(rapid.Uint64().Draw(t, "seed"))
		nodes, scale := 1+r.IntN(20), []int64{1, 1000, math.MaxInt64 / 7}[r.IntN(3)]
		g, err := road.NewGraphFunc(nodes, r.IntN(3*nodes), func(int) (road.Arc, error) {
			return road.Arc{From: r.IntN(nodes), To: r.IntN(nodes), Cost: r.Int64N(8) * scale}, nil
		})
		require.NoError(t, err)
		var h astar.Heuristic[int, int64]
		if r.IntN(2) == 0 {
			h = func(from, to int) int64 { // admissible but not consistent, so nodes are reopened
				path, _ := astar.Search(g, from, to, nil)
				return path.Cost * int64(from%2)
			}
		}
		s := newLeanSearch(g, h)
		for range 10 {
			from, to := r.IntN(nodes), r.IntN(nodes)
			want, wantErr := astar.Search(g, from, to, h)
			got, err := s.search(context.Background(), from, to)
			require.Equal(t, wantErr, err)
			require.Equal(t, want.Cost, got.Cost)
			if err == nil {
				require.Equal(t, want.Cost, oracle.Walk(t, g, got.Nodes, from, to))
			}
		}
	})
}

func TestRouteAcrossALargeGraphAllocatesLittle(t *testing.T) {
	const nodes = leanFromNodes // the last is an island, so the search meets all the rest
	g, err := road.NewGraphFunc(nodes, nodes-2, func(v int) (road.Arc, error) { return road.Arc{From: v, To: v + 1, Cost: 1}, nil })
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	find, err := (&dimacsRouter{routeFlags: new(routeFlags), graph: g}).finder(ctx, 1)
	require.NoError(t, err)
	_, err = find(0, nodes-1)
	runtime.ReadMemStats(&after)
	require.ErrorIs(t, err, astar.ErrNoPath)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(14*nodes))

	cancel()
	_, err = find(0, 5)
	require.ErrorIs(t, err, context.Canceled)
}
