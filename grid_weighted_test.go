package astar_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/oracle"
)

func TestWeightedMapsMatchKnownAnswers(t *testing.T) {
	for _, name := range dataset.WeightedMaps {
		for ways, moves := range map[string]astar.Moves{"4-way": astar.Four, "8-way": astar.Eight} {
			t.Run(name+"/"+ways, func(t *testing.T) {
				g, queries := dataset.Weighted(t, name, moves)
				require.Len(t, queries, 200)
				plain := oracle.Plain(g)
				for _, q := range queries {
					path, err := g.Path(q.From, q.To)
					require.NoError(t, err, "line %d", q.Line)
					require.InDelta(t, q.Length, path.Cost, 1e-6, "line %d", q.Line) // the answers have 6 decimals
					oracle.Same(t, path.Cost, oracle.Walk(t, plain, path.Nodes, q.From, q.To))
				}
			})
		}
	}
}
