package osm_test

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/osm"
	"github.com/astar/astar/internal/testkit/osmgen"
)

var town = osmgen.Extract{
	Nodes: []osm.Node{
		{ID: 7, Lat: 411500000, Lon: -86100000, Tags: []osm.Tag{{"barrier", "gate"}}},
		{ID: -3, Lat: -1, Lon: 1800000000},
	},
	Ways:      []osm.Way{{ID: 20, Nodes: []int64{7, -3}, Tags: []osm.Tag{{"name", "Sá & Sá"}}}},
	Relations: []osm.Relation{{ID: 30, Members: []osm.Member{{osm.WayMember, 20, "from"}, {osm.NodeMember, 7, ""}}}},
}

func files(e osmgen.Extract) map[string][]byte {
	return map[string][]byte{"a.pbf": e.PBF(), "a.osm": e.XML()}
}

func manyNodes(count int) (e osmgen.Extract) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range int32(count) {
		e.Nodes = append(e.Nodes, osm.Node{ID: int64(i), Lat: random.Int32N(1000), Lon: -i})
	}
	return e
}

func TestNames(t *testing.T) {
	for name, data := range map[string][]byte{"a.osm.pbf": town.PBF(), "A.PBF": town.PBF(), "a.pbf.Osm": town.XML(), "x.gz/a.xml": town.XML()} {
		requireReads(t, town, name, data)
		requireReads(t, town, name+".gZ", gzipped(t, data))
	}
	for _, name := range []string{"", "osm", "a.gz", "a.osm.bz2", "a.o5m", "a.osc", "a.osc.gz", "a.osh", "a.osm/map"} {
		_, err := read(name, town.XML())
		assert.ErrorContains(t, err, name+": the name of an extract must end in .pbf, .osm or .xml")
	}
}

func TestWrongFormat(t *testing.T) {
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"a.pbf", town.XML(), "is not PBF"},
		{"a.pbf", gzipped(t, town.PBF()), "is not PBF"},
		{"a.pbf", nil, "is empty"},
		{"a.osm", town.PBF(), "bad XML"},
		{"a.osm", nil, "is empty"},
		{"a.osm.gz", town.XML(), "gzip: invalid header"},
	} {
		_, err := read(c.name, c.data)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestGzipDamage(t *testing.T) {
	for name, data := range files(town) {
		whole := gzipped(t, data)
		for size := range whole {
			_, err := read(name+".gz", whole[:size])
			require.ErrorContains(t, err, "cut short", "%d bytes", size)
		}
		whole[len(whole)-5]++
		_, err := read(name+".gz", whole)
		assert.ErrorContains(t, err, "gzip: invalid checksum")
	}
}

func TestManyBlocksKeepTheirOrder(t *testing.T) {
	e := manyNodes(80001)
	data := e.PBF()
	for _, workers := range []int{-1, 1, 2, 1 << 30} {
		var got osmgen.Extract
		require.NoError(t, osm.Scan(t.Context(), inMemory(data), "a.pbf", workers, collector(&got)))
		require.Equal(t, e, got)
	}
}

// spyFile counts what is done to a file, and fails once it has given out limit bytes.
type spyFile struct {
	fs.File
	limit, given, closed int
}

var errDisk = errors.New("the disk failed")

func (f *spyFile) Read(p []byte) (int, error) {
	if f.given == f.limit {
		return 0, errDisk
	}
	n, err := f.File.Read(p[:min(len(p), f.limit-f.given)])
	f.given += n
	return n, err
}

func (f *spyFile) Close() error {
	f.closed++
	return nil
}

func scanSpied(ctx context.Context, name string, data []byte, limit int, v osm.Visitor) (*spyFile, error) {
	spy := &spyFile{limit: limit}
	open := func() (_ fs.File, err error) {
		spy.File, err = inMemory(data)()
		return spy, err
	}
	return spy, osm.Scan(ctx, open, name, 2, v)
}

func TestFileErrors(t *testing.T) {
	err := osm.Scan(t.Context(), func() (fs.File, error) { return nil, errDisk }, "a.pbf", 0, osm.Visitor{})
	require.ErrorIs(t, err, errDisk)
	for name, data := range files(town) {
		for limit := range len(data) + 1 {
			spy, err := scanSpied(t.Context(), name, data, limit, collector(new(osmgen.Extract)))
			require.ErrorIs(t, err, errDisk, "%s after %d bytes", name, limit)
			require.Equal(t, 1, spy.closed)
		}
	}
}

func TestVisitorErrorsAreReturned(t *testing.T) {
	stop := errors.New("stop")
	for name, data := range files(town) {
		for element, v := range map[string]osm.Visitor{
			"node 7":      {Node: func(*osm.Node) error { return stop }},
			"way 20":      {Way: func(*osm.Way) error { return stop }},
			"relation 30": {Relation: func(*osm.Relation) error { return stop }},
		} {
			err := osm.Scan(t.Context(), inMemory(data), name, 0, v)
			assert.ErrorIs(t, err, stop)
			assert.ErrorContains(t, err, element+": stop")
		}
	}
}

func TestCancelling(t *testing.T) {
	for name, data := range files(manyNodes(100000)) {
		ctx, cancel := context.WithCancel(t.Context())
		visits := 0
		spy, err := scanSpied(ctx, name, data, len(data)+1, osm.Visitor{Node: func(*osm.Node) error {
			visits++
			cancel()
			return nil
		}})
		cancel()
		assert.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, 1, visits)
		assert.Less(t, spy.given, len(data), "the file is not read whole before the first visit")

		spy, err = scanSpied(ctx, name, data, len(data)+1, osm.Visitor{})
		assert.ErrorIs(t, err, context.Canceled)
		assert.Zero(t, spy.given)
	}
	requireNoWorkers(t)
}

func TestPanickingVisitorLeavesNothing(t *testing.T) {
	assert.Panics(t, func() {
		_ = osm.Scan(t.Context(), inMemory(manyNodes(50000).PBF()), "a.pbf", 2, osm.Visitor{Node: func(*osm.Node) error { panic("visitor") }})
	})
	requireNoWorkers(t)
}

func requireNoWorkers(t *testing.T) {
	t.Helper()
	stacks := make([]byte, 1<<20)
	require.Eventually(t, func() bool {
		return !strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "/internal/osm.")
	}, 10*time.Second, time.Millisecond)
}

// FuzzScan takes any bytes as either format, and as the contents of a block, which zlib's
// checksum would otherwise shield. What is read without an error must be sane.
func FuzzScan(f *testing.F) {
	f.Add(town.PBF())
	f.Add(town.XML())
	f.Add([]byte(overpassXML))
	f.Add([]byte(josmXML))
	f.Add([]byte(unusualBlock()))
	f.Add([]byte(locatedWay()))
	header := osmgen.Frame("OSMHeader", message{}.Bytes(1, message{}.Text(5, "LocationsOnWays")))
	f.Fuzz(func(t *testing.T, data []byte) {
		framed := slices.Concat(header, osmgen.Block("OSMData", data))
		for name, file := range map[string][]byte{"a.pbf": data, "a.osm": data, "framed.pbf": framed} {
			e, err := read(name, file)
			if err != nil {
				require.ErrorContains(t, err, name+": ")
				continue
			}
			requireReads(t, e, name, file)
			requireReads(t, e, "again.pbf", e.PBF())
		}
	})
}
