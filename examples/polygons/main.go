// Polygons walks a round guard through a level made of outlines, before and after a door closes.
// It can draw the second walk:
//
//	go run ./examples/polygons -png mesh.png
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/astar/astar/mesh"
	"github.com/astar/astar/render"
)

var pngPath = flag.String("png", "", "draw the level to this `file`")

const northDoor = 0 // its place in level.Doors

var level = mesh.Outlines{
	Boundary: []mesh.Point{{X: 0, Y: 0}, {X: 26, Y: 0}, {X: 30, Y: 4}, {X: 30, Y: 16}, {X: 3, Y: 16}, {X: 0, Y: 12}},
	Obstacles: [][]mesh.Point{
		mesh.Rectangle(14, 0, 15, 2), // a wall in three parts, with two doorways
		mesh.Rectangle(14, 5, 15, 11),
		mesh.Rectangle(14, 14, 15, 16),
		{{X: 6, Y: 5}, {X: 10, Y: 7}, {X: 9, Y: 10}, {X: 5, Y: 9}}, // a rock
		{{X: 19, Y: 7}, {X: 25, Y: 11}},                            // a fence
	},
	Doors:  [][]mesh.Point{mesh.Rectangle(14, 2, 15, 5), mesh.Rectangle(14, 11, 15, 14)},
	Radius: 0.4,
}

func run() error {
	ground, err := mesh.FromOutlines(level)
	if err != nil {
		return err
	}
	from, to := mesh.Point{X: 2, Y: 6}, mesh.Point{X: 27, Y: 6}
	path, err := ground.Path(from, to)
	if err != nil {
		return err
	}
	fmt.Printf("through the north door: %.2f\n", path.Cost)

	if err := ground.SetDoorOpen(false, northDoor); err != nil {
		return err
	}
	path, err = ground.Path(from, to)
	if err != nil {
		return err
	}
	fmt.Printf("with that door closed: %.2f\n", path.Cost)

	if *pngPath == "" {
		return nil
	}
	var picture bytes.Buffer
	if err := (render.MeshScene{Mesh: ground, Path: path.Nodes, Size: 720}).WritePNG(&picture); err != nil {
		return err
	}
	return os.WriteFile(*pngPath, picture.Bytes(), 0o644)
}

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
