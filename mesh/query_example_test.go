package mesh_test

import (
	"context"
	"fmt"
	"log"

	"github.com/astar/astar/mesh"
)

func ExampleMesh_AddLink() {
	m := hall()
	teleporter, err := m.AddLink(mesh.Link{From: mesh.Pt(2, 1), To: mesh.Pt(8, 1), Cost: 0.5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Path(mesh.Pt(1, 1), mesh.Pt(9, 1)))
	_ = m.CloseLinks(teleporter)
	fmt.Println(m.Path(mesh.Pt(1, 1), mesh.Pt(9, 1)))
	// Output:
	// {[(1,1) (2,1) (8,1) (9,1)] 2.5} <nil>
	// {[(1,1) (4,5) (6,5) (9,1)] 12} <nil>
}

func ExampleMesh_Find() {
	m := hall()
	_, _ = m.AddLink(mesh.Link{From: mesh.Pt(4, 1), To: mesh.Pt(6, 1), Cost: 3, TwoWay: true})
	route, _, err := m.Find(context.Background(), mesh.Query{From: mesh.Pt(9, 1), Goals: []mesh.Point{mesh.Pt(0, 1)}, Radius: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(route.Nodes, route.Cost)
	for _, use := range route.Links {
		fmt.Println("link", use.Link, "from", route.Nodes[use.Index], "to", route.Nodes[use.Index+1])
	}
	// Output:
	// [(9,1) (6,1) (4,1) (2,1)] 8
	// link 0 from (6,1) to (4,1)
}

func ExampleMesh_Closest() {
	m := hall()
	_ = m.CloseDoors(0)
	fmt.Println(m.Closest(mesh.Pt(1, 1), mesh.Pt(9, 1)))
	// Output: {[(1,1) (4,1)] 3} false <nil>
}

func ExampleMesh_Within() {
	fmt.Println(hall().Within(mesh.Pt(1, 1), mesh.Pt(5, 1), 2))
	// Output: {[(1,1) (3,1)] 2} <nil>
}

func ExampleMesh_Reachable() {
	m := hall()
	fmt.Println(m.Reachable(mesh.Pt(1, 1), mesh.Pt(9, 1)))
	_ = m.CloseDoors(0)
	fmt.Println(m.Reachable(mesh.Pt(1, 1), mesh.Pt(9, 1)))
	// Output:
	// true <nil>
	// false <nil>
}
