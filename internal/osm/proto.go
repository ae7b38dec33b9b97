package osm

import (
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

var errProtobuf = errors.New("damaged protobuf data")

// eachField visits the fields of a protobuf message in order. A value is the contents of a
// length-delimited field, or the bytes of a varint. OpenStreetMap uses no other wire type.
func eachField(data []byte, visit func(number protowire.Number, value []byte) error) error {
	for len(data) > 0 {
		number, wireType, size := protowire.ConsumeTag(data)
		if size < 0 {
			return errProtobuf
		}
		data = data[size:]
		var value []byte
		if wireType == protowire.BytesType {
			value, size = protowire.ConsumeBytes(data)
		} else {
			size = protowire.ConsumeFieldValue(number, wireType, data)
			value = data[:max(size, 0)]
		}
		if size < 0 {
			return errProtobuf
		}
		data = data[size:]
		if wireType != protowire.BytesType && wireType != protowire.VarintType {
			continue
		}
		if err := visit(number, slices.Clip(value)); err != nil {
			return err
		}
	}
	return nil
}

// message holds the fields of a protobuf message by number, and nil for those that are absent.
// The values of a field that comes many times are joined. That makes an unpacked
// list the same as a packed one, and merges nested messages as protobuf asks.
type message [lastField + 1]column

func (m *message) parse(data []byte) error {
	*m = message{}
	return eachField(data, func(number protowire.Number, value []byte) error {
		if number <= lastField {
			m[number] = join(m[number], value)
		}
		return nil
	})
}

// join appends to a field's value. The first is not copied, and being clipped is never overwritten.
func join(earlier, value []byte) []byte {
	if earlier == nil {
		return value
	}
	return append(earlier, value...)
}

// required returns the value of a numeric field. Of several, protobuf takes the last.
func (m *message) required(number protowire.Number, name string) (value uint64, err error) {
	rest := m[number]
	if len(rest) == 0 {
		return 0, fmt.Errorf("the %s is missing", name)
	}
	for len(rest) > 0 && err == nil {
		value, err = rest.next()
	}
	return value, err
}

// optional is like required, for a signed field that has a default.
func (m *message) optional(number protowire.Number, absent int64) (int64, error) {
	if m[number] == nil {
		return absent, nil
	}
	value, err := m.required(number, "number")
	return int64(value), err
}

// column is a list of varints. It is decoded as it is used, so a long one takes no memory.
type column []byte

// count returns the number of varints that end in c.
func (c column) count() int {
	count := len(c)
	for _, b := range c {
		count -= int(b >> 7)
	}
	return count
}

// next removes the first number.
func (c *column) next() (uint64, error) {
	value, size := protowire.ConsumeVarint(*c)
	if size < 0 {
		return 0, errProtobuf
	}
	*c = (*c)[size:]
	return value, nil
}

// deltas is a column of signed numbers, each written as its difference from the one before.
type deltas struct {
	column
	sum int64
}

func (d *deltas) next() (int64, error) {
	value, err := d.column.next()
	d.sum += protowire.DecodeZigZag(value)
	return d.sum, err
}

// rows returns the length of columns that must be equally long.
func rows(names string, columns ...column) (int, error) {
	count := 0
	for i, c := range columns {
		if len(c) > 0 && c[len(c)-1] >= 0x80 { // the last varint has no end
			return 0, errProtobuf
		}
		length := c.count()
		if i > 0 && length != count {
			return 0, fmt.Errorf("the lists of %s differ in length: %d and %d", names, count, length)
		}
		count = length
	}
	return count, nil
}
