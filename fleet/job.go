package fleet

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/mapf"
	"github.com/astar/astar/nav"
)

// job is a MAPF instance that has been checked, and converted for the engines.
type job struct {
	*mapf.Problem
	graph *mapf.Graph
	// minDelayOutside is the least delay of a path that leaves the graph, which may cover only a window of the map.
	minDelayOutside int
	// rules is an empty plan with the rules that the job's plans carry.
	rules Plan
}

// errWindowTooSmall makes planInWindow try again with a larger window.
var errWindowTooSmall = errors.New("the window is too small")

// planInWindow calls attempt with a job on a window round some agents and an area, so that a local problem does not pay
// for a large map. While the window may be the cause of a failure, it tries a larger one, and in the end the whole map.
func planInWindow[T any](ctx context.Context, m nav.Map, agents []Agent, area image.Rectangle, o Options, attempt func(job) (T, error)) (result T, err error) {
	const minMargin, growth = 16, 4
	surface, err := surfaceOf(m)
	if err != nil {
		return result, err
	}
	if err := limit.Count("agents", len(agents), limit.Agents); err != nil {
		return result, err
	}
	if err := checkAgents(m, agents); err != nil {
		return result, err
	}
	margin := minMargin
	for _, a := range agents {
		area = area.Union(lattice.Footprint(a.Start, 1)).Union(lattice.Footprint(a.Goal, 1))
		margin = max(margin, minMargin+astar.Manhattan[int](a.Start, a.Goal))
	}
	for ; ; margin *= growth {
		window := area.Inset(-margin).Intersect(m.Bounds())
		isWhole := window.Dx()*window.Dy() > m.Len()/2
		if isWhole {
			window = m.Bounds()
		}
		j, err := newJob(ctx, surface, window, agents, o)
		j.rules = Plan{NoRotations: o.NoRotations, NeedsView: isView(m)}
		switch {
		case err != nil:
		case isWhole:
			j.minDelayOutside = math.MaxInt
			result, err = attempt(j)
		case j.MaxDistance > 2*margin: // there may be a shorter way outside
			err = errWindowTooSmall
		default:
			j.minDelayOutside = 2*margin - j.MaxDistance
			result, err = attempt(j)
		}
		if isWhole || !errors.Is(err, errWindowTooSmall) && !errors.Is(err, astar.ErrNoPath) {
			return result, err
		}
	}
}

func newJob(ctx context.Context, surface *lattice.Grid, window image.Rectangle, agents []Agent, o Options) (job, error) {
	options, err := o.engineOptions(mapf.Bytes(surface, window.Size(), len(agents)), window.Size(), len(agents))
	if err != nil {
		return job{}, err
	}
	graph := mapf.NewGraph(surface, window)
	starts, goals := make([]mapf.Cell, len(agents)), make([]mapf.Cell, len(agents))
	for i, a := range agents {
		starts[i], goals[i] = graph.Cell(a.Start), graph.Cell(a.Goal)
	}
	problem, err := mapf.NewProblem(ctx, graph, starts, goals, options)
	return job{Problem: problem, graph: graph}, err
}

// surfaceOf refuses the maps and the rules that the engines do not know.
func surfaceOf(m nav.Map) (*lattice.Grid, error) {
	var surface *lattice.Grid
	body, err := lattice.Body{}, fault.ErrNilGraph
	switch known := m.(type) {
	case nil:
	case *astar.Grid:
		if known != nil {
			surface, err = (*lattice.Grid)(known), nil
		}
	case *nav.View:
		if known != nil {
			surface, body, err = lattice.SurfaceOf(known)
		}
	default:
		err = unsupported(fmt.Sprintf("a map of type %T: want a *astar.Grid or a *nav.View", m))
	}
	switch {
	case err != nil:
		return nil, err
	case body.Radius > 0:
		return nil, unsupported("Rules.Radius: agents keep only one cell apart, so their bodies would overlap")
	case body.Size > 1:
		return nil, unsupported(fmt.Sprintf("a Rules.Size of %d: an agent is one cell", body.Size))
	case surface.Geometry().Period.X != 0:
		return nil, unsupported("Rules.WrapX")
	case surface.Geometry().Period.Y != 0:
		return nil, unsupported("Rules.WrapY")
	case surface.HasLinks():
		return nil, unsupported("Rules.Links")
	default:
		return surface, nil
	}
}

func isView(m nav.Map) bool {
	_, ok := m.(*nav.View)
	return ok
}

func checkAgents(m nav.Map, agents []Agent) error {
	starts, goals := make(map[astar.Point]int, len(agents)), make(map[astar.Point]int, len(agents))
	for i, a := range agents {
		if err := fault.Ends(m, a.Start, a.Goal); err != nil {
			return fmt.Errorf("agent %d: %w", i, err)
		}
		if other, taken := starts[a.Start]; taken {
			return fmt.Errorf("agent %d: start %v is that of agent %d too", i, a.Start, other)
		}
		if other, taken := goals[a.Goal]; taken {
			return fmt.Errorf("agent %d: goal %v is that of agent %d too", i, a.Goal, other)
		}
		starts[a.Start], goals[a.Goal] = i, i
	}
	return nil
}

func (j job) plan(paths []mapf.Path) Plan {
	plan := j.rules
	plan.Paths, plan.Bound = make([][]astar.Point, len(paths)), j.LowerBound
	for i, path := range paths {
		plan.Paths[i] = j.points(path)
	}
	plan.updateCosts()
	return plan
}

func (j job) points(path mapf.Path) []astar.Point {
	points := make([]astar.Point, len(path))
	for tick, c := range path {
		points[tick] = j.graph.Point(c)
	}
	return points
}

func (p *Plan) updateCosts() {
	p.Cost, p.Makespan = 0, 0
	for _, path := range p.Paths {
		p.Cost += len(path) - 1
		p.Makespan = max(p.Makespan, len(path)-1)
	}
}
