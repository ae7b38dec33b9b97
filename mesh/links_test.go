package mesh_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/mesh"
)

// costsByLinks returns the cost from the first of some places to each, by Bellman and Ford. Link i joins places 2i+1 and 2i+2.
// A walk goes on from the end of a link only after taking it, since that may be where two walls touch. onward is for such walks.
func costsByLinks(places int, links []mesh.Link, walk func(from, to int) float64) (costs, onward []float64) {
	steps := make([]float64, places*places)
	for i := range steps {
		steps[i] = walk(i/places, i%places)
	}
	costs, onward = slices.Repeat([]float64{math.Inf(1)}, places), slices.Repeat([]float64{math.Inf(1)}, places)
	onward[0] = 0
	for before := []float64(nil); !slices.Equal(before, onward); {
		before = slices.Clone(onward)
		for i, step := range steps {
			costs[i%places] = min(costs[i%places], onward[i/places]+step)
		}
		copy(onward[2*len(links)+1:], costs[2*len(links)+1:])
		for i, l := range links {
			if a, b := 2*i+1, 2*i+2; !l.Closed {
				onward[b], onward[a] = costs[a]+l.Cost, either(l.TwoWay, costs[b]+l.Cost, math.Inf(1))
			}
		}
	}
	return costs, onward
}

// costsOnTiles returns the cost of a path to any point, across a visibility graph with links.
func costsOnTiles(g tiles, rate float64, links []mesh.Link, from pt) (places []pt, costTo func(pt) float64) {
	places = []pt{from}
	for _, l := range links {
		places = append(places, l.From, l.To)
	}
	places = append(places, g.corners()...)
	walk := func(a, b pt) float64 {
		return either(g.isWalkable(a) && g.isWalkable(b) && g.sees(a, b), rate*distance(a, b), math.Inf(1))
	}
	_, costs := costsByLinks(len(places), links, func(i, j int) float64 { return walk(places[i], places[j]) })
	return places, func(to pt) float64 {
		least := math.Inf(1)
		for i, p := range places {
			if costs[i]+rate*distance(p, to) < least {
				least = min(least, costs[i]+walk(p, to))
			}
		}
		return least
	}
}

func randomLink(r *rand.Rand, from, to pt) mesh.Link {
	costs := []float64{0, r.Float64(), distance(from, to), 2 * distance(from, to) * r.Float64()}
	return mesh.Link{From: from, To: to, Cost: costs[r.IntN(len(costs))], TwoWay: r.IntN(2) == 0, Closed: r.IntN(8) == 0}
}

// lake is a grid with walls and water, as a mesh with links, and as an agent that cannot swim sees it.
type lake struct {
	*mesh.Mesh
	land    tiles
	terrain map[string]float64
	rate    float64
	gates   []astar.Point // the cells of kind "2"
}

func randomLake(t *testing.T, r *rand.Rand) lake {
	l := lake{land: randomTiles(r), rate: []float64{1, 0.5, 3}[r.IntN(3)]}
	g, hasWater := must(l.land.Data().Grid()), r.IntN(2) == 0
	l.terrain = map[string]float64{"": l.rate}
	for i := range g.Len() {
		if p := astar.Pt(i%g.Bounds().Dx(), i/g.Bounds().Dx()); hasWater && g.Cost(p) != 1 && r.IntN(3) > 0 {
			require.NoError(t, g.SetCost(p, 9))
			l.terrain["9"] = math.Inf(1)
		} else if hasWater && g.Cost(p) == 1 && r.IntN(8) == 0 {
			require.NoError(t, g.SetCost(p, 2))
			l.terrain["2"], l.gates = l.rate, append(l.gates, p)
		}
	}
	l.Mesh = must(mesh.FromGrid(g))
	for range r.IntN(1 << r.IntN(6)) {
		link := randomLink(r, l.land.randomPoint(r), l.land.randomPoint(r))
		if _, err := l.AddLink(link); (tiles{g}).isWalkable(link.From) && (tiles{g}).isWalkable(link.To) {
			require.NoError(t, err)
		} else {
			require.ErrorIs(t, err, astar.ErrBlocked)
		}
	}
	return l
}

// change switches a link, and closes or opens the gates.
func (l lake) change(t *testing.T, r *rand.Rand) {
	if count := len(l.Links()); count > 0 {
		require.NoError(t, either(r.IntN(2) == 0, l.CloseLinks, l.OpenLinks)(r.IntN(count)))
	}
	isClosing := r.IntN(2) == 0
	for polygon := range l.Len() {
		if l.Kind(polygon) == "2" {
			require.NoError(t, either(isClosing, l.ClosePolygons, l.OpenPolygons)(polygon))
		}
	}
	for _, cell := range l.gates {
		require.NoError(t, l.land.SetCost(cell, either(isClosing, math.Inf(1), 1)))
	}
}

// requireRoute checks that the steps of a route add up to its cost, and that its links are where it says.
func requireRoute(t *testing.T, m *mesh.Mesh, route mesh.Route, rate float64) {
	t.Helper()
	cost, uses, links := 0.0, route.Links, m.Links()
	for i, to := range route.Nodes[1:] {
		if len(uses) == 0 || uses[0].Index != i {
			cost += rate * distance(route.Nodes[i], to)
			continue
		}
		l, from := links[uses[0].Link], route.Nodes[i]
		require.False(t, l.Closed)
		require.True(t, inSpace(from, l.From)+inSpace(to, l.To) < 1e-9 || l.TwoWay && inSpace(from, l.To)+inSpace(to, l.From) < 1e-9, route)
		cost, uses = cost+l.Cost, uses[1:]
	}
	require.Empty(t, uses)
	require.InDelta(t, cost, route.Cost, 1e-9)
}

func inSpace(a, b pt) float64 { return math.Hypot(distance(a, b), a.Height-b.Height) }

func TestLinksAndClosedKindsMatchAVisibilityGraph(t *testing.T) {
	taken := 0
	eachSeed(t, 30, func(r *rand.Rand) {
		l := randomLake(t, r)
		for range 3 {
			from := l.land.randomPoint(r)
			_, costTo := costsOnTiles(l.land, l.rate, l.Links(), from)
			for range 12 {
				q, want, isBlocked := mesh.Query{From: from, Terrain: l.terrain}, math.Inf(1), true
				for range 1 + r.IntN(2)*r.IntN(8) {
					goal := l.land.randomPoint(r)
					q.Goals, want, isBlocked = append(q.Goals, goal), min(want, costTo(goal)), isBlocked && !l.land.isWalkable(goal)
				}
				route, reached, err := l.Find(t.Context(), q)
				require.Equal(t, err == nil, reached)
				if len(q.Goals) == 1 && len(l.terrain) == 1 {
					require.Equal(t, reached, must(l.Reachable(from, q.Goals[0])))
				}
				if isBlocked || !l.land.isWalkable(from) {
					require.ErrorIs(t, err, astar.ErrBlocked)
				} else if requireLength(t, want, route.Path, err, 1e-9); reached {
					requireRoute(t, l.Mesh, route, l.rate)
					taken += len(route.Links)
				}
			}
			l.change(t, r)
		}
	})
	assert.Positive(t, taken)
}

func TestLinksBetweenFloorsMatchTheOracle(t *testing.T) {
	eachSeed(t, 6, func(r *rand.Rand) {
		b := randomBuilding(r, 3, 2+r.IntN(2))
		m, spots := must(mesh.FromPolygons(b.polygons, mesh.PolygonOptions{})), []spot{b.randomSpot(r)}
		for range 2 {
			from, to := b.randomSpot(r), b.randomSpot(r)
			must(m.AddLink(randomLink(r, from.at, to.at)))
			spots = append(spots, from, to)
		}
		spots = append(spots, b.randomSpot(r))
		costs, _ := costsByLinks(len(spots), m.Links(), func(i, j int) float64 { return b.shortest(spots[i], spots[j]) })
		m = throughJSON(t, m)
		for i, to := range spots {
			route, reached, err := m.Find(t.Context(), mesh.Query{From: spots[0].at, Goals: []pt{to.at}, Slopes: i%2 == 0})
			if requireLength(t, costs[i], route.Path, err, 1e-9); reached {
				requireRoute(t, m, route, 1)
			}
		}
	})
}

// With this many links, the table answers. Where a crate is in its way, the two searches take several turns.
func TestManyLinksMatchWalksBetweenThem(t *testing.T) {
	eachSeed(t, 4, func(r *rand.Rand) {
		g := must(astar.NewGrid(24, 24, astar.GridOptions{}))
		for range 80 {
			require.NoError(t, g.SetCost(astar.Pt(r.IntN(24), r.IntN(24)), math.Inf(1)))
		}
		m, plain, reach := must(mesh.FromGrid(g)), must(mesh.FromGrid(g)), either(r.IntN(2) == 0, 3.0, 20)
		near := func(p pt) pt { return must(m.Snap(mesh.Pt(p.X+reach*(r.Float64()-0.5), p.Y+reach*(r.Float64()-0.5)))) }
		places := []pt{near(mesh.Pt(2, 2))}
		for range 40 {
			from := near(mesh.Pt(24*r.Float64(), 24*r.Float64()))
			places = append(places, from, near(from))
			must(m.AddLink(randomLink(r, from, places[len(places)-1])))
		}
		_, _ = m.Path(places[0], places[1]) // whatever it keeps must survive the crates
		for range 3 * r.IntN(2) {
			x, y := 20*r.Float64(), 20*r.Float64()
			crate := mesh.Obstacle{Outline: mesh.Rectangle(x, y, x+3, y+2)}
			must(m.AddObstacle(crate))
			must(plain.AddObstacle(crate))
		}
		costs, _ := costsByLinks(len(places), m.Links(), func(i, j int) float64 {
			path, err := plain.Path(places[i], places[j])
			return either(err == nil, path.Cost, math.Inf(1))
		})
		for i, to := range places {
			path, err := m.Path(places[0], to)
			requireLength(t, costs[i], path, err, 1e-9)
		}
	})
}

func TestBadLinksAreRefused(t *testing.T) {
	m, a, b := hall(), mesh.Pt(1, 1), mesh.Pt(9, 1)
	for link, want := range map[mesh.Link]error{
		{From: a, To: b, Cost: -1}:            astar.ErrInvalidCost,
		{From: a, To: b, Cost: math.NaN()}:    astar.ErrInvalidCost,
		{From: a, To: b, Cost: math.Inf(1)}:   astar.ErrInvalidCost,
		{From: a, To: mesh.Pt(5, 1)}:          astar.ErrBlocked,
		{From: mesh.Pt(-1, 1), To: b}:         astar.ErrOutOfBounds,
		{From: pt{Height: math.NaN()}, To: b}: astar.ErrOutOfBounds,
	} {
		_, err := m.AddLink(link)
		require.ErrorIs(t, err, want, link)
	}
	require.ErrorIs(t, m.CloseLinks(0), astar.ErrOutOfBounds)
	require.ErrorIs(t, m.CloseLinks(must(m.AddLink(mesh.Link{From: a, To: b})), 1), astar.ErrOutOfBounds)
	assert.Equal(t, []mesh.Link{{From: a, To: b}}, m.Links(), "a refused change does nothing")
	_, err := new(mesh.Mesh).AddLink(mesh.Link{})
	require.Error(t, err)
}

func TestLinksChangeWhileQueriesGoOn(t *testing.T) {
	m, a, b := hall(), mesh.Pt(1, 1), mesh.Pt(9, 1)
	var queries sync.WaitGroup
	for range 3 {
		queries.Add(1)
		go func() {
			defer queries.Done()
			for range 300 {
				assert.Contains(t, []float64{2, 12}, must(m.Path(a, b)).Cost)
			}
		}()
	}
	for range 100 {
		require.NoError(t, m.CloseLinks(must(m.AddLink(mesh.Link{From: a, To: b, Cost: 2}))))
	}
	queries.Wait()
}

func TestPathsWithLinksAllocateNothing(t *testing.T) {
	m, room := hall(), make([]pt, 0, 8)
	must(m.AddLink(mesh.Link{From: mesh.Pt(2, 1), To: mesh.Pt(8, 1)}))
	require.NoError(t, m.CloseDoors(0))
	assert.Zero(t, testing.AllocsPerRun(10, func() { room, _, _ = m.AppendPath(room[:0], mesh.Pt(1, 1), mesh.Pt(9, 1)) }))
	assert.Len(t, room, 4)
}

// BenchmarkLinks joins the ends of random trips with teleporters.
func BenchmarkLinks(b *testing.B) {
	m, answers := ironHarvest(b)
	r := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{0, 100, 1000, 10000} {
		for range count - len(m.Links()) {
			must(m.AddLink(mesh.Link{From: answers[r.IntN(len(answers))].from, To: answers[r.IntN(len(answers))].to, Cost: 1, TwoWay: true}))
		}
		b.Run("links="+strconv.Itoa(count), func(b *testing.B) { timePaths(b, m, slices.Concat(answers[:50], answers[1000:1050], answers[1950:])) })
	}
}
