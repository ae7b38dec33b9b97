package astar

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/num"
)

func TestOpenSetPopsInOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var open openSet
	for _, spread := range []int{1, 3, 30, 10000, math.MaxInt >> 12} {
		open.reset()
		var g []num.Total
		var want []openEntry
		f := 5
		for step := 0; step < 3000 || len(want) > 0; step++ {
			for i := r.IntN(4); i > 0 && step < 3000; i-- {
				e := openEntry{f: num.Total(max(0, f+r.IntN(spread)-r.IntN(20)/19)), g: num.Total(r.IntN(50)), id: int32(len(g))}
				if r.IntN(200) == 0 {
					e.f = num.Unreached - num.Total(r.IntN(3))
				}
				g = append(g, e.g)
				open.push(e)
				want = append(want, e)
			}
			id := open.pop(g)
			require.Equal(t, len(want) > 0, id != none)
			if id == none {
				continue
			}
			best := slices.MinFunc(want, func(a, b openEntry) int { return cmp.Or(cmp.Compare(a.f, b.f), cmp.Compare(b.g, a.g)) })
			i := slices.IndexFunc(want, func(e openEntry) bool { return e.id == id })
			require.Equal(t, [2]num.Total{best.f, best.g}, [2]num.Total{want[i].f, want[i].g})
			f = int(best.f % (math.MaxInt >> 1))
			want = slices.Delete(want, i, i+1)
		}
	}
}

func TestOpenSetKeepsItsHeapSmall(t *testing.T) {
	const waiting = 2000
	r, g := rand.New(rand.NewPCG(2, 2)), make([]num.Total, waiting)
	var open openSet
	open.reset()
	for id := range g {
		open.push(openEntry{f: num.Total(r.IntN(1e6)), id: int32(id)})
	}
	held := 0
	for range waiting {
		open.pop(g)
		held += open.heap.Len()
	}
	require.Less(t, held/waiting, 4)
}
