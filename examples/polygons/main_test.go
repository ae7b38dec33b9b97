package main

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func Example() {
	main()
	// Output:
	// through the north door: 25.32
	// with that door closed: 29.17
}

func TestPicture(t *testing.T) {
	*pngPath = filepath.Join(t.TempDir(), "mesh.png")
	t.Cleanup(func() { *pngPath = "" })
	require.NoError(t, run())
	data, err := os.ReadFile(*pngPath)
	require.NoError(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	assert.Equal(t, 720, picture.Bounds().Dx())
}
