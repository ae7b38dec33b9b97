package nav_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

// poses is the rules of Turns written out plainly.
func (w *world) poses(rightAngle float64) astar.Graph[nav.Pose, float64] {
	return astar.GraphFunc(func(p nav.Pose, add func(nav.Pose, float64)) {
		for _, e := range w.appendSteps(nil, p.At) {
			a, b := p.Heading, w.shortWay(p.At, e.To)
			angle := math.Atan2(float64(a.X*b.Y-a.Y*b.X), float64(a.X*b.X+a.Y*b.Y))
			add(nav.Pose{At: e.To, Heading: b}, e.Cost+rightAngle*math.Abs(angle)/(math.Pi/2))
		}
		for _, e := range w.appendLinks(nil, p.At) {
			add(nav.Pose{At: e.To, Heading: p.Heading}, e.Cost)
		}
	})
}

func TestTurnsMatchDijkstraOverPoses(t *testing.T) {
	oracle.Check(t, 100, func(t *rapid.T) {
		w := drawWorld(t)
		rightAngle := float64(rapid.IntRange(0, 4).Draw(t, "cost"))
		start, to := nav.Pose{At: w.openCell(), Heading: astar.Pt(rapid.IntRange(-1, 1).Draw(t, "heading"), 0)}, w.openCell()
		plain, want := w.poses(rightAngle), wall
		for p, cost := range oracle.Distances(plain, start) {
			if p.At == to && w.cost(to) != wall {
				want = min(want, cost)
			}
		}
		for _, m := range w.maps() {
			path, err := nav.Turns{Map: m, Cost: rightAngle}.Path(start, to)
			if want == wall {
				require.ErrorIs(t, err, astar.ErrNoPath)
				continue
			}
			require.NoError(t, err)
			end := nav.Pose{At: to, Heading: path.Nodes[len(path.Nodes)-1].Heading}
			oracle.Shortest(t, plain, map[nav.Pose]float64{end: want}, start, end, path, err)
		}
	})
}

func TestTurnPenalty(t *testing.T) {
	for _, rows := range []string{"S.# ..G", "S. .. #G"} {
		g, from, to := oracle.Picture(t, rows, astar.Four)
		path, err := nav.Turns{Map: g, Cost: 1}.Path(nav.Pose{At: from}, to)
		require.NoError(t, err)
		assert.Equal(t, 4.0, path.Cost)
	}
}
