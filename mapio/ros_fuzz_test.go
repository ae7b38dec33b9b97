package mapio

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// These fuzz the parts of LoadROS, so that no file name that a fuzzer makes up is ever opened.

func FuzzROSMetadata(f *testing.F) {
	seed, err := os.ReadFile("testdata/room.yaml")
	require.NoError(f, err)
	f.Add(append(seed, "mode: scale\n"...), uint8(150))
	f.Fuzz(func(t *testing.T, data []byte, grey uint8) {
		if meta, err := parseROSMetadata(data); err == nil {
			occupancy := meta.occupancy(float64(grey)/255, true)
			require.True(t, meta.resolution > 0 && unknown <= occupancy && occupancy <= occupied)
		}
	})
}

func FuzzROSPicture(f *testing.F) {
	var seed bytes.Buffer
	require.NoError(f, png.Encode(&seed, image.NewGray(image.Rect(0, 0, 2, 2))))
	for _, data := range []string{seed.String(), "P5 2 1 255\n\x00\xff", "P2\n# note\n2 1 9\n0 9\n"} {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, decode := range []func([]byte) (picture, error){decodePGM, decodePNG} {
			if p, err := decode(data); err == nil {
				shade, _ := p.shade(p.size.Sub(image.Pt(1, 1)))
				require.True(t, 0 <= shade && shade <= 1)
			}
		}
	})
}
