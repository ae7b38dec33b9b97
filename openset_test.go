package astar

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOpenSetPopsInOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var open openSet[int]
	for _, spread := range []int{1, 3, 30, 10000} {
		open.reset()
		var records []record[int]
		var want []openEntry[int]
		f := 5
		for step := 0; step < 3000 || len(want) > 0; step++ {
			for i := r.IntN(4); i > 0 && step < 3000; i-- {
				e := openEntry[int]{max(0, f+r.IntN(spread)-r.IntN(20)/19), r.IntN(50), int32(len(records))}
				records = append(records, record[int]{g: e.g})
				open.push(e)
				want = append(want, e)
			}
			id, ok := open.pop(records)
			require.Equal(t, len(want) > 0, ok)
			if !ok {
				continue
			}
			best := slices.MinFunc(want, func(a, b openEntry[int]) int { return cmp.Or(a.f-b.f, b.g-a.g) })
			i := slices.IndexFunc(want, func(e openEntry[int]) bool { return e.id == id })
			require.Equal(t, [2]int{best.f, best.g}, [2]int{want[i].f, want[i].g})
			f, want = best.f, slices.Delete(want, i, i+1)
		}
	}
}
