package mesh_test

import (
	"fmt"
	"log"

	"github.com/astar/astar/mesh"
)

// A ramp leads from a hall to a gallery above it. The heights of the ends say which floor each is on.
func ExampleFromPolygons_floors() {
	at := func(x, y, height float64) mesh.Point { return mesh.Point{X: x, Y: y, Height: height} }
	hall := mesh.Rectangle(0, 0, 4, 4)
	ramp := []mesh.Point{at(4, 0, 0), at(8, 0, 3), at(8, 2, 3), at(4, 2, 0)}
	landing := []mesh.Point{at(8, 0, 3), at(9, 0, 3), at(9, 2, 3), at(8, 2, 3)}
	gallery := []mesh.Point{at(0, 2, 3), at(9, 2, 3), at(9, 4, 3), at(0, 4, 3)}
	level, err := mesh.FromPolygons([][]mesh.Point{hall, ramp, landing, gallery}, mesh.PolygonOptions{})
	if err != nil {
		log.Fatal(err)
	}
	path, err := level.Path(at(1, 3, 0), at(1, 3, 3))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path.Nodes)
	// Output: [(1,3) (4,2) (8,2,3) (1,3,3)]
}
