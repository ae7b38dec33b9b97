package timed

import (
	"context"
	"slices"

	"github.com/astar/astar/internal/lns"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/watch"
)

// Improver lowers a plan's cost by large neighbourhood search.
type Improver struct {
	*lns.Improver[Path, roadmap.Pose]
	// Changes to a few paths cannot undo a jam. So a very poor plan is also made afresh, with half of the work.
	afresh *prioritised
}

// Round runs one round of iterations. If the context ends, the plan is still legal.
func (im *Improver) Round(ctx context.Context) error {
	if err := im.Improver.Round(ctx); err != nil || im.afresh == nil {
		return err
	}
	if !im.afresh.advance(ctx, im.afresh.Work+im.Work(), im.Cost()) || im.afresh.Work > maxWork {
		im.afresh = nil
	} else if len(im.afresh.waiting) == 0 {
		im.Restart(im.afresh.Paths)
		im.afresh = nil
	}
	return watch.Err(ctx)
}

// NewImprover starts from a legal plan for the problem, whose paths end at their last arrivals. It takes fewer workers if memory is short.
func (p *Problem) NewImprover(ctx context.Context, paths []Path, workers int) (*Improver, error) {
	planBytes, tableBytes := 2*poseBytes*int64(sumOfCosts(paths)), reservationBytes*int64(p.graph.Places)
	for a, path := range paths {
		eachHold(p.graph, agentID(a), path, func(node, hold) { tableBytes += holdBytes })
	}
	if err := p.checkMemory(planBytes + tableBytes); err != nil {
		return nil, err
	}
	// The limit on a search must not depend on the workers, or the result would.
	searchBytes := min(p.spareMemory-planBytes-tableBytes, max(4*tableBytes, 1<<20))
	im, spare := &Improver{Improver: lns.New(paths, p.distances, p.options.Seed)}, p.spareMemory-planBytes-tableBytes-searchBytes
	if im.Cost()-p.LowerBound > p.LowerBound/2 {
		spare /= 2
		im.afresh = newPrioritised(p, spare)
	}
	workers = int(min(int64(workers), 1+spare/(1+tableBytes+searchBytes)))
	newWorker := func(t *lns.Trial[Path]) lns.Engine[Path] {
		workers--
		return &worker{sipp{reservations: reservations{Problem: p}, Trial: t, maxLabels: int(min(searchBytes/labelBytes, 1<<30))}}
	}
	for hasRoom := true; hasRoom; {
		if err := watch.Err(ctx); err != nil {
			return nil, err
		}
		hasRoom = im.AddWorker(newWorker) && workers > 0
	}
	return im, nil
}

// worker is the roadmap's [lns.Engine].
type worker struct{ sipp }

// IsBloated implements [lns.Engine]. A hold that is removed leaves its room to the next.
func (*worker) IsBloated() bool { return false }

// Commit implements [lns.Engine]. Fits has already checked every rule.
func (*worker) Commit([]agentID) bool { return true }

// addHolders adds the agents that hold a place at some time from one tick until just before another, latest first, while there is room.
func (w *worker) addHolders(agents []agentID, place node, from, until int32, size int) []agentID {
	w.Work++
	holds := w.holds[place]
	for i := firstAfter(holds, until-1) - 1; i >= 0 && holds[i].until > from && len(agents) < size; i-- {
		if !slices.Contains(agents, holds[i].agent) {
			agents = append(agents, holds[i].agent)
		}
	}
	return agents
}

// AddBlockers implements [lns.Engine].
func (w *worker) AddBlockers(agents []agentID, a agentID, size int) []agentID {
	path := w.Paths[a]
	agents = w.addHolders(agents, w.goals[a], int32(w.distances[a]), forever, size)
	tick := int32(w.Random.IntN(len(path)) * w.Random.IntN(2))
	for at, arc := range w.quickestWay(a, path[tick], w.Random) {
		setOff := tick + at.Heading.TurnsTo(arc.Heading)
		tick = setOff + int32(arc.Ticks)
		if ahead := w.holdAt(arc.To, setOff); ahead != nil && ahead.next == at.Node { // it would be a swap
			setOff--
		}
		if agents = w.addHolders(agents, arc.To, setOff+1, tick+1, size); len(agents) == size {
			break
		}
	}
	return agents
}

// AddNearby implements [lns.Engine].
func (w *worker) AddNearby(agents []agentID, a agentID, size int) []agentID {
	path, f := w.Paths[a], &w.fields[a]
	tick := w.Random.IntN(len(path))
	for range cost(path) {
		if tick = (tick + 1) % cost(path); f.estimate(path[tick+1]) >= f.estimate(path[tick]) {
			break
		}
	}
	at := path[tick].Node
	for range 4 * size {
		exits, ticks := w.graph.Exits.Row(at), 1
		if i := w.Random.IntN(len(exits) + 1); i < len(exits) {
			at, ticks = exits[i].To, int(exits[i].Ticks)
		}
		when := int32(max(tick+w.Random.IntN(4*ticks+1)-2*ticks, 0))
		agents = w.addHolders(agents, at, when, when+1, size)
	}
	return agents
}
