// Package lifelong plans for agents that never stop, on any graph.
package lifelong

import (
	"context"
	"math"
	"slices"

	"github.com/astar/astar/internal/parallel"
	"github.com/astar/astar/internal/roadmap"
)

// P holds the parameters.
var P = struct {
	W, Disc, Visits, Pen, PenR, Pen0, PenR0, Fan, Fan0, Chain, Slack, T0, T1, Unit, Contra, Vertex, Pow, Its, Age, Near, Work, Attempts, Searches, Firm, Sigma, Ratio, Trips float64
}{Trips: 50, Pow: 1, Attempts: 3, Searches: 30, W: 5, Disc: -0.1, Visits: 1, Pen: 0.5, PenR: 1, Pen0: 0, PenR0: 1, Fan: 1, Fan0: 1, Chain: 10, Slack: 3, T0: 0.3, T1: 0.05, Unit: 7, Its: 100, Contra: 2, Sigma: 1, Work: 20, Age: 0.02}

const (
	waitWeight   = roadmap.MaxTurnWeight
	idleTurnCost = 1
	idleStepCost = 2
)

// Forever is a hold that ends only when it is released.
const Forever = math.MaxInt32

// UntilDeadline makes a Step work until its context ends.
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
	options    Options
	graph      *roadmap.Graph
	components []roadmap.Node
	weights    []int32 // by index in graph.Exits.Items
	discounts  []int32 // by tick
	isReserved []bool
	agents     []agent
	tables     map[roadmap.Node]*table
	unused     []*table
	measurers  []*roadmap.Measurer
	avoidance
	*worker
}

type table struct {
	roadmap.Distances
	users   int
	isStale bool
	// tollChanges is that of the Stepper, when the table was measured.
	tollChanges int
}

type agent struct {
	table     *table
	guide     *roadmap.Distances // nil if it has no goal that it can reach
	weight    int32
	committed int32 // the last tick of its path that cannot change
	held      int32
	facing    roadmap.Node
	age       int32
	isFrozen  bool
}

// Bytes returns the memory for a Stepper with one goal.
func Bytes(g *roadmap.Graph) int64 { return 256 * int64(g.Places) }

// NewStepper returns a Stepper with no agents.
func NewStepper(g *roadmap.Graph, o Options) *Stepper {
	s := &Stepper{options: o, tables: map[roadmap.Node]*table{}}
	s.worker = &worker{stepper: s, plan: plan{ticks: int(P.W) + 1, noRotations: o.NoRotations}}
	s.random.Seed(o.Seed, 0)
	for tick := range s.ticks {
		s.discounts = append(s.discounts, int32(16*(1-P.Disc*float64(tick)/P.W)))
	}
	s.SetGraph(g)
	return s
}

// SetGraph changes the graph to one with the same nodes, and perhaps more.
func (s *Stepper) SetGraph(g *roadmap.Graph) {
	old := s.graph
	s.graph, s.components = g, g.Components()
	s.holders, s.closed = make([]agentID, g.Places*s.ticks), make([]uint32, g.Len()*s.ticks)
	for a := range agentID(len(s.agents)) {
		path := s.path(a)
		path[0].crossing = none
		if arc := g.Find(path[0].node, path[0].ahead); arc != none && old != nil {
			path[0].crossing = g.Exits.Items[arc].Crossing
		}
		s.standStill(a)
		s.insert(a)
	}
	s.weights = make([]int32, len(g.Exits.Items))
	for i, a := range g.Exits.Items {
		s.weights[i] = int32(P.Unit) * int32(a.Ticks)
	}
	s.reweigh()
}

func (s *Stepper) reweigh() {
	g := s.graph
	w := roadmap.Weights{Turn: waitWeight, Entries: make([]int32, len(s.weights))}
	for to := range roadmap.Node(g.Len()) {
		for i, a := range g.Entries.Row(to) {
			w.Entries[int(g.Entries.First[to])+i] = s.weights[g.Find(a.To, to)] + s.tolls[to]
		}
	}
	s.entryWeights = w.Entries
	s.measurers = nil
	for range max(s.options.Workers, 1) {
		s.measurers = append(s.measurers, roadmap.NewMeasurer(g, w))
	}
	for _, t := range s.tables {
		t.isStale = true
	}
}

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
	s.agents, s.costs, s.visits = append(s.agents, agent{}), append(s.costs, 0), append(s.visits, 0)
	s.firmUntil = append(s.firmUntil, 0)
	for range s.ticks {
		s.states = append(s.states, standing(at.Node, at.Heading))
	}
	s.impose(agentID(len(s.agents) - 1))
}

// Remove takes an agent away. The last agent gets its number.
func (s *Stepper) Remove(agent int) {
	a, last := agentID(agent), agentID(len(s.agents)-1)
	s.ClearGoal(agent)
	s.remove(a)
	if a != last {
		copy(s.path(a), s.path(last))
		s.agents[a] = s.agents[last]
		s.insert(a)
	}
	s.agents, s.costs, s.visits, s.states = s.agents[:last], s.costs[:last], s.visits[:last], s.states[:int(last)*s.ticks]
}

// Pose returns where an agent is, or the node that it is leaving by a slow step.
func (s *Stepper) Pose(a int) roadmap.Pose {
	now := s.path(agentID(a))[0]
	return roadmap.Pose{Node: now.node, Heading: now.heading}
}

// Entering returns the far end of the slow step that an agent is in, or None.
func (s *Stepper) Entering(a int) roadmap.Node { return s.path(agentID(a))[0].ahead }

// Occupant returns the agent that holds a node, or None.
func (s *Stepper) Occupant(v roadmap.Node) int { return int(s.holder(v, 0)) }

// SetGoal gives an agent a goal. It reports false, and changes nothing, if there is no memory for one more table of distances.
func (s *Stepper) SetGoal(a int, goal roadmap.Node) bool {
	t, old := s.tables[goal], s.agents[a].table
	if t != nil && t == old {
		return true
	}
	capacity := 1 + (s.options.MaxMemory-Bytes(s.graph))/roadmap.DistanceBytes(s.graph.Len())
	if t == nil && int64(len(s.tables)) >= capacity && len(s.unused) == 0 && (old == nil || old.users > 1) {
		return false
	}
	s.ClearGoal(a)
	switch {
	case t != nil:
		if t.users == 0 {
			i := slices.Index(s.unused, t)
			s.unused = slices.Delete(s.unused, i, i+1)
		}
	case len(s.unused) > 0 && int64(len(s.tables)) >= min(capacity, max(int64(len(s.agents)), 64<<20/roadmap.DistanceBytes(s.graph.Len()))):
		t, s.unused = s.unused[0], s.unused[1:]
		delete(s.tables, t.Goal)
		t.isStale = true
	default:
		t = &table{isStale: true}
	}
	t.Goal, s.tables[goal] = goal, t
	t.users++
	s.agents[a].table, s.agents[a].age = t, 0
	return true
}

// ClearGoal makes an agent idle.
func (s *Stepper) ClearGoal(a int) {
	if t := s.agents[a].table; t != nil {
		if t.users--; t.users == 0 {
			s.unused = append(s.unused, t)
		}
	}
	s.agents[a].table = nil
}

// HasGoal reports whether an agent has a goal.
func (s *Stepper) HasGoal(a int) bool { return s.agents[a].table != nil }

// IsAtGoal reports whether an agent has a goal and stands on it.
func (s *Stepper) IsAtGoal(a int) bool {
	now := s.path(agentID(a))[0]
	return s.HasGoal(a) && s.agents[a].table.Goal == now.node && now.left == 0
}

// CanReachGoal reports whether an agent that has a goal could reach it alone.
func (s *Stepper) CanReachGoal(a int) bool { return s.Distance(a) != roadmap.Far }

// Distance returns about how many ticks an agent that has a goal would need alone, or roadmap.Far.
func (s *Stepper) Distance(a int) int {
	t, now := s.agents[a].table, s.path(agentID(a))[0]
	if t.isStale {
		s.measurers[0].Measure(&t.Distances, t.Goal, 0, roadmap.Far)
		t.isStale, t.tollChanges = false, s.tollChanges
	}
	at := now.node
	if now.left > 0 {
		at = now.ahead
	}
	if d := t.At(at, now.heading); d != roadmap.Far {
		return int(now.left) + int(d+waitWeight-1)/waitWeight
	}
	return roadmap.Far
}

// Hold keeps an agent where it is for so many ticks, once it has ended the step that it is in. 0 releases it.
func (s *Stepper) Hold(a, ticks int) {
	s.agents[a].held = int32(min(ticks, Forever))
	if ticks > 0 && !s.agents[a].isFrozen {
		s.stop(agentID(a), 0)
	}
}

// Freeze stops an agent at once, even in the middle of a step, or lets it go on.
func (s *Stepper) Freeze(a int, isFrozen bool) {
	s.agents[a].isFrozen = isFrozen
	s.remove(agentID(a))
	s.standStill(agentID(a))
	s.impose(agentID(a))
}

// Step moves every agent by one tick.
func (s *Stepper) Step(ctx context.Context, rounds int) {
	s.expireTables()
	var stale []*table
	for a := range s.agents {
		if t := s.agents[a].table; t != nil && t.isStale {
			stale, t.isStale, t.tollChanges = append(stale, t), false, s.tollChanges
		}
	}
	_ = parallel.For(context.WithoutCancel(ctx), len(s.measurers), len(stale), func(worker, i int) {
		s.measurers[worker].Measure(&stale[i].Distances, stale[i].Goal, 0, roadmap.Far)
	})
	for a := range agentID(len(s.agents)) {
		ag, path := &s.agents[a], s.path(a)
		ag.committed = int32(min(int(path[0].left)+int(ag.held), s.ticks-1))
		if ag.isFrozen {
			ag.committed = int32(s.ticks - 1)
		}
		ag.guide, ag.weight, ag.facing = nil, 16, none
		for _, arc := range s.graph.Exits.Row(path[0].node) {
			if arc.Heading == roadmap.AnyHeading || arc.Heading == path[0].heading && ag.facing != none {
				ag.facing = -2
			} else if arc.Heading == path[0].heading {
				ag.facing = arc.To
			}
		}
		if ag.table != nil && s.CanReachGoal(int(a)) {
			ag.guide = &ag.table.Distances
			ag.weight = int32(16 * (1 + P.Age*float64(ag.age)) * (1 + P.Near/float64(5+s.Distance(int(a)))))
			ag.weight = int32(float64(ag.weight)*math.Exp(P.Sigma*float64(uint32(a*977+ag.table.Goal)*0x9e3779b1*0x85ebca6b>>24)/256-P.Sigma/2) + 1)
			ag.age++
			if s.IsAtGoal(int(a)) {
				ag.age = 0
			}
		}
		s.costs[a] = s.costOf(a, path)
	}
	s.improve(max(rounds, 1))
	s.advance()
}

func (s *Stepper) improve(rounds int) {
	total := int(float64(rounds*len(s.agents)) * P.Work)
	unit := float64(16 * waitWeight * s.discounts[0])
	for s.work = 0; s.work < total; s.work++ {
		a := agentID(s.intN(len(s.agents)))
		if s.costs[a] == 0 && s.intN(8) > 0 || int(s.agents[a].committed) == s.ticks-1 {
			continue
		}
		temperature := P.T0 + (P.T1-P.T0)*float64(s.work)/float64(total)
		s.try(a, int64(-unit*temperature*math.Log(float64(1+s.intN(1<<20))/(1<<20))))
	}
}

func (s *Stepper) advance() {
	for a := range agentID(len(s.agents)) {
		s.remove(a)
	}
	for a := range agentID(len(s.agents)) {
		ag, path := &s.agents[a], s.path(a)
		if ag.held > 0 && ag.held != Forever && path[0].left == 0 {
			ag.held--
		}
		if !ag.isFrozen {
			copy(path, path[1:])
			path[s.ticks-1] = path[s.ticks-1].next()
		}
		s.insert(a)
	}
}

// Prepare learns the guidance for the agents that have joined.
func (s *Stepper) Prepare(ctx context.Context) error {
	g := s.graph
	flow, through := make([]float64, len(s.weights)), make([]float64, g.Len())
	var d roadmap.Distances
	total := 0.0
	for it := range int(P.Its) {
		if P.Contra+P.Vertex+P.Ratio == 0 {
			break
		}
		decay := 1 - 2/float64(it+3)
		for i := range flow {
			flow[i] *= decay
		}
		for i := range through {
			through[i] *= decay
		}
		total *= decay
		for range 4 {
			goal := int32(s.intN(g.Len()))
			s.measurers[0].Measure(&d, goal, 0, roadmap.Far)
			for range int(P.Trips) {
				v, h := int32(s.intN(g.Len())), roadmap.Heading(s.intN(4))
				for v != goal && d.At(v, h) != roadmap.Far {
					best, least := int32(0), int32(math.MaxInt32)
					for i := g.Exits.First[v]; i < g.Exits.First[v+1]; i++ {
						arc := g.Exits.Items[i]
						p := arc.Arrive(h)
						if c := (waitWeight*h.TurnsTo(arc.Heading)+s.weights[i]+d.At(p.Node, p.Heading))*8 + int32(s.intN(8)); c < least {
							best, least = i, c
						}
					}
					flow[best]++
					total++
					p := g.Exits.Items[best].Arrive(h)
					v, h = p.Node, p.Heading
					through[v]++
				}
			}
		}
		mean := total / float64(g.Len())
		for v := range roadmap.Node(g.Len()) {
			for i := g.Exits.First[v]; i < g.Exits.First[v+1]; i++ {
				arc := g.Exits.Items[i]
				back := 0.0
				if j := g.Find(arc.To, v); j != none {
					back = flow[j]
				}
				s.weights[i] = int32(0.5 + P.Unit*float64(arc.Ticks) + 7*(P.Contra*back/mean+P.Ratio*back/(back+flow[i]+mean/20)+P.Vertex*math.Pow(through[arc.To]/mean, P.Pow)))
			}
		}
		s.reweigh()
	}
	return ctx.Err()
}
