package mapio_test

import (
	"encoding/binary"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/mapio"
)

// tiffFields are named by their tags in TIFF 6.0.
type tiffFields map[uint16]uint16

const (
	imageWidth, imageLength, bitsPerSample, compression, photometric, fillOrder = 256, 257, 258, 259, 262, 266
	stripOffsets, stripByteCounts                                               = 273, 279
	tileWidth, tileLength, tileOffsets, tileByteCounts                          = 322, 323, 324, 325
)

// file returns a grey picture of 3×1 pixels, unless the fields say otherwise. Its pixels start at byte 8.
func (f tiffFields) file(order binary.AppendByteOrder, pixels string) string {
	fields := tiffFields{imageWidth: 3, imageLength: 1, bitsPerSample: 8, photometric: 1, stripOffsets: 8, stripByteCounts: uint16(len(pixels))}
	maps.Copy(fields, f)
	data := []byte("II*\x00")
	if order == binary.BigEndian {
		data = []byte("MM\x00*")
	}
	data = append(order.AppendUint32(data, uint32(8+len(pixels))), pixels...)
	data = order.AppendUint16(data, uint16(len(fields)))
	for _, tag := range slices.Sorted(maps.Keys(fields)) {
		const short, count = 3, 1
		data = order.AppendUint16(order.AppendUint16(data, tag), short)
		data = order.AppendUint16(order.AppendUint32(data, count), fields[tag])
		data = append(data, 0, 0)
	}
	return string(order.AppendUint32(data, 0))
}

func TestROSReadsATIFFRightlyOrNotAtAll(t *testing.T) {
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		plain := tiffFields{fillOrder: 1}.file(order, "\xfe\x00\xfe")
		assert.Equal(t, []int{0, 100, 0}, occupanciesIn(t, plain, "trinary"))

		// In Group 4, this is a vertical mode two to the left, one to the left and none, and then the end of the block.
		fax := tiffFields{bitsPerSample: 1, compression: 4, photometric: 0, fillOrder: 2}.file(order, "\x90\x02\x20\x00\x02")
		assert.Equal(t, []int{0, 100, 0}, occupanciesIn(t, fax, "trinary"))

		reversed := tiffFields{fillOrder: 2}.file(order, "\x7f\x00\x7f")
		_, err := loadRoom(t, reversed, mapio.ROSOptions{})
		require.ErrorContains(t, err, "it is stored with the lowest bit first")

		tiled := tiffFields{imageLength: 2, tileWidth: 16, tileLength: 16, tileOffsets: 8, tileByteCounts: 256}.file(order, string(make([]byte, 256)))
		_, err = loadRoom(t, tiled, mapio.ROSOptions{})
		require.ErrorContains(t, err, "it is stored in tiles")
	}
}
