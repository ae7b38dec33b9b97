package mapf

import (
	"context"

	"github.com/astar/astar/internal/lns"
	"github.com/astar/astar/internal/parallel"
)

// Improver lowers a plan's cost by large neighbourhood search.
type Improver = lns.Improver[Path, Cell]

// worker is the grid's [lns.Engine].
type worker struct {
	*Problem
	*lns.Trial[Path]
	*spaceTimeSearch
	configs    *configurations // the plan by tick, which all workers share
	goalOwners cellTable       // by cell, the agent whose goal it is
	maxBlocks  int             // the size at which the table is rebuilt, or 0 while it is being filled
}

// NewImprover starts from a plan for the problem. It takes fewer workers if memory is short.
func (p *Problem) NewImprover(ctx context.Context, paths []Path, workers int) (*Improver, error) {
	im, configs, goalOwners := lns.New(paths, p.distances, p.options.Seed), new(configurations), make(cellTable, len(p.graph.exits))
	configs.reset(paths)
	for a, goal := range p.goals {
		goalOwners.set(goal, agentID(a))
	}
	var all []*worker
	newWorker := func(t *lns.Trial[Path]) lns.Engine[Path] {
		all = append(all, &worker{p, t, newSpaceTimeSearch(newReservationTable(p.graph)), configs, goalOwners, 0})
		return all[len(all)-1]
	}
	bytes := func() int64 { return 8*int64(len(*configs))*int64(len(paths)) + int64(len(all))*all[0].bytes() }
	for hasRoom := true; hasRoom; { // it leaves room for one more worker, and for each table to grow
		hasRoom = im.AddWorker(newWorker) && len(all) < workers && p.checkMemory(4*bytes()) == nil
	}
	if err := p.checkMemory(bytes()); err != nil {
		return nil, err
	}
	radius := 2*len(*configs) + blockTicks
	return im, parallel.For(ctx, len(all), len(p.fields), func(worker, a int) { p.fields[a].freeze(radius, all[worker].sets[0]) })
}

// Reset implements [lns.Engine].
func (w *worker) Reset() { w.reservationTable, w.maxBlocks = newReservationTable(w.graph), 0 }

// IsBloated implements [lns.Engine]. The table keeps the blocks that only old paths used.
func (w *worker) IsBloated() bool {
	if w.maxBlocks == 0 {
		w.maxBlocks = 2*w.blocks + 1024
	}
	return w.blocks > w.maxBlocks
}

// Toggle implements [lns.Engine].
func (w *worker) Toggle(_ agentID, p Path) { w.toggle(p) }

// Fits implements [lns.Engine].
func (w *worker) Fits(p Path) bool { return w.fits(p) }

// Commit implements [lns.Engine]. The table knows nothing of rotations, so they are found here.
func (w *worker) Commit(agents []agentID) bool {
	for _, a := range agents {
		w.configs.set(a, w.Paths[a])
	}
	return !w.options.NoRotations || !w.configs.hasRotation(agents)
}
