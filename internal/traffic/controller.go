package traffic

import (
	"cmp"
	"slices"

	"github.com/astar/astar/internal/roadmap"
)

// Controller gives an engine's agents their targets. It numbers them as the engine does.
type Controller struct {
	engine Engine
	agents []*agent
	tick   int64
	// isStale says that the graph has changed, and what follows from it is yet to be worked out. version counts the changes.
	isStale bool
	version int
	pockets pockets
	search  localSearch

	stations  []*station
	stationAt map[Node]*station
	spare     []*station
	newcomers []*agent
	bays      map[Node]bayKind // the nodes that have been examined
	waiters   map[Node]*agent  // by bay
	route     []Node
}

type agent struct {
	number int
	goal   Node
	target Node // the goal that the engine has for it
	detour Node // where it must go first, to leave a station by the way out
	held   int  // the ticks that it must yet stay

	isBroken         bool
	isTrapGoal       bool // its goal is in a pocket
	mayDetour        bool // it has been held, and not yet been shown the way out
	isArrivalPending bool // Arrivals has yet to report it

	queue *station
	rank  int  // in the queue, from 0
	bay   spot // where it waits, if that is a bay
	progress
}

// NewController takes charge of an engine that has no agents.
func NewController(e Engine) *Controller {
	c := &Controller{engine: e, stationAt: map[Node]*station{}, bays: map[Node]bayKind{}, waiters: map[Node]*agent{}}
	c.search.graph = e
	c.GraphChanged()
	return c
}

// GraphChanged must follow each edit of the engine's graph.
func (c *Controller) GraphChanged() {
	c.isStale = true
	c.Settle()
}

// Settle works out what follows from the changes to the graph. Breakdowns wait for it, so that many cost no more than one.
func (c *Controller) Settle() {
	if !c.isStale {
		return
	}
	c.isStale = false
	c.version++
	if changed, areAll := c.engine.TakeChanges(); c.engine.HasOneWaySteps() {
		if !areAll || !c.pockets.patch(&c.search, changed) {
			c.pockets.update(c.engine)
		}
		c.engine.SetZones(c.pockets.zones)
	}
	clear(c.bays)
	for _, st := range c.stations {
		st.forgetSurroundings()
	}
	for _, a := range c.agents {
		a.detour, a.isTrapGoal = none, a.goal != none && c.pockets.traps(c.position(a), a.goal)
		if a.queue != nil {
			c.reviewPlace(a)
		}
		if a.queue == nil {
			c.resume(a)
		}
	}
}

// Nodes returns every node that the Controller remembers, some of them more than once.
func (c *Controller) Nodes() (nodes []Node) {
	for _, a := range c.agents {
		if nodes = append(nodes, c.position(a)); a.goal != none {
			nodes = append(nodes, a.goal)
		}
	}
	for _, st := range c.stations {
		nodes = append(nodes, st.node)
	}
	c.pockets.eachLayoutStep(func(from, to Node) { nodes = append(nodes, from, to) })
	return nodes
}

// SwitchTo moves the agents, none of which is in a slow step, to an empty engine. number gives its name for each of the [Controller.Nodes].
func (c *Controller) SwitchTo(e Engine, number func(Node) Node) {
	clear(c.stationAt)
	for _, st := range c.stations {
		st.node, st.isAvoided = number(st.node), false
		c.stationAt[st.node] = st
	}
	for i, a := range c.agents {
		e.Add(roadmap.Pose{Node: number(c.position(a))})
		e.Hold(i, a.held)
		if a.isBroken {
			e.Freeze(i, true)
		}
		c.leaveBay(a)
		if a.target = none; a.goal != none {
			a.goal = number(a.goal)
		}
	}
	c.pockets.renumber(e.Len(), number)
	c.engine, c.search.graph = e, e
	c.GraphChanged()
}

// Add puts an idle agent on a free node. It gets the next number.
func (c *Controller) Add(at roadmap.Pose) {
	c.agents = append(c.agents, &agent{number: len(c.agents), goal: none, target: none, detour: none, bay: nowhere})
	c.engine.Add(at)
}

// Remove takes an agent away. The last agent gets its number.
func (c *Controller) Remove(number int) {
	a, last := c.agents[number], len(c.agents)-1
	c.leaveQueue(a)
	c.isStale = c.isStale || a.isBroken
	c.engine.Remove(number)
	c.agents[number] = c.agents[last]
	c.agents[number].number, c.agents = number, c.agents[:last]
}

// SetGoal reports false, and changes nothing, if there is no memory for one more goal.
func (c *Controller) SetGoal(number int, goal Node) bool {
	c.Settle()
	a := c.agents[number]
	if goal != a.goal {
		if !c.engine.SetGoal(number, goal) {
			return false
		}
		c.leaveQueue(a)
		a.goal, a.target, a.detour, a.isTrapGoal = goal, goal, none, c.pockets.traps(c.position(a), goal)
		c.watch(a)
		c.resume(a)
	}
	a.isArrivalPending = true
	return true
}

// ClearGoal makes an agent idle.
func (c *Controller) ClearGoal(number int) {
	a := c.agents[number]
	c.leaveQueue(a)
	a.goal, a.detour, a.isTrapGoal, a.isArrivalPending = none, none, false, false
	c.resume(a)
}

// SetBroken makes an agent a wall for the others, or ends that.
func (c *Controller) SetBroken(number int, isBroken bool) {
	if a := c.agents[number]; a.isBroken != isBroken {
		c.leaveQueue(a)
		a.isBroken, c.isStale = isBroken, true
		c.engine.Freeze(number, isBroken)
		c.watch(a)
	}
}

// Hold keeps an agent where it is for so many ticks after the step that it is in, or Forever. 0 releases it.
func (c *Controller) Hold(number, ticks int) {
	a := c.agents[number]
	c.engine.Hold(number, ticks)
	c.watch(a)
	if ticks > 0 {
		c.leaveQueue(a)
		a.mayDetour = true
		c.resume(a)
		if st := c.openStation(c.position(a)); a.held == 0 {
			st.heldSince = c.tick
			st.holds++
		}
	}
	a.held = ticks
}

// Step calls move, which must step the engine once. It appends the agents that have reached their goals for the first time since SetGoal.
func (c *Controller) Step(arrived []int, move func()) []int {
	c.Settle()
	if len(c.stations) > 0 {
		c.runStations()
	}
	move()
	c.tick++
	for i, a := range c.agents {
		if a.goal == none {
			continue
		}
		if c.engine.Pose(i).Node == a.goal && c.isAtGoal(a) {
			c.arrive(a)
			if a.isArrivalPending {
				arrived, a.isArrivalPending = append(arrived, i), false
			}
		} else if c.tick >= a.nextCheck {
			c.checkProgress(a)
		}
	}
	return arrived
}

func (c *Controller) arrive(a *agent) {
	c.leaveQueue(a)
	c.watch(a)
	a.detour = none
	c.resume(a)
}

// isAtGoal reports whether an agent stands on its goal. One that is pushed there before its turn does not count.
func (c *Controller) isAtGoal(a *agent) bool {
	return c.engine.Pose(a.number).Node == a.goal && c.engine.Entering(a.number) == none && (a.queue == nil || a.rank == 0 || a.target == a.goal)
}

// position returns where an agent is, or will be at the end of its step.
func (c *Controller) position(a *agent) Node {
	if ahead := c.engine.Entering(a.number); ahead != none {
		return ahead
	}
	return c.engine.Pose(a.number).Node
}

// occupant returns the agent whose position a node is, or nil.
func (c *Controller) occupant(v Node) *agent {
	if i := c.engine.Occupant(v); i != none && c.position(c.agents[i]) == v {
		return c.agents[i]
	}
	return nil
}

// resume gives an agent that is in no queue its target.
func (c *Controller) resume(a *agent) {
	switch {
	case a.isTrapGoal:
		c.send(a, none)
	case a.detour != none:
		c.send(a, a.detour)
	default:
		c.send(a, a.goal)
	}
}

// send gives an agent a target, or none. If there is no memory for it, the agent idles until it is sent again.
func (c *Controller) send(a *agent, target Node) {
	if target == a.target {
		return
	}
	if a.target = target; target == none || !c.engine.SetGoal(a.number, target) {
		a.target = none
		c.engine.ClearGoal(a.number)
	}
	c.watch(a)
}

// runStations does one tick's work at the stations.
func (c *Controller) runStations() {
	c.newcomers = c.newcomers[:0]
	for _, a := range c.agents {
		if a.detour != none && c.position(a) == a.detour {
			a.detour = none
			c.resume(a)
		}
		if a.held == 0 && a.queue == nil && a.goal != none {
			c.approach(a)
		}
	}
	slices.SortStableFunc(c.newcomers, func(a, b *agent) int { return cmp.Compare(a.rank, b.rank) })
	for _, a := range c.newcomers {
		a.rank, a.queue.queue = len(a.queue.queue), append(a.queue.queue, a)
	}
	open := c.stations[:0]
	for _, st := range c.stations {
		if c.run(st) {
			open = append(open, st)
		} else {
			c.closeStation(st)
		}
	}
	c.stations = open
	for _, a := range c.agents {
		if a.held > 0 && a.held != Forever && c.engine.Entering(a.number) == none {
			a.held--
		}
	}
}
