package osmgen

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"

	"google.golang.org/protobuf/encoding/protowire"
)

// Message is a protobuf message. Each method returns it with one more field, as append
// does. Tests of the reader use it to write the files that Extract would not.
type Message []byte

// Int adds an int32, int64 or uint32.
func (m Message) Int(field protowire.Number, value int64) Message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
}

// Signed adds an sint64.
func (m Message) Signed(field protowire.Number, value int64) Message {
	return m.Int(field, int64(protowire.EncodeZigZag(value)))
}

// Bytes adds bytes or a nested message.
func (m Message) Bytes(field protowire.Number, value []byte) Message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

// Text adds a string.
func (m Message) Text(field protowire.Number, value string) Message {
	return m.Bytes(field, []byte(value))
}

// Packed adds a packed list of what Int takes.
func (m Message) Packed(field protowire.Number, values ...int64) Message {
	var list []byte
	for _, value := range values {
		list = protowire.AppendVarint(list, uint64(value))
	}
	return m.Bytes(field, list)
}

// Deltas adds a packed list of sint64, each as its difference from the one before.
func (m Message) Deltas(field protowire.Number, values ...int64) Message {
	differences := make([]int64, len(values))
	var previous int64
	for i, value := range values {
		differences[i] = int64(protowire.EncodeZigZag(value - previous))
		previous = value
	}
	return m.Packed(field, differences...)
}

// Zlib compresses data.
func Zlib(data []byte) []byte {
	var out bytes.Buffer
	w, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed) // the level is valid, and a Buffer takes any write
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

// Frame puts before a Blob message the header that makes it a block of a file.
func Frame(blockType string, blob Message) []byte {
	header := Message{}.Text(1, blockType).Int(3, int64(len(blob)))
	out := binary.BigEndian.AppendUint32(nil, uint32(len(header)))
	return append(append(out, header...), blob...)
}

// Block compresses a HeaderBlock or PrimitiveBlock message, and frames it.
func Block(blockType string, data Message) []byte {
	return Frame(blockType, Message{}.Int(2, int64(len(data))).Bytes(3, Zlib(data)))
}
