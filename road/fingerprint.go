package road

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/astar/astar/internal/ch"
)

// Both fingerprints are part of the file format.

// fingerprint is for a Hierarchy, which depends on the costs.
func (g *Graph) fingerprint() ch.Fingerprint {
	return g.hashArcs(func(data []byte, a ch.Arc) []byte { return binary.LittleEndian.AppendUint64(data, uint64(a.Cost)) })
}

// shapeFingerprint is for a Live, which depends on the arcs' numbers.
func (g *Graph) shapeFingerprint() ch.Fingerprint {
	return g.hashArcs(func(data []byte, a ch.Arc) []byte { return binary.LittleEndian.AppendUint32(data, uint32(a.ID())) })
}

func (g *Graph) hashArcs(appendDetail func(data []byte, a ch.Arc) []byte) ch.Fingerprint {
	hash, le := sha256.New(), binary.LittleEndian
	var data []byte
	for v := range int32(g.Len()) {
		data = le.AppendUint32(data[:0], uint32(len(g.arcs.From(v))))
		for _, a := range g.arcs.From(v) {
			data = appendDetail(le.AppendUint32(data, uint32(a.To)), a)
		}
		hash.Write(data)
	}
	return ch.Fingerprint(hash.Sum(nil))
}
