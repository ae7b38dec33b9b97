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
	matchesMap(t, below(12_000), func(i int) int { return i * 24 }) // it moves to an array midway
	matchesMap(t, below(maxIndexed), func(i int) int { return i << 19 })
	matchesMap(t, below(math.MaxInt), func(i int) int { return i << 20 })
	matchesMap(t, nil, func(i int) [2]int64 { return [2]int64{int64(i % 20), int64(i / 20)} })
	matchesMap(t, nil, func(i int) string { return string(rune(i)) })
	matchesMap(t, nil, func(i int) padded { return padded{int8(i), int64(i / 7)} })
	matchesMap(t, nil, func(i int) float64 { return float64(i%3-1) * float64(i) }) // +0 and -0 among them
}

// The table tells hashed indexes apart by their hashes alone.
func TestEachIndexHasItsOwnHash(t *testing.T) {
	const golden, inverse uint32 = 0x9e3779b1, 0x0e8b2f51
	require.EqualValues(t, 1, uint64(golden)*uint64(inverse)%(1<<32))
	r := rand.New(rand.NewPCG(2, 2))
	for range 100_000 {
		index := r.IntN(maxIndexed)
		hash := hashIndex(index)
		line := (hash ^ hash>>16) &^ (lineBuckets - 1)
		undone := line>>3*inverse%(1<<29)*lineBuckets + (hash-line>>29)%lineBuckets
		if int(undone) != index {
			require.FailNow(t, "the hash cannot be undone", "index %d", index)
		}
	}
}

func TestTheFastLayoutsAreUsed(t *testing.T) {
	var table Table[int]
	table.Reset(below(1 << 20))
	for n := range 1 << 15 {
		table.Number(n)
	}
	require.Equal(t, array, table.layout)
	require.True(t, newHasher[struct{ X, Y int }]().words)
}
