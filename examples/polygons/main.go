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
	Boundary: []mesh.Point{mesh.Pt(0, 0), mesh.Pt(26, 0), mesh.Pt(30, 4), mesh.Pt(30, 16), mesh.Pt(3, 16), mesh.Pt(0, 12)},
	Obstacles: [][]mesh.Point{
		mesh.Rectangle(14, 0, 15, 2), // a wall in three parts, with two doorways
		mesh.Rectangle(14, 5, 15, 11),
		mesh.Rectangle(14, 14, 15, 16),
		{mesh.Pt(6, 5), mesh.Pt(10, 7), mesh.Pt(9, 10), mesh.Pt(5, 9)}, // a rock
		{mesh.Pt(19, 7), mesh.Pt(25, 11)},                              // a fence
	},
	Doors:  [][]mesh.Point{mesh.Rectangle(14, 2, 15, 5), mesh.Rectangle(14, 11, 15, 14)},
	Radius: 0.4,
}

func run() error {
	ground, err := mesh.FromOutlines(level)
	if err != nil {
		return err
	}
	from, to := mesh.Pt(2, 6), mesh.Pt(27, 6)
	path, err := ground.Path(from, to)
	if err != nil {
		return err
	}
	fmt.Printf("through the north door: %.2f\n", path.Cost)

	if err := ground.CloseDoors(northDoor); err != nil {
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
