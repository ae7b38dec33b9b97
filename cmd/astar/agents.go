package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/mapio"
)

var agentsCommand = command{
	name:      "agents",
	arguments: "MAP SCEN",
	summary:   "move all the agents of a Moving AI scenario without a collision",
	help: `Plans for one agent on each row of a scenario, whose last column is ignored. At each
tick an agent waits or takes one of 4 steps. The cost is the sum of the ticks at which
the agents last arrive, and no plan costs less than the bound. Without -time it prints
the first plan that it finds. While it improves one, Ctrl-C prints the best so far.

-time does not count reading, printing or drawing. Improving uses all cores, unless
GOMAXPROCS limits them. In -json, a path has a cell for each tick up to the agent's
last arrival. With -turns each cell gains a heading: 0 for +x, 1 for +y, 2 for -x and
3 for -y.

The status is 1 if there is no plan, or if an agent's start or goal is on a wall or
cut off. It is also 1 if the time or the 2 GiB of memory ran out, when a plan may
still exist. It is 2 if two agents have one start or one goal. Errors count agents
from 0.`,
	setUp: func(flags *flag.FlagSet) action {
		count := -1
		flags.Func("n", "take this `number` of rows, from the first (default all)", parseCount(&count))
		p := plannerFlags{agentFlags: declareAgentFlags(flags, "print the cost, the bound and each agent's cell at each tick, as JSON")}
		flags.Func("time", "plan for at most this `duration`, such as 10s, and spend what the first plan leaves on a better one", parseDuration(&p.limit))
		flags.BoolVar(&p.optimal, "optimal", false, "find a plan of the least cost, for tens of agents; -time is then only a limit")
		return func(ctx context.Context, c console, args []string) error {
			s, err := loadAgentScenario(p.agentFlags, args, count)
			if err != nil {
				return err
			}
			plan, err := p.plan(ctx, c, s.grid, s.agents())
			if err != nil {
				return s.locate(err)
			}
			if p.asJSON {
				printPathsJSON(c, fmt.Sprintf(`"cost":%d,"bound":%d`, plan.Cost, plan.Bound), plan, s.grid.Bounds().Size())
			} else {
				printPlanSummary(c, plan)
			}
			return p.draw(c, s.grid, plan)
		}
	},
}

type agentScenario struct {
	mapPath, path string
	grid          *astar.Grid
	rows          []mapio.ScenarioQuery
}

// loadAgentScenario keeps the first count rows, or all if that is negative.
func loadAgentScenario(f *agentFlags, args []string, count int) (s agentScenario, err error) {
	if s.grid, err = f.loadMap(args); err != nil {
		return s, err
	}
	s.mapPath, s.path = args[0], args[1]
	s.rows, err = load(s.path, func(r io.Reader) ([]mapio.ScenarioQuery, error) { return mapio.ReadAgentScenario(r, s.grid, count) })
	return s, err
}

func (s *agentScenario) agents() []fleet.Agent {
	agents := make([]fleet.Agent, len(s.rows))
	for i, row := range s.rows {
		agents[i] = fleet.Agent{Start: row.From, Goal: row.To}
	}
	return agents
}

// locate adds the scenario's line to an error that begins by naming an agent.
func (s *agentScenario) locate(err error) error {
	var agent uint
	if n, _ := fmt.Sscanf(err.Error(), "agent %d:", &agent); n == 0 || agent >= uint(len(s.rows)) {
		return err
	}
	row := s.rows[agent]
	// A name alone proves nothing, since files get renamed.
	if errors.Is(err, astar.ErrBlocked) && plainName(row.Map) != plainName(s.mapPath) {
		return fmt.Errorf("%s: line %d: agent %d is for another map, %q: on %s it starts or ends on a wall", s.path, row.Line, agent, row.Map, s.mapPath)
	}
	return fmt.Errorf("%s: line %d: %w", s.path, row.Line, err)
}
