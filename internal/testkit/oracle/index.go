package oracle

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"slices"
	"sync"

	"github.com/stretchr/testify/require"
)

// Saved returns what an index saves.
func Saved(t require.TestingT, index interface{ Save(io.Writer) error }) []byte {
	var file bytes.Buffer
	require.NoError(t, index.Save(&file))
	return file.Bytes()
}

// RefusesDamage checks that load fails with want on a file cut off or altered at any byte.
func RefusesDamage(t require.TestingT, file []byte, want error, load func(io.Reader) error) {
	require.NoError(t, load(bytes.NewReader(file)))
	for i := range file {
		require.ErrorIs(t, load(bytes.NewReader(file[:i])), want, "cut at %d", i)
		altered := slices.Clone(file)
		altered[i] ^= 1 << (i % 8)
		require.ErrorIs(t, load(bytes.NewReader(altered)), want, "altered at %d", i)
	}
}

// Reseal returns an index file with its checksums put right, so that a fuzzer gets past them.
func Reseal(file []byte) io.Reader {
	const header = 60
	file = slices.Clone(file)
	if len(file) >= header+4 {
		for _, part := range [][]byte{file[:header], file[header:]} {
			binary.LittleEndian.PutUint32(part[len(part)-4:], crc32.ChecksumIEEE(part[:len(part)-4]))
		}
	}
	return bytes.NewReader(file)
}

// Together runs work on eight goroutines at once, and waits for them.
func Together(work func()) {
	var group sync.WaitGroup
	for range 8 {
		group.Add(1)
		go func() {
			defer group.Done()
			work()
		}()
	}
	group.Wait()
}
