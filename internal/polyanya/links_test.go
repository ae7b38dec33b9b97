package polyanya

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
