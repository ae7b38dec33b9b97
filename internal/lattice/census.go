package lattice

import (
	"cmp"
	"math"
	"slices"
)

// census counts the open cells by their cost, rounded down to five significant bits, cheapest first.
type census []tally

type tally struct {
	cost  float64
	cells int
}

func (c *census) add(cost float64, cells int) {
	const droppedBits = 48
	if math.IsInf(cost, 1) || cells == 0 {
		return
	}
	cost = math.Float64frombits(math.Float64bits(cost) >> droppedBits << droppedBits)
	i, found := slices.BinarySearchFunc(*c, cost, func(t tally, cost float64) int { return cmp.Compare(t.cost, cost) })
	if !found {
		*c = slices.Insert(*c, i, tally{cost: cost})
	}
	(*c)[i].cells += cells
	if (*c)[i].cells == 0 {
		*c = slices.Delete(*c, i, i+1)
	}
}

// median returns the middle cost, or 0 if there are no cells.
func (c census) median() float64 {
	above := 0
	for _, t := range c {
		above += t.cells
	}
	below := 0
	for _, t := range c {
		below, above = below+t.cells, above-t.cells
		if below >= above {
			return t.cost
		}
	}
	return 0
}

// rate returns a cost for each unit of length, and a saving, such that no path costs less
// than rate × its length - saving. No step is longer than longest.
//
// The cheapest cost is such a rate. But where only a few cells are that cheap, a higher
// rate less all that they could save is a far better bound for a path of the given length.
func (c census) rate(cheapest, length, longest float64) (rate, saving float64) {
	rate = cheapest
	var cheaper, theirCost float64 // the cells counted so far
	for _, t := range c {
		if cheaper*longest >= length {
			break
		}
		whole := float64(t.cost * length)
		saved := float64(longest * (float64(cheaper*t.cost) - theirCost))
		if saved <= whole/2 && whole-saved > float64(rate*length)-saving {
			rate, saving = t.cost, saved
		}
		cheaper += float64(t.cells)
		theirCost += float64(float64(t.cells) * t.cost)
	}
	return rate, saving
}
