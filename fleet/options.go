package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/mapf"
)

// Options are the settings that all planners share. The zero value works.
type Options struct {
	// Seed breaks ties. The same input and seed give the same moves, on every machine.
	Seed uint64
	// NoRotations forbids a full cycle of agents to move at once, each into the place of the
	// next. Robots can do that only if they start and stop together.
	NoRotations bool
	// MaxMemory is about the most bytes to use. 0 means 2 GiB. Each goal takes 0.7 bytes for each cell of a grid, or 1.2 with
	// diagonal steps. With turns or slow steps, or on any other graph, it takes 4 for each node. Errors for it match [astar.ErrBudget].
	MaxMemory int64
	// Turns gives each agent a [Heading], and makes each quarter turn take a tick. It cannot go with diagonal steps.
	Turns bool
	// TickCost is the cost that one tick stands for. A step takes its cost over this, rounded to the nearest
	// tick, but at least one. More than 4,096 is refused. 0 means 1, or the cost of the cheapest step above 0 if that is less.
	// At the cost of the costliest step, every step takes one tick.
	TickCost float64

	// These two are for a fleet that never stops. At most one may be set, and the planners for one goal each refuse both.

	// TickTime makes each Step work for about so long, on all cores, to look further ahead. The moves then vary from run to run.
	TickTime time.Duration
	// TickRounds makes each Step do so many rounds of that work instead, up to 2²⁰, so that the moves can be repeated.
	// On a plain grid, even 1 changes the planner to one that forms lanes and looks ahead. In a crowded warehouse that gets
	// up to twice the work done, for a longer Step.
	TickRounds int
}

func (o Options) withDefaults() (Options, error) {
	const defaultMemory = 2 << 30
	switch {
	case o.TickTime != 0 || o.TickRounds != 0:
		return o, errors.New("TickTime and TickRounds are for a fleet that never stops: limit a plan by its context")
	case o.MaxMemory < 0:
		return o, fmt.Errorf("MaxMemory is %d: want 0 or more", o.MaxMemory)
	case o.TickCost < 0 || math.IsNaN(o.TickCost) || math.IsInf(o.TickCost, 0):
		return o, fmt.Errorf("TickCost is %v: want a finite cost above 0, or 0 for the default", o.TickCost)
	}
	o.MaxMemory = cmp.Or(o.MaxMemory, defaultMemory)
	return o, nil
}

// engineOptions turns options that have their defaults into those of the bitboard engine.
// It fails if MaxMemory is less than needed. size and goals are for that error.
func (o Options) engineOptions(needed int64, size image.Point, goals int) (mapf.Options, error) {
	const megabyte = 1 << 20
	if needed > o.MaxMemory {
		return mapf.Options{}, fmt.Errorf("%w: %d goals on %d×%d cells need %.1f MiB, and MaxMemory allows %.1f",
			astar.ErrBudget, goals, size.X, size.Y, float64(needed)/megabyte, float64(o.MaxMemory)/megabyte)
	}
	return mapf.Options{Seed: o.Seed, NoRotations: o.NoRotations, MaxMemory: o.MaxMemory}, nil
}
