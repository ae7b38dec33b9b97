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
	rounds  int64 // how many the last ticks with a deadline had time for, times one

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

// window returns how far to look ahead, with so many rounds of work. Each doubling of the work pays for a
// little more. In a crowd a long path meets too many others to be changed, so the window is shorter.
func (an *annealer) window(rounds int) int {
	if rounds == UntilDeadline {
		rounds = int(an.rounds / one)
	}
	s := an.stepper
	crowding, packing := s.guidance.crowding, s.density()*s.density()/one
	least, growth := 8*one-2*crowding-2*packing, (13*one-5*crowding-4*packing)/10
	doublings := int64(bits.Len(uint(max(rounds, 1))) - 1)
	return int(min(max((least+growth*doublings+one/2)/one, minWindow), maxWindow))
}

// improve does so many rounds of work on one core, and at least one, or works on all until the deadline.
func (an *annealer) improve(ctx context.Context, rounds int) {
	s := an.stepper
	an.density = s.density()
	deadline, hasDeadline := ctx.Deadline()
	if rounds != UntilDeadline || !hasDeadline {
		w := an.workers[0]
		w.begin()
		w.anneal(false, func() int64 { return w.roundsDone() / int64(max(rounds, 1)) })
		return
	}
	const spare = 32 // playing the tick takes a little time too
	began := time.Now()
	span := max(deadline.Sub(began)-deadline.Sub(began)/spare, 1)
	an.published.copyPaths(s.plan)
	an.journal, an.workers[0].synced = an.journal[:0], 0
	an.length.Store(0)
	_ = parallel.For(context.Background(), len(an.workers), len(an.workers), func(_, i int) { // it fails only if the context ends
		an.workers[i].annealFor(began, span)
	})
	an.workers[0].catchUp()
	var done int64
	for _, w := range an.workers {
		done += w.roundsDone()
	}
	an.rounds = (3*an.rounds + done) / 4
}

// begin gets a worker ready for a tick.
func (w *worker) begin() {
	s := w.stepper
	if size := s.graph.Len() * w.ticks; len(w.closed) < size {
		w.closed = make([]uint32, size)
	}
	w.work, w.tries, w.order, w.firmUntil = 0, 0, w.order[:0], w.firmUntil[:0]
	for a := range s.count() {
		w.order, w.firmUntil = append(w.order, a), append(w.firmUntil, s.agents[a].committed)
	}
}

// roundsDone returns the work of this tick in rounds, times one. A round tries each agent at least once, and expands some labels for each.
func (w *worker) roundsDone() int64 {
	const labelsAnAgent = 20
	return one * min(w.tries, w.work/labelsAnAgent) / int64(max(w.count(), 1))
}

// annealFor works for a span of time, and does at least its share of one round.
func (w *worker) annealFor(began time.Time, span time.Duration) {
	const workBetweenLooks = 256 // at the clock
	s, an := w.stepper, &w.stepper.annealer
	if w.plan != s.plan {
		an.mutex.RLock()
		w.copyPaths(&an.published)
		w.synced = len(an.journal)
		an.mutex.RUnlock()
		w.layOut(s.graph.Places, s.ticks)
		defer w.removeAll()
	}
	w.begin()
	var elapsed, nextLook int64
	w.anneal(len(an.workers) > 1, func() int64 {
		if w.work >= nextLook {
			nextLook, elapsed = w.work+workBetweenLooks, int64(one*(float64(time.Since(began))/float64(span)))
		}
		return min(elapsed, w.roundsDone()*int64(len(an.workers)))
	})
}

func (p *plan) copyPaths(from *plan) {
	p.ticks, p.states, p.costs = from.ticks, append(p.states[:0], from.states...), append(p.costs[:0], from.costs...)
}

// anneal tries changes until progress has gone from 0 to one, or no agent has any regret. It takes the agents in turn, in a random order.
func (w *worker) anneal(isShared bool, progress func() int64) {
	const hot, cold = 3 * one / 10, one / 10 // the mean rise in cost that is accepted, in waits
	s := w.stepper
	for hasRegret := true; hasRegret; {
		hasRegret = false
		for i := range w.order {
			j := i + w.intN(len(w.order)-i)
			a := w.order[j]
			w.order[i], w.order[j] = a, w.order[i]
			if int(s.agents[a].committed) == w.ticks-1 {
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
			temperature := baseWeight * waitWeight * (hot*(one-done) + cold*done) / one
			if w.try(a, temperature*w.exponential()/one/one) && isShared && (len(w.queue) > 1 || !slices.Equal(w.path(a), w.oldStates)) {
				w.publish()
			}
			w.work, w.tries = w.work+1, w.tries+1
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
