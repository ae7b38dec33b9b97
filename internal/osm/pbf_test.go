package osm_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/astar/astar/internal/osm"
	"github.com/astar/astar/internal/testkit/osmgen"
)

// The numbers of fields in this file are those of fileformat.proto and osmformat.proto.
type message = osmgen.Message

const maxBlob = 32 << 20

var (
	emptyPBF = osmgen.Extract{}.PBF()
	table    = message{}.Text(1, "").Text(1, "k").Text(1, "v")
	kv       = []osm.Tag{{"k", "v"}}
)

func pbfOf(block message) []byte {
	return slices.Concat(osmgen.Block("OSMHeader", message{}.Text(5, "LocationsOnWays")), osmgen.Block("OSMData", block))
}

// blockOf returns a block that holds table and one element.
func blockOf(kind protowire.Number, element message) message {
	return message{}.Bytes(1, table).Bytes(2, message{}.Bytes(kind, element))
}

func plainNode(lat, lon int64) message {
	return message{}.Signed(1, -5).Signed(8, lat).Signed(9, lon)
}

// unusualBlock takes the liberties that protobuf allows: fields in any order, lists unpacked
// or in pieces, numbers and messages given twice, and unknown fields of every wire type.
func unusualBlock() message {
	unknown := message{}.Int(99, 1).Text(15, "?")
	unknown = protowire.AppendFixed32(protowire.AppendTag(unknown, 14, protowire.Fixed32Type), 1)
	unknown = protowire.AppendFixed64(protowire.AppendTag(unknown, 13, protowire.Fixed64Type), 1)
	node := slices.Clone(unknown).Signed(9, 2).Signed(8, 1).Int(3, 2).Int(2, 1).Signed(1, -5)
	way := message{}.Int(1, 1).Signed(8, 4).Deltas(8, 1, 2).Packed(2, 1).Signed(8, -9).Int(3, 2).Int(1, -6)
	relation := message{}.Int(10, 2).Int(10, 1).Signed(9, 8).Signed(9, 1).Int(8, 0).Int(8, 2).Int(1, 7)
	dense := message{}.Bytes(2, message{}.Deltas(9, 5, 6).Deltas(8, 3, 4)).Bytes(2, message{}.Signed(1, 8).Signed(1, 1))
	return unknown.
		Bytes(2, message{}.Bytes(4, relation)).
		Bytes(2, message{}.Bytes(3, way)).
		Bytes(1, message{}.Text(1, "").Text(1, "k")).
		Bytes(2, message{}.Bytes(1, node)).
		Bytes(2, message{}.Bytes(5, message{}.Int(1, 1))). // a changeset
		Bytes(2, dense).
		Bytes(1, message{}.Text(1, "v")).
		Int(20, -1e9).Int(19, 1e9).Int(17, 1000)
}

func TestPBFUnusualEncodings(t *testing.T) {
	requireReads(t, osmgen.Extract{
		Nodes: []osm.Node{
			{ID: -5, Lat: 1e7 + 10, Lon: -1e7 + 20, Tags: kv},
			{ID: 8, Lat: 1e7 + 30, Lon: -1e7 + 50},
			{ID: 9, Lat: 1e7 + 40, Lon: -1e7 + 60},
		},
		Ways:      []osm.Way{{ID: -6, Nodes: []int64{4, 5, 6, -3}, Tags: kv}},
		Relations: []osm.Relation{{ID: 7, Members: []osm.Member{{osm.RelationMember, 8, ""}, {osm.WayMember, 9, "v"}}}},
	}, "a.pbf", pbfOf(unusualBlock()))
}

func TestPBFKindsOfBlock(t *testing.T) {
	block := blockOf(1, plainNode(149, -151)).Int(17, 1) // finer than a Node, so it is rounded
	file := slices.Concat(
		osmgen.Frame("Index", message("not protobuf")),
		osmgen.Block("OSMHeader", message{}.Text(5, "Sort.Type_then_ID")),
		osmgen.Frame("OSMData", message{}.Bytes(1, block)),
		osmgen.Frame("OSMData", message{}.Bytes(1, nil)),
		emptyPBF, // as when files are joined
		osmgen.Frame("OSMData", message{}.Bytes(3, osmgen.Zlib(block))),
	)
	node := osm.Node{ID: -5, Lat: 1, Lon: -2}
	requireReads(t, osmgen.Extract{Nodes: []osm.Node{node, node}}, "a.pbf", file)
}

func TestPBFSkipsOnlyWhatIsUnwanted(t *testing.T) {
	nodes, way := blockOf(1, plainNode(0, 0)), message{}.Bytes(3, message{}.Int(1, 9))
	requireReads(t, osmgen.Extract{Nodes: []osm.Node{{ID: -5}}, Ways: []osm.Way{{ID: 9}}}, "a.pbf", pbfOf(nodes.Bytes(2, way)))

	// A wrong checksum shows whether a block was inflated to its end.
	file := manyNodes(8000).PBF()
	file[len(file)-1]++
	all := collector(new(osmgen.Extract))
	assert.NoError(t, osm.Scan(t.Context(), inMemory(file), "a.pbf", 0, osm.Visitor{Way: all.Way}))
	assert.ErrorContains(t, osm.Scan(t.Context(), inMemory(file), "a.pbf", 0, osm.Visitor{Node: all.Node}), "checksum")
}

func locatedWay() message {
	return blockOf(3, message{}.Int(1, 9).Packed(2, 1).Packed(3, 2).
		Deltas(8, 1, 2, 3).Deltas(9, 10, math.MaxInt32, 30).Deltas(10, -10, math.MaxInt32, -30))
}

func TestPBFLocationsOnWays(t *testing.T) {
	requireReads(t, osmgen.Extract{
		Nodes: []osm.Node{{ID: 1, Lat: 10, Lon: -10}, {ID: 3, Lat: 30, Lon: -30}},
		Ways:  []osm.Way{{ID: 9, Nodes: []int64{1, 2, 3}, Tags: kv}},
	}, "a.pbf", slices.Concat(emptyPBF, pbfOf(locatedWay())))
}

func TestPBFDamagedBlocks(t *testing.T) {
	framing := func(header message) []byte {
		return append(binary.BigEndian.AppendUint32(nil, uint32(len(header))), header...)
	}
	blob := func(m message) []byte { return osmgen.Frame("OSMData", m) }
	zeros := func(size int) []byte { return osmgen.Zlib(make([]byte, size)) }
	badSum := zeros(9)
	badSum[len(badSum)-1]++
	for want, block := range map[string][]byte{
		"a header of 65537 bytes is over the limit":   {0, 1, 0, 1},
		"damaged protobuf":                            framing(message{0xff}),
		"type is missing":                             framing(message{}.Int(3, 0)),
		"size is missing":                             framing(message{}.Text(1, "OSMData")),
		"a block of 33554433 bytes is outside":        framing(message{}.Text(1, "OSMData").Int(3, maxBlob+1)),
		"a block of -1 bytes is outside":              framing(message{}.Text(1, "OSMData").Int(3, -1)),
		"cut short":                                   framing(message{}.Text(1, "OSMData").Int(3, maxBlob)),
		"a block of 1099511627776 bytes is outside":   blob(message{}.Int(2, 1<<40).Bytes(3, zeros(9))),
		"inflates to more than 9 bytes":               blob(message{}.Int(2, 9).Bytes(3, zeros(1<<20))),
		"inflates to more than 33554432 bytes":        blob(message{}.Bytes(3, zeros(maxBlob+1))),
		"inflates to 9 bytes, but claims 10":          blob(message{}.Int(2, 10).Bytes(3, zeros(9))),
		"damaged zlib data: zlib: invalid checksum":   blob(message{}.Int(2, 9).Bytes(3, badSum)),
		"damaged zlib data: zlib: invalid header":     blob(message{}.Text(3, "text")),
		"damaged zlib data: unexpected EOF":           blob(message{}.Bytes(3, zeros(9)[:4])),
		"LZMA compression is not supported":           blob(message{}.Text(4, "x")),
		"bzip2 compression is not supported":          blob(message{}.Text(5, "x")),
		"LZ4 compression is not supported":            blob(message{}.Text(6, "x")),
		"Zstandard compression is not supported":      blob(message{}.Text(7, "x")),
		"no data, or an unknown compression":          blob(message{}.Text(8, "x")),
		`requires the feature "HistoricalInformation`: osmgen.Block("OSMHeader", message{}.Text(4, "HistoricalInformation")),
		`requires the feature "Teleports"`:            osmgen.Block("OSMHeader", message{}.Text(4, "Teleports")),
	} {
		_, err := read("a.pbf", slices.Concat(emptyPBF, block, []byte{0})) // the later fault is not the one reported
		assert.ErrorContains(t, err, fmt.Sprintf("a.pbf: block 2 at byte %d: ", len(emptyPBF)), want)
		assert.ErrorContains(t, err, want)
	}
	_, err := read("a.pbf", town.PBF()[len(emptyPBF):])
	assert.EqualError(t, err, "a.pbf: block 1 at byte 0: there is data before the OSMHeader block")
}

func TestPBFDamagedElements(t *testing.T) {
	dense := func() message { return message{}.Deltas(1, 1, 2).Deltas(8, 0, 0).Deltas(9, 0, 0) }
	element := func() message { return message{}.Int(1, 9) }
	member := func(role, kind int64) message { return element().Packed(8, role).Deltas(9, 4).Packed(10, kind) }
	tooMany := make([]byte, 1<<18+1)
	for _, c := range []struct {
		block message
		want  string
	}{
		{blockOf(1, plainNode(0, 0))[:15], "damaged protobuf"},
		{message{}.Bytes(2, message{}.Bytes(3, element()).Bytes(4, element())), "elements of different kinds"},
		{message{}.Int(17, 0), "granularity of 0"},
		{message{}.Int(17, -100), "granularity of -100"},
		{message{}.Int(20, math.MinInt64), "offsets of 0 and -9223372036854775808"},
		{message{}.Bytes(1, bytes.Repeat(message{}.Text(1, ""), 1<<22+1)), "over the limit of 4194304 strings"},
		{blockOf(1, plainNode(90e7+1, 0)), "node -5: the latitude 90.0000001 is not within ±90"},
		{blockOf(1, plainNode(0, -180e7-1)), "node -5: the longitude -180.0000001 is not within ±180"},
		{blockOf(1, plainNode(1<<62, 0)), "the latitude"}, // times 100, it wraps to 0
		{blockOf(1, plainNode(0, 0)).Int(19, 91e9), "the latitude 91"},
		{blockOf(1, message{}.Signed(1, 1).Signed(8, 0)), "node 1: the longitude is missing"},
		{blockOf(2, dense().Deltas(8, 0)), "latitudes and longitudes differ in length: 2 and 3"},
		{blockOf(2, dense().Packed(10, 0)), "node 2: the list of tags ends too soon"},
		{blockOf(2, dense().Packed(10, 0, 1)), "node 2: the list of tags ends too soon"},
		{blockOf(2, dense().Packed(10, 0, 1, 2)), "node 2: the list of tags ends too soon"},
		{blockOf(2, dense().Packed(10, 0, 0, 0)), "the list of tags is longer"},
		{blockOf(2, dense().Packed(10, 1, -1, 0, 0)), "node 1: string -1 is not among the block's 3"},
		{blockOf(3, message{}), "a way: the id is missing"},
		{blockOf(3, element().Packed(2, 1)), "way 9: the lists of keys and values differ"},
		{blockOf(3, element().Packed(2, 3).Packed(3, 1)), "way 9: string 3 is not among"},
		{blockOf(3, element().Bytes(8, []byte{1, 0x80})), "way 9: damaged protobuf"},
		{blockOf(3, element().Bytes(8, append(bytes.Repeat([]byte{0x80}, 11), 1))), "way 9: damaged protobuf"},
		{blockOf(3, element().Deltas(8, 1).Deltas(9, 1)), "way 9: the lists of ids, latitudes and longitudes differ"},
		{blockOf(3, element().Deltas(8, 1).Deltas(9, 91e7).Deltas(10, 0)), "way 9: node 1: the latitude 91"},
		{blockOf(3, element().Bytes(8, tooMany)), "way 9: over the limit of 262144"},
		{blockOf(3, element().Bytes(2, tooMany).Bytes(3, tooMany)), "way 9: over the limit of 262144"},
		{blockOf(4, member(3, 0)), "relation 9: string 3 is not among"},
		{blockOf(4, member(0, 3)), "relation 9: member 4 has the unknown type 3"},
		{blockOf(4, member(0, 0).Int(10, 0)), "relation 9: the lists of roles, members and their types differ"},
	} {
		_, err := read("a.pbf", pbfOf(c.block))
		assert.ErrorContains(t, err, "a.pbf: block 2 at byte ", c.want)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestPBFCutShort(t *testing.T) {
	ends := []int{len(emptyPBF), len(osmgen.Extract{Nodes: town.Nodes}.PBF()), len(osmgen.Extract{Nodes: town.Nodes, Ways: town.Ways}.PBF())}
	whole := town.PBF()
	for size := 1; size < len(whole); size++ {
		_, err := read("a.pbf", whole[:size])
		before, between := slices.BinarySearch(ends, size)
		if between { // the format has no mark for its end
			require.NoError(t, err)
			continue
		}
		start := append([]int{0}, ends...)[before]
		require.EqualError(t, err, fmt.Sprintf("a.pbf: block %d at byte %d: the file is cut short", before+1, start))
	}
}

func TestPBFAllocatesByTheBlock(t *testing.T) {
	open := inMemory(manyNodes(80000).PBF())
	allocations := testing.AllocsPerRun(1, func() {
		require.NoError(t, osm.Scan(t.Context(), open, "a.pbf", 1, osm.Visitor{Node: func(*osm.Node) error { return nil }}))
	})
	assert.Less(t, allocations, 1000.0)
}
