package lifelong

import (
	"context"
	"math"
	"slices"

	"github.com/astar/astar/internal/roadmap"
)

// Forever is a hold that ends only when it is released.
const Forever = math.MaxInt32

// UntilDeadline makes a Step work until its context's deadline.
const UntilDeadline = -1

// Options are the settings of a Stepper. MaxMemory and Workers must be above 0.
type Options struct {
	Seed        uint64
	NoRotations bool
	MaxMemory   int64
	Workers     int
}

// Stepper moves agents one tick at a time. It numbers them from 0 with no gaps.
type Stepper struct {
	*plan
	options Options
	graph   *roadmap.Graph
	zones   []roadmap.Node // by node, the area out of which an agent with no goal is not pushed
	agents  []agent
	now     int64 // the ticks so far

	guidance guidance
	tables   tables
	annealer annealer
	deadEnds deadEnds
	deadlock deadlockBreaker
}

type agent struct {
	// The search reads these, which each Step works out afresh.
	guide     *table // nil if it has no goal that it can reach
	weight    int32  // how much its regret counts
	standCost int32  // the regret of a tick without a step
	facing    roadmap.Node
	committed uint8 // the last tick of its path that cannot change

	table    *table // nil if it has no goal
	held     int32  // for how many more ticks
	isFrozen bool
	script   []state // from now on, the moves that the deadlock breaker has given it
	progress
}

// Bytes returns the memory for a Stepper with one goal and one worker.
func Bytes(g *roadmap.Graph) int64 {
	return roadmap.Bytes(g.Len(), len(g.Exits.Items)) + workerBytes(g) + roadmap.DistanceBytes(g.Len())
}

func workerBytes(g *roadmap.Graph) int64 { return (8*(maxWindow+1) + 32) * int64(g.Places) }

// NewStepper returns a Stepper with no agents. MaxMemory must be at least Bytes.
func NewStepper(g *roadmap.Graph, o Options) *Stepper {
	o.Workers = int(max(min(int64(o.Workers), o.MaxMemory/4/max(workerBytes(g), 1)), 1))
	s := &Stepper{options: o, plan: &plan{ticks: minWindow + 1, noRotations: o.NoRotations}}
	s.annealer.init(s)
	s.SetGraph(g)
	return s
}

// SetGraph changes the graph to one with the same nodes, and perhaps more. The zones become its strongly connected components.
func (s *Stepper) SetGraph(g *roadmap.Graph) {
	s.dropScripts()
	s.removeAll()
	s.graph, s.zones = g, g.Components()
	for a := range s.count() {
		now := &s.path(a)[0]
		now.crossing = none
		if arc := g.Find(now.node, now.ahead); arc != none {
			now.crossing = g.Exits.Items[arc].Crossing
		}
		s.standStill(a)
	}
	s.layOut(g.Places, s.ticks)
	s.guidance.setGraph(g)
	s.tables.setGraph(g, &s.guidance, s.options)
	s.deadlock.mover = nil
}

// SetZones says, by node, the area out of which an agent with no goal is not pushed.
func (s *Stepper) SetZones(zones []roadmap.Node) { s.zones = zones }

func (s *Stepper) standStill(a agentID) {
	path := s.path(a)
	stopBy(path, 0)
	if s.agents[a].isFrozen {
		for tick := range path {
			path[tick] = path[0]
		}
	}
}

// Add puts an agent on a free node. It gets the next number.
func (s *Stepper) Add(at roadmap.Pose) {
	if s.isReserved(at.Node, 0) {
		s.dropScripts()
	}
	s.agents, s.costs = append(s.agents, agent{}), append(s.costs, 0)
	for range s.ticks {
		s.states = append(s.states, standing(at.Node, at.Heading))
	}
	s.impose(s.count() - 1)
}

// Remove takes an agent away. The last agent gets its number.
func (s *Stepper) Remove(agent int) {
	a, last := agentID(agent), s.count()-1
	s.ClearGoal(agent)
	s.remove(a)
	if a != last {
		copy(s.path(a), s.path(last))
		s.agents[a] = s.agents[last]
		s.insert(a)
	}
	s.agents, s.costs, s.states = slices.Delete(s.agents, int(last), int(last)+1), s.costs[:last], s.states[:int(last)*s.ticks]
}

// Pose returns where an agent is, or the node that it is leaving by a slow step.
func (s *Stepper) Pose(a int) roadmap.Pose {
	now := s.path(agentID(a))[0]
	return roadmap.Pose{Node: now.node, Heading: now.heading}
}

// Entering returns the far end of the slow step that an agent is in, or None.
func (s *Stepper) Entering(a int) roadmap.Node { return s.path(agentID(a))[0].ahead }

// landing returns an agent's pose once it has ended the step that it is in.
func (s *Stepper) landing(a agentID) roadmap.Pose {
	now := &s.path(a)[0]
	if now.left > 0 {
		return roadmap.Pose{Node: now.ahead, Heading: now.heading}
	}
	return roadmap.Pose{Node: now.node, Heading: now.heading}
}

// Occupant returns the agent that holds a node, or None.
func (s *Stepper) Occupant(v roadmap.Node) int { return int(s.holder(v, 0)) }

// SetGoal gives an agent a goal. It reports false, and changes nothing, if there is no memory for one more table of distances.
func (s *Stepper) SetGoal(a int, goal roadmap.Node) bool {
	ag := &s.agents[a]
	if ag.table != nil && ag.table.Goal == goal {
		return true
	}
	t := s.tables.exchange(ag.table, goal, len(s.agents))
	if t != nil {
		ag.table, ag.progress = t, progress{}
	}
	return t != nil
}

// ClearGoal makes an agent idle.
func (s *Stepper) ClearGoal(a int) {
	s.tables.release(s.agents[a].table)
	s.agents[a].table = nil
}

// CanReachGoal reports whether an agent that has a goal could reach it alone.
func (s *Stepper) CanReachGoal(a int) bool {
	t, at, components := s.agents[a].table, s.landing(agentID(a)), s.graph.Components()
	if components[at.Node] == components[t.Goal] {
		return true
	}
	s.tables.update(t, at.Node)
	return t.At(at.Node, at.Heading) != roadmap.Far
}

// AppendRoute appends the nodes that an agent would pass if it were alone. It must be able to reach its goal.
func (s *Stepper) AppendRoute(dst []roadmap.Node, a int) []roadmap.Node {
	t, at := s.agents[a].table, s.landing(agentID(a))
	if s.Entering(a) != none {
		dst = append(dst, at.Node)
	}
	s.tables.update(t, at.Node)
	for arc := range s.guidance.route(&t.Distances, at) {
		dst = append(dst, s.graph.Exits.Items[arc].To)
	}
	return dst
}

// Avoid makes routes go round a node if they can, or ends that. The tables of distances follow over some ticks.
func (s *Stepper) Avoid(v roadmap.Node, isAvoided bool) {
	s.guidance.avoid(v, isAvoided)
	s.tables.weightsVersion++
}

// Hold keeps an agent where it is for so many ticks, once it has ended the step that it is in. 0 releases it.
func (s *Stepper) Hold(a, ticks int) {
	ag := &s.agents[a]
	ag.held = int32(min(ticks, Forever))
	if ticks > 0 && !ag.isFrozen {
		s.interrupt(agentID(a))
	}
}

// Freeze stops an agent at once, even in the middle of a step, or lets it go on.
func (s *Stepper) Freeze(a int, isFrozen bool) {
	s.agents[a].isFrozen = isFrozen
	s.dropScripts()
	s.interrupt(agentID(a))
}

func (s *Stepper) interrupt(a agentID) {
	if len(s.agents[a].script) > 0 {
		s.dropScripts()
	}
	s.remove(a)
	s.standStill(a)
	s.impose(a)
}

// Step moves every agent by one tick. It first improves the plan by so many rounds of repeatable work, of which 0 is the least,
// or on all cores until the context's deadline. It never does less than the least, since the agents would jam.
func (s *Stepper) Step(ctx context.Context, rounds int) {
	if s.guidance.isDue(len(s.agents)) {
		_ = s.Prepare(context.WithoutCancel(ctx)) // it fails only if the context ends
	}
	s.assignGuides()
	if ticks := 1 + s.annealer.window(rounds); ticks != s.ticks && s.now >= s.deadlock.busyUntil {
		s.removeAll()
		s.layOut(s.graph.Places, ticks)
		for a := range s.agents {
			if s.agents[a].isFrozen {
				s.interrupt(agentID(a))
			}
		}
	}
	for a := range s.count() {
		s.stopIfAstray(a)
		s.rank(a)
	}
	s.breakDeadlock()
	for a := range s.count() {
		s.commit(a)
	}
	s.annealer.improve(ctx, rounds)
	s.advance()
}

// stopIfAstray stops an agent before a step that it may no longer take, as when it has a new goal.
func (s *Stepper) stopIfAstray(a agentID) {
	guide, path := s.agents[a].guide, s.path(a)
	for tick := range len(path) - 1 {
		from, to := path[tick].node, path[tick+1].target()
		if path[tick].left > 0 {
			continue
		}
		if guide != nil && from == guide.Goal {
			guide = nil
		}
		if from != to && !s.mayTake(guide, from, to) {
			if tick+1 < len(s.agents[a].script) {
				s.dropScripts()
			}
			s.stop(a, tick)
			return
		}
	}
}

// mayTake reports whether an agent with some guide, which may be nil, may take an arc.
func (s *Stepper) mayTake(guide *table, from, to roadmap.Node) bool {
	if guide == nil {
		return s.zones[from] == s.zones[to]
	}
	// A table of an earlier graph does not know where there is no way back.
	return guide.At(to, 0) != roadmap.Far && (guide.graphVersion == s.tables.graphVersion || s.tables.components[from] == s.tables.components[to])
}

// commit works out what the search needs to know of an agent at this tick.
func (s *Stepper) commit(a agentID) {
	ag, path := &s.agents[a], s.path(a)
	ag.committed = uint8(min(max(int64(path[0].left)+int64(ag.held), int64(len(ag.script)-1)), int64(s.ticks-1)))
	if ag.isFrozen {
		ag.committed = uint8(s.ticks - 1)
	}
	ag.facing = none
	for _, arc := range s.graph.Exits.Row(path[0].node) {
		switch {
		case path[0].heading.TurnsTo(arc.Heading) > 0:
		case ag.facing == none:
			ag.facing = arc.To
		default:
			ag.facing = several
		}
	}
	s.costs[a] = s.regret(a)
}

// several stands for more than one node.
const several = none - 1

// advance plays the first tick of the plan, and adds one at its end.
func (s *Stepper) advance() {
	s.removeAll()
	s.now++
	for a := range s.count() {
		ag, path := &s.agents[a], s.path(a)
		if ag.held > 0 && ag.held != Forever && path[0].left == 0 {
			ag.held--
		}
		if !ag.isFrozen {
			copy(path, path[1:])
			path[s.ticks-1] = path[s.ticks-1].next()
		}
		if len(ag.script) > 0 {
			ag.script = ag.script[1:]
			copy(path, ag.script)
		}
		s.insert(a)
	}
}
