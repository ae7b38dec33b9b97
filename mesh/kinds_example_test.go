package mesh_test

import (
	"context"
	"fmt"
	"log"

	"github.com/astar/astar/mesh"
	"github.com/astar/astar/search"
)

func ExampleArea() {
	ground, err := mesh.FromOutlines(mesh.Outlines{
		Boundary: mesh.Rectangle(0, 0, 10, 6),
		Areas:    []mesh.Area{{Outline: mesh.Rectangle(4, 0, 6, 5), Kind: "water"}},
		Costs:    map[string]float64{"water": 5},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, terrain := range []map[string]float64{nil, {"water": 1.5}} { // on foot, and in a jeep
		route, _, err := ground.Find(context.Background(), mesh.Query{From: mesh.Pt(1, 1), Goals: []mesh.Point{mesh.Pt(9, 1)}, Terrain: terrain})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(route.Nodes, route.Cost)
	}
	// Output:
	// [(1,1) (4,5) (6,5) (9,1)] 12
	// [(1,1) (9,1)] 9
}

func ExampleMesh_Graph() {
	rooms := [][]mesh.Point{mesh.Rectangle(0, 0, 2, 2), mesh.Rectangle(2, 0, 4, 2), mesh.Rectangle(4, 0, 6, 2)}
	ground, err := mesh.FromPolygons(rooms, mesh.PolygonOptions{})
	if err != nil {
		log.Fatal(err)
	}
	earshot, err := search.Range(context.Background(), ground.Graph(), []int{0}, 3)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(earshot.Cost(1), earshot.Cost(2))
	// Output:
	// 2 +Inf
}
