package nodes

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

type below int

func (n below) Len() int      { return int(n) }
func (below) Index(n int) int { return n }

// matchesMap runs several searches' worth of numbering, across a wrap of the table's base.
func matchesMap[N comparable](t *testing.T, indexer Indexer[N], node func(int) N) {
	r := rand.New(rand.NewPCG(1, 1))
	var table Table[N]
	table.Reset(indexer)
	table.base = math.MaxUint32 - 2*Limit - 700
	for range 6 {
		table.Reset(indexer)
		want := map[N]int{}
		for range 400 {
			n := node(r.IntN(500))
			number, known := want[n]
			found, ok := table.Find(n)
			require.Equal(t, known, ok)
			require.True(t, !known || found == number)
			if !known {
				want[n] = len(want)
			}
			require.Equal(t, want[n], table.Number(n))
		}
	}
	require.Less(t, table.base, uint32(2000), "the base has wrapped")
}

func TestTableMatchesAMap(t *testing.T) {
	type padded struct {
		small int8
		large int64
	}
	matchesMap(t, below(500), func(i int) int { return i })
	matchesMap(t, below(math.MaxInt), func(i int) int { return i << 20 })
	matchesMap(t, nil, func(i int) [2]int64 { return [2]int64{int64(i % 20), int64(i / 20)} })
	matchesMap(t, nil, func(i int) string { return string(rune(i)) })
	matchesMap(t, nil, func(i int) padded { return padded{int8(i), int64(i / 7)} })
	matchesMap(t, nil, func(i int) float64 { return float64(i%3-1) * float64(i) }) // +0 and -0 among them
}
