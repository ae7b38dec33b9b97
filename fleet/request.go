package fleet

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/timed"
)

// request is a call of Solve, Improve or Optimal. It picks an engine, and a window round the agents, so that a local problem
// does not pay for a large map. While the window may be the cause of a failure, it tries a larger one, and in the end the whole map.
type request[N comparable] struct {
	*network[N]
	agents     []AgentOf[N]
	given      *PlanOf[N] // if not nil, the window must hold its paths
	needsProof bool       // the job must allow every plan within the window
	isFirst    bool       // it asks for a first plan
	attempt    func(job[N]) (PlanOf[N], error)
}

// An attempt may return these, to be called again with a larger window, or with the general engine.
var (
	errWindowTooSmall = errors.New("the window is too small")
	errNeedsRoadmap   = errors.New("slow steps matter")
)

func mayBeWindow(err error) bool {
	return errors.Is(err, errWindowTooSmall) || fault.IsExhausted(err)
}

func (r request[N]) run(ctx context.Context) (PlanOf[N], error) {
	if err := r.check(); err != nil {
		return PlanOf[N]{}, err
	}
	if r.isFirst && r.parksInAisles() {
		// The bitboards need less memory, and can go round a step that is too slow to count.
		if plan, err := r.onRoadmap(ctx); !errors.Is(err, astar.ErrBudget) && !errors.Is(err, errors.ErrUnsupported) {
			return plan, err
		}
	}
	if r.flatSurface() != nil {
		if plan, err := onBitboards(ctx, as[request[astar.Point]](r)); !errors.Is(err, errNeedsRoadmap) {
			return as[PlanOf[N]](plan), err
		}
	}
	return r.onRoadmap(ctx)
}

// parksInAisles reports whether many goals on a flat surface are in one-way aisles. An agent that makes way there must go all the way round,
// so the order of parking matters, and only the general engine plans for that.
func (r request[N]) parksInAisles() bool {
	const share = 16
	s, count := r.flatSurface(), 0
	if s == nil || !s.HasStops() {
		return false
	}
	for _, a := range r.agents {
		goal := as[astar.Point](a.Goal)
		if exits := s.Exits(goal); bits.OnesCount8(exits) == 1 {
			step := lattice.Steps[bits.TrailingZeros8(exits)]
			if s.Exits(goal.Add(step))>>slices.Index(lattice.Steps[:], step.Mul(-1))&1 == 0 {
				count++
			}
		}
	}
	return count > len(r.agents)/share
}

func (r request[N]) check() error {
	if err := limit.Count("agents", len(r.agents), limit.Agents); err != nil {
		return err
	}
	starts, goals := make(map[N]int, len(r.agents)), make(map[N]int, len(r.agents))
	for i, a := range r.agents {
		if err := errors.Join(fault.Ends(r.validator, a.Start, a.Goal), a.Heading.check(r.options.Turns)); err != nil {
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

func (r request[N]) givenPaths() [][]N {
	if r.given == nil {
		return nil
	}
	return r.given.Paths
}

// onBitboards works in a rectangle of a flat surface.
func onBitboards(ctx context.Context, r request[astar.Point]) (PlanOf[astar.Point], error) {
	const minMargin, growth = 16, 4
	surface, area, margin := r.flatSurface(), image.Rectangle{}, minMargin
	isSlow := func(p astar.Point) bool { return surface.Open(p) && r.isSlow(surface, surface.Cost(p)) }
	isEven := r.bitboardSurface() != nil
	entersSlowCell := func(paths [][]astar.Point) bool {
		return !isEven && slices.ContainsFunc(paths, func(path []astar.Point) bool { return slices.ContainsFunc(path, isSlow) })
	}
	ends := make([]astar.Point, 0, 2*len(r.agents))
	for _, a := range r.agents {
		ends, margin = append(ends, a.Start, a.Goal), max(margin, minMargin+astar.Manhattan[int](a.Start, a.Goal))
	}
	paths := append([][]astar.Point{ends}, r.givenPaths()...)
	if entersSlowCell(paths) {
		return Plan{}, errNeedsRoadmap
	}
	for _, path := range paths {
		for _, p := range path {
			if !p.In(area) {
				area = area.Union(lattice.Footprint(p, 1))
			}
		}
	}
	for ; ; margin *= growth {
		window := area.Inset(-margin).Intersect(r.cells.bounds)
		isWhole := window.Dx()*window.Dy() > r.indexer.Len()/2
		if isWhole {
			window = r.cells.bounds
		}
		j, err := newBitboardJob(ctx, r, window)
		plan, leaving := Plan{}, 2*margin
		if isWhole {
			leaving = math.MaxInt
		}
		if err == nil {
			plan, err = r.try(j, leaving)
		}
		switch {
		case err == nil && entersSlowCell(plan.Paths), j.lacksSlowCells && errors.Is(err, ErrNoPlan):
			return Plan{}, errNeedsRoadmap
		case isWhole || !mayBeWindow(err):
			return plan, err
		}
	}
}

// try makes an attempt, given the fewest ticks of a path that leaves the job's window.
func (r request[N]) try(j job[N], leaving int) (PlanOf[N], error) {
	if j.minDelayOutside = leaving - j.maxDistance; j.minDelayOutside < 0 { // there may be a shorter way outside
		return PlanOf[N]{}, errWindowTooSmall
	}
	return r.attempt(j)
}

// onRoadmap works on the nodes within some steps of the agents. Unlike a rectangle, that allows for links and joined edges.
func (r request[N]) onRoadmap(ctx context.Context) (PlanOf[N], error) {
	const farRadius = 96
	from := make([]N, len(r.agents))
	for i, a := range r.agents {
		from[i] = a.Start
	}
	for _, path := range r.givenPaths() {
		from = append(from, path...)
	}
	r.planningBytes = timed.Bytes(1, 0, len(r.agents)) - roadmap.Bytes(1, 0)
	for radius := r.firstRadius(); ; {
		if radius >= farRadius {
			if err := r.findCutOff(); err != nil {
				return PlanOf[N]{}, err
			}
		}
		g, isWhole, err := r.readAround(ctx, from, radius)
		if err != nil {
			return PlanOf[N]{}, err
		}
		plan, leaving := PlanOf[N]{}, math.MaxInt
		if !isWhole { // only the last of its steps to the rim is not in the graph
			leaving = int(min(int64(radius-1)*quickestArc(g), math.MaxInt32))
		}
		j, err := newRoadmapJob(ctx, r, g)
		if err == nil {
			plan, err = r.try(j, leaving)
		}
		if isWhole || !mayBeWindow(err) {
			return plan, err
		}
		if radius *= 2; r.indexer != nil && g.Len() > r.indexer.Len()/4 {
			radius = math.MaxInt
		}
	}
}

// firstRadius guesses how many steps the longest trip has, and adds a margin.
func (r request[N]) firstRadius() int {
	const margin = 24
	if r.options.TickCost == 0 { // the default depends on every step
		return math.MaxInt
	}
	longest := 0
	if s := r.surface(); s != nil && !s.HasLinks() {
		for _, a := range r.agents {
			offset := s.Geometry().Offset(as[astar.Point](a.Start), as[astar.Point](a.Goal))
			longest = max(longest, astar.Manhattan[int](astar.Point{}, offset))
		}
	}
	return longest + longest/8 + margin
}

func quickestArc(g *roadmap.Graph) int64 {
	ticks := uint16(roadmap.MaxTicks)
	for _, a := range g.Exits.Items {
		ticks = min(ticks, a.Ticks)
	}
	return int64(ticks)
}

// findCutOff asks a surface, which can tell with far less work than it takes to read it all.
func (r request[N]) findCutOff() error {
	for i, a := range r.agents {
		if s := r.surface(); s != nil && !s.Reachable(as[astar.Point](a.Start), as[astar.Point](a.Goal)) {
			return r.cutOff(i)
		}
	}
	return nil
}

func (r request[N]) cutOff(agent int) error {
	return fmt.Errorf("agent %d: goal %v is cut off from start %v: %w", agent, r.agents[agent].Goal, r.agents[agent].Start, astar.ErrNoPath)
}

// emptyPlan returns a plan with no paths, and the rules of the request.
func (r request[N]) emptyPlan(bound int) PlanOf[N] {
	plan := PlanOf[N]{
		Paths: make([][]N, len(r.agents)), Bound: bound,
		NoRotations: r.options.NoRotations, TickCost: r.tickCost(), NeedsView: r.cells != nil && r.cells.addsRules(),
	}
	if r.options.Turns {
		plan.Headings = make([][]Heading, len(r.agents))
	}
	return plan
}
