package mapf

import (
	"context"
	"fmt"

	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/pebble"
	"github.com/astar/astar/internal/watch"
)

// ErrNoPlan means that a search has proved that the agents cannot all reach their goals. On a window of the map, it may only have given up.
var ErrNoPlan = pebble.ErrNoPlan

// Options mirrors the Options of package fleet, which has already filled in the default MaxMemory.
type Options struct {
	Seed        uint64
	NoRotations bool
	MaxMemory   int64
}

// Path is an agent's cell at each tick, from 0 to its last arrival. It is never changed once made.
type Path []Cell

// at returns the agent's cell at any tick. After the path ends, the agent stays at its goal.
func (p Path) at(tick int) Cell { return p[min(tick, len(p)-1)] }

func (p Path) cost() int { return len(p) - 1 }

// Trim returns a path without the waits that follow its last arrival.
func Trim[P ~[]C, C comparable](p P) P {
	for len(p) > 1 && p[len(p)-2] == p[len(p)-1] {
		p = p[:len(p)-1]
	}
	return p
}

func sumOfCosts(paths []Path) (sum int) {
	for _, p := range paths {
		sum += p.cost()
	}
	return sum
}

// Problem is a MAPF instance: a graph, and agents with distinct starts and distinct goals.
type Problem struct {
	LowerBound  int // the sum of costs if the agents could pass through each other
	MaxDistance int // the longest distance that any one agent has to go

	graph         *Graph
	options       Options
	starts, goals []Cell
	fields        []*flowField
	distances     []int // by agent, from its start to its goal
	spareMemory   int64 // what MaxMemory leaves beyond the fields
}

// NewProblem measures each agent's distance to its goal. It fails if an agent cannot get there even alone.
func NewProblem(ctx context.Context, g *Graph, starts, goals []Cell, o Options) (*Problem, error) {
	p := &Problem{graph: g, options: o, starts: starts, goals: goals}
	p.spareMemory = o.MaxMemory - g.bytes(len(goals))
	scratch, clock := newCellSet(g), watch.New(ctx)
	for a, goal := range goals {
		if err := clock.Err(); err != nil {
			return nil, err
		}
		fd := newFlowField(g, goal)
		distance := fd.distance(starts[a], scratch)
		if distance == unreachable {
			return nil, fmt.Errorf("agent %d: goal %v is cut off from start %v: %w", a, g.Point(goal), g.Point(starts[a]), fault.ErrNoPath)
		}
		p.fields, p.distances = append(p.fields, fd), append(p.distances, distance)
		p.LowerBound += distance
		p.MaxDistance = max(p.MaxDistance, distance)
	}
	return p, nil
}
