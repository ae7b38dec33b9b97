package main

import (
	"iter"
	"math"
	"strconv"

	"github.com/astar/astar/streets"
)

func (r *extractRouter) printAnswers(c console, answers iter.Seq[answer]) error {
	if r.geoJSON {
		return printGeoJSON(c, streets.Credit, featuresOf(answers))
	}
	for a := range answers {
		switch {
		case r.json:
			if err := r.printJSONLine(c, a.routes); err != nil {
				return err
			}
		case a.line == 0:
			printDirections(c, a.routes)
		default:
			printRows(c, a)
		}
	}
	return nil
}

// totals are rounded to a tenth, which is finer than any map.
type totals struct {
	Metres  float64 `json:"metres"`
	Seconds float64 `json:"seconds"`
}

var noRoute = totals{-1, -1}

func totalsOf(route streets.Route) totals {
	return totals{math.Round(route.Metres*10) / 10, math.Round(route.Seconds*10) / 10}
}

func printDirections(c console, routes []streets.Route) {
	for i, route := range routes {
		if i > 0 {
			c.printf("\n")
		}
		t := totalsOf(route)
		c.printf("metres %s\nseconds %s\n", decimal(t.Metres), decimal(t.Seconds))
		for _, name := range route.Streets() {
			c.printf("street %s\n", escapeControls(name))
		}
	}
}

func printRows(c console, a answer) {
	printRow := func(t totals) {
		c.printf("d %s %s %s %s\n", positionText(a.from), positionText(a.to), decimal(t.Metres), decimal(t.Seconds))
	}
	if len(a.routes) == 0 {
		printRow(noRoute)
	}
	for _, route := range a.routes {
		printRow(totalsOf(route))
	}
}

func positionText(at streets.Location) string { return decimal(at.Lat) + "," + decimal(at.Lon) }

// decimal never uses an exponent, as %v would.
func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

type routeJSON struct {
	totals
	Nodes []int64 `json:"nodes"`
}

func (r *extractRouter) printJSONLine(c console, routes []streets.Route) error {
	if len(routes) == 0 {
		c.printf("null\n")
		return nil
	}
	list := make([]routeJSON, len(routes))
	for i, route := range routes {
		list[i] = routeJSON{totalsOf(route), orEmpty(route.Nodes)}
	}
	if r.alternatives == 0 {
		return printJSON(c, "", list[0], "\n")
	}
	return printJSON(c, "", list, "\n")
}

// orEmpty keeps an empty list from being null in JSON.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

type routeProperties struct {
	From string `json:"from"`
	To   string `json:"to"`
	Rank int    `json:"rank,omitempty"` // 1 for the best route
	totals
	Streets []string `json:"streets"`
}

func featuresOf(answers iter.Seq[answer]) iter.Seq[feature[routeProperties]] {
	return func(yield func(feature[routeProperties]) bool) {
		for a := range answers {
			p := routeProperties{From: positionText(a.from), To: positionText(a.to), totals: noRoute, Streets: []string{}}
			if len(a.routes) == 0 && !yield(newFeature(nil, p)) {
				return
			}
			for i, route := range a.routes {
				p.Rank, p.totals, p.Streets = i+1, totalsOf(route), orEmpty(route.Streets())
				if !yield(newFeature(route.Shape, p)) {
					return
				}
			}
		}
	}
}
