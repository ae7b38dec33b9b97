// Pictures draws the tutorial's searches, on the map that the tutorial's own program holds.
// Run it from the top of the repository:
//
//	go run ./docs/pictures
package main

import (
	"bytes"
	"context"
	"errors"
	"log"
	"math"
	"os"
	"path/filepath"
	"regexp"

	"github.com/astar/astar"
	"github.com/astar/astar/render"
)

var (
	mapPattern = regexp.MustCompile("const world = `([^`]*)`")
	from, to   = astar.Pt(6, 6), astar.Pt(26, 6)
)

// scenes returns what each picture shows, by the name of its file.
func scenes(tutorial string) (map[string]render.Scene, error) {
	text, err := os.ReadFile(tutorial)
	if err != nil {
		return nil, err
	}
	world := mapPattern.FindSubmatch(text)
	if world == nil {
		return nil, errors.New(tutorial + " has no constant named world")
	}
	grid, err := astar.ParseGrid(string(world[1]), nil, astar.GridOptions{})
	if err != nil {
		return nil, err
	}
	flat, err := astar.ParseGrid(string(world[1]), map[rune]float64{'5': 1}, astar.GridOptions{})
	if err != nil {
		return nil, err
	}
	greedy := astar.NewSearcher(grid, grid.Estimate)
	greedy.Weight = math.Inf(1)

	all := map[string]render.Scene{}
	for name, s := range map[string]*astar.Searcher[astar.Point, float64]{
		"breadth-first.png": astar.NewSearcher(flat, nil),
		"dijkstra.png":      astar.NewSearcher(grid, nil),
		"greedy.png":        greedy,
		"astar.png":         astar.NewSearcher(grid, grid.Estimate),
	} {
		scene := render.Scene{Grid: grid, Scale: 20}
		s.OnExpand = func(cell astar.Point, _ float64) { scene.Expanded = append(scene.Expanded, cell) }
		path, err := s.Search(context.Background(), from, to)
		if err != nil {
			return nil, err
		}
		scene.Path = path.Nodes
		all[name] = scene
	}
	return all, nil
}

func main() {
	all, err := scenes("docs/tutorial.md")
	if err != nil {
		log.Fatal(err)
	}
	for name, scene := range all {
		var picture bytes.Buffer
		if err := scene.WritePNG(&picture); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join("docs/pictures", name), picture.Bytes(), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
