// Package lns lowers the cost of a plan for many agents by large neighbourhood search (Li and others, 2021).
// It knows nothing of the map, which it leaves to an [Engine]. A path has an item for each tick, up to its last arrival.
//
//   - lns.go runs the iterations in parallel rounds.
//   - iteration.go picks a neighbourhood of agents, and replans them by prioritised planning.
//   - bandit.go learns the parameters with bandits, much as BALANCE does (Phan and others, 2024).
package lns

import (
	"context"
	"math/rand/v2"

	"github.com/astar/astar/internal/parallel"
	"github.com/astar/astar/internal/watch"
)

// iterationsPerRound is fixed, so that a result does not depend on the number of workers.
const iterationsPerRound = 16

// Engine plans one agent at a time among the paths in a reservation table of its own. It serves one goroutine.
type Engine[P any] interface {
	// Reset empties the table.
	Reset()
	// IsBloated reports whether filling the table afresh would free much memory.
	IsBloated() bool
	// Toggle adds a path that fits, or removes one that was added.
	Toggle(a int32, path P)
	// Fits reports whether a path conflicts with none in the table.
	Fits(path P) bool
	// Commit is called on one engine after some agents' paths have changed in the plan. It reports whether the plan is still legal.
	Commit(agents []int32) bool
	// Replan returns a quick path that is delayed by no more than slack, or nil.
	Replan(a int32, slack int) P
	// AddBlockers is like the paper's agent-based destroy heuristic. Up to a size, it adds the agents
	// that would be in the way of a, if from some tick it took a shortest path to its goal and stayed there.
	AddBlockers(agents []int32, a int32, size int) []int32
	// AddNearby adds the agents met on a random walk from where a loses time, up to a size.
	AddNearby(agents []int32, a int32, size int) []int32
}

// Trial is what an engine knows of the iteration that it is working on.
type Trial[P any] struct {
	Paths     []P // the plan, by agent
	Source    rand.PCG
	Random    *rand.Rand // draws from Source
	Clock     watch.Watch
	Effort    int  // how thoroughly to search, from 0 to Efforts-1, at which Replan returns a quickest path
	PreferOld bool // whether ties between paths go to the one that keeps to the old path
	Work      int  // the engine adds to it; a unit is about the time that Toggle takes for one tick
}

// Improver holds the best plan so far. An iteration removes the paths of a few agents, and replans them among the rest. A round runs
// many iterations in parallel, each on the plan as the round found it, and then applies in order the results that still fit.
type Improver[P ~[]C, C any] struct {
	paths     []P
	cost      int
	seed      uint64
	distances []int // by agent, its cost if it were alone
	delaySums []int // by agent, the running total of the delays, for picking an agent in proportion to its delay

	workers    []*worker[P]
	bandits    paramBandits
	iterations [iterationsPerRound]iteration[P]
	rounds     uint64
}

type worker[P any] struct {
	Engine[P]
	Trial[P]
	changes []change[P] // the paths removed or added since its table was last brought up to date
	isStale bool        // the table must be filled afresh
}

type change[P any] struct {
	agent int32
	path  P
}

// New starts from a plan. The Improver needs a worker before its first round.
func New[P ~[]C, C any](paths []P, distances []int, seed uint64) *Improver[P, C] {
	im := &Improver[P, C]{paths: make([]P, len(paths)), distances: distances, seed: seed}
	im.Restart(paths)
	return im
}

// Restart goes on from another plan. It does not call [Engine.Commit].
func (im *Improver[P, C]) Restart(paths []P) {
	copy(im.paths, paths)
	im.cost, im.bandits = 0, newParamBandits()
	for _, path := range paths {
		im.cost += len(path) - 1
	}
	for _, w := range im.workers {
		w.isStale = true
	}
}

// AddWorker makes an engine and fills its table. It reports whether one more could be kept busy.
func (im *Improver[P, C]) AddWorker(newEngine func(*Trial[P]) Engine[P]) bool {
	w := &worker[P]{Trial: Trial[P]{Paths: im.paths}, isStale: true}
	w.Random = rand.New(&w.Source)
	w.Engine = newEngine(&w.Trial)
	w.catchUp()
	im.workers = append(im.workers, w)
	return len(im.workers) < iterationsPerRound
}

// catchUp brings a worker's table up to date.
func (w *worker[P]) catchUp() {
	if w.isStale || w.IsBloated() {
		w.Reset()
		for a, path := range w.Paths {
			w.Toggle(int32(a), path)
		}
	} else {
		w.toggleAll(w.changes)
	}
	w.changes, w.isStale = w.changes[:0], false
}

func (w *worker[P]) toggleAll(changes []change[P]) {
	for _, c := range changes {
		w.Toggle(c.agent, c.path)
	}
}

// Paths returns the best plan so far. The list is valid until the next Round.
func (im *Improver[P, C]) Paths() []P { return im.paths }

// Cost returns the sum of costs of the best plan so far.
func (im *Improver[P, C]) Cost() int { return im.cost }

// Work returns the work of the last Round, in the units of [Trial.Work].
func (im *Improver[P, C]) Work() (sum int) {
	for i := range im.iterations {
		sum += im.iterations[i].work
	}
	return sum
}

func (im *Improver[P, C]) delay(a int32, path P) int { return len(path) - 1 - im.distances[a] }

// Round runs one round of iterations. If the context ends, the plan stays as it was.
func (im *Improver[P, C]) Round(ctx context.Context) error {
	im.rounds++
	im.delaySums = im.delaySums[:0]
	sum := 0
	for a, path := range im.paths {
		sum += im.delay(int32(a), path)
		im.delaySums = append(im.delaySums, sum)
	}
	if sum == 0 {
		return nil
	}
	for _, w := range im.workers {
		w.Clock = watch.New(ctx)
	}
	err := parallel.For(ctx, len(im.workers), iterationsPerRound, func(worker, i int) {
		w := im.workers[worker]
		w.catchUp()
		w.Source.Seed(im.seed, im.rounds*iterationsPerRound+uint64(i))
		im.destroyAndRepair(w, &im.iterations[i])
	})
	if err != nil {
		return err
	}
	im.workers[0].catchUp() // it may have had no iteration
	for i := range im.iterations {
		it, before := &im.iterations[i], im.cost
		im.apply(it)
		it.params.reward(before-im.cost, it.work)
	}
	return nil
}

// apply accepts an iteration's paths, if they cost no more and still fit after the iterations before it.
func (im *Improver[P, C]) apply(it *iteration[P]) {
	old, gain := make([]change[P], len(it.repairs)), 0
	for i, c := range it.repairs {
		old[i] = change[P]{c.agent, im.paths[c.agent]}
		gain += len(old[i].path) - len(c.path)
	}
	if len(old) == 0 || gain < 0 {
		return
	}
	first, added := im.workers[0], 0
	first.toggleAll(old)
	for ; added < len(old) && first.Fits(it.repairs[added].path); added++ {
		first.Toggle(it.repairs[added].agent, it.repairs[added].path)
	}
	if added < len(old) || !im.commit(it.agents, it.repairs) {
		first.toggleAll(it.repairs[:added])
		first.toggleAll(old)
		if added == len(old) {
			im.commit(it.agents, old)
		}
		return
	}
	im.cost -= gain
	for _, w := range im.workers[1:] {
		// A worker may get no iterations for many rounds.
		if w.isStale = w.isStale || len(w.changes) > len(im.paths)+1024; !w.isStale {
			w.changes = append(append(w.changes, old...), it.repairs...)
		}
	}
}

func (im *Improver[P, C]) commit(agents []int32, changes []change[P]) bool {
	for _, c := range changes {
		im.paths[c.agent] = c.path
	}
	return im.workers[0].Commit(agents)
}
