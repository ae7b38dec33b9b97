package mapf

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/astar/astar/internal/watch"
)

// tasksPerRound is fixed, so that a result does not depend on the number of workers.
const tasksPerRound = 16

// Improver makes a plan better by large neighbourhood search (Li and others, 2021): it lifts
// a few agents out, and routes them again among the rest. A round tries many such tasks, each against
// the plan as the round found it, and then applies in order those that still fit.
type Improver struct {
	*Problem
	paths   []Path
	cost    int
	history history
	delays  []int // by agent, the sum of its delay and of those before it

	workers []*worker
	changes []change // since the workers' timetables were last brought up to date
	tactics tactics
	tasks   [tasksPerRound]task
	rounds  uint64
}

// task is one try at a better plan.
type task struct {
	tactic tactic
	agents []agentID
	paths  []Path // for those agents; empty if it failed
	work   int
}

type change struct{ old, new Path }

// NewImprover starts from a plan for the problem. It takes fewer workers if memory is short.
func (p *Problem) NewImprover(ctx context.Context, paths []Path, workers int) (*Improver, error) {
	im := &Improver{Problem: p, paths: slices.Clone(paths), cost: sumOfCosts(paths), tactics: newTactics()}
	im.history.reset(paths)
	for len(im.workers) < min(workers, tasksPerRound) {
		im.workers = append(im.workers, newWorker(im))
		if p.checkMemory(4*im.bytes()) != nil { // one more, and room for each to grow
			break
		}
	}
	if err := p.checkMemory(im.bytes()); err != nil {
		return nil, err
	}
	radius := 2*len(im.history) + spanTicks
	err := im.share(ctx, len(p.fields), func(w *worker, a int) { p.fields[a].freeze(radius, w.waves[0]) })
	return im, err
}

func (im *Improver) bytes() int64 {
	return 8*int64(len(im.history))*int64(len(im.paths)) + int64(len(im.workers))*im.workers[0].bytes()
}

// share does some jobs on all the workers, unless the context ends first.
func (im *Improver) share(ctx context.Context, jobs int, do func(w *worker, job int)) error {
	var next atomic.Int64
	run := func(w *worker) {
		w.catchUp()
		w.clock = watch.New(ctx)
		for job := int(next.Add(1) - 1); job < jobs && w.clock.Err() == nil; job = int(next.Add(1) - 1) {
			do(w, job)
		}
	}
	var others sync.WaitGroup
	for _, w := range im.workers[1:] {
		others.Add(1)
		go func() {
			defer others.Done()
			run(w)
		}()
	}
	run(im.workers[0])
	others.Wait()
	im.changes = im.changes[:0]
	return watch.Err(ctx)
}

// Paths returns the best plan so far. The list is valid until the next Round.
func (im *Improver) Paths() []Path { return im.paths }

// Cost returns the sum of costs of the best plan so far.
func (im *Improver) Cost() int { return im.cost }

// Round tries for a better plan. If the context ends, it changes nothing.
func (im *Improver) Round(ctx context.Context) error {
	im.rounds++
	im.sumDelays()
	err := im.share(ctx, tasksPerRound, func(w *worker, i int) {
		w.source.Seed(im.options.Seed, im.rounds*tasksPerRound+uint64(i))
		w.attempt(&im.tasks[i])
	})
	if err != nil {
		return err
	}
	for i := range im.tasks {
		t, before := &im.tasks[i], im.cost
		im.apply(t)
		t.tactic.reward(before-im.cost, t.work)
	}
	return nil
}

func (im *Improver) sumDelays() {
	im.delays = im.delays[:0]
	sum := 0
	for a, path := range im.paths {
		sum += path.cost() - im.distances[a]
		im.delays = append(im.delays, sum)
	}
}

// apply takes up a task's paths, if they are no worse and still fit after the tasks before it.
func (im *Improver) apply(t *task) {
	if len(t.paths) == 0 {
		return
	}
	old := make([]Path, len(t.agents))
	for i, a := range t.agents {
		old[i] = im.paths[a]
	}
	gain := sumOfCosts(old) - sumOfCosts(t.paths)
	table := im.workers[0].timetable
	if gain < 0 || !table.replace(old, t.paths) {
		return
	}
	im.setPaths(t.agents, t.paths)
	if im.options.NoRotations && im.history.rotates(t.agents) {
		table.replace(t.paths, old)
		im.setPaths(t.agents, old)
		return
	}
	im.cost -= gain
	for i := range old {
		im.changes = append(im.changes, change{old[i], t.paths[i]})
	}
}

func (im *Improver) setPaths(agents []agentID, paths []Path) {
	for i, a := range agents {
		im.paths[a] = paths[i]
		im.history.set(a, paths[i])
	}
}
