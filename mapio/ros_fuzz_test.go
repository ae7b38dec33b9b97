package mapio

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

// These fuzz the parts of LoadROS, so that no file name that a fuzzer makes up is ever opened.

func FuzzROSMetadata(f *testing.F) {
	seed, err := os.ReadFile("testdata/room.yaml")
	require.NoError(f, err)
	f.Add(append(seed, "mode: scale\n"...), uint8(150))
	f.Fuzz(func(t *testing.T, data []byte, grey uint8) {
		if meta, err := parseROSMetadata(data); err == nil {
			occupancy := meta.occupancy(grey, true)
			require.True(t, meta.resolution > 0 && unknown <= occupancy && occupancy <= occupied)
		}
	})
}

func FuzzROSPicture(f *testing.F) {
	var seeds [5]bytes.Buffer
	square := image.NewGray(image.Rect(0, 0, 2, 2))
	require.NoError(f, errors.Join(png.Encode(&seeds[0], square), bmp.Encode(&seeds[1], square),
		gif.Encode(&seeds[2], square, nil), jpeg.Encode(&seeds[3], square, nil), tiff.Encode(&seeds[4], square, nil)))
	for _, seed := range seeds {
		f.Add(seed.Bytes())
	}
	for _, data := range []string{
		"P1 2 1 01", "P2\n# note\n2 1 9\n0 9\n", "P3 1 1 9 1 2 3", "P4 9 1\n\x00\xff", "P5 2 1 255\n\x00\xff", "P6 1 1 255#\nabc",
		"BM\x00\x00\x00\x00\x00\x00\x00\x00:\x00\x00\x00(\x00\x00\x00\x02\x00\x00\x00\x01\x00\x00\x00\x01\x00\x08\x00\x01" +
			strings.Repeat("\x00", 15) + "\x01" + strings.Repeat("\x00", 11) + "\x02\x00\x00\x01", // with run lengths
		"P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\nab",
	} {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := decodePicture(data); err == nil && p.size.X > 0 && p.size.Y > 0 { // NewGrid refuses the rest
			require.NotPanics(t, func() { p.at(p.size.Sub(image.Pt(1, 1))) })
		}
	})
}
