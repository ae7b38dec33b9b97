package mapf

import "slices"

// demand is a delay for an agent: the ticks by which it arrives later than it could alone.
type demand struct {
	agent agentID
	delay int
}

// core says that in every plan, at least one of some agents has the delay given, or more. Such delays hit it.
type core []demand

func (c core) placeOf(a agentID) int {
	return slices.IndexFunc(c, func(d demand) bool { return d.agent == a })
}

// implies reports whether all delays that hit c hit the other too.
func (c core) implies(other core) bool {
	for _, d := range c {
		if i := other.placeOf(d.agent); i < 0 || other[i].delay > d.delay {
			return false
		}
	}
	return true
}

func (c core) bytes() int64 {
	const demandBytes, copies = 16, 8 // the hitter makes those as it branches
	return copies * (sliceBytes + demandBytes*int64(len(c)))
}

// coreOf takes demands that cannot all be met. It drops agents and lengthens delays for as long
// as a little work shows that they still cannot, so that one core rules out much.
func (d *drafter) coreOf(culprits []demand, hints []Path, work int64) core {
	for _, suspect := range slices.Clone(culprits) {
		i := slices.Index(culprits, suspect)
		if i < 0 || len(culprits) <= 2 {
			continue
		}
		result := d.meet(slices.Delete(slices.Clone(culprits), i, i+1), hints, work)
		if result.culprits != nil {
			culprits = result.culprits
		}
	}
	// Short delays come first, while the MDDs are small.
	slices.SortStableFunc(culprits, func(a, b demand) int { return a.delay - b.delay })
	for i := range culprits {
		d.lengthen(culprits, i, hints, work)
	}
	for i := range culprits {
		culprits[i].delay++
	}
	return culprits
}

// lengthen raises one delay as far as the demands still cannot be met, in steps that double and then halve.
func (d *drafter) lengthen(demands []demand, i int, hints []Path, work int64) {
	// Perhaps no delay is enough for this agent, and MDDs grow with the cube of it. A later core can go further.
	const reach = 16
	tooShort, enough := demands[i].delay, 2*demands[i].delay+reach
	for step := 1; tooShort+1 < enough; step *= 2 {
		demands[i].delay = min(tooShort+step, (tooShort+enough)/2)
		result := d.meet(demands, hints, work)
		if result.culprits != nil {
			tooShort = demands[i].delay
		} else {
			enough = demands[i].delay
		}
	}
	demands[i].delay = tooShort
}
