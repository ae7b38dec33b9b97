package fleet_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

// narrowMap returns a maze of corridors one cell wide, with no loops, that has so many crossings a side.
func narrowMap(r *rand.Rand, side, margin int, moves astar.Moves) *astar.Grid {
	width := 2*side - 1
	g := mapgen.Blank(width+margin, width, astar.GridOptions{Moves: moves})
	mapgen.Fill(g, 0, 0, width+margin, width, math.Inf(1))
	var carve func(p astar.Point)
	carve = func(p astar.Point) {
		mapgen.Fill(g, p.X, p.Y, 1, 1, 1)
		for _, i := range r.Perm(4) {
			step := [...]astar.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}[i]
			if next := p.Add(step.Mul(2)); next.In(g.Bounds()) && next.X < width && g.Cost(next) != 1 {
				mapgen.Fill(g, p.X+step.X, p.Y+step.Y, 1, 1, 1)
				carve(next)
			}
		}
	}
	carve(astar.Point{})
	return g
}

// crowd is one agent among others who are all alike, on a map of up to 64 cells.
type crowd struct {
	leader astar.Point
	others uint64 // by Index
}

// reachableIn returns where the leader can get to, by trying every move of one agent.
func (c crowd) reachableIn(g *astar.Grid) map[astar.Point]bool {
	bit := func(p astar.Point) uint64 { return 1 << g.Index(p) }
	var steps [][2]astar.Point
	for _, from := range mapgen.OpenCells(g) {
		for _, e := range g.AppendEdges(nil, from) {
			steps = append(steps, [2]astar.Point{from, e.To})
		}
	}
	cells := map[astar.Point]bool{}
	for seen, stack := map[crowd]bool{c: true}, []crowd{c}; len(stack) > 0; {
		c, stack = stack[len(stack)-1], stack[:len(stack)-1]
		cells[c.leader] = true
		for _, step := range steps {
			from, to, taken := step[0], step[1], c.others|bit(c.leader)
			next := crowd{c.leader, c.others ^ bit(from) ^ bit(to)}
			if from == c.leader {
				next = crowd{to, c.others}
			}
			if taken&bit(from) != 0 && taken&bit(to) == 0 && !seen[next] {
				seen[next], stack = true, append(stack, next)
			}
		}
	}
	return cells
}

func TestAnAgentGetsThroughAnyCrowdThatCanMakeWay(t *testing.T) {
	possible, impossible := 0, 0
	for seed := range uint64(80) {
		r := mapgen.Rand(seed)
		g := narrowMap(r, 3, 0, astar.Moves(pick(r, 0, 0, 0, 3)))
		for range r.IntN(3) {
			mapgen.Fill(g, r.IntN(5), r.IntN(5), 1, 1, pick(r, 1, 1, math.Inf(1)))
		}
		open := mapgen.OpenCells(g)
		r.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
		y, start := newYard(t, g, fleet.Options{Seed: seed, NoRotations: true}), crowd{leader: open[0]}
		y.join(start.leader)
		for _, p := range open[1:pick(r, 2, 3, 4, len(open)-4, len(open)-3, len(open)-2)] {
			y.join(p)
			start.others |= 1 << g.Index(p)
		}
		reachable := start.reachableIn(g) // every move can be undone, so this stays true
		for _, goal := range open[:8] {
			switch {
			case y.send(0, goal) != nil:
			case reachable[goal]:
				possible++
				y.finish(400)
			default:
				impossible++
				for range 12 {
					require.Empty(t, y.step())
				}
			}
		}
	}
	require.Greater(t, min(possible, impossible), 50)
}

func TestNobodyWaitsForEverInAMaze(t *testing.T) {
	const side, hall = 5, 5
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := mapgen.Rand(seed)
			g := narrowMap(r, side, 1+hall, astar.Four)
			mapgen.Fill(g, 2*side-1, 0, 1, 1, 1)
			mapgen.Fill(g, 2*side, 0, hall, 2*side, 1) // with room for everyone
			open, y := mapgen.OpenCells(g), newYard(t, g, fleet.Options{Seed: seed, NoRotations: seed%2 == 0})
			for _, i := range r.Perm(len(open))[:pick(r, 10, 25, 40)] {
				if agent := y.join(open[i]); r.IntN(3) > 0 {
					require.NoError(t, y.send(agent, pick(r, open...)))
				}
			}
			y.finish(3000)
		})
	}
}

func TestAgentsTakeTurnsAtTheEndOfADeadEnd(t *testing.T) {
	for _, isOneWay := range []bool{false, true} {
		g, _, dock := oracle.Picture(t, "S.....#### .####.#### .####....G .####.#### ......####", astar.Four)
		var lanes nav.Barriers
		if isOneWay {
			require.NoError(t, lanes.SetOneWay(astar.Pt(5, 1), nav.Down))
			require.NoError(t, lanes.SetOneWay(astar.Pt(5, 3), nav.Down))
		}
		view, err := nav.NewView(g, nav.Rules{Barriers: &lanes})
		require.NoError(t, err)
		y := newYard(t, view, fleet.Options{})
		y.join(dock) // idle
		for x := range 6 {
			require.NoError(t, y.send(y.join(astar.Pt(x, 0)), dock))
		}
		y.finish(400)
	}
}
