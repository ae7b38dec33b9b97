package indexfile

import (
	"bytes"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/fault"
)

// The bytes are worked out from the package comment.
func TestNumbersAreAsDocumented(t *testing.T) {
	require.Equal(t, []byte{0, 0x10, 0x29, 0x01, 1, 0x58, 0x02, 2}, appendNumbers(nil, []int64{0, -1, 1 << 61, 300, 1}))
	require.Equal(t, []byte{1, 0x12, 0x00, 0x58, 0x02, 2}, appendNumbers(nil, []int64{300, 301, 301}))
}

func TestTablesComeBack(t *testing.T) {
	type row struct {
		text  string
		small uint8
	}
	r := rand.New(rand.NewPCG(1, 0))
	for _, count := range []int{0, 1, 2, 3, chunkRows - 1, chunkRows + 1, blockRows, 2*blockRows + 1} {
		var wide, rising []int64
		var rows []row
		for i := range count {
			wide = append(wide, []int64{int64(r.Uint64()) >> r.IntN(64), infinity, math.MinInt64, math.MaxInt64}[max(r.IntN(8)-4, 0)])
			rising, rows = append(rising, 1<<40+int64(i)*infinity), append(rows, row{strings.Repeat("é", r.IntN(3)), uint8(i)})
		}
		list := func(file *Tables, wide, rising *[]int64, rows *[]row) {
			List(file, wide)
			Table(file, rows, Text(func(r *row) *string { return &r.text }), Int(func(r *row) *uint8 { return &r.small }))
			var deferred *Deferred
			file.Defer(&deferred, func() { List(file, rising) })
			require.NoError(t, file.Close())
			deferred.Need(0, int32(count))
		}
		var file bytes.Buffer
		list(WriteTables(&file, Versions{}), &wide, &rising, &rows)
		in, err := ReadTables(t.Context(), &file, 3)
		require.NoError(t, err)
		var gotWide, gotRising []int64
		var gotRows []row
		list(in, &gotWide, &gotRising, &gotRows)
		require.True(t, slices.Equal(wide, gotWide) && slices.Equal(rising, gotRising) && slices.Equal(rows, gotRows), count)
	}
}

// Its first block is too small to vouch for all of its rows.
func TestATableOfZerosComesBack(t *testing.T) {
	var file bytes.Buffer
	zeros, got := make([]uint8, 5*blockRows), []uint8(nil)
	out := WriteTables(&file, Versions{})
	List(out, &zeros)
	require.NoError(t, out.Close())
	in, err := ReadTables(t.Context(), &file, 1)
	require.NoError(t, err)
	List(in, &got)
	require.NoError(t, in.Close())
	require.True(t, slices.Equal(zeros, got))
}

func TestASmallFileCannotClaimMuchMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, claim := range [][2]uint64{{1 << 30, 8}, {math.MaxUint32 - 1, 8}, {1, 1 << 29}, {1, math.MaxUint64}} {
		var file bytes.Buffer
		out := WriteTables(&file, Versions{})
		out.write(le.AppendUint64(le.AppendUint32(nil, uint32(claim[0])), claim[1]))
		out.write(make([]byte, 8))
		require.NoError(t, out.Close())
		in, err := ReadTables(t.Context(), &file, 1)
		require.NoError(t, err)
		List(in, new([]int64))
		require.ErrorIs(t, in.Close(), fault.ErrDamaged)
	}
	runtime.ReadMemStats(&after)
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(8<<20))
}
