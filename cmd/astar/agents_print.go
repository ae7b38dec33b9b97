package main

import (
	"fmt"
	"strconv"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
)

// ratio is 1 if everyone starts at their goal.
func ratio(plan fleet.Plan) float64 {
	if plan.Cost == plan.Bound {
		return 1
	}
	return float64(plan.Cost) / float64(plan.Bound)
}

func printPlanSummary(c console, plan fleet.Plan) {
	c.printf("agents %d\ncost %d\nbound %d\nratio %.3f\nlast arrival %d\n", len(plan.Paths), plan.Cost, plan.Bound, ratio(plan), plan.Makespan)
}

// printPathsJSON prints an object with some fields and then the paths, in which a cell has a heading if the plan does.
// It streams them, as they may hold millions of cells: encoding/json would hold all the text, and be slow.
func printPathsJSON(c console, fields string, plan fleet.Plan, size astar.Point) {
	const chunk = 1 << 15
	columns, rows, headings := numerals(size.X, "[", ","), numerals(size.Y, "", "]"), numerals(4, "", "]")
	if plan.Headings != nil {
		rows = numerals(size.Y, "", ",")
	}
	text := fmt.Appendf(make([]byte, 0, chunk+64), `{%s,"paths":[`, fields)
	for agent, path := range plan.Paths {
		if agent > 0 {
			text = append(text, ',')
		}
		before := byte('[')
		for tick, p := range path {
			text = rows[p.Y].appendTo(columns[p.X].appendTo(append(text, before)))
			if plan.Headings != nil {
				text = headings[plan.Headings[agent][tick]].appendTo(text)
			}
			before = ','
			if len(text) >= chunk {
				_, _ = c.out.Write(text)
				text = text[:0]
			}
		}
		text = append(text, ']')
	}
	_, _ = c.out.Write(append(text, "]}\n"...))
}

// numeral is a coordinate with its punctuation, written once and copied often.
type numeral struct {
	text   [15]byte
	length uint8
}

func numerals(count int, before, after string) []numeral {
	all := make([]numeral, count)
	for i := range all {
		text := strconv.AppendInt(append(all[i].text[:0], before...), int64(i), 10)
		all[i].length = uint8(len(append(text, after...)))
	}
	return all
}

// appendTo copies the whole array, which needs no call, and then drops the excess.
func (n *numeral) appendTo(text []byte) []byte {
	return append(text, n.text[:]...)[:len(text)+int(n.length)]
}
