package mapio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"io"

	"golang.org/x/image/bmp"
)

// The BMP library reads no run-length encoding, which is how GraphicsMagick saves a grey BMP.
// So the library gets the header, with the compression struck out, and the runs are expanded here.

const (
	bmpHeightAt   = 22
	bmpBitsAt     = 28                         // where the header has the bits a pixel, and then the compression
	bmpRunLengths = "\x08\x00\x01\x00\x00\x00" // 8 bits, and BI_RLE8
)

// withoutRunLengths reports whether a file has run lengths, and returns it with a header that denies them.
func withoutRunLengths(r io.Reader) (plain io.Reader, hasRuns bool) {
	header := make([]byte, bmpBitsAt+len(bmpRunLengths))
	length, _ := io.ReadFull(r, header)                                     // the library reports a short file
	bottomUp := int32(binary.LittleEndian.Uint32(header[bmpHeightAt:])) > 0 // as runs must be
	hasRuns = bottomUp && string(header[bmpBitsAt:]) == bmpRunLengths
	if hasRuns {
		binary.LittleEndian.PutUint32(header[bmpBitsAt+2:], 0)
	}
	return io.MultiReader(bytes.NewReader(header[:length]), r), hasRuns
}

func decodeBMPConfig(r io.Reader) (image.Config, error) {
	plain, _ := withoutRunLengths(r)
	return bmp.DecodeConfig(plain)
}

func decodeBMP(r io.Reader) (image.Image, error) {
	plain, hasRuns := withoutRunLengths(r)
	if !hasRuns {
		return bmp.Decode(plain)
	}
	config, err := bmp.DecodeConfig(plain) // which reads up to the first pixel
	if err != nil {
		return nil, err
	}
	runs, err := io.ReadAll(plain)
	if err != nil {
		return nil, err
	}
	pixels := image.NewPaletted(image.Rect(0, 0, config.Width, config.Height), config.ColorModel.(color.Palette))
	return pixels, expandRuns(runs, pixels)
}

// expandRuns paints from the bottom row up. Pixels that are skipped keep the first colour.
func expandRuns(runs []byte, pixels *image.Paletted) error {
	const endOfRow, endOfPicture, skip = 0, 1, 2
	x, y := 0, pixels.Rect.Dy()-1
	put := func(index byte) {
		pixels.SetColorIndex(x, y, index) // which drops the padding that some writers add to a row
		x++
	}
	for len(runs) >= 2 && y >= 0 {
		count, value := int(runs[0]), runs[1]
		runs = runs[2:]
		switch padded := (int(value) + 1) &^ 1; {
		case count > 0:
			for range count {
				put(value)
			}
		case value == endOfRow:
			x, y = 0, y-1
		case value == endOfPicture:
			return nil
		case len(runs) < padded:
			runs = nil
		case value == skip:
			x, y, runs = x+int(runs[0]), y-int(runs[1]), runs[2:]
		default: // so many pixels follow as they are
			for _, index := range runs[:value] {
				put(index)
			}
			runs = runs[padded:]
		}
	}
	if y >= 0 {
		return errors.New("it ends before its last row")
	}
	return nil
}
