package lns

import "math/rand/v2"

// Efforts is the number of values of [Trial.Effort].
const Efforts = 3

// paramBandits learns each parameter of an iteration, because no one setting suits every map and every stage of the search.
type paramBandits struct {
	sizes     bandit[int]  // of the neighbourhood
	nearby    bandit[bool] // whether it grows by Engine.AddNearby, or else by Engine.AddBlockers
	efforts   bandit[int]
	preferOld bandit[bool]
}

// params is the arm that each bandit picked for one iteration.
type params struct {
	size, effort      *arm[int]
	nearby, preferOld *arm[bool]
}

func newParamBandits() paramBandits {
	return paramBandits{newBandit(2, 3, 5, 8, 16), newBandit(false, true), newBandit(0, 1, Efforts-1), newBandit(false, true)}
}

func (b *paramBandits) pick(r *rand.Rand) params {
	return params{b.sizes.pick(r), b.efforts.pick(r), b.nearby.pick(r), b.preferOld.pick(r)}
}

func (p params) reward(gain, work int) {
	p.size.reward(gain, work)
	p.effort.reward(gain, work)
	p.nearby.reward(gain, work)
	p.preferOld.reward(gain, work)
}

// bandit is a multi-armed bandit. It favours the arms that have lately gained most for their work.
// It uses only integers, so that its picks are the same on every machine.
type bandit[T any] []arm[T]

type arm[T any] struct {
	choice     T
	gain, work uint64 // moving averages, in banditUnits
}

const (
	banditUnit   = 1 << 16
	banditWindow = 256 // how many rewards a moving average looks back over
)

func newBandit[T any](choices ...T) bandit[T] {
	b := make(bandit[T], len(choices))
	for i, choice := range choices {
		b[i] = arm[T]{choice, banditUnit / 16, 64 * banditUnit}
	}
	return b
}

func (a *arm[T]) reward(gain, work int) {
	a.gain += uint64(gain)*banditUnit/banditWindow - a.gain/banditWindow
	a.work += uint64(work)*banditUnit/banditWindow - a.work/banditWindow
}

func (a *arm[T]) rate() uint64 { return 1 + a.gain<<20/(1+a.work/banditUnit) }

// pick draws an arm by roulette, so that its share of the work follows the square of its rate. Every arm keeps a small share.
func (b bandit[T]) pick(random *rand.Rand) *arm[T] {
	const minShare = 1 << 11
	var best, total uint64
	for i := range b {
		best = max(best, b[i].rate())
	}
	picked := &b[0]
	for i := range b {
		rate := b[i].rate() << 8 / best
		weight := 1 + (rate*rate+minShare)<<24/(1+b[i].work/banditUnit)
		total += weight
		if random.Uint64N(total) < weight {
			picked = &b[i]
		}
	}
	return picked
}
