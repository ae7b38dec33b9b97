package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/url"

	"github.com/astar/astar"
)

var endpoints = map[string]struct {
	method string
	answer func(*service, context.Context, *http.Request) (reply, error)
}{
	"/route":        {http.MethodGet, (*service).route},
	"/alternatives": {http.MethodGet, (*service).alternatives},
	"/table":        {http.MethodPost, (*service).table},
	"/traffic":      {http.MethodPost, (*service).traffic},
}

// reply is the body of every response. Each endpoint fills in its own field.
type reply struct {
	Route     route        `json:"route,omitzero"`
	Routes    []route      `json:"routes,omitzero"`
	Seconds   [][]*float64 `json:"seconds,omitzero"`
	Metres    [][]*float64 `json:"metres,omitzero"`
	Unmatched []int        `json:"unmatched,omitzero"`
	Error     string       `json:"error,omitzero"`
	Credit    string       `json:"credit,omitzero"`
}

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := s.answer(w, r)
	if err != nil {
		body = reply{Error: err.Error()}
	}
	body.Credit = s.credit
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(statusOf(err))
	if err := json.NewEncoder(w).Encode(body); err != nil {
		log.Print(err)
	}
}

// answer hands a request to its endpoint, with a deadline and a limit on its body.
func (s *service) answer(w http.ResponseWriter, r *http.Request) (reply, error) {
	endpoint, isEndpoint := endpoints[r.URL.Path]
	host := (&url.URL{Host: r.Host}).Hostname()
	switch {
	case host != "127.0.0.1" && host != "localhost": // a web page can point a name of its own at loopback
		return reply{}, refuse(http.StatusForbidden, "the host is %q: want 127.0.0.1 or localhost", host)
	case !isEndpoint:
		return reply{}, refuse(http.StatusNotFound, "want /route, /alternatives, /table or /traffic")
	case r.Method != endpoint.method:
		w.Header().Set("Allow", endpoint.method)
		return reply{}, refuse(http.StatusMethodNotAllowed, "%s takes %s", r.URL.Path, endpoint.method)
	}

	ctx, cancel := context.WithTimeout(r.Context(), s.deadline)
	defer cancel()
	if err := ctx.Err(); err != nil {
		return reply{}, err
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
	return endpoint.answer(s, ctx, r)
}

// A refusal is an error that knows its HTTP status.
type refusal struct {
	error
	status int
}

func refuse(status int, format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), status}
}

func statusOf(err error) int {
	var refused refusal
	switch {
	case err == nil:
		return http.StatusOK
	case errors.As(err, &refused):
		return refused.status
	case errors.Is(err, astar.ErrNoPath):
		return http.StatusNotFound
	case errors.Is(err, context.DeadlineExceeded):
		return http.StatusGatewayTimeout
	case errors.Is(err, context.Canceled):
		return http.StatusServiceUnavailable
	default: // the router cannot use a value, such as a position far from any road
		return http.StatusUnprocessableEntity
	}
}
