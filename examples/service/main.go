// Service answers route queries over HTTP, on loopback only.
//
//	go run ./examples/service [-graph USA-road-d.NY.gr.gz]
//	curl 'http://127.0.0.1:8080/route?from=0&to=3'       the best route, from a hierarchy
//	curl 'http://127.0.0.1:8080/route?from=0&to=3&k=2'   the second best, by a search that the deadline can stop
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"strconv"
	"time"

	"github.com/astar/astar"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/road"
)

type service struct {
	graph     *road.Graph
	hierarchy *road.Hierarchy
	deadline  time.Duration
}

func newService(graphPath string, deadline time.Duration) (*service, error) {
	g, err := loadGraph(graphPath)
	if err != nil {
		return nil, err
	}
	h, err := road.Contract(context.Background(), g, road.Options{})
	return &service{g, h, deadline}, err
}

func loadGraph(path string) (*road.Graph, error) {
	if path == "" {
		return road.NewGraph(4, []road.Arc{
			{From: 0, To: 1, Cost: 4}, {From: 1, To: 3, Cost: 3}, {From: 0, To: 2, Cost: 2}, {From: 2, To: 3, Cost: 9},
		})
	}
	file, err := mapio.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return mapio.ReadRoads(file)
}

func (s *service) route(r *http.Request) (astar.Path[int, int64], error) {
	ctx, cancel := context.WithTimeout(r.Context(), s.deadline)
	defer cancel()
	from, fromErr := strconv.Atoi(r.FormValue("from"))
	to, toErr := strconv.Atoi(r.FormValue("to"))
	k, kErr := strconv.Atoi(cmp.Or(r.FormValue("k"), "1"))
	switch {
	case cmp.Or(fromErr, toErr, kErr) != nil:
		return astar.Path[int, int64]{}, errors.New("from, to and k must be whole numbers")
	case ctx.Err() != nil:
		return astar.Path[int, int64]{}, ctx.Err()
	case k == 1:
		return s.hierarchy.Path(from, to)
	}
	return astar.KthShortest(ctx, s.graph, from, to, k, astar.Loopless)
}

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch path, err := s.route(r); {
	case errors.Is(err, astar.ErrNoPath):
		http.Error(w, err.Error(), http.StatusNotFound)
	case errors.Is(err, context.DeadlineExceeded):
		http.Error(w, err.Error(), http.StatusGatewayTimeout)
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadRequest)
	default:
		w.Header().Set("Content-Type", "application/json")
		if err := json.NewEncoder(w).Encode(path); err != nil {
			log.Print(err)
		}
	}
}

func main() {
	graphPath := flag.String("graph", "", "a DIMACS .gr `file`; its node n is node n-1 here")
	port := flag.Int("port", 8080, "the port on 127.0.0.1")
	deadline := flag.Duration("deadline", time.Second, "the longest that a request may take")
	flag.Parse()
	s, err := newService(*graphPath, *deadline)
	if err != nil {
		log.Fatal(err)
	}
	routes := http.NewServeMux()
	routes.Handle("GET /route", s)
	server := http.Server{Addr: fmt.Sprint("127.0.0.1:", *port), Handler: routes, ReadHeaderTimeout: 5 * time.Second}
	log.Print("listening on ", server.Addr)
	log.Fatal(server.ListenAndServe())
}
