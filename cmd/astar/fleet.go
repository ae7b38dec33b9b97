package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"time"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
)

var fleetCommand = command{
	name:      "fleet",
	arguments: "MAP TASKS",
	summary:   "keep a fleet of agents at work on a list of tasks, and count those done",
	help: `Runs a fleet by the rules of the League of Robot Runners. TASKS has a line "AGENTS TICKS",
then a line "X Y" for each start, and then one for each task. Of n agents, agent k gets
the tasks k, n+k, 2n+k and so on, one at a time. A task is done when its agent is on its
cell after a tick. Without -time or -rounds, each tick gets the quickest planning.

An agent can do only one task in a tick. If the list runs out, it is dealt again from
the first task, with a warning. A task that its agent cannot reach gives status 1. In
-json, a heading is 0 for +x, 1 for +y, 2 for -x and 3 for -y, and always 0 without
-turns.`,
	setUp: func(flags *flag.FlagSet) action {
		shared := declareAgentFlags(flags, "print the number of tasks done, and each agent's cell and heading at each tick, as JSON")
		flags.Func("time", "plan each tick for this `duration`, such as 50ms, on all cores", parseDuration(&shared.options.TickTime))
		flags.Func("rounds", "plan each tick for this `number` of rounds in place of a time, so that a run repeats exactly", parseCount(&shared.options.TickRounds))
		return func(ctx context.Context, c console, args []string) error {
			if isGiven(flags, "time") && isGiven(flags, "rounds") {
				return errors.New("-time and -rounds cannot go together")
			}
			grid, err := shared.loadMap(args)
			if err != nil {
				return err
			}
			isRecorded := shared.asJSON || shared.gif != ""
			list, err := load(args[1], func(r io.Reader) (taskList, error) { return readTasks(r, grid, isRecorded) })
			if err != nil {
				return err
			}
			run := fleetRun{taskList: list, path: args[1], isRecorded: isRecorded}
			if err := run.play(ctx, c, grid, shared.options); err != nil {
				return err
			}
			if shared.asJSON {
				printPathsJSON(c, fmt.Sprintf(`"tasks":%d`, run.done), run.record, grid.Bounds().Size())
			} else {
				run.printSummary(c)
			}
			if !shared.options.Turns {
				run.record.Headings = nil
			}
			return shared.draw(c, grid, run.record)
		}
	},
}

// fleetRun deals the tasks of a list to a fleet, and counts those that it does.
type fleetRun struct {
	taskList
	path       string
	isRecorded bool

	fleet      *fleet.Fleet
	current    []int // by agent, the index of its task
	done       int
	hasWrapped bool // some agent has run past the end of the list
	record     fleet.Plan

	preparing, planning, slowest time.Duration
}

func (r *fleetRun) play(ctx context.Context, c console, grid *astar.Grid, o fleet.Options) error {
	status := newStatusLine(c)
	status.show(fmt.Sprintf("preparing for %d agents", len(r.starts)))
	err := r.prepare(ctx, grid, o)
	for tick := 1; err == nil && tick <= r.ticks; tick++ {
		err = r.step(tick == r.ticks)
		status.update(func() string { return fmt.Sprintf("tick %d of %d, %d tasks done", tick, r.ticks, r.done) })
	}
	status.clear()
	if err == nil && r.hasWrapped {
		c.warnf("astar: the %d tasks of %s ran out and were dealt again from the first, so the count cannot be compared with one from a longer list\n", len(r.tasks), r.path)
	}
	return err
}

// prepare deals the first tasks only at its end, since the rules let no preparation see them.
func (r *fleetRun) prepare(ctx context.Context, grid *astar.Grid, o fleet.Options) (err error) {
	began := time.Now()
	if r.fleet, err = fleet.New(grid, o); err != nil {
		return err
	}
	for _, start := range r.starts {
		if _, err := r.fleet.Join(start.cell); err != nil {
			return r.locate(start, err)
		}
	}
	if err := r.fleet.Prepare(ctx); err != nil {
		return err
	}
	r.preparing, r.current = time.Since(began), make([]int, len(r.starts))
	if r.isRecorded {
		r.record = fleet.Plan{Paths: make([][]astar.Point, len(r.starts)), Headings: make([][]fleet.Heading, len(r.starts))}
	}
	for agent := range r.starts {
		if r.isRecorded {
			r.record.Paths[agent], r.record.Headings[agent] = make([]astar.Point, 0, r.ticks+1), make([]fleet.Heading, 0, r.ticks+1)
		}
		r.recordPose(agent)
		if err := r.deal(agent, agent); err != nil {
			return err
		}
	}
	r.planning = time.Since(began) - r.preparing
	return nil
}

func (r *fleetRun) step(isLast bool) error {
	began := time.Now()
	if _, err := r.fleet.Step(); err != nil {
		return err
	}
	for agent, task := range r.current {
		if r.recordPose(agent); r.fleet.At(agent) != r.tasks[task].cell {
			continue
		}
		if r.done++; isLast {
			continue
		}
		if err := r.deal(agent, task+len(r.starts)); err != nil {
			return err
		}
	}
	spent := time.Since(began)
	r.planning, r.slowest = r.planning+spent, max(r.slowest, spent)
	return nil
}

// deal wraps round at the end of the list, as the competition does.
func (r *fleetRun) deal(agent, task int) error {
	r.current[agent], r.hasWrapped = task%len(r.tasks), r.hasWrapped || task >= len(r.tasks)
	next := r.tasks[r.current[agent]]
	return r.locate(next, r.fleet.SetGoal(agent, next.cell))
}

func (r *fleetRun) locate(at listedCell, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: line %d: %w", r.path, at.line, err)
}

func (r *fleetRun) recordPose(agent int) {
	if r.isRecorded {
		r.record.Paths[agent] = append(r.record.Paths[agent], r.fleet.At(agent))
		r.record.Headings[agent] = append(r.record.Headings[agent], r.fleet.Heading(agent))
	}
}

func (r *fleetRun) printSummary(c console) {
	ticks := float64(max(r.ticks, 1))
	c.printf("agents %d\nticks %d\ntasks %d\ntasks a tick %.3f\n", len(r.starts), r.ticks, r.done, float64(r.done)/ticks)
	c.printf("preparation %.2f s\nmean tick %.2f ms\nslowest tick %.2f ms\n", r.preparing.Seconds(), 1000*r.planning.Seconds()/ticks, 1000*r.slowest.Seconds())
}
