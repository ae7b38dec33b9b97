// Package api answers the requests of the playground's page.
package api

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/astar/astar/playground/internal/scene"
	"github.com/astar/astar/playground/internal/views"
)

type request struct {
	Op            string
	Scene         scene.Scene
	Text          string // a link, a file's content or the name of a ready-made map or an experiment
	Width, Height int    // of a ready-made map
	Panel         int    // whose program is wanted
}

type reply struct {
	Error  string        `json:"error,omitempty"`
	Scene  scene.Scene   `json:"scene,omitzero"`
	Map    scene.Map     `json:"map,omitzero"`
	Panels []views.Panel `json:"panels,omitempty"`
	Text   string        `json:"text,omitempty"`
}

// Handle answers a request in JSON with a reply in JSON, which has an "error" if it failed.
func Handle(message []byte) []byte {
	encoded, err := answer(message)
	if err != nil {
		encoded, _ = json.Marshal(reply{Error: err.Error()})
	}
	return encoded
}

func answer(message []byte) ([]byte, error) {
	var q request
	err := json.Unmarshal(message, &q)
	if err != nil {
		return nil, err
	}
	var r reply
	switch q.Op {
	case "first":
		r.Scene = scene.First()
	case "readyMade":
		r.Map, err = scene.ReadyMade(q.Text, q.Width, q.Height)
	case "experiment":
		r.Scene, err = scene.Experiment(q.Text)
	case "readFile":
		r.Map, err = scene.ReadMap(q.Text)
	case "readLink":
		r.Scene, err = scene.FromLink(q.Text)
	case "link":
		r.Text, err = q.Scene.Link()
	case "solve":
		r.Panels, err = views.Solve(context.Background(), q.Scene)
	case "preview":
		r.Panels, err = views.Preview(q.Scene)
	case "program":
		r.Text, err = views.Program(q.Scene, q.Panel)
	default:
		err = fmt.Errorf("unknown request %q", q.Op)
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(r)
}
