package mesh_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

// endsInDisc lists everywhere that a shortest path into a disc on a grid can end: where it already is,
// straight on from a corner towards the centre, or where the circle meets a line of the grid.
func endsInDisc(corners []pt, centre pt, radius float64) (ends []pt) {
	for _, p := range corners {
		ends = append(ends, between(centre, p, min(1, radius/distance(centre, p))))
	}
	for line := range 15 {
		for _, sign := range []float64{-1, 1} {
			at := float64(line)
			if d := math.Abs(at - centre.X); d <= radius {
				ends = append(ends, mesh.Pt(at, centre.Y+sign*math.Sqrt(radius*radius-d*d)))
			}
			if d := math.Abs(at - centre.Y); d <= radius {
				ends = append(ends, mesh.Pt(centre.X+sign*math.Sqrt(radius*radius-d*d), at))
			}
		}
	}
	return ends
}

// eachStart runs a check from a walkable point beside each of some random lakes.
func eachStart(t *testing.T, check func(r *rand.Rand, l lake, from pt)) {
	eachSeed(t, 50, func(r *rand.Rand) {
		l := randomLake(t, r)
		if from := l.land.randomPoint(r); l.land.isWalkable(from) {
			check(r, l, from)
		}
	})
}

func TestWithinMatchesAVisibilityGraph(t *testing.T) {
	eachStart(t, func(r *rand.Rand, l lake, from pt) {
		places, costTo := costsOnTiles(l.land, l.rate, l.Links(), from)
		for range 4 {
			q, want := mesh.Query{From: from, Radius: 3 * r.Float64(), Terrain: l.terrain}, math.Inf(1)
			for range 1 + r.IntN(2)*r.IntN(6) {
				q.Goals = append(q.Goals, l.land.randomPoint(r))
				for _, end := range endsInDisc(places, q.Goals[len(q.Goals)-1], q.Radius) {
					want = min(want, costTo(end))
				}
			}
			route, reached, err := l.Find(t.Context(), q)
			if requireLength(t, want, route.Path, err, 1e-7); reached {
				requireRoute(t, l.Mesh, route, l.rate)
				require.NoError(t, l.Validate(route.Nodes[len(route.Nodes)-1]))
			}
		}
	})
}

func TestClosestMatchesAVisibilityGraph(t *testing.T) {
	eachStart(t, func(r *rand.Rand, l lake, from pt) {
		_, costTo := costsOnTiles(l.land, l.rate, l.Links(), from)
		for range 4 {
			goal, nearest, want := l.land.randomPoint(r), math.Inf(1), math.Inf(1)
			goal.X -= float64(r.IntN(2)) // it may be off the mesh
			for i := range l.land.Len() {
				x, y := float64(i%l.land.Bounds().Dx()), float64(i/l.land.Bounds().Dx())
				p := mesh.Pt(min(max(goal.X, x), x+1), min(max(goal.Y, y), y+1))
				if gap := distance(p, goal); gap < nearest+1e-9 && l.land.isOpen(x, y) {
					if cost := costTo(between(p, mesh.Pt(x+0.5, y+0.5), 0x1p-20)); !math.IsInf(cost, 1) {
						nearest, want = gap, either(gap < nearest-1e-9, cost, min(cost, want))
					}
				}
			}
			route, reached, err := l.Find(t.Context(), mesh.Query{From: from, Goals: []pt{goal}, Closest: true, Terrain: l.terrain})
			require.Equal(t, !math.IsInf(costTo(goal), 1), reached)
			requireLength(t, either(reached, costTo(goal), want), route.Path, err, 1e-4)
			require.InDelta(t, nearest, distance(goal, route.Nodes[len(route.Nodes)-1]), 1e-9)
		}
	})
}

// On floors, the end must be one that is allowed, and no other point that is allowed may be better.
func TestWithinAndClosestMeasureInSpace(t *testing.T) {
	eachSeed(t, 20, func(r *rand.Rand) {
		b := randomBuilding(r, 3, 2+r.IntN(2))
		m, from, target := must(mesh.FromPolygons(b.polygons, mesh.PolygonOptions{})), b.randomSpot(r).at, b.randomSpot(r).at
		must(m.AddLink(randomLink(r, b.randomSpot(r).at, b.randomSpot(r).at)))
		target.Height += r.Float64()
		radius := 1 + 3*r.Float64()
		within, err := m.Within(from, target, radius)
		require.NoError(t, either(must(m.Reachable(from, target)), err, nil))
		closest, reached, closestErr := m.Closest(from, target)
		require.NoError(t, closestErr)
		for _, path := range either(err == nil, []astar.Path[pt, float64]{closest, within}, []astar.Path[pt, float64]{closest}) {
			end := path.Nodes[len(path.Nodes)-1]
			require.InDelta(t, 0, inSpace(end, must(m.Snap(end))), 1e-9)
		}
		if err == nil {
			require.LessOrEqual(t, inSpace(within.Nodes[len(within.Nodes)-1], target), radius+1e-9)
		}
		for range 500 {
			p := b.randomSpot(r).at
			path, pathErr := m.Path(from, p)
			if pathErr == nil && inSpace(p, target) <= radius {
				require.NoError(t, err)
				require.LessOrEqual(t, within.Cost, path.Cost+1e-9)
			}
			if pathErr == nil && !reached {
				require.LessOrEqual(t, inSpace(closest.Nodes[len(closest.Nodes)-1], target), inSpace(p, target)+1e-9)
			}
		}
	})
}

func TestWithinOnASlopeMatchesItsRim(t *testing.T) {
	eachSeed(t, 20, func(r *rand.Rand) {
		slopeX, slopeY, ground := 2*r.Float64(), r.Float64()-0.5, mesh.Rectangle(-20, -20, 20, 20)
		lift := func(p pt) pt { return pt{X: p.X, Y: p.Y, Height: slopeX*p.X + slopeY*p.Y} }
		for i, p := range ground {
			ground[i] = lift(p)
		}
		from, target, want := lift(mesh.Pt(30*r.Float64()-15, 9)), pt{Height: 2 * r.Float64()}, math.Inf(1)
		for i := range 500 {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / 500)
			inside, outside := pt{}, mesh.Pt(9*cos, 9*sin)
			for range 30 {
				middle := between(inside, outside, 0.5)
				*either(inSpace(lift(middle), target) < 3, &inside, &outside) = middle
			}
			want = min(want, distance(from, inside))
		}
		path, err := must(mesh.FromPolygons([][]pt{ground}, mesh.PolygonOptions{})).Within(from, target, 3)
		requireLength(t, want, path, err, 2e-3)
	})
}

func TestQueriesAtTheirLimits(t *testing.T) {
	m, from, inWall := hall(), mesh.Pt(1, 1), mesh.Pt(5, 1)
	assert.Equal(t, []pt{from, mesh.Pt(4, 1)}, must(m.Within(from, inWall, 1)).Nodes, "the ball only touches the ground")
	assert.Equal(t, []pt{from}, must(m.Within(from, inWall, math.MaxFloat64)).Nodes)
	_, err := m.Within(from, inWall, 0.9)
	require.ErrorIs(t, err, astar.ErrNoPath)
	for _, radius := range []float64{-1, math.NaN(), math.Inf(1)} {
		_, err = m.Within(from, inWall, radius)
		require.ErrorContains(t, err, "radius")
	}
	_, _, err = m.Closest(from, mesh.Pt(math.NaN(), 0))
	require.ErrorIs(t, err, astar.ErrOutOfBounds)
	_, _, err = m.Closest(inWall, from)
	require.ErrorIs(t, err, astar.ErrBlocked)
	_, err = m.Reachable(from, mesh.Pt(11, 0))
	require.ErrorIs(t, err, astar.ErrOutOfBounds)
	_, _, err = m.Find(t.Context(), mesh.Query{From: from, Closest: true})
	require.ErrorIs(t, err, astar.ErrNoPath)
}

func TestErrorsNameABadHeightAndMissingGoals(t *testing.T) {
	m := must(mesh.FromOutlines(mesh.Outlines{Boundary: mesh.Rectangle(0, 0, 9, 9)}))
	_, err := m.Path(mesh.Pt(1, 1), pt{X: 2, Y: 2, Height: math.NaN()})
	require.ErrorIs(t, err, astar.ErrOutOfBounds)
	require.ErrorContains(t, err, "want a height")
	_, _, err = m.Find(t.Context(), mesh.Query{From: mesh.Pt(1, 1)})
	require.ErrorIs(t, err, astar.ErrNoPath)
	require.ErrorContains(t, err, "there is no goal")
}
