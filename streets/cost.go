package streets

import (
	"iter"
	"math"
	"strings"

	"github.com/astar/astar/internal/cch"
)

// LastResort is a set of the kinds of road that a route takes only because it has no other way to reach or leave a stop.
//
// A route keeps its length on a [ClosedRoad] down before all else. Next it keeps down how often it enters the
// others: [LocalAccess] counts once, [PrivateRoad] twice and [ClosedAtTimes] eight times. Its Seconds are still the
// true time to drive it.
type LastResort uint8

// The kinds. A gate counts as a road does, and so does a turn that may be banned at the moment. One that surely is banned is never made.
const (
	LocalAccess   LastResort = 1 << iota // for destinations, deliveries or customers only, or a track
	PrivateRoad                          // it needs the owner's leave
	ClosedAtTimes                        // the router has no time, or cannot tell from it
	ClosedRoad                           // by traffic, or at the router's time
	Avoided                              // by the query
)

// String lists the kinds in words, or is empty.
func (l LastResort) String() string {
	var words []string
	for i, kind := range [...]string{"local access", "private", "closed at times", "closed", "avoided"} {
		if l>>i&1 != 0 {
			words = append(words, kind)
		}
	}
	return strings.Join(words, ", ")
}

func (a access) lastResort() LastResort { return LastResort(1) << a >> 1 }

// Costs are whole microseconds or micrometres, so that they add up to the same in any order.
const costsPerUnit = 1e6

func inUnits(cost int64) float64 { return float64(cost) / costsPerUnit }

// A penalty is added to the cost of a route, and never to its time or its length. Each of these outweighs
// the one before, and the first is a detour of 3 days or 275 km.
const (
	turningRoundPenalty = 1 << 38 // at a stop
	entryPenalty        = 1 << 40 // for each level by which a move raises the access
	closedPenalty       = 1 << 41 // for each decimetre

	closedGateDecimetres = 10
	mostClosedDecimetres = 200_000 // that one leg counts, which keeps sums within 64 bits
)

// levels rate each access. Only entries count, so a route that must use such roads is free to choose among them. One that is shut counts by its length.
var levels = [...]int64{local: 1, private: 2, unsure: 8, shut: 0}

// A bill is what some of a route takes.
type bill struct {
	amounts [2]int64 // by Measure
	penalty int64    // or cch.Closed if it is forbidden
	resorts LastResort
}

func (b bill) plus(other bill) bill {
	penalty := int64(cch.Closed)
	if max(b.penalty, other.penalty) != cch.Closed {
		penalty = b.penalty + other.penalty
	}
	return bill{[2]int64{b.amounts[Time] + other.amounts[Time], b.amounts[Distance] + other.amounts[Distance]}, penalty, b.resorts | other.resorts}
}

// cost returns what routes make least, or cch.Closed.
func (now *snapshot) cost(b bill) int64 {
	if b.penalty == cch.Closed {
		return cch.Closed
	}
	return b.amounts[now.by] + b.penalty
}

// passage returns how an arc may be used at the snapshot's time.
func (now *snapshot) passage(a arc) passage {
	w := now.wayOf(a)
	return now.atThisTime(passage{w.access[a.direction()], w.speeds[a.direction()]}, w.timed, a.direction())
}

// atThisTime applies some timed passages to the usual one. Of two that may each hold, it takes the worse.
func (now *snapshot) atThisTime(p passage, timed span, direction int) passage {
	for _, t := range now.timed[timed.first:timed.end] {
		switch holds := now.truths[t.hours]; {
		case int(t.direction) != direction:
		case holds == surely && t.speed == 0:
			p.access = t.access
		case holds == surely:
			p = t.passage
		case holds == maybe && t.access != p.access:
			p.access = min(max(t.access, p.access), unsure)
		}
	}
	return p
}

// legBill gives no segment for free, so that no best route has a needless loop. A closed one takes its usual time.
func (now *snapshot) legBill(l leg) (b bill) {
	const secondsPerMetreAt1kmh = 3.6
	if l.isEmpty() {
		return b
	}
	low, high, p := min(l.from, l.to), max(l.from, l.to), now.passage(l.arc)
	decimetres := 0.0
	for segment := math.Floor(low); segment < high; segment++ {
		metres := (min(high, segment+1) - max(low, segment)) * float64(now.metres[int32(segment)])
		speed := now.traffic.speed(int32(segment), l.arc.direction(), p.speed)
		if speed == 0 || p.access == shut {
			speed, decimetres, b.resorts = p.speed, decimetres+math.Ceil(10*metres), ClosedRoad
		}
		b.amounts[Time] += max(1, int64(metres*secondsPerMetreAt1kmh/float64(speed)*costsPerUnit+0.5))
		b.amounts[Distance] += max(1, int64(metres*costsPerUnit+0.5))
	}
	b.penalty, b.resorts = int64(min(decimetres, mostClosedDecimetres))*closedPenalty, b.resorts|p.access.lastResort()
	return b
}

// turnBill is that of a move, without its arc.
func (now *snapshot) turnBill(index int32) (b bill) {
	m := &now.turns.moves.Items[index]
	in, out := now.turns.arcOf(m.from), now.turns.arcOf(m.to)
	b.amounts[Time] = int64(float64(m.seconds)*costsPerUnit + 0.5)
	level := levels[now.passage(out).access]
	if rule := now.ruleAfter(in); rule != nil && !now.isUTurn(in, out) {
		gate := now.atThisTime(passage{access: rule.access}, rule.timed, in.direction()).access
		if level, b.resorts = max(level, levels[gate]), gate.lastResort(); gate == shut {
			b.penalty = closedGateDecimetres * closedPenalty
		}
	}
	b.penalty += max(level-levels[now.passage(in).access], 0) * entryPenalty
	for _, ban := range now.turns.bansOn(index) {
		switch now.truths[ban.hours] {
		case surely:
			return bill{penalty: cch.Closed}
		case maybe:
			b.penalty, b.resorts = b.penalty+levels[unsure]*entryPenalty, b.resorts|ClosedAtTimes
		case never:
		}
	}
	return b
}

func (now *snapshot) bill(p part) bill {
	b := now.legBill(p.leg)
	if p.move != noMove {
		b = b.plus(now.turnBill(p.move))
	}
	b.penalty += int64(p.entry) * entryPenalty // a part that has one has no move, and so is never forbidden
	if p.boards {
		b.amounts[Time] += int64(now.rules.seconds(boardingDelay) * costsPerUnit)
	}
	if p.turnsRound {
		b.amounts[Time] += int64(now.uTurnSeconds * costsPerUnit)
	}
	return b
}

// eachMoveCost yields the cost of each move onto some arcs.
func (now *snapshot) eachMoveCost(arcs []arc) iter.Seq2[int32, int64] {
	return func(yield func(move int32, cost int64) bool) {
		for _, a := range arcs {
			if !now.isOpen(a) {
				continue
			}
			along := now.legBill(now.wholeLeg(a))
			for move := now.turns.moves.First[a]; move < now.turns.moves.First[a+1]; move++ {
				if !yield(move, now.cost(along.plus(now.turnBill(move)))) {
					return
				}
			}
		}
	}
}
