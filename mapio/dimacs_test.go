package mapio_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/road"
)

// All that is allocated bounds the peak, whenever the collector runs.
func TestReadRoadsHoldsTheArcsOnce(t *testing.T) {
	const nodes, arcs = 50_000, 200_003
	arc := func(number int) road.Arc {
		return road.Arc{From: number * 7919 % nodes, To: number % nodes, Cost: int64(number)}
	}
	file := fmt.Appendln(nil, "p sp", nodes, arcs)
	for number := range arcs {
		a := arc(number)
		file = fmt.Appendln(file, "a", a.From+1, a.To+1, a.Cost)
	}
	var g *road.Graph
	var err error
	total := oracle.Allocated(func() { g, err = mapio.ReadRoads(bytes.NewReader(file)) })
	require.NoError(t, err)
	assert.Less(t, total, uint64(21*arcs))
	for number := range arcs {
		got, _ := g.Arc(number)
		require.Equal(t, arc(number), got)
	}
}
