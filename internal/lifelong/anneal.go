package lifelong

import (
	"context"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/astar/astar/internal/parallel"
)

// The window has between so many ticks.
const minWindow, maxWindow = 4, 24

// annealer improves the plan by simulated annealing.
//
// On several cores, each worker has a copy of the plan. It publishes a change that it keeps, unless another worker
// has meanwhile published one that clashes with it. So workers never wait for each other's searches.
type annealer struct {
	stepper *Stepper
	workers []*worker // the first works on the Stepper's own plan
	density int64
	rounds  int // how many the last ticks with a deadline had time for

	mutex     sync.RWMutex
	published plan         // only its states and costs
	journal   []agentID    // the agents whose published paths have changed
	length    atomic.Int64 // of the journal
}

func (an *annealer) init(s *Stepper) {
	an.stepper = s
	for i := range s.options.Workers {
		w := &worker{stepper: s, plan: s.plan}
		if i > 0 {
			w.plan = &plan{noRotations: s.noRotations}
		}
		w.random.Seed(s.options.Seed, uint64(i))
		an.workers = append(an.workers, w)
	}
}

// window returns how far to look ahead, with so many rounds of work.
func (an *annealer) window(rounds int) int {
	if rounds == UntilDeadline {
		rounds = an.rounds
	}
	rho := float64(an.stepper.density()) / one
	return min(max(int(P.W+(P.W1-P.W)*rho+0.5+float64(bits.Len(uint(max(rounds, 1)))-1)*(P.G+(P.G1-P.G)*rho)), minWindow), maxWindow)
}

// improve does so many rounds of work on one core, and at least one, or works on all until the deadline.
func (an *annealer) improve(ctx context.Context, rounds int) {
	s := an.stepper
	an.density = s.density()
	round := int64(len(s.agents)) * int64(P.Work)
	deadline, hasDeadline := ctx.Deadline()
	if rounds != UntilDeadline || !hasDeadline {
		w, total := an.workers[0], int64(max(rounds, 1))*round
		w.begin()
		w.anneal(false, func() int64 { return one * w.work / total })
		return
	}
	began := time.Now()
	const spare = 32 // playing the tick takes a little time too
	span := max(deadline.Sub(began)-deadline.Sub(began)/spare, 1)
	an.published.copyPaths(s.plan)
	an.journal = an.journal[:0]
	an.length.Store(0)
	_ = parallel.For(context.Background(), len(an.workers), len(an.workers), func(_, i int) { // it fails only if the context ends
		w, elapsed := an.workers[i], int64(0)
		if i > 0 {
			an.mutex.RLock()
			w.copyPaths(&an.published)
			w.synced = len(an.journal)
			an.mutex.RUnlock()
			w.layOut(s.graph.Places, s.ticks)
			defer w.removeAll()
		} else {
			w.synced = 0
		}
		w.begin()
		nextLook := int64(0)
		w.anneal(len(an.workers) > 1, func() int64 {
			const workBetweenLooks = 256 // at the clock
			if w.work >= nextLook {
				nextLook, elapsed = w.work+workBetweenLooks, int64(one*min(time.Since(began), span)/span)
			}
			return min(elapsed, one*w.work*int64(len(an.workers))/round)
		})
	})
	an.workers[0].catchUp()
	var work int64
	for _, w := range an.workers {
		work += w.work
	}
	an.rounds = (3*an.rounds + int(work/max(round, 1)) + 2) / 4
}

func (p *plan) copyPaths(from *plan) {
	p.ticks, p.states, p.costs = from.ticks, append(p.states[:0], from.states...), append(p.costs[:0], from.costs...)
}

// anneal tries changes until progress has gone from 0 to one, or no agent has any regret. It takes the agents in turn, in a random order.
func (w *worker) anneal(isShared bool, progress func() int64) {
	s := w.stepper
	for hasRegret := true; hasRegret; {
		hasRegret = false
		for i := range w.order {
			j := i + w.intN(len(w.order)-i)
			a := w.order[j]
			w.order[i], w.order[j] = a, w.order[i]
			if int(s.agents[a].committed) == w.ticks-1 || w.costs[a] == 0 && w.intN(one) >= int(fx(P.Zero)) {
				continue
			}
			done := progress()
			if done >= one {
				return
			}
			if isShared && int(s.annealer.length.Load()) != w.synced {
				s.annealer.mutex.RLock()
				w.catchUp()
				s.annealer.mutex.RUnlock()
			}
			hasRegret = hasRegret || w.costs[a] > 0
			temperature := 16 * waitWeight * (fx(P.T0)*(one-done) + fx(P.T1)*done) / one
			if w.try(a, temperature*w.exponential()/one/one) && isShared && (len(w.queue) > 1 || !slices.Equal(w.path(a), w.oldStates)) {
				w.publish()
			}
			w.work++
		}
	}
}

// exponential returns a random number with about the exponential distribution, whose mean is one.
func (w *worker) exponential() int64 {
	const ln2 = 710
	chance := w.random.Uint64()
	return ln2 * (int64(bits.LeadingZeros64(chance))*one + int64(chance%one)) / one
}

// catchUp takes in the paths that others have published.
func (w *worker) catchUp() {
	an := &w.stepper.annealer
	news := an.journal[w.synced:]
	for _, a := range news {
		w.remove(a)
	}
	for _, a := range news {
		copy(w.path(a), an.published.path(a))
		w.costs[a] = an.published.costs[a]
		w.insert(a)
	}
	w.synced = len(an.journal)
}

// publish shares the change that the worker has just kept, or drops it if it no longer fits.
func (w *worker) publish() {
	an := &w.stepper.annealer
	an.mutex.Lock()
	defer an.mutex.Unlock()
	if w.synced != len(an.journal) && !w.rebase() {
		return
	}
	for _, a := range w.queue {
		copy(an.published.path(a), w.path(a))
		an.published.costs[a] = w.costs[a]
	}
	an.journal = append(an.journal, w.queue...)
	w.synced = len(an.journal)
	an.length.Store(int64(w.synced))
}

// rebase puts the last change on top of those that others have published meanwhile, and reports whether it fits there.
func (w *worker) rebase() bool {
	an := &w.stepper.annealer
	fits := true
	for _, a := range w.queue {
		w.remove(a)
		fits = fits && !slices.Contains(an.journal[w.synced:], a)
	}
	inserted := 0
	if fits {
		w.catchUp()
		for ; inserted < len(w.queue) && w.fits(w.path(w.queue[inserted])); inserted++ {
			w.insert(w.queue[inserted])
		}
		if inserted == len(w.queue) {
			return true
		}
	}
	for _, a := range w.queue[:inserted] {
		w.remove(a)
	}
	for i, a := range w.queue {
		copy(w.path(a), w.oldStates[i*w.ticks:])
		w.costs[a] = an.published.costs[a]
		w.insert(a)
	}
	w.catchUp()
	return false
}
