package fleet_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
)

func TestAnAgentSetsOffForABusyStationAndQueues(t *testing.T) {
	engines(t, func(t *testing.T, o fleet.Options) {
		for _, size := range []astar.Point{{X: 60, Y: 1}, {X: 70, Y: 1}, {X: 60, Y: 2}, {X: 60, Y: 5}} {
			y, station := newYard(t, mapgen.Blank(size.X, size.Y, astar.GridOptions{}), o), astar.Pt(59, 0)
			first, second := y.join(station), y.launch(astar.Pt(0, 0), station)
			y.hold(first, fleet.UntilReleased)
			y.run(10)
			require.Equal(t, astar.Pt(10, 0), y.At(second))
			y.run(200)
			require.Equal(t, []fleet.Status{fleet.Held, fleet.Queuing}, []fleet.Status{y.Status(first), y.Status(second)})
			require.LessOrEqual(t, astar.Manhattan[int](y.At(second), station), 2)
			y.leave(first)
			y.finish(6)
		}
	})
}

// hall is open floor of 16 by 14 cells, with some rows of a picture at the middle of its right side.
func hall(rows ...string) string {
	lines := slices.Repeat([]string{strings.Repeat(".", 16) + strings.Repeat("#", len(rows[0]))}, 14)
	for i, row := range rows {
		lines[5+i] = lines[0][:16] + row
	}
	return strings.Join(lines, " ")
}

// serve holds each of so many robots as it reaches a station, and sends it off to leave at (0,0). It returns when the last came.
func serve(t *testing.T, y *yard[astar.Point], station astar.Point, robots, stay int) (last int) {
	queuedAt, overtakings := map[int]int{}, 0
	for served := 0; served < robots; {
		require.Less(t, y.tick, 3000)
		for _, robot := range y.step() {
			if y.At(robot) != station {
				y.leave(robot)
				continue
			}
			for other, tick := range queuedAt {
				if tick < queuedAt[robot] && y.goals[other] == station {
					overtakings++
				}
			}
			served, last = served+1, y.tick
			y.hold(robot, stay)
			require.NoError(t, y.send(robot, astar.Pt(0, 0)))
		}
		for robot := range y.Agents() {
			status := y.Status(robot)
			if status == fleet.CutOff || status == fleet.Blocked {
				t.Fatalf("robot %d is %v", robot, status)
			}
			if _, isKnown := queuedAt[robot]; !isKnown && status == fleet.Queuing {
				queuedAt[robot] = y.tick
			}
		}
	}
	require.Len(t, queuedAt, robots)
	require.Zero(t, overtakings)
	return last
}

func TestAQueueIsServedInOrderAndPromptly(t *testing.T) {
	const robots, stay = 30, 10
	for _, c := range []struct {
		name, picture string
		gap           int // the most ticks that the station may stand empty between two agents on average, without turning
	}{
		{"open floor", hall("....", "...G", "...."), 2},
		{"an alcove", hall("G"), 4},
		{"a dead end", hall(".....G"), 15},
		{"a one-way lane", hall(">>>>G>v", "######v", "<<<<<<<"), 1},
		{"a two-way aisle", hall("....G..", "######.", "......."), 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			engines(t, func(t *testing.T, o fleet.Options) {
				m, _, station := drawFloor(t, c.picture)
				y := newYard(t, m.view, o)
				y.hold(y.join(station), 40)
				require.NoError(t, y.send(0, astar.Pt(0, 0)))
				for i := range robots {
					y.launch(astar.Pt(i/14, i%14), station)
				}
				last := serve(t, y, station, robots, stay)
				gap := c.gap
				if o.Turns {
					gap += 5
				}
				require.LessOrEqual(t, last, 40+robots*(stay+gap))
			})
		})
	}
}

func TestAQueueLeavesTheAisleFree(t *testing.T) {
	engines(t, func(t *testing.T, o fleet.Options) {
		m, from, station := drawFloor(t, `
			........#####G#####........
			........#####.#####........
			S..........................
			........###########........
			........###########........`)
		y := newYard(t, m.view, o)
		y.hold(y.join(station), fleet.UntilReleased)
		for i := range 10 {
			y.launch(astar.Pt(i%2*26, i/2), station)
		}
		y.run(80)
		for robot, at := range y.Agents() {
			require.True(t, robot == 0 || y.Status(robot) == fleet.Queuing && (at.X < 8 || at.X > 18), "robot %d at %v", robot, at)
			delete(y.awaited, robot)
		}
		for !y.holds(-1, from) {
			from.Y--
		}
		passer := y.launch(from, astar.Pt(26, 2))
		for ticks := 0; len(y.step()) == 0; ticks++ {
			require.Less(t, ticks, 44, y.At(passer))
		}
	})
}

func TestAgentsGoRoundALongHoldOrSayThatTheyCannot(t *testing.T) {
	engines(t, func(t *testing.T, o fleet.Options) {
		for picture, limit := range map[string]int{
			"S.........G ...........": 22,
			"S.........G .#########. .#########. .#########. .#########. ...........": 28,
			"S>>>>>>>>>G v#########^ >>>>>>>>>>^":                                     22,
			"S.........G":                                                             0,
			"S>>>>>>>>>G ^#########v ^<<<<<<<<<<":                                     0,
		} {
			m, from, to := drawFloor(t, picture)
			y := newYard(t, m.view, o)
			held, passer := y.join(astar.Pt(6, 0)), y.launch(from, to)
			y.hold(held, 1000)
			if limit > 0 {
				y.finish(limit)
				continue
			}
			y.run(10)
			require.Equal(t, fleet.Blocked, y.Status(passer))
			require.NotEqual(t, from, y.At(passer))
			y.leave(held)
			require.Equal(t, fleet.UnderWay, y.Status(passer))
			y.finish(12)
		}
	})
}

func TestAHoldLastsAsLongAsItWasGiven(t *testing.T) {
	engines(t, func(t *testing.T, o fleet.Options) {
		y := newYard(t, mapgen.Blank(9, 1, astar.GridOptions{}), o)
		robot := y.launch(astar.Pt(0, 0), astar.Pt(4, 0))
		y.hold(robot, 3)
		require.Equal(t, 3+4, y.finish(20))
		y.hold(robot, fleet.UntilReleased)
		require.NoError(t, y.send(robot, astar.Pt(8, 0)))
		y.run(100)
		y.hold(robot, 0)
		require.Equal(t, 4, y.finish(20))
	})
}

func TestEveryAgentGetsItsTurnWhereverTheStationsAre(t *testing.T) {
	engines(t, func(t *testing.T, o fleet.Options) {
		for seed := range uint64(4) {
			r := mapgen.Rand(seed)
			g := narrowMap(r, 4, 6, astar.Four)
			mapgen.Fill(g, 7, 0, 6, 7, 1) // with room for everyone
			for range r.IntN(14) {
				mapgen.Fill(g, 2*r.IntN(4), r.IntN(7), 1, 1, 1)
			}
			y, open := newYard(t, g, o), mapgen.OpenCells(g)
			r.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
			stations, visits := open[:1+r.IntN(3)], map[int]int{}
			for _, from := range open[3:11] {
				visits[y.launch(from, pick(r, stations...))] = 0
			}
			for slices.Min(slices.Collect(maps.Values(visits))) < 4 {
				require.Less(t, y.tick, 3000, "seed %d: the visits are %v", seed, visits)
				for _, robot := range y.step() {
					visits[robot]++
					if visits[robot]%2 == 1 {
						y.hold(robot, pick(r, 1, 5, 12, 30))
						require.NoError(t, y.send(robot, pick(r, open[3:]...)))
					} else {
						require.NoError(t, y.send(robot, pick(r, stations...)))
					}
				}
			}
		}
	})
}
