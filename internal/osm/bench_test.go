package osm_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/osm"
	"github.com/astar/astar/internal/testkit/dataset"
)

// BenchmarkTwoPasses reads a file as an import does: ways and relations, and then nodes.
func BenchmarkTwoPasses(b *testing.B) {
	passes := []osm.Visitor{
		{Way: func(*osm.Way) error { return nil }, Relation: func(*osm.Relation) error { return nil }},
		{Node: func(*osm.Node) error { return nil }},
	}
	run := func(name string, workers int) {
		b.Run(fmt.Sprintf("file=%s/workers=%d", name, workers), func(b *testing.B) {
			data, err := os.ReadFile(dataset.Path(b, "osm/"+name))
			require.NoError(b, err)
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				for _, v := range passes {
					require.NoError(b, osm.Scan(b.Context(), inMemory(data), name, workers, v))
				}
			}
		})
	}
	run("porto.osm.pbf", 1)
	run("porto.osm.pbf", 2)
	run("moscow.osm.gz", 1)
}
