package mesh_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

// excesses are by how much some paths cost more than the reference's.
type excesses struct {
	worst, sum float64
	count      int
}

func (e *excesses) String() string {
	return fmt.Sprintf("%d paths: worst %+.3f%%, mean %+.3f%%", e.count, 100*e.worst, 100*e.sum/float64(e.count))
}

func (e *excesses) check(t *testing.T, m *mesh.Mesh, g *weightedGround, q mesh.Query, parts int) {
	t.Helper()
	want := g.cheapest(q.From, q.Goals[0], parts)
	route, _, err := m.Find(t.Context(), q)
	if math.IsInf(want, 1) {
		require.Error(t, err)
		return
	}
	require.NoError(t, err)
	require.Equal(t, []pt{q.From, q.Goals[0]}, []pt{route.Nodes[0], route.Nodes[len(route.Nodes)-1]})
	require.InDelta(t, g.costOf(route.Nodes), route.Cost, 1e-5*want, route.Nodes)
	e.add(t, route.Path, want)
}

func (e *excesses) add(t *testing.T, path astar.Path[pt, float64], want float64) {
	t.Helper()
	require.LessOrEqual(t, path.Cost, 1.02*want, path.Nodes)
	require.GreaterOrEqual(t, path.Cost, 0.9*want, "it has gone through a wall: %v", path.Nodes)
	if want > 0 {
		e.worst, e.sum, e.count = max(e.worst, path.Cost/want-1), e.sum+path.Cost/want-1, e.count+1
	}
}

func anywhere(r *rand.Rand) pt {
	return mesh.Pt(100*r.Float64(), 100*r.Float64())
}

// randomAreas is a room of 100 by 100 with triangles and strips, some of them very thin, that cost up to 100 times each other.
func randomAreas(r *rand.Rand) mesh.Outlines {
	o := mesh.Outlines{Boundary: mesh.Rectangle(0, 0, 100, 100), Costs: map[string]float64{}}
	shape := func() []pt {
		a, b, width := anywhere(r), anywhere(r), math.Pow(10, 1-2.5*r.Float64())
		if r.IntN(3) == 0 {
			return []pt{a, b, anywhere(r)}
		}
		return []pt{a, b, mesh.Pt(b.X+width, b.Y), mesh.Pt(a.X+width, a.Y)}
	}
	ratio := []float64{1.5, 5, 100}[r.IntN(3)]
	for _, kind := range []string{"", "a", "b", "c"} {
		o.Costs[kind] = math.Pow(ratio, float64(r.IntN(4))/3)
	}
	for range 1 + r.IntN(6) {
		o.Areas = append(o.Areas, mesh.Area{Outline: shape(), Kind: string(rune('a' + r.IntN(3)))})
	}
	for range r.IntN(3) {
		o.Obstacles = append(o.Obstacles, shape())
	}
	return o
}

func TestUnequalCostsOnThinAreasMatchTheReference(t *testing.T) {
	var e excesses
	eachSeed(t, 12, func(r *rand.Rand) {
		m := must(mesh.FromOutlines(randomAreas(r)))
		g := newWeightedGround(m)
		for i := range 3 {
			from, to := anywhere(r), anywhere(r)
			if i == 0 {
				to = between(from, to, 0.1)
			}
			e.check(t, m, g, mesh.Query{From: from, Goals: []pt{to}}, 24)
		}
	})
	t.Log(&e)
}

func TestUnequalCostsOnGridsMatchTheReference(t *testing.T) {
	var e excesses
	eachSeed(t, 40, func(r *rand.Rand) {
		grid := tiles{randomTerrain(r, astar.GridOptions{})}
		m := must(mesh.FromGrid(grid.Grid))
		g := newWeightedGround(m)
		for range 4 {
			if from, to := grid.randomPoint(r), grid.randomPoint(r); !grid.isPinch(from) && !grid.isPinch(to) {
				e.check(t, m, g, mesh.Query{From: from, Goals: []pt{to}}, 12)
			}
		}
	})
	t.Log(&e)
}

var weightedEvery = flag.Int("weighted", 0, "check every so many queries of the weighted maps against the reference, which is slow")

func TestWeightedMapsMatchTheReference(t *testing.T) {
	if *weightedEvery == 0 {
		t.Skip("it needs the flag -weighted")
	}
	for name, read := range weightedLevels {
		t.Run(name, func(t *testing.T) {
			m, queries := read(t)
			g, e := newWeightedGround(m), excesses{}
			for i := *weightedEvery / 2; i < len(queries); i += *weightedEvery {
				e.add(t, must(m.Path(queries[i][0], queries[i][1])), g.cheapest(queries[i][0], queries[i][1], 8))
			}
			t.Log(m.Len(), "polygons,", &e)
		})
	}
}

// Each feature is held to plain queries, which the tests above hold to the reference.
func TestUnequalCostsCombineWithOtherFeatures(t *testing.T) {
	eachSeed(t, 40, func(r *rand.Rand) {
		o := randomAreas(r)
		baked, crates := must(mesh.FromOutlines(o)), o.Obstacles
		o.Obstacles = nil
		m := must(mesh.FromOutlines(o))
		for _, crate := range crates {
			must(m.AddObstacle(mesh.Obstacle{Outline: crate}))
		}
		cost := func(from, to pt) float64 {
			if path, err := baked.Path(from, to); err == nil {
				return path.Cost
			}
			return math.Inf(1)
		}
		from, a, b, ladder := anywhere(r), anywhere(r), anywhere(r), mesh.Link{From: anywhere(r), To: anywhere(r), Cost: 5}
		check := func(want float64, q mesh.Query) {
			route, _, err := m.Find(t.Context(), q)
			requireLength(t, want, route.Path, err, 0.02*want)
		}
		if math.IsInf(cost(from, a), 1) {
			return
		}
		check(min(cost(from, a), cost(from, b)), mesh.Query{From: from, Goals: []pt{a, b}})
		check(cost(from, a), mesh.Query{From: from, Goals: []pt{a}, Closest: true})
		near, _, err := m.Find(t.Context(), mesh.Query{From: from, Goals: []pt{a}, Radius: 10})
		require.NoError(t, err)
		require.LessOrEqual(t, distance(near.Nodes[len(near.Nodes)-1], a), 10+1e-9)
		for turn := 0.0; turn < 2*math.Pi; turn += 0.4 {
			require.LessOrEqual(t, near.Cost, 1.02*cost(from, mesh.Pt(a.X+10*math.Cos(turn), a.Y+10*math.Sin(turn))))
		}
		must(m.AddLink(ladder))
		check(min(cost(from, a), cost(from, ladder.From)+5+cost(ladder.To, a)), mesh.Query{From: from, Goals: []pt{a}})
	})
}

func TestLockstepUnequalCosts(t *testing.T) {
	r, answers := rand.New(rand.NewPCG(1, 13)), sha256.New()
	for range 60 {
		grid := tiles{randomTerrain(r, astar.GridOptions{})}
		m := must(mesh.FromGrid(grid.Grid))
		for range 5 {
			path, err := m.Path(grid.randomPoint(r), grid.randomPoint(r))
			_, _ = fmt.Fprintln(answers, path, err)
		}
	}
	require.Equal(t, "13faaad8921f3dbf", fmt.Sprintf("%x", answers.Sum(nil)[:8]))
}

func TestUnequalCostsHeedDoors(t *testing.T) {
	eachSeed(t, 8, func(r *rand.Rand) {
		o := randomAreas(r)
		o.Doors = [][]pt{mesh.Rectangle(45, 10, 50, 100)}
		m := must(mesh.FromOutlines(o))
		q := mesh.Query{From: mesh.Pt(40*r.Float64(), 80), Goals: []pt{mesh.Pt(60+40*r.Float64(), 70)}}
		for _, change := range []func(...int) error{m.CloseDoors, m.OpenDoors} {
			require.NoError(t, change(0))
			new(excesses).check(t, m, newWeightedGround(m), q, 16)
		}
	})
}

// marsh is a strip of three squares. The middle one is a ramp of mud, and the last is cut off unless it is joined.
func marsh(gap float64) *mesh.Mesh {
	square := func(x, low, high float64) []pt {
		return []pt{{X: x, Height: low}, {X: x + 10, Height: high}, {X: x + 10, Y: 10, Height: high}, {X: x, Y: 10, Height: low}}
	}
	return must(mesh.FromPolygons([][]pt{square(0, 0, 0), square(10, 0, 5), square(20+gap, 5, 5)}, mesh.PolygonOptions{Kinds: []string{"", "mud", ""}}))
}

func TestUnequalCostsWithSlopesRadiusAndClosest(t *testing.T) {
	find := func(m *mesh.Mesh, q mesh.Query, wantReached bool, cost float64, nodes ...pt) {
		t.Helper()
		q.From, q.Goals, q.Terrain = mesh.Pt(5, 5), []pt{{X: 25, Y: 5, Height: 5}}, map[string]float64{"mud": 3}
		route, reached, err := m.Find(t.Context(), q)
		require.NoError(t, err)
		require.Equal(t, wantReached, reached)
		require.InDelta(t, cost, route.Cost, 1e-3)
		for _, want := range nodes {
			require.True(t, slices.ContainsFunc(route.Nodes, func(p pt) bool { return distance(p, want)+math.Abs(p.Height-want.Height) < 0.05 }), "%v lacks %v", route.Nodes, want)
		}
	}
	top := pt{X: 20, Y: 5, Height: 5}
	find(marsh(0), mesh.Query{Slopes: true}, true, 40, mesh.Pt(10, 5), top)
	find(marsh(0), mesh.Query{Radius: 2}, true, 38, pt{X: 23, Y: 5, Height: 5})
	find(marsh(2), mesh.Query{Closest: true, Slopes: true}, false, 35, mesh.Pt(10, 5), top)
}

func TestUnequalCostsDoNotDependOnEarlierQueries(t *testing.T) {
	eachSeed(t, 10, func(r *rand.Rand) {
		o := randomAreas(r)
		used := must(mesh.FromOutlines(o))
		for range 4 {
			q := mesh.Query{From: anywhere(r), Goals: []pt{anywhere(r)}, Terrain: map[string]float64{"a": []float64{3, math.Inf(1)}[r.IntN(2)]}}
			want, _, wantErr := must(mesh.FromOutlines(o)).Find(t.Context(), q)
			got, _, err := used.Find(t.Context(), q)
			require.Equal(t, []any{want, wantErr}, []any{got, err})
		}
	})
}

// Polygons that start closed are left out of the landmarks' costs, which are then too high once they open.
func TestUnequalCostsUsePolygonsThatOpenLate(t *testing.T) {
	eachSeed(t, 4, func(r *rand.Rand) {
		d := must(mesh.FromOutlines(randomAreas(r))).Data()
		var closed []int
		for i := range d.Polygons {
			if r.IntN(6) == 0 {
				d.Polygons[i].Closed, closed = true, append(closed, i)
			}
		}
		m := must(d.Mesh())
		for range 2 {
			for g, i := newWeightedGround(m), 0; i < 3; i++ {
				new(excesses).check(t, m, g, mesh.Query{From: anywhere(r), Goals: []pt{anywhere(r)}}, 12)
			}
			require.NoError(t, m.OpenPolygons(closed...))
		}
	})
}

// Ramps and storeys have corners at which a path turns right back, and places that are on two floors.
func TestUnequalCostsKeepToTheFloors(t *testing.T) {
	eachSeed(t, 20, func(r *rand.Rand) {
		b := randomBuilding(r, 4, 2+r.IntN(2))
		m := withKinds(must(mesh.FromPolygons(b.polygons, mesh.PolygonOptions{})), 0)
		for range 20 {
			q := mesh.Query{From: b.randomSpot(r).at, Goals: []pt{b.randomSpot(r).at}, Terrain: evenCosts(m)}
			shortest, _, err := m.Find(t.Context(), q)
			if err != nil {
				continue
			}
			q.Terrain = map[string]float64{"sand": 1.05, "mud": 1.1}
			route, _, err := m.Find(t.Context(), q)
			require.NoError(t, err)
			require.InDelta(t, 1.05*shortest.Cost, route.Cost, 0.05*shortest.Cost+1e-9, "%v against %v", route.Nodes, shortest.Nodes)
		}
	})
}
