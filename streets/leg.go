package streets

import (
	"math"

	"github.com/astar/astar/internal/cch"
)

// A leg is some or all of an arc. Its ends are places in the course: 7.25 is a quarter of the way along segment 7.
type leg struct {
	arc      arc
	from, to float64
}

func (n *network) wholeLeg(a arc) leg {
	return leg{a, float64(n.tailStop(a)), float64(n.headStop(a))}
}

// legBetween returns the leg between two places on an edge.
func legBetween(edge int32, from, to float64) leg {
	if to < from {
		return leg{arcOf(edge, backward), from, to}
	}
	return leg{arcOf(edge, forward), from, to}
}

func (l leg) isEmpty() bool { return l.from == l.to }

// turnsRound reports whether one of some legs goes back the way that the one before it came.
func (n *network) turnsRound(legs []leg, i int) bool {
	return i > 0 && n.heading(legs[i].arc) == n.heading(legs[i-1].arc.reverse())
}

// Costs are whole microseconds or micrometres, so that they add up to the same in any order.
const costsPerUnit = 1e6

// cost returns a leg's, or cch.Closed. No segment is free, so that no best route has a needless loop.
func (m *moment) cost(l leg, by Measure) (cost int64) {
	const secondsPerMetreAt1kmh = 3.6
	low, high := min(l.from, l.to), max(l.from, l.to)
	usual := m.wayOf(l.arc).speeds[l.arc.direction()]
	for segment := math.Floor(low); segment < high && !l.isEmpty(); segment++ {
		speed := m.traffic.speed(int32(segment), l.arc.direction(), usual)
		if speed == 0 {
			return cch.Closed
		}
		amount := (min(high, segment+1) - max(low, segment)) * float64(m.metres[int32(segment)])
		if by == Time {
			amount *= secondsPerMetreAt1kmh / float64(speed)
		}
		cost += max(1, int64(math.Round(amount*costsPerUnit)))
	}
	return cost
}
