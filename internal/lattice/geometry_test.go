package lattice_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/lattice"
)

func TestCovers(t *testing.T) {
	for _, c := range []struct {
		radius, distance float64
		want             bool
	}{
		{0, 0, true},
		{0, 1, false},
		{math.Nextafter(3, 0), 3, true},
		{2.999999, 3, false},
		{math.MaxFloat64, math.MaxFloat64, true},
		{math.MaxFloat64, math.Inf(1), false},
		{math.Inf(1), math.MaxFloat64, true},
	} {
		require.Equal(t, c.want, lattice.Covers(c.radius, c.distance), "%+v", c)
	}
}
