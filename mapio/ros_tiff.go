package mapio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"slices"

	"golang.org/x/image/tiff"
)

// The fields of TIFF 6.0 that say how pixels are stored.
const (
	tiffCompression = 259
	tiffFillOrder   = 266
	tiffTileWidth   = 322
)

// decodeTIFF refuses the layouts for which the decoder gives wrong pixels and no error. It takes the
// padding of a tile for pixels, and heeds the order of bits only in a fax.
func decodeTIFF(data []byte) (image.Image, error) {
	fields := tiffFields(data)
	if _, isTiled := fields[tiffTileWidth]; isTiled {
		return nil, errors.New("it is stored in tiles")
	}
	const highestBitFirst, group3, group4 = 1, 3, 4
	isFax := fields[tiffCompression] == group3 || fields[tiffCompression] == group4
	if order, isGiven := fields[tiffFillOrder]; isGiven && order != highestBitFirst && !isFax {
		return nil, errors.New("it is stored with the lowest bit first")
	}
	return tiff.Decode(bytes.NewReader(data))
}

// tiffFields returns the first 16 bits of each field's value, by tag, from a file that [tiff.DecodeConfig] has accepted.
func tiffFields(data []byte) map[uint16]uint16 {
	var order binary.ByteOrder = binary.LittleEndian
	if data[0] == 'M' {
		order = binary.BigEndian
	}
	const entryBytes, valueAt = 12, 8
	directory := data[order.Uint32(data[4:]):]
	entries := directory[2:][:entryBytes*int(order.Uint16(directory))]
	fields := map[uint16]uint16{}
	for entry := range slices.Chunk(entries, entryBytes) {
		fields[order.Uint16(entry)] = order.Uint16(entry[valueAt:])
	}
	return fields
}
