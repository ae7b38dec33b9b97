package mapf

import "math/rand/v2"

// No one way to go about a task suits every map and every stage, so each part of it is learned.

// gatherer adds to a group, up to a size, some agents that have to do with one of its members.
type gatherer func(w *worker, group []agentID, member agentID, size int) []agentID

type tactics struct {
	sizes     bandit[int] // the most agents in a group
	gatherers bandit[gatherer]
	beams     bandit[int]  // of the router
	loyalties bandit[bool] // of equal paths, take one that keeps to the old
}

// tactic is one pick from each of the tactics.
type tactic struct {
	size, beam *arm[int]
	gatherer   *arm[gatherer]
	isLoyal    *arm[bool]
}

func newTactics() tactics {
	return tactics{
		sizes:     newBandit(2, 3, 5, 8, 16),
		gatherers: newBandit[gatherer]((*worker).addBlockers, (*worker).addBystanders),
		beams:     newBandit(12, 32, 0),
		loyalties: newBandit(false, true),
	}
}

func (t *tactics) pick(r *rand.Rand) tactic {
	return tactic{t.sizes.pick(r), t.beams.pick(r), t.gatherers.pick(r), t.loyalties.pick(r)}
}

func (t tactic) reward(gain, work int) {
	t.size.reward(gain, work)
	t.beam.reward(gain, work)
	t.gatherer.reward(gain, work)
	t.isLoyal.reward(gain, work)
}
