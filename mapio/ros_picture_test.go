package mapio_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/mapio"
)

type encoder func(io.Writer, image.Image) error

func encodeGIF(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }
func encodeJPEG(w io.Writer, m image.Image) error {
	return jpeg.Encode(w, m, &jpeg.Options{Quality: 100})
}
func encodeTIFF(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) }

func (encode encoder) file(tb testing.TB, m image.Image) string {
	var data bytes.Buffer
	require.NoError(tb, encode(&data, m))
	return data.String()
}

// row returns a picture one pixel high, with a colour of its palette for each pixel.
func row(colours ...color.Color) *image.Paletted {
	m := image.NewPaletted(image.Rect(0, 0, len(colours), 1), colours)
	for i := range m.Pix {
		m.Pix[i] = uint8(i)
	}
	return m
}

func pam(depth, maxval int, tupleType, raster string) string {
	return fmt.Sprintf("P7\nWIDTH 3\nHEIGHT 1\n# a note\nDEPTH %d\n\nMAXVAL %d\n%s\nENDHDR\n%s", depth, maxval, tupleType, raster)
}

// runLengthBMP has the colours white, grey 205 and black.
func runLengthBMP(width, height uint32, runs string) string {
	header, _ := binary.Append([]byte("BM"), binary.LittleEndian, []uint32{0, 0, 66, 40, width, height, 8<<16 | 1, 1, 0, 0, 0, 3, 0, 0xffffff, 0xcdcdcd, 0})
	return string(header) + runs
}

func occupanciesIn(t *testing.T, picture, mode string) []int {
	m, err := loadRoom(t, picture, mapio.ROSOptions{}, "negate: 0", "negate: 0\nmode: "+mode)
	require.NoError(t, err, "%.20q", picture)
	return occupancies(m)
}

func TestROSReadsPicturesByTheirContent(t *testing.T) {
	shades := row(color.Gray{254}, color.Gray{150}, color.Gray{0})
	pictures := []string{
		"\uFEFFP2 3 1 255 254 150 0",
		"P3\n3 1\n10\n10 10 10  5 6 5  0 0 0",
		"P5 3 1 1000\n\x03\xe8\x02\x00\x00\x00",
		"P5 3 1 255# a note\n\xfe\x96\x00",
		"P5 3 1 255# a note\n\n\xfe\x96\x00",
		"P5 3 1 255\n\xfe\x96\x00P5 1 1 255\n\x00",
		"P6#a\n3#b\n1 255\n\xfe\xfe\xfe\x96\x96\x96\x00\x00\x00",
		"P6 3 1 65535\n" + strings.Repeat("\xfe", 6) + strings.Repeat("\x96", 6) + strings.Repeat("\x00", 6),
		pam(1, 255, "", "\xfe\x96\x00"),
		pam(2, 255, "TUPLTYPE GRAYSCALE", "\xfe\x00\x96\x00\x00\x00"),
		pam(2, 1, "TUPLTYPE BLACKANDWHITE_ALPHA", "\x01\x01\x01\x00\x00\x01"),
		pam(4, 9, "TUPLTYPE RGB_ALPHA", "\x09\x09\x09\x09\x09\x09\x09\x08\x00\x00\x00\x09"),
		strings.ReplaceAll(pam(3, 1000, "TUPLTYPE RGB", strings.Repeat("\x03\xe8", 3)+strings.Repeat("\x02\x00", 3)+strings.Repeat("\x00", 6)), "\n", "\r\n"),
		runLengthBMP(3, 1, "\x00\x03\x00\x01\x02\x00\x00\x01"),
	}
	for _, encode := range []encoder{png.Encode, bmp.Encode, encodeGIF, encodeJPEG, encodeTIFF} {
		pictures = append(pictures, encode.file(t, shades))
	}
	for _, picture := range pictures {
		assert.Equal(t, []int{0, -1, 100}, occupanciesIn(t, picture, "trinary"), "%q", picture)
	}
}

func TestROSReadsRowsOfBitsAndRuns(t *testing.T) {
	want := []int{100, 0, 0, 0, 0, 0, 0, 0, 100, 0, 100, 100, 0, 0, 0, 0, 0, 0}
	for _, picture := range []string{
		"P1\n9 2\n100000001\n# a note\n0 1 1 0 0 0 0 0 0 junk",
		"P4\n9 2\n\x80\xff\x60\x7f",
		runLengthBMP(9, 2, "\x01\x00\x02\x02\x00\x00"+"\x01\x02\x00\x02\x07\x00\x04\x02\x00\x00"),
	} {
		assert.Equal(t, want, occupanciesIn(t, picture, "trinary"), "%q", picture)
	}
}

func TestROSColoursGoByLuma(t *testing.T) {
	yellow, pink := color.NRGBA{255, 255, 0, 255}, color.NRGBA{255, 160, 255, 255}
	assert.Equal(t, []int{0, -1}, occupanciesIn(t, encoded(t, yellow, pink), "trinary"))
	// Raw mode shows the grey itself. These are GraphicsMagick's, with 16-bit channels.
	assert.Equal(t, []int{76, 29, 58, 0}, occupanciesIn(t, "P3 4 1 255  255 0 0  0 0 255  0 100 0  0 1 0", "raw"))
	assert.Equal(t, []int{0, 1, 1}, occupanciesIn(t, "P2 3 1 65535 256 257 386", "raw"))
}

func TestROSTransparencyIsUnknownExceptInRawMode(t *testing.T) {
	black, hidden := color.NRGBA{A: 255}, color.NRGBA{100, 100, 100, 0}
	deep := image.NewNRGBA64(image.Rect(0, 0, 3, 1))
	for x, c := range []color.NRGBA64{{A: 0xffff}, {0x6464, 0x6464, 0x6464, 0}, {A: 0xffff}} {
		deep.SetNRGBA64(x, 0, c)
	}
	// The encoder would blank a transparent colour, so an extension before the frame names it.
	opaqueGIF := encoder(encodeGIF).file(t, row(black, color.Gray{100}, black))
	for _, picture := range []string{
		encoded(t, black, hidden, black),
		encoded(t, black, color.NRGBA{100, 100, 100, 3}, black),
		encoder(png.Encode).file(t, row(black, hidden, black)),
		encoder(png.Encode).file(t, deep),
		encoder(encodeTIFF).file(t, deep),
		strings.Replace(opaqueGIF, ",", "!\xf9\x04\x01\x00\x00\x01\x00,", 1),
		pam(2, 255, "TUPLTYPE GRAYSCALE_ALPHA", "\x00\xff\x64\x00\x00\xff"),
	} {
		assert.Equal(t, []int{0, 100, 0}, occupanciesIn(t, picture, "raw"), "%q", picture)
		assert.Equal(t, []int{100, -1, 100}, occupanciesIn(t, picture, "trinary"), "%q", picture)
		assert.Equal(t, []int{100, -1, 100}, occupanciesIn(t, picture, "scale"), "%q", picture)
	}
}

func TestROSRefusesBadPicturesInLittleMemory(t *testing.T) {
	dot := image.NewGray(image.Rect(0, 0, 1, 1))
	const vast = "too short for 16384×16384 pixels"
	for picture, want := range map[string]string{
		"":                             "want a PGM or PNG picture",
		"P8 1 1 1 1":                   "want a PGM or PNG picture",
		"BM":                           "cannot read this BMP",
		"P1 2 1 02":                    `pixel 2 of 2: the value is "2"`,
		"P3 1 1 9 1 2 10":              `pixel 1 of 1: the value is "10"`,
		"P6 1 1 9\n\x01\x02\x0a":       "the value is 10, above",
		"P6 1 1 256\n\x00\x00\x00\x00": "too short",
		"P4 16384 16384\n\x00":         vast,
		"P6 16384 16384 65535\n\x00":   vast,
		"P7\nWIDTH 1\nENDHDR\n\x00":    "needs all of",
		"P7\nWIDTH 1\n":                `the header has ""`,

		pam(4, 255, "TUPLTYPE CMYK", ""):      `TUPLTYPE is "CMYK"`,
		pam(3, 255, "TUPLTYPE RGB_ALPHA", ""): "too little for RGB_ALPHA",

		runLengthBMP(16384, 16384, "\x00\x01"):       vast,
		runLengthBMP(1, 1, "\x01\x03\x00\x01"):       "not among the 3 colours",
		runLengthBMP(1, 1<<32-1, "\x01\x00\x00\x01"): "unsupported",
		runLengthBMP(1, 2, "\x01\x00\x00\x00"):       "ends before its last row",

		strings.Replace(encoder(encodeGIF).file(t, dot), "a\x01\x00\x01\x00", "a\x00\x40\x00\x40", 1):                vast,
		strings.Replace(encoder(encodeJPEG).file(t, dot), "\x08\x00\x01\x00\x01", "\x08\x40\x00\x40\x00", 1):         vast,
		strings.Replace(encoder(encodeTIFF).file(t, dot), "\x01\x00\x00\x00\x01\x00", "\x01\x00\x00\x00\x00\x40", 2): vast,
	} {
		var err error
		assert.Less(t, oracle.Allocated(func() { _, err = loadRoom(t, picture, mapio.ROSOptions{}) }), uint64(1<<20))
		require.ErrorContains(t, err, want, "%q", picture)
	}
}
