package timed

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/mapf"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/roadmap/roadmaptest"
	"github.com/astar/astar/internal/testkit/dataset"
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

// load returns an instance under a model, whose name may have "turns" and "terrain" in it.
// With terrain, one in five of the map's 4×4 squares takes from 2 to 9 ticks a step.
func (c crowding) load(tb testing.TB, model string) instance {
	_, queries := dataset.Scenario(tb, dataset.Path(tb, "mapf/"+c.name+"-random-1.scen"), nil, astar.Four)
	text, err := io.ReadAll(dataset.Open(tb, dataset.Path(tb, "mapf/"+c.name+".map")))
	require.NoError(tb, err)
	rows := strings.Fields(string(text))[7:]
	for y := range rows {
		row := []byte(rows[y])
		for x := range row {
			if random := rand.New(rand.NewPCG(uint64(x/4), uint64(y/4))); row[x] == '.' && strings.Contains(model, "terrain") && random.IntN(5) == 0 {
				row[x] = byte('2' + random.IntN(8))
			}
		}
		rows[y] = string(row)
	}
	g, nodes := roadmaptest.Grid(rows, strings.Contains(model, "turns"))
	in := instance{graph: g, options: mapf.Options{MaxMemory: 1 << 30}}
	for _, q := range queries[:c.agents] {
		in.starts, in.goals = append(in.starts, roadmap.Pose{Node: nodes[q.From]}), append(in.goals, nodes[q.To])
	}
	return in
}

// benchmarkPlans reports the cost over the bound too. The plain model is that of package fleet's benchmarks.
func benchmarkPlans(b *testing.B, crowdings []crowding, plan func(*Problem, context.Context) ([]Path, error)) {
	for _, model := range []string{"plain", "turns", "terrain", "turns+terrain"} {
		for _, c := range crowdings {
			b.Run(fmt.Sprintf("model=%s/map=%s/agents=%d", model, c.name, c.agents), func(b *testing.B) {
				in := c.load(b, model)
				var paths []Path
				var bound int
				for b.Loop() {
					p, err := in.problem(b)
					require.NoError(b, err)
					paths, err = plan(p, b.Context())
					require.NoError(b, err)
					bound = p.LowerBound
				}
				if len(paths) <= 300 { // the replay is slow
					in.check(b, c, paths)
				}
				b.ReportMetric(float64(sumOfCosts(paths))/float64(bound), "cost/bound")
			})
		}
	}
}

func BenchmarkSolve(b *testing.B) { benchmarkPlans(b, crowdings, (*Problem).Solve) }

// BenchmarkImprove improves each first plan for two seconds.
func BenchmarkImprove(b *testing.B) {
	benchmarkPlans(b, crowdings, func(p *Problem, ctx context.Context) ([]Path, error) {
		paths, err := p.Solve(ctx)
		if err != nil {
			return nil, err
		}
		im, err := p.NewImprover(ctx, paths, runtime.GOMAXPROCS(0))
		if err != nil {
			return nil, err
		}
		ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		for err == nil {
			err = im.Round(ctx)
		}
		return im.Paths(), nil
	})
}

func BenchmarkOptimal(b *testing.B) {
	few := []crowding{{"random-32-32-20", 10}, {"random-32-32-20", 20}, {"room-64-64-8", 10}, {"warehouse-10-20-10-2-1", 20}, {"den520d", 10}}
	benchmarkPlans(b, few, func(p *Problem, ctx context.Context) ([]Path, error) {
		ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		return p.Optimal(ctx)
	})
}
