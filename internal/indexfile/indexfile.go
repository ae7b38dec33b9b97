package indexfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/fault"
)

// Kind says what a file indexes.
type Kind uint32

// The kinds.
const (
	Road Kind = 1
	Grid Kind = 2
	Live Kind = 3

	Streets Kind = 4
)

// Fingerprint identifies the map that an index is for.
type Fingerprint = [sha256.Size]byte

const (
	magic   = "ASTARIDX"
	version = 1
	maxArcs = 1<<31 - 1
)

type header struct {
	Magic       [8]byte
	Version     uint32
	Kind        Kind
	Fingerprint Fingerprint
	Nodes, Arcs uint32
}

var le = binary.LittleEndian

var (
	errCutOff   = fmt.Errorf("%w: it is cut off", fault.ErrDamaged)
	errChecksum = fmt.Errorf("%w: the checksum is wrong", fault.ErrDamaged)
)

// bodySize counts the order of the nodes, the rest of the body, and its checksum.
func (h header) bodySize() int64 {
	if h.Kind == Live {
		return 4*int64(h.Nodes) + 8*int64(h.Arcs) + 4
	}
	return 12*int64(h.Nodes) + 8*int64(h.Arcs) + 4
}

// Write writes a file. appendRest appends the part of the body that follows the order of the nodes.
func Write(w io.Writer, kind Kind, fingerprint Fingerprint, order []int32, arcs int, appendRest func([]byte) []byte) error {
	head := header{[8]byte([]byte(magic)), version, kind, fingerprint, uint32(len(order)), uint32(arcs)}
	data, err := binary.Append(make([]byte, 0, binary.Size(head)+4+int(head.bodySize())), le, head)
	if err != nil {
		return err
	}
	data = le.AppendUint32(data, crc32.ChecksumIEEE(data))
	body := len(data)
	for _, v := range order {
		data = le.AppendUint32(data, uint32(v))
	}
	data = appendRest(data)
	_, err = w.Write(le.AppendUint32(data, crc32.ChecksumIEEE(data[body:])))
	return err
}

// Read reads a file for g, and no further than its end. It returns a permutation of the nodes, and the rest of the body.
func Read(r io.Reader, g *csr.Graph, kind Kind, fingerprint Fingerprint) (order []int32, rest []byte, err error) {
	head, err := readHeader(r)
	switch {
	case err != nil:
		return nil, nil, err
	case head.Kind == Streets:
		return nil, nil, fmt.Errorf("%w: it is a saved router of streets", fault.ErrMismatch)
	case head.Kind != kind && (head.Kind == Live || kind == Live):
		return nil, nil, fmt.Errorf("%w: one has live costs and the other does not", fault.ErrMismatch)
	case head.Kind != kind:
		return nil, nil, fmt.Errorf("%w: one is a grid and the other a road graph", fault.ErrMismatch)
	case head.Fingerprint != fingerprint && kind == Live:
		return nil, nil, fault.ErrMismatch
	case head.Fingerprint != fingerprint:
		return nil, nil, fmt.Errorf("%w, or for other costs or moves", fault.ErrMismatch)
	case int64(head.Nodes) != int64(g.Len()) || head.Arcs > maxArcs || kind == Live && int(head.Arcs) != g.Arcs():
		return nil, nil, fmt.Errorf("%w: it claims %d nodes and %d arcs", fault.ErrDamaged, head.Nodes, head.Arcs)
	}
	// Memory is reserved by the size of the map, since the header may lie.
	body, err := readChecked(r, head.bodySize(), 12*int64(g.Len())+24*int64(g.Arcs()))
	if err != nil {
		return nil, nil, err
	}
	order, seen := make([]int32, g.Len()), make([]bool, g.Len())
	for rank := range order {
		v := le.Uint32(body[4*rank:])
		if v >= head.Nodes || seen[v] {
			return nil, nil, fmt.Errorf("%w: a node is missing from the order", fault.ErrDamaged)
		}
		order[rank], seen[v] = int32(v), true
	}
	return order, body[4*len(order):], nil
}

func readHeader(r io.Reader) (head header, err error) {
	const prefix = len(magic) + 4
	var start bytes.Buffer
	if _, err := io.CopyN(&start, r, int64(prefix)); err != nil && !errors.Is(err, io.EOF) {
		return head, err
	}
	if start.Len() < prefix || !bytes.HasPrefix(start.Bytes(), []byte(magic)) {
		return head, fmt.Errorf("%w: it does not start with %s and a version", fault.ErrDamaged, magic)
	}
	if v := le.Uint32(start.Bytes()[len(magic):]); v != version {
		return head, fmt.Errorf("%w of a known version: it has version %d, and this release reads %d", fault.ErrDamaged, v, version)
	}
	data, err := readChecked(io.MultiReader(&start, r), int64(binary.Size(head))+4, 0)
	if err != nil {
		return head, err
	}
	_, err = binary.Decode(data, le, &head)
	return head, err
}

// readChecked reads a part that ends in its checksum, and returns it without.
func readChecked(r io.Reader, size, expected int64) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, min(size, expected, 1<<30)+bytes.MinRead))
	if _, err := io.CopyN(buffer, r, size); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errCutOff
	} else if err != nil {
		return nil, err
	}
	data, sum := buffer.Bytes()[:size-4], buffer.Bytes()[size-4:]
	if crc32.ChecksumIEEE(data) != le.Uint32(sum) {
		return nil, errChecksum
	}
	return data, nil
}
