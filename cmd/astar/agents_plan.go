package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"time"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
)

// errGaveUp is a search that ended with neither its answer nor a proof that there is none.
var errGaveUp = errors.New("a plan may still exist")

// plannerFlags says how to plan for many agents.
type plannerFlags struct {
	*agentFlags
	optimal bool
	limit   time.Duration // 0 if there is none
}

func (p *plannerFlags) plan(ctx context.Context, c console, g *astar.Grid, agents []fleet.Agent) (fleet.Plan, error) {
	if p.limit > 0 {
		var stopTimer, stopSignals context.CancelFunc
		ctx, stopTimer = context.WithTimeout(ctx, p.limit)
		defer stopTimer()
		ctx, stopSignals = signal.NotifyContext(ctx, os.Interrupt)
		defer stopSignals()
	}
	status := newStatusLine(c)
	defer status.clear()
	status.show(fmt.Sprintf("planning for %d agents", len(agents)))
	if p.optimal {
		plan, err := fleet.Optimal(ctx, g, agents, p.options)
		return plan, p.explain(err)
	}
	plan, err := fleet.Solve(ctx, g, agents, p.options)
	if err != nil || p.limit == 0 || ctx.Err() != nil {
		return plan, p.explain(err)
	}
	status.show(planProgress(plan))
	runtime.GC() // so that Improve's tables take the place of Solve's
	better, err := fleet.Improve(ctx, g, plan, fleet.ImproveOptions{
		Options:  p.options,
		OnBetter: func(plan fleet.Plan) { status.update(func() string { return planProgress(plan) }) },
	})
	if errors.Is(err, astar.ErrBudget) {
		status.clear()
		c.warnf("astar: this is the first plan, since there is no room to improve it: %v\n", err)
		return plan, nil
	}
	return better, err
}

// explain tells a proof that there is no plan from the ways of giving up.
func (p *plannerFlags) explain(err error) error {
	switch {
	case errors.Is(err, fleet.ErrNoPlan):
		return fmt.Errorf("there is no plan: %w", err)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("out of time after %v: %w", p.limit, errGaveUp)
	case errors.Is(err, context.Canceled):
		return fmt.Errorf("interrupted: %w", errGaveUp)
	case errors.Is(err, astar.ErrBudget):
		return fmt.Errorf("%w: %w", err, errGaveUp)
	}
	return err
}

func planProgress(plan fleet.Plan) string {
	return fmt.Sprintf("cost %d, %.3f times the bound; Ctrl-C stops here", plan.Cost, ratio(plan))
}
