package main

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"strconv"

	"github.com/astar/astar/streets"
)

// route answers GET /route?from=LAT,LON&to=LAT,LON.
func (s *service) route(_ context.Context, r *http.Request) (reply, error) {
	query, queryErr := readQuery(r, "from", "to")
	from, fromErr := readLocation(query, "from")
	to, toErr := readLocation(query, "to")
	if err := cmp.Or(queryErr, fromErr, toErr); err != nil {
		return reply{}, err
	}
	best, err := s.router.Route(from, to)
	return reply{Route: describe(best)}, err
}

// alternatives answers GET /alternatives?from=LAT,LON&to=LAT,LON&count=N.
func (s *service) alternatives(_ context.Context, r *http.Request) (reply, error) {
	query, queryErr := readQuery(r, "from", "to", "count")
	from, fromErr := readLocation(query, "from")
	to, toErr := readLocation(query, "to")
	if err := cmp.Or(queryErr, fromErr, toErr); err != nil {
		return reply{}, err
	}
	count, err := strconv.Atoi(cmp.Or(query.Get("count"), "3"))
	if err != nil || count < 1 {
		return reply{}, refuse(http.StatusBadRequest, "count is %q: want a whole number, 1 or more", query.Get("count"))
	}
	found, err := s.router.Alternatives(from, to, streets.AlternativeOptions{Count: count})
	routes := make([]route, len(found))
	for i := range found {
		routes[i] = describe(found[i])
	}
	return reply{Routes: routes}, err
}

type route struct {
	Metres  float64      `json:"metres"`
	Seconds float64      `json:"seconds"`
	Snapped [2]float64   `json:"snapped"` // the metres from each position to the road
	Streets []string     `json:"streets"`
	Ways    []int64      `json:"ways"`
	Nodes   []int64      `json:"nodes"`
	Shape   [][2]float64 `json:"shape"` // latitude, longitude
}

func describe(r streets.Route) route {
	described := route{
		Metres:  rounded(r.Metres, 1),
		Seconds: rounded(r.Seconds, 1),
		Snapped: [2]float64{rounded(r.From.Metres, 1), rounded(r.To.Metres, 1)},
		Streets: orEmpty(r.Streets()),
		Ways:    make([]int64, len(r.Steps)),
		Nodes:   orEmpty(r.Nodes),
		Shape:   make([][2]float64, len(r.Shape)),
	}
	for i, step := range r.Steps {
		described.Ways[i] = step.Way
	}
	for i, at := range r.Shape {
		described.Shape[i] = [2]float64{rounded(at.Lat, 7), rounded(at.Lon, 7)} // as in OpenStreetMap: about a centimetre
	}
	return described
}

func rounded(x float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(x*scale) / scale
}

// orEmpty makes a nil slice [] in JSON, not null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
