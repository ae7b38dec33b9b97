package nav_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/textbook"
	"github.com/astar/astar/nav"
)

func BenchmarkFlowField(b *testing.B) {
	dataset.EachMap(b, astar.Eight, func(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
		neighbours, goals := textbook.Terrain(dataset.Costs(g), true), queries[len(queries)-4:]
		dataset.Time(b, "textbook", goals, func(_, goal astar.Point) error {
			textbook.AStar(goal, astar.Pt(-1, -1), neighbours, func(astar.Point) float64 { return 0 })
			return nil
		})
		var field nav.FlowField
		dataset.Time(b, "FlowField", goals, func(_, goal astar.Point) error { return field.Compute(g, goal) })
	})
}

// BenchmarkRoom reports time a cell, which should depend on neither the side nor the radius.
func BenchmarkRoom(b *testing.B) {
	for _, side := range []int{512, 1619} {
		g := mapgen.New("open", side, astar.GridOptions{})
		perCell := func(name string, work func()) {
			b.Run(fmt.Sprintf("side=%d/by=%s", side, name), func(b *testing.B) {
				for b.Loop() {
					work()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*g.Len()), "ns/cell")
			})
		}
		perCell("Clearance", func() { nav.Clearance(g) })
		for _, radius := range []float64{2, 20, 200, 2000} {
			perCell(fmt.Sprint("Inflate-by-", radius, "cells"), func() {
				_, err := nav.Inflate(g, radius, nav.InflateOptions{})
				require.NoError(b, err)
			})
		}
	}
}

func BenchmarkAnyAngle(b *testing.B) {
	dataset.EachMap(b, astar.Eight, func(b *testing.B, g *astar.Grid, queries dataset.Pairs) {
		dataset.Time(b, "AnyAngle", queries[len(queries)/2-10:][:20], func(from, to astar.Point) error {
			_, err := nav.AnyAngle(g, from, to)
			return err
		})
	})
}
