package osm

import (
	"bytes"
	"encoding/binary"
	"io"

	"google.golang.org/protobuf/encoding/protowire"
)

// kindSet holds true for some of the fields of a PrimitiveGroup, each of which is a kind of element.
type kindSet [fieldRelation + 1]bool

func (s kindSet) has(field protowire.Number) bool { return int(field) < len(s) && s[field] }

// soleKind moves just enough of a block from in to start to tell what it holds, which spares a
// pass the cost of inflating blocks that it has no use for. The usual block is a string table and
// then one group, whose elements are all of the kind of its first. For any other, the result is 0.
//
// Errors in reading are left for whoever reads on.
func soleKind(start *bytes.Buffer, in io.Reader, size int64) protowire.Number {
	const maxFieldHead = 2 * binary.MaxVarintLen64
	fieldAt := func(offset int64) (number protowire.Number, from, to int64) {
		_, _ = io.CopyN(start, in, offset+maxFieldHead-int64(start.Len()))
		data := start.Bytes()[min(offset, int64(start.Len())):]
		number, wireType, tagSize := protowire.ConsumeTag(data)
		if tagSize < 0 || wireType != protowire.BytesType {
			return 0, 0, 0
		}
		length, lengthSize := protowire.ConsumeVarint(data[tagSize:])
		if lengthSize < 0 || length > maxBlob {
			return 0, 0, 0
		}
		from = offset + int64(tagSize+lengthSize)
		return number, from, from + int64(length)
	}
	first, _, tableEnd := fieldAt(0)
	second, groupStart, groupEnd := fieldAt(tableEnd)
	if first != fieldStringTable || second != fieldGroup || groupEnd != size {
		return 0
	}
	kind, _, _ := fieldAt(groupStart)
	return kind
}
