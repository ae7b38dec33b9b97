package partition

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/astar/astar/internal/plane"
)

func TestConstrainingSlantedShelvesTakesLittleWork(t *testing.T) {
	for _, ragged := range []int{1, 1000, 4000} {
		const count = 4000
		r, lw := rand.New(rand.NewPCG(1, 1)), Linework{}
		for i := range count {
			x, low, high := float64(2*i), float64(r.IntN(ragged)), float64(4*count-r.IntN(ragged))
			lw.AddRing([]plane.Point{{X: x + low, Y: low}, {X: x + low + 1, Y: low}, {X: x + high + 1, Y: high}, {X: x + high, Y: high}}, 0, true)
		}
		mesh := triangulate(lw)
		mesh.constrain(lw.Segments)
		assert.Less(t, mesh.flips/count, 50, "ragged by %d", ragged)
	}
}
