package road_test

import (
	"bytes"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/road"
)

// BenchmarkLive runs on New York by time. A change makes a random arc 1 to 3 times as slow as it is with no traffic.
func BenchmarkLive(b *testing.B) {
	g, queries := newYork(b, "t")
	l := dataset.TimeBuild(b, func() (*road.Live, error) { return road.NewLive(b.Context(), g, road.Options{}) })
	saved, r := oracle.Saved(b, l), mapgen.Rand(1)
	b.Run("by=Load", func(b *testing.B) {
		for b.Loop() {
			_, err := road.LoadLive(b.Context(), bytes.NewReader(saved), g, road.Options{})
			require.NoError(b, err)
		}
		b.ReportMetric(float64(len(saved))/1e6, "MB-saved")
	})
	free := make([]int64, g.Arcs())
	for arc := range free {
		free[arc], _ = l.Cost(arc)
	}
	update := func(count int) func(*testing.B) {
		return func(b *testing.B) {
			changes := make([]road.Change, count)
			for b.Loop() {
				for i := range changes {
					arc := i
					if count < len(free) {
						arc = r.IntN(len(free))
					}
					changes[i] = road.Change{Arc: arc, Cost: free[arc] * (100 + r.Int64N(200)) / 100}
				}
				if err := l.Update(b.Context(), changes); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	for _, count := range []int{1, 100, 1000, g.Arcs() / 20, g.Arcs()} {
		b.Run("by=Update-"+strconv.Itoa(count), update(count))
	}
	b.Run("by=Update-1-beside-queries", func(b *testing.B) {
		done := make(chan struct{})
		go func() {
			defer close(done)
			for i := 0; b.Context().Err() == nil; i = (i + 1) % len(queries) {
				_, err := l.Path(queries[i][0], queries[i][1])
				assert.NoError(b, err)
			}
		}()
		b.Cleanup(func() { <-done })
		update(1)(b)
	})
	dataset.Time(b, "Path", queries, dataset.Finder(l.Path))
	dataset.Time(b, "Distance", queries, func(from, to int) error {
		_, err := l.Distance(from, to)
		return err
	})
	from, to := someNodes(r, g, 1000), someNodes(r, g, 1000)
	dataset.Time(b, "Table", queries[:1], func(_, _ int) error {
		_, err := l.Table(b.Context(), from, to)
		return err
	})
}
