package lns

import "slices"

// iteration is one destroy and repair step, with its result.
type iteration[P any] struct {
	params  params
	agents  []int32     // the neighbourhood
	repairs []change[P] // their new paths; empty if the repair failed
	work    int
}

// destroyAndRepair removes a neighbourhood's paths and replans its agents one by one. Their total
// delay may not grow, and slack is what is left of it. The table ends up as it began.
func (im *Improver[P, C]) destroyAndRepair(w *worker[P], it *iteration[P]) {
	it.params = im.bandits.pick(w.Random)
	w.Work, w.Effort, w.PreferOld = 0, it.params.effort.choice, it.params.preferOld.choice
	it.agents, it.repairs = im.selectNeighbourhood(w, it.agents[:0], it.params), it.repairs[:0]
	slack := 0
	for _, a := range it.agents {
		w.Toggle(a, im.paths[a])
		slack += im.delay(a, im.paths[a])
		w.Work += len(im.paths[a]) - 1
	}
	for _, a := range it.agents {
		path := w.Replan(a, slack)
		if path == nil || w.Clock.Err() != nil {
			break
		}
		w.Toggle(a, path)
		it.repairs = append(it.repairs, change[P]{a, path})
		slack -= im.delay(a, path)
		w.Work += 3 * (len(path) - 1)
	}
	w.toggleAll(it.repairs)
	for _, a := range it.agents {
		w.Toggle(a, im.paths[a])
	}
	if len(it.repairs) < len(it.agents) {
		it.repairs = it.repairs[:0]
	}
	it.work = w.Work
}

// selectNeighbourhood picks a delayed agent and some that are related to it, and returns them in the order in which to replan them.
func (im *Improver[P, C]) selectNeighbourhood(w *worker[P], agents []int32, p params) []int32 {
	first, _ := slices.BinarySearch(im.delaySums, 1+w.Random.IntN(im.delaySums[len(im.delaySums)-1]))
	agents = append(agents, int32(first))
	for tries := 0; tries < p.size.choice && len(agents) < p.size.choice; tries++ {
		if member := agents[w.Random.IntN(len(agents))]; p.nearby.choice {
			agents = w.AddNearby(agents, member, p.size.choice)
		} else {
			agents = w.AddBlockers(agents, member, p.size.choice)
		}
	}
	rest := agents[min(w.Random.IntN(4), 1):] // three times in four, the delayed agent stays first
	w.Random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	return agents
}
