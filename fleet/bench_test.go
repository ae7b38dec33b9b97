package fleet_test

import (
	"context"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/internal/testkit/mapgen"
)

// crowding is a public map, and how many agents of its scenario to take.
type crowding struct {
	name   string
	agents int
}

var crowdings = []crowding{
	{"random-32-32-20", 200}, {"random-32-32-20", 409}, {"maze-32-32-2", 100}, {"maze-32-32-2", 333},
	{"room-64-64-8", 300}, {"room-64-64-8", 1000}, {"warehouse-10-20-10-2-1", 300}, {"warehouse-10-20-10-2-1", 1000},
	{"den520d", 1000}, {"Paris_1_256", 1000},
}

func (c crowding) String() string { return fmt.Sprintf("map=%s/agents=%d", c.name, c.agents) }

func (c crowding) load(tb testing.TB) (g *astar.Grid, agents []fleet.Agent) {
	scenario := "random"
	if c.agents == 10_000 {
		scenario = "10000agents"
	}
	g, queries := dataset.Scenario(tb, dataset.Path(tb, "mapf/"+c.name+"-"+scenario+"-1.scen"), nil, astar.Four)
	for _, q := range queries[:c.agents] {
		agents = append(agents, fleet.Agent{Start: q.From, Goal: q.To})
	}
	return g, agents
}

// benchmarkPlans reports the cost over the bound too.
func benchmarkPlans(b *testing.B, plan func(g *astar.Grid, agents []fleet.Agent) (fleet.Plan, error)) {
	for _, c := range crowdings {
		b.Run(c.String(), func(b *testing.B) {
			g, agents := c.load(b)
			var last fleet.Plan
			for b.Loop() {
				var err error
				last, err = plan(g, agents)
				require.NoError(b, err)
			}
			require.NoError(b, fleet.Check(g, agents, last))
			b.ReportMetric(float64(last.Cost)/float64(last.Bound), "cost/bound")
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	benchmarkPlans(b, func(g *astar.Grid, agents []fleet.Agent) (fleet.Plan, error) {
		return fleet.Solve(b.Context(), g, agents, fleet.Options{})
	})
}

// BenchmarkImprove gives each plan ten seconds in all.
func BenchmarkImprove(b *testing.B) {
	benchmarkPlans(b, func(g *astar.Grid, agents []fleet.Agent) (fleet.Plan, error) {
		ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
		defer cancel()
		plan, err := fleet.Solve(ctx, g, agents, fleet.Options{})
		if err != nil {
			return plan, err
		}
		return fleet.Improve(ctx, g, plan, fleet.ImproveOptions{})
	})
}

// BenchmarkFleet runs 1,000 ticks from a cold start, with a new random goal on each arrival. It reports the time of a tick.
func BenchmarkFleet(b *testing.B) {
	benchmarkFleet(b, false, crowding{"random-32-32-20", 400}, crowding{"warehouse-10-20-10-2-1", 1000}, crowding{"den520d", 1000})
}

// BenchmarkTurningFleet is the same for robots that turn.
func BenchmarkTurningFleet(b *testing.B) {
	benchmarkFleet(b, true, crowding{"warehouse-10-20-10-2-1", 1000}, crowding{"warehouse-20-40-10-2-2", 10_000})
}

func benchmarkFleet(b *testing.B, turns bool, cases ...crowding) {
	const ticks = 1000
	for _, c := range cases {
		b.Run(c.String(), func(b *testing.B) {
			g, agents := c.load(b)
			r, open, goals := mapgen.Rand(1), mapgen.OpenCells(g), 0
			for b.Loop() {
				f, err := fleet.New(g, fleet.Options{Seed: r.Uint64(), Turns: turns})
				require.NoError(b, err)
				for _, a := range agents {
					agent, err := f.Join(a.Start)
					require.NoError(b, err)
					require.NoError(b, f.SetGoal(agent, a.Goal))
				}
				for range ticks {
					arrived, err := f.Step()
					require.NoError(b, err)
					goals += len(arrived)
					for _, agent := range arrived {
						require.NoError(b, f.SetGoal(agent, pick(r, open...)))
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*ticks), "ns/op")
			b.ReportMetric(float64(goals)/float64(b.N*ticks), "goals/tick")
		})
	}
}

// BenchmarkFleetChange times a change of a large map with turning robots, and the Step after it.
func BenchmarkFleetChange(b *testing.B) {
	for _, change := range []string{"door", "breakdown"} {
		b.Run(change, func(b *testing.B) {
			g, _ := astar.NewGrid(512, 512, astar.GridOptions{})
			f, err := fleet.New(g, fleet.Options{Turns: true})
			for i := 0; i < 20 && err == nil; i++ {
				if _, err = f.Join(astar.Pt(20*i, 100)); err == nil {
					err = f.SetGoal(i, astar.Pt(20*i, 140))
				}
			}
			b.ReportAllocs()
			for i := 0; b.Loop() && err == nil; i++ {
				if change == "door" {
					err = g.SetCost(astar.Pt(250, 250), []float64{math.Inf(1), 1}[i%2])
				} else {
					err = f.SetBroken(0, i%2 == 0)
				}
				if err == nil {
					_, err = f.Step()
				}
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
