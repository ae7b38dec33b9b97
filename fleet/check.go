package fleet

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/nodes"
)

// Check replays a plan from any source, and returns its first [*ConflictOf] in time, or nil. A step counts at its end.
// Only the Paths, the Headings and the rules are read. The paths may differ in length, or end in waits. If agents is nil,
// each path may begin and end where it likes. What [Solve] refuses of a graph is refused here too, if the plan uses it.
//
// It shares no logic with the planners. It takes time for each node of the paths, whatever the size of the graph.
// But if the plan has no TickCost, and the graph is no Grid or View, it must read the graph to find the default.
func Check[N comparable, C astar.Cost](g astar.Graph[N, C], agents []AgentOf[N], plan PlanOf[N]) error {
	_, err := checkPlan(context.Background(), g, agents, plan, Options{})
	return err
}

// checkPlan is Check. It returns the network under some options, but with the rules of the plan.
func checkPlan[N comparable, C astar.Cost](ctx context.Context, g astar.Graph[N, C], agents []AgentOf[N], plan PlanOf[N], o Options) (*network[N], error) {
	o.NoRotations, o.Turns, o.TickCost = plan.NoRotations, plan.Headings != nil, plan.TickCost
	n, err := newNetwork(g, o)
	if err != nil {
		return nil, err
	}
	if _, isBare := any(g).(*astar.Grid); isBare && plan.NeedsView {
		return nil, errors.New("the plan was made under the rules of a view, but this map is a bare grid: pass that view, or clear the plan's NeedsView")
	}
	if err := checkShape(agents, plan); err != nil {
		return nil, err
	}
	r := replay[N]{network: n, agents: agents, plan: plan, isGrid: n.surface() != nil}
	err = r.run(ctx)
	var conflict *ConflictOf[N]
	if plan.NoRotations && (err == nil || errors.As(err, &conflict) && conflict.Tick > 0) {
		if rotation := r.rotationBefore(conflict); rotation != nil {
			return nil, rotation
		}
	}
	return n, err
}

// checkShape refuses what cannot be replayed at all.
func checkShape[N comparable](agents []AgentOf[N], plan PlanOf[N]) error {
	if err := limit.Count("agents", len(plan.Paths), limit.Agents); err != nil {
		return err
	}
	if plan.Headings != nil && len(plan.Headings) != len(plan.Paths) {
		return fmt.Errorf("the plan has Headings for %d agents, but Paths for %d", len(plan.Headings), len(plan.Paths))
	}
	for a, agent := range agents {
		if plan.Headings == nil && agent.Heading != East {
			return fmt.Errorf("agent %d: it faces %v, but the plan has no Headings", a, agent.Heading)
		}
	}
	isRisky := nodes.Risky[N]()
	for a, path := range plan.Paths {
		if plan.Headings != nil && len(plan.Headings[a]) != len(path) {
			return fmt.Errorf("agent %d: the plan has %d headings for a path of %d", a, len(plan.Headings[a]), len(path))
		}
		for tick := 0; isRisky && tick < len(path); tick++ {
			if err := fault.End(nil, "node", path[tick]); err != nil {
				return fmt.Errorf("agent %d: %w", a, err)
			}
		}
	}
	return nil
}

// replay walks through a plan, one tick at a time. A path shows a slow step only at its end, so that
// is when the replay looks back at who has used the places that the step held.
type replay[N comparable] struct {
	*network[N]
	agents []AgentOf[N]
	plan   PlanOf[N]
	isGrid bool

	tick    int
	states  nodeMap[N, nodeState]
	corners nodeMap[astar.Point, departure] // by the cell whose bottom right corner it is
	nodes   []N                             // by agent, at this tick
	active  []activeAgent[N]                // the agents whose paths reach this tick, in order
	exits   []astar.Edge[N, float64]
}

// nodeState is what a replay knows about a node.
type nodeState struct {
	occupant int32  // 1 + the agent that is here, or 0
	quick    uint16 // on a grid, a stepBit for waiting and for each step out that takes one tick; 0 until the map has been asked
	departure
}

// departure is the last step out of a place or through it, and the tick at which that ended. The tick is 0 if there was none.
type departure struct{ agent, tick int32 }

type activeAgent[N comparable] struct {
	agent    int
	path     []N
	last     N          // its node at the previous tick
	from, to *nodeState // at the previous tick, and at this one
}

func (r *replay[N]) run(ctx context.Context) error {
	err := r.begin()
	if err == nil && r.options.TickCost == 0 {
		_, _, err = r.explore(ctx, r.nodes, math.MaxInt)
	}
	for err == nil && len(r.active) > 0 {
		err = r.arrive()
		if err == nil {
			err = r.finishPaths()
		}
		if err == nil {
			err = r.advance()
		}
	}
	return err
}

// begin checks the start of each path, and makes it the node that the agent arrives at in tick 0.
func (r *replay[N]) begin() error {
	if agents, paths := len(r.agents), len(r.plan.Paths); r.agents != nil && agents != paths {
		detail := fmt.Sprintf("the number of paths is %d, but that of agents is %d", paths, agents)
		return &ConflictOf[N]{Kind: PathCount, Agent: min(agents, paths), Other: -1, Detail: detail}
	}
	r.states, r.corners = newNodeMap[N, nodeState](r.isGrid), newNodeMap[astar.Point, departure](r.isGrid)
	r.nodes, r.active = make([]N, len(r.plan.Paths)), make([]activeAgent[N], len(r.plan.Paths))
	for a, path := range r.plan.Paths {
		if len(path) == 0 {
			return &ConflictOf[N]{Kind: EmptyPath, Agent: a, Other: -1, Detail: "the path is empty"}
		}
		switch heading := r.plan.Heading(a, 0); {
		case r.agents != nil && path[0] != r.agents[a].Start:
			return r.conflict(WrongStart, a, -1, "the path begins at %v, but the start is %v", path[0], r.agents[a].Start)
		case r.agents != nil && heading != r.agents[a].Heading:
			return r.conflict(WrongStart, a, -1, "the path begins facing %v, but the agent faces %v", heading, r.agents[a].Heading)
		case heading.check(true) != nil:
			return r.conflict(IllegalTurn, a, -1, "%v", heading.check(true))
		}
		if r.validator != nil {
			if err := r.validator.Validate(path[0]); err != nil {
				return r.conflict(IllegalStep, a, -1, "the path begins at %v, which is %v", path[0], err)
			}
		}
		r.nodes[a], r.active[a] = path[0], activeAgent[N]{agent: a, path: path, to: r.states.at(path[0])}
	}
	return nil
}

// arrive moves all agents at once, since one may enter a node that another is leaving. It finds vertex conflicts.
func (r *replay[N]) arrive() error {
	for i := range r.active {
		if a := &r.active[i]; a.from != nil {
			a.from.occupant, a.from.departure = 0, departure{int32(a.agent), int32(r.tick)}
		}
	}
	for i := range r.active {
		a := &r.active[i]
		if other := int(a.to.occupant) - 1; other >= 0 {
			return r.conflict(SameCell, a.agent, other, "both are at %v", a.path[r.tick])
		}
		a.to.occupant = int32(a.agent + 1)
	}
	return nil
}

// finishPaths checks and drops the agents whose paths end at this tick. They go on occupying their nodes.
func (r *replay[N]) finishPaths() error {
	kept := 0
	for i := range r.active {
		switch a := &r.active[i]; {
		case len(a.path) > r.tick+1:
			if kept < i {
				r.active[kept] = *a
			}
			kept++
		case r.agents != nil && a.path[r.tick] != r.agents[a.agent].Goal:
			return r.conflict(WrongGoal, a.agent, -1, "the path ends at %v, but the goal is %v", a.path[r.tick], r.agents[a.agent].Goal)
		}
	}
	r.active = r.active[:kept]
	return nil
}

// advance goes to the next tick, and finds illegal moves and edge conflicts. The occupants are still those of the previous tick.
func (r *replay[N]) advance() error {
	r.tick++
	// The paths lie far apart in memory. A loop that only reads them overlaps its cache misses.
	for i := range r.active {
		a := &r.active[i]
		a.from, a.last = a.to, r.nodes[a.agent]
		r.nodes[a.agent] = a.path[r.tick]
	}
	for i := range r.active {
		a := &r.active[i]
		from, to := a.last, r.nodes[a.agent]
		if r.options.Turns {
			if err := r.checkTurn(a.agent, from != to); err != nil {
				return err
			}
		}
		if from == to {
			continue
		}
		ticks, isQuick, mayCross := 1, false, true
		if r.isGrid && !r.options.Turns {
			p, q := as[astar.Point](from), as[astar.Point](to)
			if a.from.quick == 0 {
				a.from.quick = r.quickSteps(from)
			}
			isQuick, mayCross = isNear(p, q) && a.from.quick&stepBit(q.Sub(p)) != 0, p.X != q.X && p.Y != q.Y
		}
		if !isQuick {
			var err error
			if ticks, err = r.checkStep(a.agent, from, to); err != nil {
				return err
			}
		}
		a.to = r.states.at(to)
		if other := int(a.to.occupant) - 1; other >= 0 && r.nodes[other] == from {
			return r.conflict(Swap, a.agent, other, "they swap %v and %v", from, to)
		}
		if ticks > 1 || mayCross {
			if err := r.checkHolds(a, to, ticks); err != nil {
				return err
			}
		}
	}
	return nil
}

// stepBit returns the bit that stands for the offset of a neighbour, or for the zero offset of a wait.
func stepBit(offset astar.Point) uint16 { return 1 << uint(3*offset.Y+offset.X+4) }

// isNear reports whether to is from or one of its neighbours. It does no arithmetic on to, which could overflow.
func isNear(from, to astar.Point) bool {
	return from.X-1 <= to.X && to.X <= from.X+1 && from.Y-1 <= to.Y && to.Y <= from.Y+1
}

// quickSteps returns nodeState.quick, which spares most steps on a grid the call of checkStep.
func (r *replay[N]) quickSteps(from N) uint16 {
	steps, p := stepBit(astar.Point{}), as[astar.Point](from)
	r.exits = r.edges(r.exits[:0], from)
	for _, e := range r.exits {
		if q := as[astar.Point](e.To); isNear(p, q) && (e.Cost <= r.options.TickCost || r.ticks(e.Cost) == 1) {
			steps |= stepBit(q.Sub(p))
		}
	}
	return steps
}

func (r *replay[N]) checkTurn(agent int, isStep bool) error {
	switch before, after := r.plan.Headings[agent][r.tick-1], r.plan.Headings[agent][r.tick]; {
	case before == after:
		return nil
	case after.check(true) != nil:
		return r.conflict(IllegalTurn, agent, -1, "%v", after.check(true))
	case isStep:
		return r.conflict(IllegalTurn, agent, -1, "it turns from %v to %v during a step", before, after)
	case (after-before)%2 == 0:
		return r.conflict(IllegalTurn, agent, -1, "it turns from %v to %v in one tick, but that takes two", before, after)
	}
	return nil
}

// checkStep returns the ticks of a step that ends now, if the graph has it, and the agent has faced along it for so long.
func (r *replay[N]) checkStep(agent int, from, to N) (ticks int, err error) {
	cost := math.Inf(1)
	r.exits = r.edges(r.exits[:0], from)
	for _, e := range r.exits {
		if e.Cost < 0 || math.IsNaN(e.Cost) {
			return 0, fault.Edge(from, e.To, e.Cost)
		}
		if e.To == to {
			cost = min(cost, e.Cost)
		}
	}
	if math.IsInf(cost, 1) {
		return 0, r.conflict(IllegalStep, agent, -1, "the step from %v to %v %s", from, to, r.whyNot(from, to))
	}
	s, err := r.stepOf(from, to, cost)
	if err != nil {
		return 0, err
	}
	heading := r.plan.Heading(agent, r.tick)
	if s.heading != AnyHeading && s.heading != heading {
		return 0, r.conflict(IllegalTurn, agent, -1, "the step from %v to %v goes %v, but the agent faces %v", from, to, s.heading, heading)
	}
	for spent := 1; spent < s.ticks; spent++ {
		if t := r.tick - spent - 1; t < 0 || r.plan.Paths[agent][t] != from || r.plan.Heading(agent, t) != heading {
			return 0, r.conflict(TooQuick, agent, -1, "the step from %v to %v takes %d ticks, but the plan gives it %d", from, to, s.ticks, spent)
		}
	}
	return s.ticks, nil
}

func (r *replay[N]) whyNot(from, to N) string {
	if r.validator != nil {
		switch err := r.validator.Validate(to); {
		case errors.Is(err, astar.ErrBlocked):
			return "goes into a wall"
		case err != nil:
			return "goes out of bounds"
		}
	}
	if !r.isGrid {
		return "is no edge of the graph"
	}
	switch offset, isNeighbour := r.cells.offset(as[astar.Point](from), as[astar.Point](to)); {
	case !isNeighbour:
		return "is a jump"
	case offset.X != 0 && offset.Y != 0:
		return "is a diagonal that the map does not allow"
	}
	return "is stopped by a thin wall or a one-way cell"
}

// checkHolds looks back over a step that ends now, for another agent at its far end or on the other diagonal.
func (r *replay[N]) checkHolds(a *activeAgent[N], to N, ticks int) error {
	since := r.tick - ticks + 1
	if ticks > 1 && (a.to.occupant != 0 || int(a.to.tick) > since) {
		other, seen := int(a.to.agent), int(a.to.tick)-1
		if a.to.occupant != 0 {
			other, seen = int(a.to.occupant)-1, r.tick-1
		}
		return r.conflict(HeldEnd, a.agent, other, "the step of agent %d holds %v from tick %d, but agent %d is there at tick %d", a.agent, to, since, other, seen)
	}
	if corner, ok := r.cornerOf(a.last, to); ok {
		last := r.corners.at(corner)
		if other := int(last.agent); int(last.tick) >= since {
			return r.conflict(Crossing, a.agent, other, "their diagonal steps to %v and %v cross", r.plan.At(other, int(last.tick)), to)
		}
		*last = departure{int32(a.agent), int32(r.tick)}
	}
	return nil
}

// rotationBefore returns the plan's first rotation, if that comes before its first other conflict, which may be nil.
func (r *replay[N]) rotationBefore(other *ConflictOf[N]) error {
	end := math.MaxInt
	if other != nil {
		end = other.Tick
	}
	for c := range moveChains(r.plan, r.isGrid, end) {
		if c.isCycle {
			a := slices.Min(c.agents)
			r.tick = c.tick
			return r.conflict(Rotation, a, -1, "the step to %v is part of a rotation of %d agents, but NoRotations is set", r.plan.At(a, c.tick), len(c.agents))
		}
	}
	return nil
}

func (r *replay[N]) conflict(kind ConflictKind, agent, other int, format string, args ...any) error {
	if 0 <= other && other < agent {
		agent, other = other, agent
	}
	return &ConflictOf[N]{kind, agent, other, r.tick, r.plan.At(agent, r.tick), fmt.Sprintf(format, args...)}
}
