package nav_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

var sideSteps = []astar.Point{nav.Right: {X: 1}, nav.Down: {Y: 1}, nav.Left: {X: -1}, nav.Up: {Y: -1}}

// world is a view, and the same rules written out plainly as a graph.
type world struct {
	grid           *astar.Grid
	view           *nav.View
	rules          nav.Rules
	walled, closed map[[2]astar.Point]bool // straight steps
}

func drawWorld(t *rapid.T) *world {
	r := mapgen.Rand(rapid.Uint64().Draw(t, "rules"))
	w := &world{walled: map[[2]astar.Point]bool{}, closed: map[[2]astar.Point]bool{}}
	w.grid, _ = oracle.Grid(t, 3+r.IntN(10), 3+r.IntN(10), oracle.Options(t), oracle.Terrains)
	w.rules = nav.Rules{
		Terrain: []map[float64]float64{nil, {1: 0.5, 2: wall}, {wall: 3}}[r.IntN(3)],
		Size:    []int{1, 1, 2, 3}[r.IntN(4)], WrapX: r.IntN(2) == 0, WrapY: r.IntN(2) == 0, Barriers: new(nav.Barriers),
	}
	cell := oracle.Cells(t, w.grid)
	for range r.IntN(8) {
		p, side := cell(), nav.Side(r.IntN(4))
		q := w.wrap(p.Add(sideSteps[side]))
		require.NoError(t, w.rules.Barriers.AddWall(p, side))
		w.walled[[2]astar.Point{p, q}], w.walled[[2]astar.Point{q, p}] = true, true
	}
	if p, side := cell(), nav.Side(r.IntN(4)); p.In(w.grid.Bounds().Inset(1)) { // added from one side, removed from the other
		q := p.Add(sideSteps[side])
		require.NoError(t, w.rules.Barriers.AddWall(p, side))
		require.NoError(t, w.rules.Barriers.SetOneWay(p, side))
		require.NoError(t, w.rules.Barriers.RemoveWall(q, side^2))
		w.rules.Barriers.ClearOneWay(p)
		w.walled[[2]astar.Point{p, q}], w.walled[[2]astar.Point{q, p}] = false, false
	}
	if p, exit := cell(), nav.Side(r.IntN(8)); exit <= nav.Up {
		require.NoError(t, w.rules.Barriers.SetOneWay(p, exit))
		for side, step := range sideSteps {
			q := w.wrap(p.Add(step))
			w.closed[[2]astar.Point{p, q}], w.closed[[2]astar.Point{q, p}] = nav.Side(side) != exit, nav.Side(side) == exit
		}
	}
	var err error
	w.view, err = nav.NewView(w.grid, w.rules)
	require.NoError(t, err)
	return w
}

func (w *world) wrap(p astar.Point) astar.Point {
	wrapped := p.Mod(w.grid.Bounds())
	if w.rules.WrapX {
		p.X = wrapped.X
	}
	if w.rules.WrapY {
		p.Y = wrapped.Y
	}
	return p
}

func (w *world) terrain(p astar.Point) float64 {
	if cost, ok := w.rules.Terrain[w.grid.Cost(p)]; ok && p.In(w.grid.Bounds()) {
		return cost
	}
	return w.grid.Cost(p)
}

func (w *world) cost(p astar.Point) float64 {
	for i := range w.rules.Size * w.rules.Size {
		x, y := i%w.rules.Size, i/w.rules.Size
		q := w.wrap(p.Add(astar.Pt(x, y)))
		if w.terrain(q) == wall ||
			x > 0 && w.walled[[2]astar.Point{q, w.wrap(q.Sub(astar.Pt(1, 0)))}] ||
			y > 0 && w.walled[[2]astar.Point{q, w.wrap(q.Sub(astar.Pt(0, 1)))}] {
			return wall
		}
	}
	return w.terrain(w.wrap(p))
}

func (w *world) free(from, to astar.Point) bool {
	for i := range w.rules.Size * w.rules.Size {
		offset := astar.Pt(i%w.rules.Size, i/w.rules.Size)
		if step := [2]astar.Point{w.wrap(from.Add(offset)), w.wrap(to.Add(offset))}; w.walled[step] || w.closed[step] {
			return false
		}
	}
	return true
}

func (w *world) AppendEdges(dst []astar.Edge[astar.Point, float64], p astar.Point) []astar.Edge[astar.Point, float64] {
	for _, e := range oracle.Steps(w.cost, w.grid.Options()).AppendEdges(nil, p) {
		a, b := astar.Pt(e.To.X, p.Y), astar.Pt(p.X, e.To.Y)
		if w.free(p, a) && w.free(a, e.To) && w.free(p, b) && w.free(b, e.To) {
			dst = append(dst, astar.Edge[astar.Point, float64]{To: w.wrap(e.To), Cost: e.Cost})
		}
	}
	return dst
}

func TestViewMatchesItsRulesWrittenPlainly(t *testing.T) {
	oracle.Check(t, 300, func(t *rapid.T) {
		w := drawWorld(t)
		cell := oracle.Cells(t, w.grid)
		for range 3 {
			from := cell()
			distances := oracle.Distances(w, from)
			if w.cost(from) == wall {
				clear(distances)
			}
			for range 6 {
				to := cell()
				path, err := w.view.Path(from, to)
				oracle.Shortest(t, w, distances, from, to, path, err)
				back, backErr := astar.Search(w.view.Reverse(), to, from, nil)
				require.Equal(t, err == nil, backErr == nil)
				oracle.Same(t, path.Cost, back.Cost)
				require.Equal(t, w.cost(to), w.view.Cost(to))
			}
			require.NoError(t, w.grid.SetCost(cell(), wall))
			require.NoError(t, w.grid.SetCost(cell(), 0.25))
		}
	})
}

func TestViewServesManyGoroutines(t *testing.T) {
	g, from, to := oracle.Picture(t, "S.#G. ..#.. ..... .....", astar.Four)
	view, err := nav.NewView(g, nav.Rules{Size: 2})
	require.NoError(t, err)
	oracle.Together(func() {
		path, _ := view.Path(from, to)
		assert.Equal(t, 7.0, path.Cost)
	})
}

func TestWrapAround(t *testing.T) {
	g, from, to := oracle.Picture(t, ".S...G.", astar.Four)
	view, err := nav.NewView(g, nav.Rules{WrapX: true})
	require.NoError(t, err)
	path, err := view.Path(from, to)
	require.NoError(t, err)
	assert.Equal(t, astar.Path[astar.Point, float64]{Nodes: []astar.Point{{X: 1}, {X: 0}, {X: 6}, {X: 5}}, Cost: 3}, path)
}

func TestTurnsMatchDijkstraOverPoses(t *testing.T) {
	oracle.Check(t, 150, func(t *rapid.T) {
		m, from, cell := drawMap(t)
		turns, size := nav.Turns{Map: m, Cost: float64(rapid.IntRange(0, 4).Draw(t, "cost"))}, m.Bounds().Size()
		plain := astar.GraphFunc(func(p nav.Pose, add func(nav.Pose, float64)) {
			for _, e := range m.AppendEdges(nil, p.At) {
				heading := e.To.Sub(p.At).Add(astar.Pt(1, 1)).Mod(image.Rectangle{Max: size}).Sub(astar.Pt(1, 1))
				angle := math.Atan2(float64(p.Heading.X*heading.Y-p.Heading.Y*heading.X), float64(p.Heading.X*heading.X+p.Heading.Y*heading.Y))
				add(nav.Pose{At: e.To, Heading: heading}, e.Cost+turns.Cost*math.Abs(angle)/(math.Pi/2))
			}
		})
		start, to := nav.Pose{At: from, Heading: astar.Pt(rapid.IntRange(-1, 1).Draw(t, "heading"), 0)}, cell()
		want := wall
		for p, cost := range oracle.Distances(plain, start) {
			if p.At == to {
				want = min(want, cost)
			}
		}
		path, err := turns.Path(start, to)
		if want == wall {
			require.ErrorIs(t, err, astar.ErrNoPath)
			return
		}
		require.NoError(t, err)
		end := nav.Pose{At: to, Heading: path.Nodes[len(path.Nodes)-1].Heading}
		oracle.Shortest(t, plain, map[nav.Pose]float64{end: want}, start, end, path, err)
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
