package search

import (
	"context"
	"fmt"
	"math"
	"math/bits"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/explore"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/nodes"
	"github.com/astar/astar/internal/num"
)

const maxLandmarks = 64

// Landmarks makes a heuristic for a finite graph, directed or not, that needs nothing but its edges (Goldberg and Harrelson, 2005).
// It reads all of g that the nodes in from reach, picks 1 to 64 far-flung nodes, and keeps every node's distance to
// and from each. That takes two floods of the graph and 8 bytes a node for each landmark, or half where all edges go both ways. 16 suits most.
//
// The heuristic is admissible and consistent, and stays so while edges only go or get costlier. It gives 0 for a node that
// it did not read. Any number of goroutines may call it. To use it beside a heuristic of your own, take the larger of the two.
// Beside one that is already close, its look-ups cost more than they save.
func Landmarks[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], from []N, count int) (astar.Heuristic[N, C], error) {
	if count < 1 || count > maxLandmarks {
		return nil, fmt.Errorf("%d landmarks: want 1 to %d", count, maxLandmarks)
	}
	if len(from) == 0 {
		return nil, fault.ErrNoStarts
	}
	l := new(landmarks[N, C])
	arcs, err := explore.Read(ctx, g, validatorOf(g), from, &l.numbers, func(arcs []shortArc, _, to int32, cost C) []shortArc {
		if to == nodes.Unmet {
			return arcs
		}
		return append(arcs, shortArc{to, roundDown(cost)})
	})
	if err != nil {
		return nil, err
	}
	if l.landmarkTable, err = newLandmarkTable(ctx, arcs, count, !num.IsFloat[C]()); err != nil {
		return nil, err
	}
	return l.estimate, nil
}

type landmarks[N comparable, C astar.Cost] struct {
	numbers nodes.Table[N, struct{}]
	*landmarkTable
}

func (l *landmarks[N, C]) estimate(from, to N) C {
	here, isKnown := l.numbers.Find(from)
	there, isGoalKnown := l.numbers.Find(to)
	if !isKnown || !isGoalKnown {
		return 0
	}
	bound := float64(l.bound(here, there)) * l.unit
	if h := num.FromFloat[C](bound); float64(h) <= bound {
		return h
	}
	return C(roundDown(bound))
}

// roundDown returns the largest finite float32 that is no more than a cost.
func roundDown[C astar.Cost](cost C) float32 {
	if !num.IsFloat[C]() {
		spare := max(bits.Len64(uint64(cost))-24, 0)
		return float32(uint64(cost) >> spare << spare)
	}
	short := float32(min(float64(cost), math.MaxFloat32))
	if float64(short) > float64(cost) {
		return math.Nextafter32(short, 0)
	}
	return short
}
