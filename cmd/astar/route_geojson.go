package main

import (
	"encoding/json"
	"io"

	"github.com/astar/astar"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/road"
)

// feature is a route in GeoJSON (RFC 7946). One that does not exist has a null geometry.
type feature struct {
	Type       string           `json:"type"`
	Geometry   *lineString      `json:"geometry"`
	Properties map[string]int64 `json:"properties"`
}

type lineString struct {
	Type        string       `json:"type"`
	Coordinates [][2]float64 `json:"coordinates"` // longitude first
}

func newFeature(g *road.Graph, q mapio.RoadQuery, path astar.Path[int, int64]) feature {
	f := feature{Type: "Feature", Properties: map[string]int64{"from": int64(q.From + 1), "to": int64(q.To + 1), "cost": path.Cost}}
	if len(path.Nodes) == 0 {
		return f
	}
	if len(path.Nodes) == 1 { // a LineString needs two positions
		path.Nodes = append(path.Nodes, path.Nodes[0])
	}
	f.Geometry = &lineString{Type: "LineString"}
	for _, node := range path.Nodes {
		at, _ := g.Location(node)
		f.Geometry.Coordinates = append(f.Geometry.Coordinates, [2]float64{at.Lon, at.Lat})
	}
	return f
}

func writeGeoJSON(w io.Writer, features []feature) error {
	return json.NewEncoder(w).Encode(struct {
		Type     string    `json:"type"`
		Features []feature `json:"features"`
	}{"FeatureCollection", features})
}
