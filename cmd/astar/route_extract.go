package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/astar/astar/streets"
)

// extractRouter answers queries on an OpenStreetMap extract.
type extractRouter struct {
	*routeFlags
	router *streets.Router
}

// answer is what was found for a trip: its routes with the best first, or none.
type answer struct {
	trip
	routes []streets.Route
}

// run reads the queries first, since the import may take minutes.
func (r *extractRouter) run(ctx context.Context, c console, args []string) error {
	if r.json && r.geoJSON {
		return errors.New("-json and -geojson cannot be used together")
	}
	trips, err := readTrips(args[1:])
	if err != nil {
		return err
	}
	r.router, err = openExtract(ctx, c, args[0], r.options)
	if err != nil {
		return err
	}
	c.warnf("%s: %v\nMap data %s\n", args[0], r.router.Report(), streets.Credit)
	if len(args) == 3 {
		return r.answerOne(c, trips[0])
	}
	return r.answerAll(ctx, c, trips, args[1])
}

func (r *extractRouter) answerOne(c console, t trip) error {
	routes, err := r.find(c, t)
	if err != nil && !r.json { // JSON has a line for every query
		return err
	}
	return cmp.Or(r.printAnswers(c, slices.Values([]answer{{t, routes}})), err)
}

// answerAll goes on after a trip that fails. Its positions were checked, so it has no route, or no road near it.
func (r *extractRouter) answerAll(ctx context.Context, c console, trips []trip, path string) error {
	err := r.printAnswers(c, func(yield func(answer) bool) {
		for _, t := range trips {
			routes, err := r.find(c, t)
			if err != nil {
				_ = c.out.Flush() // so that on a terminal the reason is beside its query
				c.warnf("astar: %s: line %d: %v\n", path, t.line, err)
			}
			if ctx.Err() != nil || !yield(answer{t, routes}) {
				return
			}
		}
	})
	return cmp.Or(err, context.Cause(ctx))
}

func (r *extractRouter) find(c console, t trip) (routes []streets.Route, err error) {
	if r.alternatives > 1 {
		routes, err = r.router.Alternatives(t.from, t.to, streets.AlternativeOptions{Count: r.alternatives})
	} else {
		routes = make([]streets.Route, 1)
		routes[0], err = r.router.Route(t.from, t.to)
	}
	if err != nil {
		return nil, err
	}
	warnIfMoved(c, t, routes[0])
	return routes, nil
}

// warnIfMoved keeps a route that stops well short of a position from passing for one that reaches it.
func warnIfMoved(c console, t trip, best streets.Route) {
	const notableMetres = 100
	if from, to := best.From.Metres, best.To.Metres; max(from, to) > notableMetres {
		c.warnf("the route starts %.0f m from %s and ends %.0f m from %s\n", from, positionText(t.from), to, positionText(t.to))
	}
}

// openExtract leaves Ctrl-C to end the process, which is prompt and loses nothing.
func openExtract(ctx context.Context, c console, path string, o streets.Options) (*streets.Router, error) {
	status := newStatusLine(c)
	defer status.clear()
	status.show("importing the extract")
	router, err := streets.Open(ctx, path, o)
	if err != nil {
		return nil, errors.New(escapeControls(err.Error())) // it may quote the file
	}
	return router, nil
}
