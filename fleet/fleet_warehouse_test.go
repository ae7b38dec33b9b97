package fleet_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/mapgen"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/nav"
)

// warehouse has racks of 10 by 2 cells between two halls, as warehouse-10-20-10-2-1 has 10 columns, 20 rows and halls 25 wide.
type warehouse struct {
	floor
	shelves, docks []astar.Point
}

func newWarehouse(tb testing.TB, columns, rows, hall int, isOneWay bool) (w warehouse) {
	g, barriers := mapgen.Blank(2*hall+11*columns-1, 3*rows+1, astar.GridOptions{}), new(nav.Barriers)
	for _, p := range mapgen.OpenCells(g) {
		x := p.X - hall
		switch isGap, isAisle := x%11 == 10, p.Y%3 == 0; {
		case x < 0 || x >= 11*columns-1:
			if isAisle && (p.X == 0 || p.X == g.Bounds().Dx()-1) {
				w.docks = append(w.docks, p)
			}
		case !isGap && !isAisle:
			mapgen.Fill(g, p.X, p.Y, 1, 1, math.Inf(1))
		case !isGap:
			if w.shelves = append(w.shelves, p); isOneWay {
				require.NoError(tb, barriers.SetOneWay(p, nav.Side(p.Y%2*2)))
			}
		case !isAisle && isOneWay:
			require.NoError(tb, barriers.SetOneWay(p, nav.Side(1+x/11%2*2)))
		}
	}
	var err error
	w.grid = g
	w.view, err = nav.NewView(g, nav.Rules{Barriers: barriers})
	require.NoError(tb, err)
	return w
}

// shift has robots carry loads from random shelves to random docks.
type shift struct {
	warehouse
	*yard[astar.Point]
	random   *rand.Rand
	isLoaded map[int]bool
	isUsable func(astar.Point) bool
	drops    int
}

func (w warehouse) begin(tb testing.TB, robots int, o fleet.Options) *shift {
	s := &shift{w, newYard(tb, w.view, o), mapgen.Rand(o.Seed), map[int]bool{}, func(astar.Point) bool { return true }, 0}
	for _, i := range s.random.Perm(len(w.shelves))[:robots] {
		s.dispatch(s.join(w.shelves[i]))
	}
	return s
}

func (s *shift) dispatch(robot int) {
	places := s.shelves
	if s.isLoaded[robot] {
		places = s.docks
	}
	goal := pick(s.random, places...)
	for !s.isUsable(goal) {
		goal = pick(s.random, places...)
	}
	require.NoError(s.t, s.send(robot, goal))
}

// work runs a tick. A robot stays at a dock for 5 to 20 ticks, if stays is set.
func (s *shift) work(stays bool) {
	for _, robot := range s.step() {
		if s.isLoaded[robot] {
			if s.drops++; stays {
				s.hold(robot, 5+s.random.IntN(16))
			}
		}
		s.isLoaded[robot] = !s.isLoaded[robot]
		s.dispatch(robot)
	}
}

func (s *shift) count(status fleet.Status) (robots int) {
	for robot := range s.Agents() {
		if s.Status(robot) == status {
			robots++
		}
	}
	return robots
}

// dropsAfterBreakdowns returns the drops in so many ticks for each robot that works. A careful dispatcher gives no goal in a pocket.
// Any other leaves a robot with its goal, cut off or not.
func (w warehouse) dropsAfterBreakdowns(tb testing.TB, robots, broken, ticks int, isCareful bool, o fleet.Options) (perRobot float64, drops int) {
	s := w.begin(tb, robots, o)
	for robot := range broken {
		s.setBroken(robot, true)
	}
	outward := s.reachable(w.docks[0])
	back := astar.Digraph[astar.Point, float64]{}
	for from := range outward {
		for _, e := range w.view.AppendEdges(nil, from) {
			back[e.To] = append(back[e.To], astar.Edge[astar.Point, float64]{To: from, Cost: 1})
		}
	}
	safe := oracle.Distances(back, w.docks[0])
	isSafe := func(p astar.Point) bool { _, ok := safe[p]; return ok }
	if isCareful {
		s.isUsable = isSafe
		for robot := range robots {
			if !isSafe(s.goals[robot]) {
				s.dispatch(robot)
			}
		}
	}
	trapped, working := 0, 0
	for tick := range ticks {
		s.work(false)
		inside := 0
		for robot, at := range s.Agents() {
			if !isSafe(at) && !s.broken[robot] && tick > 50 {
				inside++
			} else if isSafe(s.goals[robot]) && !s.broken[robot] {
				working++
			}
		}
		require.True(tb, tick <= 51 || inside <= trapped, "a robot has entered a pocket")
		trapped = inside
	}
	require.Zero(tb, s.count(fleet.Blocked))
	s.replay()
	return float64(s.drops*ticks) / float64(working), s.drops
}

func TestOthersKeepWorkingBesidePockets(t *testing.T) {
	w := newWarehouse(t, 3, 6, 5, true)
	engines(t, func(t *testing.T, o fleet.Options) {
		careful, _ := w.dropsAfterBreakdowns(t, 40, 3, 400, true, o)
		careless, _ := w.dropsAfterBreakdowns(t, 40, 3, 400, false, o)
		require.Greater(t, careless, 0.9*careful)
	})
}

func TestNobodyIsCutOffByShortHolds(t *testing.T) {
	engines(t, func(t *testing.T, o fleet.Options) {
		s := newWarehouse(t, 2, 2, 12, false).begin(t, 45, o)
		for range 400 {
			s.work(true)
			require.Zero(t, s.count(fleet.CutOff))
		}
		require.Greater(t, s.drops, 400/30*len(s.docks))
	})
}

// BenchmarkPockets breaks 10 of 500 robots in one-way aisles. It reports the work of a careless dispatcher over that of a careful one.
func BenchmarkPockets(b *testing.B) {
	w := newWarehouse(b, 10, 20, 25, true)
	for _, turns := range []bool{false, true} {
		for seed := range uint64(3) {
			b.Run(fmt.Sprintf("turns=%v/seed=%d", turns, seed), func(b *testing.B) {
				for b.Loop() {
					o := fleet.Options{Seed: seed, Turns: turns}
					careful, most := w.dropsAfterBreakdowns(b, 500, 10, 600, true, o)
					careless, drops := w.dropsAfterBreakdowns(b, 500, 10, 600, false, o)
					b.ReportMetric(careless/careful, "share/robot")
					b.ReportMetric(float64(drops)/float64(most), "share")
					b.ReportMetric(float64(most), "drops")
				}
			})
		}
	}
}

// BenchmarkStations has 1,000 robots stay 5 to 20 ticks at 42 stations, which are the docks or some of the shelves.
// It reports the time of a tick with its replay, and the share of the time for which a station is in use once the queues have formed.
func BenchmarkStations(b *testing.B) {
	const warmUp, ticks = 400, 600
	for _, place := range []string{"docks", "aisles", "one-way aisles"} {
		for _, turns := range []bool{false, true} {
			b.Run(fmt.Sprintf("at=%s/turns=%v", place, turns), func(b *testing.B) {
				w := newWarehouse(b, 10, 20, 25, place == "one-way aisles")
				if place != "docks" {
					r := mapgen.Rand(1)
					r.Shuffle(len(w.shelves), func(i, j int) { w.shelves[i], w.shelves[j] = w.shelves[j], w.shelves[i] })
					w.docks, w.shelves = slices.Clone(w.shelves[:len(w.docks)]), w.shelves[len(w.docks):]
				}
				for b.Loop() {
					s := w.begin(b, 1000, fleet.Options{Turns: turns})
					for tick := range warmUp + ticks {
						if s.work(true); tick < warmUp {
							s.drops = 0
						}
					}
					s.replay()
					b.ReportMetric(float64(s.drops)*12.5/float64(ticks*len(w.docks)), "in-use")
					for _, status := range []fleet.Status{fleet.Queuing, fleet.Blocked} {
						b.ReportMetric(float64(s.count(status)), status.String())
					}
					require.Zero(b, s.count(fleet.CutOff))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*(warmUp+ticks)), "ns/op")
			})
		}
	}
}

// BenchmarkEdits closes or opens one cell before each tick, on a large map with 20 robots and one barrier.
func BenchmarkEdits(b *testing.B) {
	const side = 512
	for _, kind := range []string{"fence", "one-way", "turns"} {
		b.Run(kind, func(b *testing.B) {
			g, barriers, r := mapgen.Blank(side, side, astar.GridOptions{}), new(nav.Barriers), mapgen.Rand(1)
			require.NoError(b, map[bool]func(astar.Point, nav.Side) error{true: barriers.SetOneWay, false: barriers.AddWall}[kind == "one-way"](astar.Pt(5, 5), nav.Down))
			view, err := nav.NewView(g, nav.Rules{Barriers: barriers})
			require.NoError(b, err)
			f, err := fleet.New(view, fleet.Options{Turns: kind == "turns"})
			require.NoError(b, err)
			for i := range 20 {
				robot, err := f.Join(astar.Pt(0, 10*i))
				require.NoError(b, errors.Join(err, f.SetGoal(robot, astar.Pt(side-1, r.IntN(side)))))
			}
			require.NoError(b, errorOf(f.Step()))
			for tick := 0; b.Loop(); tick++ {
				require.NoError(b, errors.Join(g.SetCost(astar.Pt(side/2, side/2), []float64{math.Inf(1), 1}[tick%2]), errorOf(f.Step())))
			}
		})
	}
}
