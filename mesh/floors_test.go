package mesh_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

func TestFloorsMatchTheOracle(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 1))
		b := randomBuilding(r, 3+r.IntN(3), 2+r.IntN(2))
		m, err := mesh.FromPolygons(b.polygons, mesh.PolygonOptions{})
		require.NoError(t, err, "seed %d", seed)
		for range 5 {
			from, to := b.randomSpot(r), b.randomSpot(r)
			want := b.shortest(from, to)
			route, _, err := m.Find(t.Context(), mesh.Query{From: from.at, Goals: []pt{to.at}, Slopes: true})
			if math.IsInf(want, 1) {
				require.ErrorIs(t, err, astar.ErrNoPath, "seed %d", seed)
				continue
			}
			require.NoError(t, err, "seed %d, %v to %v", seed, from, to)
			require.InDelta(t, want, route.Cost, 1e-9, "seed %d, %v to %v", seed, from, to)
			requireOnGround(t, m, route.Nodes)
		}
	}
}

// requireOnGround checks that a path follows the ground between its points too.
func requireOnGround(t *testing.T, m *mesh.Mesh, path []pt) {
	t.Helper()
	for i := 1; i < len(path); i++ {
		for _, share := range []float64{0, 0.1, 0.5, 0.9, 1} {
			p := between(path[i-1], path[i], share)
			p.Height = path[i-1].Height + share*(path[i].Height-path[i-1].Height)
			q, err := m.Snap(p)
			require.NoError(t, err)
			require.InDelta(t, 0, math.Hypot(distance(p, q), p.Height-q.Height), 1e-3, "%v of %v", p, path)
		}
	}
}
