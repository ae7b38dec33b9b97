package mesh_test

import (
	"fmt"
	"log"

	"github.com/astar/astar/mesh"
)

func ExampleMesh_AddObstacle() {
	m := hall()
	crate, err := m.AddObstacle(mesh.Obstacle{Outline: mesh.Rectangle(4.5, 5, 5.5, 6)})
	if err != nil {
		log.Fatal(err)
	}
	_, err = m.Path(mesh.Pt(1, 1), mesh.Pt(9, 1))
	fmt.Println(err)

	if err := m.RemoveObstacle(crate); err != nil {
		log.Fatal(err)
	}
	path, err := m.Path(mesh.Pt(1, 1), mesh.Pt(9, 1))
	fmt.Println(path.Nodes, err)
	// Output:
	// no path
	// [(1,1) (4,5) (6,5) (9,1)] <nil>
}

func ExampleMesh_Inflate() {
	for _, radius := range []float64{0.25, 0.5} { // the gap is 1 wide
		m, err := hall().Inflate(radius)
		if err != nil {
			log.Fatal(err)
		}
		path, err := m.Path(mesh.Pt(1, 1), mesh.Pt(9, 1))
		fmt.Printf("%.1f %v\n", path.Cost, err)
	}
	// Output:
	// 12.5 <nil>
	// 0.0 no path
}
