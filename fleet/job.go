package fleet

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/mapf"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/timed"
)

// job is a request that has been converted for one of the engines, on a window of the map.
type job[N comparable] struct {
	solve, optimal func(context.Context) (PlanOf[N], error)
	improve        func(ctx context.Context, best *PlanOf[N], o *ImproveOptionsOf[N]) error // it keeps best up to date, even if it fails

	maxDistance     int  // the most ticks that any one agent needs alone
	minDelayOutside int  // the least delay of a path that leaves the window
	lacksSlowCells  bool // they have been closed, since no agent alone would gain by them
}

// newBitboardJob makes a job in which every step takes one tick. If the window has slow cells, that is right only if
// closing them delays no agent. They then stay closed, unless a proof is needed: a best plan that could have
// crossed them at full speed, and did not, is also the best when they are slow.
func newBitboardJob(ctx context.Context, r request[astar.Point], window image.Rectangle) (job[astar.Point], error) {
	surface := r.flatSurface()
	options, err := r.options.engineOptions(mapf.Bytes(surface, window.Size(), len(r.agents)), window.Size(), len(r.agents))
	if err != nil {
		return job[astar.Point]{}, err
	}
	graph := mapf.NewGraph(surface, window)
	starts, goals := make([]mapf.Cell, len(r.agents)), make([]mapf.Cell, len(r.agents))
	for i, a := range r.agents {
		starts[i], goals[i] = graph.Cell(a.Start), graph.Cell(a.Goal)
	}
	problem, err := mapf.NewProblem(ctx, graph, starts, goals, options)
	if err != nil {
		return job[astar.Point]{}, err
	}
	lacksSlowCells := false
	if closed := withoutSlowCells(r.network, window); closed != nil {
		detours, err := mapf.NewProblem(ctx, closed, starts, goals, options)
		switch {
		case mayBeWindow(err) || err == nil && detours.LowerBound > problem.LowerBound:
			return job[astar.Point]{}, errNeedsRoadmap
		case err != nil:
			return job[astar.Point]{}, err
		case !r.needsProof:
			problem, lacksSlowCells = detours, true
		}
	}
	e := engine[astar.Point, mapf.Path, mapf.Cell, *mapf.Improver]{
		problem: problem, empty: r.emptyPlan(problem.LowerBound),
		encode: func(points []astar.Point, _ []Heading) mapf.Path { return convert(points, graph.Cell) },
		decode: func(path mapf.Path) ([]astar.Point, []Heading) { return convert(path, graph.Point), nil },
	}
	return e.job(problem.MaxDistance, lacksSlowCells), nil
}

// withoutSlowCells returns the graph of a window with those cells closed, or nil if it has none.
func withoutSlowCells(n *network[astar.Point], window image.Rectangle) (g *mapf.Graph) {
	if n.bitboardSurface() != nil {
		return nil
	}
	s := n.surface()
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			if p := astar.Pt(x, y); s.Open(p) && n.isSlow(s, s.OpenCost(p)) {
				if g == nil {
					g = mapf.NewGraph(s, window)
				}
				g.Close(p)
			}
		}
	}
	return g
}

// newRoadmapJob takes the graph that the request's network has just read.
func newRoadmapJob[N comparable](ctx context.Context, r request[N], g *roadmap.Graph) (job[N], error) {
	starts, goals := make([]roadmap.Pose, len(r.agents)), make([]roadmap.Node, len(r.agents))
	for i, a := range r.agents {
		start, _ := r.number(a.Start)
		goal, isMet := r.number(a.Goal)
		if !isMet {
			return job[N]{}, r.cutOff(i)
		}
		starts[i], goals[i] = roadmap.Pose{Node: start, Heading: roadmap.Heading(a.Heading)}, goal
	}
	options := mapf.Options{Seed: r.options.Seed, NoRotations: r.options.NoRotations, MaxMemory: r.options.MaxMemory}
	problem, err := timed.NewProblem(ctx, g, starts, goals, options)
	if cutOff := new(timed.CutOffError); errors.As(err, &cutOff) {
		err = r.cutOff(cutOff.Agent)
	}
	if err != nil {
		return job[N]{}, err
	}
	e := engine[N, timed.Path, roadmap.Pose, *timed.Improver]{
		problem: problem, empty: r.emptyPlan(problem.LowerBound), encode: r.posesOf, decode: r.pathOf,
	}
	return e.job(problem.MaxDistance, false), nil
}

func (n *network[N]) posesOf(path []N, headings []Heading) []roadmap.Pose {
	poses := make([]roadmap.Pose, len(path))
	for tick, node := range path {
		if poses[tick].Node, _ = n.number(node); headings != nil {
			poses[tick].Heading = roadmap.Heading(headings[tick])
		}
	}
	return poses
}

func (n *network[N]) pathOf(poses []roadmap.Pose) (path []N, headings []Heading) {
	if n.options.Turns {
		headings = convert(poses, func(p roadmap.Pose) Heading { return Heading(p.Heading) })
	}
	return convert(poses, func(p roadmap.Pose) N { return n.node(p.Node) }), headings
}

func convert[From, To any](list []From, each func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = each(item)
	}
	return converted
}

// engine drives either engine. P is that engine's path, S is an agent's state at a tick, and I is its improver.
type engine[N comparable, P ~[]S, S comparable, I improver[P]] struct {
	problem interface {
		Solve(ctx context.Context) ([]P, error)
		Optimal(ctx context.Context) ([]P, error)
		NewImprover(ctx context.Context, paths []P, workers int) (I, error)
	}
	empty  PlanOf[N]
	encode func([]N, []Heading) P
	decode func(P) ([]N, []Heading)
}

type improver[P any] interface {
	Round(ctx context.Context) error
	Cost() int
	Paths() []P
}

func (e *engine[N, P, S, I]) job(maxDistance int, lacksSlowCells bool) job[N] {
	return job[N]{
		solve:   func(ctx context.Context) (PlanOf[N], error) { return e.plan(e.problem.Solve(ctx)) },
		optimal: func(ctx context.Context) (PlanOf[N], error) { return e.plan(e.problem.Optimal(ctx)) },
		improve: e.improve, maxDistance: maxDistance, lacksSlowCells: lacksSlowCells,
	}
}

func (e *engine[N, P, S, I]) plan(paths []P, err error) (PlanOf[N], error) {
	if err != nil {
		return PlanOf[N]{}, err
	}
	return e.revise(e.empty, make([]P, len(paths)), paths), nil
}

func (e *engine[N, P, S, I]) improve(ctx context.Context, best *PlanOf[N], o *ImproveOptionsOf[N]) error {
	best.Bound, best.TickCost, best.NeedsView = e.empty.Bound, e.empty.TickCost, e.empty.NeedsView
	paths := make([]P, len(best.Paths))
	for a, path := range best.Paths {
		var headings []Heading
		if best.Headings != nil {
			headings = best.Headings[a]
		}
		paths[a] = e.encode(path, headings)
	}
	im, err := e.problem.NewImprover(ctx, slices.Clone(paths), o.Workers)
	for idle, round := 0, 0; err == nil && best.Cost > best.Bound && o.shouldContinue(ctx, round, idle); round++ {
		err = im.Round(ctx)
		idle++
		if im.Cost() < best.Cost {
			*best, idle = e.revise(*best, paths, im.Paths()), 0
			if o.OnBetter != nil {
				o.OnBetter(*best)
			}
		}
	}
	return err
}

// revise returns a copy of a plan with new paths. It converts only the paths that differ from old, and records them in old.
func (e *engine[N, P, S, I]) revise(plan PlanOf[N], old, paths []P) PlanOf[N] {
	plan.Paths, plan.Headings = slices.Clone(plan.Paths), slices.Clone(plan.Headings)
	for a, path := range paths {
		if len(old[a]) == len(path) && &old[a][0] == &path[0] {
			continue
		}
		nodes, headings := e.decode(path)
		if plan.Paths[a], old[a] = nodes, path; headings != nil {
			plan.Headings[a] = headings
		}
	}
	plan.updateCosts()
	return plan
}
