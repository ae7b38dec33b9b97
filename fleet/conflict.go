package fleet

import (
	"fmt"

	"github.com/astar/astar"
)

// ConflictKind is the rule that a plan breaks.
type ConflictKind uint8

// The kinds of [ConflictOf]. A cell stands for a node of any graph.
const (
	SameCell    ConflictKind = iota + 1 // two agents are in one cell; one may be parked at its goal
	Swap                                // two agents trade cells
	Crossing                            // two diagonal steps cross
	IllegalStep                         // the map has no such step or, at tick 0, no such open cell
	WrongStart                          // a path does not begin at its agent's start
	WrongGoal                           // a path does not end at its agent's goal
	EmptyPath                           // a path has no cells
	PathCount                           // there are more paths than agents, or fewer
	Rotation                            // a full cycle of agents moves at once, in a plan with NoRotations
	TooQuick                            // a slow step ends before its ticks have passed
	HeldEnd                             // an agent is at the far end of another's slow step while that is under way
	IllegalTurn                         // an agent turns too fast, turns during a step, or does not face along its step
)

var kindNames = [...]string{
	SameCell: "same cell", Swap: "swap", Crossing: "crossing", IllegalStep: "illegal step",
	WrongStart: "wrong start", WrongGoal: "wrong goal", EmptyPath: "empty path", PathCount: "path count", Rotation: "rotation",
	TooQuick: "too quick", HeldEnd: "held end", IllegalTurn: "illegal turn",
}

// String returns the name of the kind in plain words, such as "same cell".
func (k ConflictKind) String() string {
	if k == 0 || int(k) >= len(kindNames) {
		return fmt.Sprintf("ConflictKind(%d)", uint8(k))
	}
	return kindNames[k]
}

// Conflict is a [ConflictOf] on a grid.
type Conflict = ConflictOf[astar.Point]

// ConflictOf is the first thing that is wrong with a plan. Get it from the error of [Check] with [errors.As].
type ConflictOf[N comparable] struct {
	Kind ConflictKind
	// Agent and Other are the two that collide, the lower first. Other is -1 if only one is at fault.
	// For PathCount, Agent is the first number that has only an agent or only a path.
	Agent, Other int
	// Tick and Cell are when and where the plan puts Agent. For a step, they are its end.
	// Both are zero for EmptyPath and PathCount.
	Tick int
	Cell N
	// Detail says in words what is wrong.
	Detail string
}

// Error names the agents, the tick and the cell.
func (c *ConflictOf[N]) Error() string {
	switch {
	case c.Kind == EmptyPath || c.Kind == PathCount:
		return fmt.Sprintf("agent %d: %s", c.Agent, c.Detail)
	case c.Other < 0:
		return fmt.Sprintf("agent %d at tick %d: %s", c.Agent, c.Tick, c.Detail)
	}
	return fmt.Sprintf("agents %d and %d at tick %d: %s", c.Agent, c.Other, c.Tick, c.Detail)
}
