package mapf

// bandit shares work among tactics by what each has lately gained for its work.
// It counts in whole numbers, so that its picks are the same on every machine.
type bandit []arm

// arm holds moving averages of a tactic's tasks.
type arm struct{ gain, work uint64 }

const (
	banditUnit   = 1 << 16
	banditMemory = 64 // the tasks that an average looks back over
)

func newBandit(arms int) bandit {
	b := make(bandit, arms)
	for i := range b {
		b[i] = arm{banditUnit, 1000 * banditUnit}
	}
	return b
}

func (b bandit) reward(i, gain, work int) {
	a := &b[i]
	a.gain += uint64(gain)*banditUnit/banditMemory - a.gain/banditMemory
	a.work += uint64(work)*banditUnit/banditMemory - a.work/banditMemory
}

func (a arm) weight() uint64 { return 1 + a.gain<<20/(1+a.work/banditUnit) }

// pick turns a random number into a tactic.
func (b bandit) pick(random uint64) int {
	var sum uint64
	for _, a := range b {
		sum += a.weight()
	}
	floor := sum / uint64(len(b)) / 16
	rest := random >> 8 % (sum + floor*uint64(len(b)))
	for i, a := range b {
		if rest < a.weight()+floor {
			return i
		}
		rest -= a.weight() + floor
	}
	return 0
}
