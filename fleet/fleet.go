package fleet

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/saving"
	"github.com/astar/astar/internal/traffic"
)

// FleetOf moves agents that never stop. Each [FleetOf.Step] gives everyone one safe move. Between two
// steps agents may get new goals, join, leave, be held or break down, and the map may be edited.
//
// Agents make way for each other, out of corridors and dead ends too, and queue for a place where one is held.
// Make a fleet with [New]. It serves one goroutine.
type FleetOf[N comparable] struct { //nolint:revive // the generic types here are all named so
	noEncoding `yaml:",inline"`

	site *site[N]

	slots     []int // by agent, its slot, which is its number in the engine; or absent
	agents    []int // by slot
	firstFree int   // every agent number below this one is in use
	arrived   []int
}

// Fleet is a fleet on a grid.
type Fleet = FleetOf[astar.Point]

// noEncoding makes encoders refuse a fleet.
type noEncoding struct{ FleetIsNotSaved saving.Remake }

const absent = -1

// UntilReleased is the length of a hold that lasts until [FleetOf.Hold] is called again.
const UntilReleased = math.MaxInt32

// Status is what an agent of a fleet is doing.
type Status uint8

// The statuses.
const (
	Absent   Status = iota // there is no such agent
	Idle                   // it has no goal, and moves only to make way
	UnderWay               // it is going to its goal
	AtGoal                 // it is there; if it has to make way, it comes back
	CutOff                 // walls or broken agents part it from its goal, or would trap it there, so it idles until a way opens
	Broken                 // it stays where it is, as a wall
	Held                   // it stays where it is until its hold ends
	Queuing                // it is near its goal, and waits for its turn there
	Blocked                // it keeps trying, but its only way is past an agent that is held for long, or it has come no nearer for 50 ticks
)

var statusNames = [...]string{"absent", "idle", "under way", "at its goal", "cut off", "broken", "held", "queuing", "blocked"}

// String returns a few words, such as "under way".
func (s Status) String() string {
	if int(s) >= len(statusNames) {
		return fmt.Sprintf("Status(%d)", uint8(s))
	}
	return statusNames[s]
}

var errNotMade = errors.New("the Fleet was not made by New")

// New returns a fleet with no agents. The graph must be finite, and takes time and memory for each node.
//
// The fleet reads the nodes that can be reached from where agents join. It follows the edits of an [astar.EditLog], such as
// a grid or a view. Any other graph is read once: after a change to it, call [FleetOf.Reread].
//
// A grid or a view with no turns, slow steps, links or joined edges is the fastest case, and there an edit costs little.
// Otherwise, or with [Options.TickTime] or TickRounds, each batch of edits takes some time for each node, and more if it opens a new one.
func New[N comparable, C astar.Cost](g astar.Graph[N, C], o Options) (*FleetOf[N], error) {
	effort := effort{o.TickTime, o.TickRounds}
	if err := effort.check(); err != nil {
		return nil, err
	}
	o.TickTime, o.TickRounds = 0, 0
	n, err := newNetwork(g, o)
	if err != nil {
		return nil, err
	}
	s, err := newSite(n, effort)
	if err != nil {
		return nil, err
	}
	return &FleetOf[N]{site: s}, nil
}

// effort is how much work a Step may do.
type effort struct {
	time   time.Duration
	rounds int
}

func (e effort) check() error {
	const maxRounds = 1 << 20
	switch {
	case e.time < 0:
		return fmt.Errorf("TickTime is %v: want 0 or more", e.time)
	case e.rounds < 0 || e.rounds > maxRounds:
		return fmt.Errorf("TickRounds is %d: want 0 to %d", e.rounds, maxRounds)
	case e.time > 0 && e.rounds > 0:
		return errors.New("both TickTime and TickRounds are set: want at most one")
	}
	return nil
}

// Join puts an idle agent on a free node, and returns its number: the lowest, from 0, that is not in use. If agents turn, it faces East.
func (f *FleetOf[N]) Join(at N) (agent int, err error) { return f.JoinFacing(at, East) }

// JoinFacing is [FleetOf.Join] for an agent with some heading. Any but East needs [Options.Turns].
func (f *FleetOf[N]) JoinFacing(at N, h Heading) (agent int, err error) {
	if err := f.sync(); err != nil {
		return absent, err
	}
	for f.firstFree < len(f.slots) && f.slots[f.firstFree] != absent {
		f.firstFree++
	}
	agent = f.firstFree
	v, err := f.admit(at, h)
	if err != nil {
		return absent, fmt.Errorf("agent %d: %w", agent, err)
	}
	if agent == len(f.slots) {
		f.slots = append(f.slots, absent)
	}
	f.slots[agent], f.agents = len(f.agents), append(f.agents, agent)
	f.arrived = slices.Grow(f.arrived, len(f.agents))
	f.site.control.Add(roadmap.Pose{Node: v, Heading: roadmap.Heading(h)})
	return agent, nil
}

// admit checks that one more agent may start at a node, and returns the node's number.
func (f *FleetOf[N]) admit(at N, h Heading) (roadmap.Node, error) {
	if err := errors.Join(fault.End(f.site.validator, "start", at), h.check(f.site.options.Turns)); err != nil {
		return roadmap.None, err
	}
	if other, taken := f.AgentAt(at); taken {
		return roadmap.None, fmt.Errorf("start %v is where agent %d is", at, other)
	}
	if err := limit.Count("agents", len(f.agents)+1, limit.Agents); err != nil {
		return roadmap.None, err
	}
	return f.site.include(at)
}

// Leave takes an agent off the map. A later [FleetOf.Join] may reuse its number.
func (f *FleetOf[N]) Leave(agent int) error {
	slot, err := f.find(agent)
	if err != nil {
		return err
	}
	f.site.control.Remove(slot)
	last := len(f.agents) - 1
	f.agents[slot] = f.agents[last]
	f.slots[f.agents[slot]] = slot
	f.slots[agent], f.agents, f.firstFree = absent, f.agents[:last], min(f.firstFree, agent)
	return nil
}

// SetGoal sends an agent to a node. Agents with one goal take turns on it. If the goal is a wall,
// or walls cut it off, or MaxMemory allows no more different goals, the agent keeps its old one.
//
// The error for a goal that walls cut off matches [astar.ErrNoPath]. If the way closes later, the agent keeps its goal.
//
// A breakdown or a closed cell in a one-way lane leaves a pocket with no way out. No agent is sent or pushed into it, and one whose
// goal is there is [CutOff]. A goal that the map itself puts down a one-way street, such as an exit gate, is allowed.
func (f *FleetOf[N]) SetGoal(agent int, goal N) error {
	slot, err := f.find(agent)
	if err != nil {
		return err
	}
	if err := fault.End(f.site.validator, "goal", goal); err != nil {
		return fmt.Errorf("agent %d: %w", agent, err)
	}
	v, isKnown := f.site.numberOf(goal)
	if !isKnown || !f.site.connects(slot, v) {
		return fmt.Errorf("agent %d: goal %v is cut off from %v: %w", agent, goal, f.At(agent), astar.ErrNoPath)
	}
	if !f.site.control.SetGoal(slot, v) {
		return fmt.Errorf("agent %d: %w: MaxMemory allows no more different goals", agent, astar.ErrBudget)
	}
	return nil
}

// ClearGoal makes an agent idle.
func (f *FleetOf[N]) ClearGoal(agent int) error {
	slot, err := f.find(agent)
	if err == nil {
		f.site.control.ClearGoal(slot)
	}
	return err
}

// Hold keeps an agent where it is for so many ticks, or [UntilReleased]. It replaces any earlier hold, so 0 releases the agent.
// A slow step that is under way is finished first. The agent is never pushed, and may be given its next goal meanwhile.
//
// Those that want its place set off at once. They join a queue as they come near, wait out of the way, and come up
// in that order. Others go round it, if that is worth while or the hold is longer than 24 ticks.
// They also go round a place where many holds follow each other.
// In an aisle that the agent blocks anyway, the queue is a line in that aisle.
func (f *FleetOf[N]) Hold(agent, ticks int) error {
	slot, err := f.find(agent)
	switch {
	case err != nil:
		return err
	case ticks < 0:
		return fmt.Errorf("agent %d: a hold of %d ticks: want 0 or more, or UntilReleased", agent, ticks)
	}
	f.site.control.Hold(slot, min(ticks, traffic.Forever))
	return nil
}

// SetBroken stops an agent at once, so that the others go round it, or lets it go on to its goal.
// In the middle of a slow step it blocks both ends. It costs as much as an edit, so use [FleetOf.Hold] for a planned stop.
func (f *FleetOf[N]) SetBroken(agent int, broken bool) error {
	slot, err := f.find(agent)
	if err == nil {
		f.site.control.SetBroken(slot, broken)
	}
	return err
}

// Reread reads the graph again, after a change that no [astar.EditLog] reports. If it fails, the fleet keeps the graph that it had.
func (f *FleetOf[N]) Reread() error {
	if err := f.sync(); err != nil || f.site.general == nil {
		return err
	}
	return f.site.reread()
}

// Prepare learns which way the traffic should flow in each part of the map, so that more work gets done. It is optional.
// Call it once the agents have joined. It takes up to some seconds, and keeps what it has learnt if the context ends first.
// A Step also does it by itself when the fleet has changed much in size, unless the agents are very few for the map.
// In the fastest case of [New] it does nothing.
func (f *FleetOf[N]) Prepare(ctx context.Context) error {
	if err := f.sync(); err != nil {
		return err
	}
	if f.site.general == nil {
		return ctx.Err()
	}
	f.site.control.Settle()
	return f.site.general.Prepare(ctx)
}

// Step moves every agent by one tick. It returns those that have reached their goals for the first time since
// [FleetOf.SetGoal], in a list that is valid until the next Step. In the fastest case of [New] it allocates nothing, once warm.
//
// An agent on a cell that has become a wall may step off it, and none begins a step onto it.
func (f *FleetOf[N]) Step() (arrived []int, err error) {
	began := time.Now()
	if err := f.sync(); err != nil {
		return nil, err
	}
	f.arrived = f.site.control.Step(f.arrived[:0], func() { f.site.move(began) })
	for i, slot := range f.arrived {
		f.arrived[i] = f.agents[slot]
	}
	slices.Sort(f.arrived)
	return f.arrived, nil
}

// At returns an agent's node. During a slow step, that is the one that it is leaving.
// If there is no such agent, it returns the zero N, or for a Point (-1,-1).
func (f *FleetOf[N]) At(agent int) (at N) {
	if !f.has(agent) {
		at, _ = any(astar.Pt(-1, -1)).(N)
		return at
	}
	return f.site.nodeOf(f.site.engine.Pose(f.slots[agent]).Node)
}

// Entering returns the far end of an agent's slow step, if it is in the middle of one.
func (f *FleetOf[N]) Entering(agent int) (node N, ok bool) {
	if f.has(agent) {
		if v := f.site.engine.Entering(f.slots[agent]); v != roadmap.None {
			return f.site.nodeOf(v), true
		}
	}
	return node, false
}

// Heading returns the way that an agent faces. That is East if agents do not turn, or there is no such agent.
func (f *FleetOf[N]) Heading(agent int) Heading {
	if !f.has(agent) {
		return East
	}
	return Heading(f.site.engine.Pose(f.slots[agent]).Heading)
}

// AgentAt returns the agent that is on a node or entering it, if there is one.
func (f *FleetOf[N]) AgentAt(node N) (agent int, ok bool) {
	if len(f.agents) == 0 {
		return absent, false
	}
	if v, isKnown := f.site.numberOf(node); isKnown {
		if slot := f.site.engine.Occupant(v); slot != roadmap.None {
			return f.agents[slot], true
		}
	}
	return absent, false
}

// Agents yields each agent with its node, in the order of their numbers.
func (f *FleetOf[N]) Agents() iter.Seq2[int, N] {
	return func(yield func(int, N) bool) {
		for agent := range f.slots {
			if f.has(agent) && !yield(agent, f.At(agent)) {
				return
			}
		}
	}
}

// Status returns what an agent is doing, on the map as it now is.
func (f *FleetOf[N]) Status(agent int) Status {
	if !f.has(agent) {
		return Absent
	}
	err := f.sync()
	status := Status(f.site.control.Status(f.slots[agent]))
	if err != nil && (status == UnderWay || status == Queuing || status == Blocked) {
		return CutOff
	}
	return status
}

func (f *FleetOf[N]) has(agent int) bool {
	return agent >= 0 && agent < len(f.slots) && f.slots[agent] != absent
}

func (f *FleetOf[N]) find(agent int) (slot int, err error) {
	if !f.has(agent) {
		return absent, fmt.Errorf("agent %d is not in the fleet", agent)
	}
	return f.slots[agent], f.sync()
}

func (f *FleetOf[N]) sync() error {
	if f.site == nil {
		return errNotMade
	}
	return f.site.sync()
}
