package mapf

import (
	"math"
	"math/rand/v2"

	"github.com/astar/astar/internal/watch"
)

// worker does an Improver's tasks, on a timetable of its own.
type worker struct {
	*router
	im        *Improver
	clock     watch.Watch
	source    rand.PCG
	random    *rand.Rand
	isLoyal   bool
	mostSpans int    // before a refill
	owners    roster // by goal
}

func newWorker(im *Improver) *worker {
	w := &worker{router: newRouter(newTimetable(im.floor)), im: im, owners: make(roster, len(im.floor.exits))}
	w.random = rand.New(&w.source)
	for a, goal := range im.goals {
		w.owners.set(goal, agentID(a))
	}
	w.refill()
	return w
}

// refill makes the timetable afresh, which frees the memory of paths that are gone.
func (w *worker) refill() {
	w.timetable = newTimetable(w.im.floor)
	w.toggleAll(w.im.paths)
	w.mostSpans = 2*w.spans + 1024
}

// catchUp follows the last round's changes. The first worker's timetable has them already.
func (w *worker) catchUp() {
	switch {
	case w.spans > w.mostSpans:
		w.refill()
	case w != w.im.workers[0]:
		for _, c := range w.im.changes {
			w.toggle(c.old)
			w.toggle(c.new)
		}
	}
}

// attempt leaves the timetable as it found it.
func (w *worker) attempt(t *task) {
	t.tactic = w.im.tactics.pick(w.random)
	w.work, w.beam, w.isLoyal = 0, t.tactic.beam.choice, t.tactic.isLoyal.choice
	t.agents = w.gather(t.agents[:0], t.tactic)
	t.paths = t.paths[:0]
	slack := 0
	for _, a := range t.agents {
		w.toggle(w.im.paths[a])
		slack += w.im.paths[a].cost() - w.im.distances[a]
		w.work += w.im.paths[a].cost()
	}
	for _, a := range t.agents {
		path := w.route(a, slack)
		if path == nil {
			break
		}
		w.toggle(path)
		t.paths = append(t.paths, path)
		slack -= path.cost() - w.im.distances[a]
		w.work += 3 * path.cost()
	}
	w.toggleAll(t.paths)
	for _, a := range t.agents {
		w.toggle(w.im.paths[a])
	}
	if len(t.paths) < len(t.agents) {
		t.paths = t.paths[:0]
	}
	t.work = w.work
}

// route returns a quickest path that is delayed by no more than slack, or nil.
func (w *worker) route(a agentID, slack int) Path {
	fd, distance := w.im.fields[a], w.im.distances[a]
	earliest, latest := max(distance, w.freeFrom(fd.goal)), distance+slack
	if earliest > latest || w.clock.Err() != nil {
		return nil
	}
	if arrival, ok := w.spread(w.im.starts[a], fd, earliest, latest); ok {
		return w.trace(a, arrival)
	}
	return nil
}

// trace picks one of the quickest paths, back from the goal.
func (w *worker) trace(a agentID, arrival int) Path {
	path := make(Path, arrival+1)
	path[arrival] = w.im.goals[a]
	for tick := arrival - 1; tick >= 0; tick-- {
		least, chance := math.MaxInt, w.source.Uint64()
		for sources := w.sources(path[tick+1], tick); sources != 0; sources = sources.rest() {
			d := sources.first()
			from := w.floor.source(path[tick+1], d)
			if dislike := w.dislike(a, from, d, tick) + int(chance%128); dislike < least {
				least, path[tick] = dislike, from
			}
			chance /= 128
		}
	}
	return path
}

// dislike ranks the moves of equal paths, by how likely they are to get in the way of others.
func (w *worker) dislike(a agentID, from Cell, d direction, tick int) (dislike int) {
	if owner := w.owners.at(from); owner != nobody && owner != a && tick >= w.im.distances[owner] {
		dislike += 512 // it could be home by now
	}
	if w.isLoyal && from != w.im.paths[a].at(tick) {
		dislike += 256
	}
	if d == wait {
		dislike += 64 // so the waits come early, at the start
	}
	return dislike
}
