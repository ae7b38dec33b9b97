package traffic

import (
	"math"

	"github.com/astar/astar/internal/roadmap"
)

// Node is a node of an engine's graph.
type Node = roadmap.Node

const none = roadmap.None

// Forever is the length of a hold that lasts until it is released.
const Forever = math.MaxInt32

// Graph is an engine's graph as it now is. Nothing leads into a frozen agent.
type Graph interface {
	Len() int
	AppendExits(dst []Node, v Node) []Node
	AppendEntries(dst []Node, v Node) []Node
}

// Engine moves agents one tick at a time. It numbers them from 0 with no gaps.
type Engine interface {
	Graph
	// TakeChanges returns the steps that have opened or closed since the last call, and whether those are all.
	TakeChanges() (changed []Step, areAll bool)
	// HasOneWaySteps may report false while every step has always had a way back, as of the last TakeChanges.
	HasOneWaySteps() bool

	// Add puts an agent on a free node. It gets the next number.
	Add(at roadmap.Pose)
	// Remove takes an agent away. The last agent gets its number.
	Remove(a int)
	// Pose returns where an agent is, or the node that it is leaving by a slow step.
	Pose(a int) roadmap.Pose
	// Entering returns the far end of an agent's slow step, or None.
	Entering(a int) Node
	// Occupant returns the agent that holds a node, or None.
	Occupant(v Node) int

	// SetGoal reports false, and changes nothing, if there is no memory for one more goal.
	SetGoal(a int, goal Node) bool
	ClearGoal(a int)
	// CanReachGoal reports whether an agent that has a goal could reach it, if only the frozen ones were in its way.
	CanReachGoal(a int) bool
	// AppendRoute appends the nodes that an agent would pass if it were alone. CanReachGoal must just have reported true.
	AppendRoute(dst []Node, a int) []Node

	// Hold keeps an agent where it is for so many ticks after the step that it is in, or Forever. 0 releases it.
	Hold(a, ticks int)
	// Freeze stops an agent at once and makes it a wall, or ends that.
	Freeze(a int, isFrozen bool)
	// Avoid makes routes go round a node if they can, or ends that. It may be costly, since routes are worked out again.
	Avoid(v Node, isAvoided bool)
	// SetZones says, by node, the area out of which an agent with no goal is not pushed.
	SetZones(zones []Node)
}
