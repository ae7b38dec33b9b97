package queue

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// exercise checks pops against a sorted list. Each value is its key, and no key is below the last popped.
func exercise(t *testing.T, spread uint64, push func(key uint64), pop func() []uint32) {
	r := rand.New(rand.NewPCG(spread, 0))
	var want []uint32
	var last uint64
	for step := 0; step < 2000 || len(want) > 0; step++ {
		for i := 1 + r.IntN(3); i > 0 && step < 2000; i-- {
			key := last + r.Uint64N(spread)
			push(key)
			at, _ := slices.BinarySearch(want, uint32(key))
			want = slices.Insert(want, at, uint32(key))
		}
		got := pop()
		require.NotEmpty(t, got)
		require.Equal(t, want[:len(got)], got)
		last = uint64(got[0])
		want = want[len(got):]
	}
}

func TestQueuesPopInOrder(t *testing.T) {
	var buckets Buckets
	for _, spread := range []uint64{1, 5, 300, window, 100 * window} {
		var heap Heap[uint64, uint32]
		exercise(t, spread, func(key uint64) { heap.Push(key, uint32(key)) }, func() []uint32 {
			_, value := heap.Pop()
			return []uint32{value}
		})
		var wide Wide[uint64, uint32]
		exercise(t, spread, func(key uint64) { wide.Push(key, uint32(key)) }, func() []uint32 {
			_, value := wide.Pop()
			return []uint32{value}
		})
		for _, pop := range []func() []uint32{
			func() []uint32 { return buckets.PopInto(make([]uint32, 3)) },
			func() []uint32 {
				value, _ := buckets.Pop()
				require.Equal(t, uint64(value), buckets.Key())
				return []uint32{value}
			},
		} {
			buckets.Reset(0)
			exercise(t, spread, func(key uint64) { buckets.Push(key, uint32(key)) }, pop)
			require.Empty(t, buckets.PopInto(make([]uint32, 1)))
			buckets.Push(buckets.Key()+7, 0) // for Reset to clear
		}
	}
}
