package mesh_test

import (
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/mesh"
)

func addObstacle(t *testing.T, m *mesh.Mesh, outline []pt) int {
	t.Helper()
	number, err := m.AddObstacle(mesh.Obstacle{Outline: outline})
	require.NoError(t, err, outline)
	return number
}

// requireSamePath reports whether there is a path.
func requireSamePath(t *testing.T, want, got *mesh.Mesh, from, to pt, within float64) bool {
	t.Helper()
	wanted, wantedErr := want.Path(from, to)
	path, err := got.Path(from, to)
	require.Equal(t, errors.Is(wantedErr, astar.ErrBlocked), errors.Is(err, astar.ErrBlocked), "%v to %v: %v", from, to, err)
	require.Equal(t, wantedErr == nil, err == nil, "%v to %v: %v", from, to, err)
	require.InDelta(t, wanted.Cost, path.Cost, within, "%v, not %v", path.Nodes, wanted.Nodes)
	return err == nil
}

// churn adds and removes obstacles and works a door, and compares each state with a mesh made afresh.
func churn(t *testing.T, r *rand.Rand, o mesh.Outlines, by motion, steps int, shape func() []pt) (found int) {
	o.Boundary, o.Obstacles, o.Doors, o.Radius = by.ofAll(o.Boundary)[0], by.ofAll(o.Obstacles...), by.ofAll(o.Doors...), o.Radius*by.scale
	m, present, isClosed := must(mesh.FromOutlines(o)), map[int][]pt{}, false
	for step := range steps {
		switch numbers := slices.Sorted(maps.Keys(present)); {
		case r.IntN(6) == 0 && len(o.Doors) > 0:
			isClosed = !isClosed
			require.NoError(t, either(isClosed, m.CloseDoors, m.OpenDoors)(0))
		case r.IntN(3) == 0 && len(numbers) > 0:
			number := numbers[r.IntN(len(numbers))]
			require.NoError(t, m.RemoveObstacle(number))
			delete(present, number)
		default:
			outline := by.ofAll(shape())[0]
			present[addObstacle(t, m, outline)] = outline
		}
		if step%(steps/4) != 0 {
			continue
		}
		now := o
		for _, number := range slices.Sorted(maps.Keys(present)) {
			now.Obstacles = append(slices.Clip(now.Obstacles), present[number])
		}
		fresh := must(mesh.FromOutlines(now))
		if isClosed {
			require.NoError(t, fresh.CloseDoors(0))
		}
		for range 8 {
			if requireSamePath(t, fresh, m, by.of(somewhere(r)), by.of(somewhere(r)), 1e-6*by.scale) {
				found++
			}
		}
	}
	requireSamePath(t, m, throughJSON(t, m), by.of(somewhere(r)), by.of(somewhere(r)), 1e-6*by.scale)
	for _, number := range slices.Sorted(maps.Keys(present)) {
		require.NoError(t, m.RemoveObstacle(number))
	}
	fresh := must(mesh.FromOutlines(o))
	if isClosed {
		require.NoError(t, m.OpenDoors(0))
	}
	for range 4 {
		requireSamePath(t, fresh, m, by.of(somewhere(r)), by.of(somewhere(r)), 0)
	}
	return found
}

func anyMotion(r *rand.Rand) motion {
	return either(r.IntN(3) == 0, unmoved, motions[r.IntN(len(motions))])
}

func TestObstaclesMatchARebuild(t *testing.T) {
	found := 0
	eachSeed(t, 60, func(r *rand.Rand) {
		l, isRough := randomLevel(r, 5, 1), r.IntN(4) == 0
		l.Radius = either(r.IntN(4) == 0, 0.25, 0)
		found += churn(t, r, l.Outlines, anyMotion(r), 13, func() []pt {
			outline, _ := randomShape(r, 4)
			if isRough {
				return motion{0.5 + r.Float64(), r.Float64() - 0.5, r.Float64()}.ofAll(outline)[0]
			}
			return untidy(r, outline)
		})
	})
	oracle.Covered(t, found, 400)
}

func TestManyObstaclesInOnePolygonMatchARebuild(t *testing.T) {
	found := 0
	eachSeed(t, 8, func(r *rand.Rand) {
		found += churn(t, r, randomLevel(r, 1, 0).Outlines, anyMotion(r), 121, func() []pt {
			outline, _ := randomShape(r, 4)
			x, y := float64(r.IntN(38))/4, float64(r.IntN(38))/4
			for i, p := range outline {
				outline[i] = mesh.Pt(x+p.X/4, y+p.Y/4)
			}
			return outline
		})
	})
	oracle.Covered(t, found, 80)
}

// Outlines that miss walls and each other by about the tolerance may or may not close gaps, but must leave a sound mesh.
func TestObstaclesThatNearlyTouch(t *testing.T) {
	eachSeed(t, 40, func(r *rand.Rand) {
		l := randomLevel(r, 4, 0)
		m, size := must(mesh.FromOutlines(l.Outlines)), math.Ldexp(1, -38-r.IntN(10))
		var numbers []int
		for range 6 {
			outline, shapes := randomShape(r, 2)
			for i, p := range outline {
				outline[i] = mesh.Pt(p.X+size*r.NormFloat64(), p.Y+size*r.NormFloat64())
			}
			numbers, l.walls = append(numbers, addObstacle(t, m, outline)), append(l.walls, shapes...)
		}
		walls := grown(l.walls, hair, 4)
		for range 4 {
			from, to := somewhere(r), somewhere(r)
			require.Equal(t, walls.sees(from, from), m.Validate(from) == nil)
			if want := walls.shortest(from, to); !math.IsInf(want, 1) {
				require.LessOrEqual(t, must(m.Path(from, to)).Cost, want+slack)
			}
		}
		for _, number := range numbers {
			require.NoError(t, m.RemoveObstacle(number))
		}
		requireSamePath(t, must(mesh.FromOutlines(l.Outlines)), m, somewhere(r), somewhere(r), 0)
	})
}

// A crate that fills a tile is that tile's removal, and no other floor's.
func TestObstaclesOnFloorsMatchTheOracle(t *testing.T) {
	eachSeed(t, 30, func(r *rand.Rand) {
		b := randomBuilding(r, 3+r.IntN(2), 2+r.IntN(2))
		m := must(mesh.FromPolygons(b.polygons, mesh.PolygonOptions{}))
		for range 3 {
			s := b.randomSpot(r)
			if tile := b.tiles[s.tile]; len(tile) == 4 && tile[0].Height == tile[2].Height {
				addObstacle(t, m, tile)
				require.ErrorIs(t, m.Validate(s.at), astar.ErrBlocked)
				b.tiles = slices.Delete(b.tiles, s.tile, s.tile+1)
			}
		}
		for range 4 {
			from, to := b.randomSpot(r), b.randomSpot(r)
			path, err := m.Path(from.at, to.at)
			requireLength(t, b.shortest(from, to), path, err, 1e-9)
		}
	})
}

// bridge is a narrow deck, 5 above a yard.
func bridge() *mesh.Mesh {
	return must(mesh.FromPolygons([][]pt{mesh.Rectangle(0, 0, 40, 40), raised(mesh.Rectangle(0, 19, 40, 21), 5)}, mesh.PolygonOptions{}))
}

func TestAnObstacleBlocksOnlyItsFloors(t *testing.T) {
	across := func(height float64) []pt { return raised(mesh.Rectangle(19, -5, 21, 45), height) }
	for _, c := range []struct {
		mesh.Obstacle
		isOpen [2]bool // the yard and the deck
	}{
		{mesh.Obstacle{Outline: across(0)}, [2]bool{false, true}},
		{mesh.Obstacle{Outline: across(4.5)}, [2]bool{true, false}},
		{mesh.Obstacle{Outline: across(0), Top: 6}, [2]bool{false, false}},
		{mesh.Obstacle{Outline: across(0), Bottom: 1, Top: 4}, [2]bool{true, true}},
	} {
		for _, m := range []*mesh.Mesh{bridge(), must(bridge().Inflate(0.5))} {
			must(m.AddObstacle(c.Obstacle))
			m = throughJSON(t, m)
			for floor, height := range []float64{0, 5} {
				_, err := m.Path(pt{X: 2, Y: 20, Height: height}, pt{X: 38, Y: 20, Height: height})
				assert.Equal(t, c.isOpen[floor], err == nil, c)
				assert.Equal(t, c.isOpen[floor], m.Validate(pt{X: 20, Y: 20, Height: height}) == nil, c)
			}
		}
	}
}

func TestAFenceMayReachFarBeyondTheMesh(t *testing.T) {
	m := hall()
	addObstacle(t, m, []pt{mesh.Pt(-1e15, -1e15), mesh.Pt(1e15, 1e15)})
	addObstacle(t, m, mesh.Rectangle(1e9, 1e9, 2e9, 2e9))
	_, err := m.Path(mesh.Pt(1, 2), mesh.Pt(2, 1))
	require.ErrorIs(t, err, astar.ErrNoPath)
	assert.Len(t, must(m.Path(mesh.Pt(1, 1.001), mesh.Pt(3, 3.001))).Nodes, 2)
	addObstacle(t, m, mesh.Rectangle(-1e15, -1e15, 1e15, 1e15))
	require.ErrorIs(t, m.Validate(mesh.Pt(1, 2)), astar.ErrBlocked)
}

func TestBadObstaclesAreRefused(t *testing.T) {
	m, crate := hall(), mesh.Rectangle(1, 1, 2, 2)
	for problem, o := range map[string]mesh.Obstacle{
		"no points":      {},
		"single point":   {Outline: ring(1, 1)},
		"crosses itself": {Outline: ring(0, 0, 2, 2, 2, 0, 0, 2)},
		"vertex 1":       {Outline: ring(0, 0, math.NaN(), 1)},
		"lower first":    {Outline: crate, Bottom: 1},
	} {
		_, err := m.AddObstacle(o)
		require.ErrorContains(t, err, problem)
	}
	require.Equal(t, hall().Data(), m.Data())
	require.NoError(t, m.RemoveObstacle(addObstacle(t, m, crate)))
	require.ErrorIs(t, m.RemoveObstacle(0), astar.ErrOutOfBounds)
	require.Equal(t, 1, addObstacle(t, m, crate))
	require.NoError(t, throughJSON(t, m).RemoveObstacle(1))
	d := m.Data()
	d.Obstacles = append(d.Obstacles, d.Obstacles...)
	_, err := d.Mesh()
	require.ErrorContains(t, err, "another has it")
	_, err = new(mesh.Mesh).AddObstacle(mesh.Obstacle{Outline: crate})
	require.Error(t, err)
	require.Error(t, new(mesh.Mesh).RemoveObstacle(0))
}

func TestQueriesSeeWholeObstacles(t *testing.T) {
	m, from, to, crate := must(hall().Inflate(0.1)), mesh.Pt(1, 1), mesh.Pt(9, 1), mesh.Rectangle(2, 2, 4, 4)
	lengths := []float64{0, must(m.Path(from, to)).Cost} // 0 is for a closed door
	number := addObstacle(t, m, crate)
	lengths = append(lengths, must(m.Path(from, to)).Cost)
	require.NoError(t, m.RemoveObstacle(number))
	var group sync.WaitGroup
	for _, work := range []func(){
		func() { assert.NoError(t, m.RemoveObstacle(must(m.AddObstacle(mesh.Obstacle{Outline: crate})))) },
		func() { assert.NoError(t, errors.Join(m.CloseDoors(0), m.OpenDoors(0))) },
		func() { assert.LessOrEqual(t, len(must(m.Inflate(0)).Data().Obstacles), 1) },
		func() {
			for range 20 {
				path, _ := m.Path(from, to)
				assert.True(t, slices.ContainsFunc(lengths, func(l float64) bool { return math.Abs(l-path.Cost) < 1e-9 }), path)
				assert.True(t, must(m.Raycast(from, to)).Blocked)
			}
		},
	} {
		group.Add(1)
		go func() {
			defer group.Done()
			for range 50 {
				work()
			}
		}()
	}
	group.Wait()
}

func BenchmarkObstacles(b *testing.B) {
	crate := func(r *rand.Rand, at pt, size float64) mesh.Obstacle {
		outline := motion{scale: size / 2, angle: r.Float64()}.ofAll(mesh.Rectangle(-1, -1, 1, 1))[0]
		for i, p := range outline {
			outline[i] = mesh.Pt(at.X+p.X, at.Y+p.Y)
		}
		return mesh.Obstacle{Outline: outline}
	}
	// Each step adds a crate and removes the oldest of a thousand.
	move := func(b *testing.B, m *mesh.Mesh, place func(r *rand.Rand) pt) {
		const count = 1000
		r := rand.New(rand.NewPCG(1, 1))
		for range count {
			must(m.AddObstacle(crate(r, place(r), 2)))
		}
		for b.Loop() {
			require.NoError(b, m.RemoveObstacle(must(m.AddObstacle(crate(r, place(r), 2)))-count))
		}
	}
	b.Run("map=OnePolygon", func(b *testing.B) {
		m := must(mesh.FromOutlines(mesh.Outlines{Boundary: mesh.Rectangle(0, 0, 300, 300)}))
		move(b, m, func(r *rand.Rand) pt { return mesh.Pt(300*r.Float64(), 300*r.Float64()) })
	})
	b.Run("map=IronHarvest", func(b *testing.B) {
		m, answers := ironHarvest(b)
		move(b, m, func(r *rand.Rand) pt { return answers[r.IntN(len(answers))].from })
	})
}

func TestAnObstaclesNumberIsNotUsedAgainAfterSaving(t *testing.T) {
	m, crate := must(mesh.FromOutlines(mesh.Outlines{Boundary: mesh.Rectangle(0, 0, 9, 9)})), mesh.Obstacle{Outline: mesh.Rectangle(1, 1, 2, 2)}
	require.NoError(t, m.RemoveObstacle(must(m.AddObstacle(crate))))
	d := m.Data()
	assert.Equal(t, 1, must(must(d.Mesh()).AddObstacle(crate)))
	d.NextObstacle = -1
	_, err := d.Mesh()
	require.ErrorContains(t, err, "want 0 or more")
}
