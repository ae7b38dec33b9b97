package mapio_test

import (
	"fmt"
	"strings"

	"github.com/astar/astar"
	"github.com/astar/astar/mapio"
	"github.com/astar/astar/mesh"
)

func ExampleReadGrid() {
	file, _ := mapio.Open("testdata/pond.map")
	defer func() { _ = file.Close() }()
	grid, _ := mapio.ReadGrid(file, map[rune]float64{'S': 3}, astar.GridOptions{Moves: astar.Eight})
	fmt.Print(grid)
	// Output:
	// ..#.#
	// .#..#
	// .3..#
}

func ExampleReadScenario() {
	grid, _ := astar.NewGrid(4, 4, astar.GridOptions{Moves: astar.Eight})
	queries, _ := mapio.ReadScenario(strings.NewReader("version 1\n0 open.map 4 4 0 0 3 3 4.24"), grid)
	path, _ := grid.Path(queries[0].From, queries[0].To)
	fmt.Println(queries[0].Matches(path.Cost))
	// Output: true
}

func ExampleLoadROS() {
	m, _ := mapio.LoadROS("testdata/room.yaml", mapio.ROSOptions{})
	from, _ := m.Cell(-0.9, 3.4)
	to, _ := m.Cell(1.4, 3.4)
	path, _ := m.Grid.Path(from, to)
	fmt.Println(path.Cost*m.Resolution, "m")
	// Output: 4 m
}

func ExampleROSMap_CarPose() {
	m, _ := mapio.LoadROS("testdata/room.yaml", mapio.ROSOptions{})
	pose := m.CarPose(-0.5, 3, 1.5)
	fmt.Println(pose.X, pose.Y, pose.Angle)
	fmt.Println(m.Metres(pose))
	// Output:
	// 1 1 -1.5
	// -0.5 3 1.5
}

func ExampleROSMap_Obstacles() {
	m, _ := mapio.LoadROS("testdata/room.yaml", mapio.ROSOptions{})
	fmt.Print(m.Grid, "\n", m.Obstacles()) // the top wall is occupied, and the one below it is unknown
	// Output:
	// ..#..
	// ..#..
	// .....
	//
	// ..#..
	// .....
	// .....
}

func ExampleReadMesh() {
	file, _ := mapio.Open("testdata/yard.mesh")
	defer func() { _ = file.Close() }()
	yard, _ := mapio.ReadMesh(file)
	path, _ := yard.Path(mesh.Point{X: -1.5, Y: -2}, mesh.Point{X: 1.5, Y: -2})
	fmt.Println(path.Nodes, path.Cost)
	// Output: [(-1.5,-2) (0,0) (1.5,-2)] 5
}

func ExampleReadRoads() {
	g, _ := mapio.ReadRoads(strings.NewReader("p sp 2 1\na 1 2 70"))
	g, _ = mapio.ReadCoordinates(strings.NewReader("p aux sp co 2\nv 1 4000000 50000000\nv 2 4000000 50001000"), g)
	queries, _ := mapio.ReadRoadQueries(strings.NewReader("p aux sp p2p 1\nq 1 2"), g)
	fmt.Println(astar.Search(g, queries[0].From, queries[0].To, nil))
	fmt.Println(g.Location(1))
	// Output:
	// {[0 1] 70} <nil>
	// {50.001 4} true
}

func ExampleReadEdgeList() {
	g, queries, _ := mapio.ReadEdgeList(strings.NewReader("2 1 1\n0 1 5\n0 1 3"))
	fmt.Printf("%d nodes, %+v\n", g.Len(), queries)
	// Output: 2 nodes, [{From:0 To:1 K:3}]
}

func ExampleReadOBJ() {
	const ramp = "v 0 0 0\nv 4 1 0\nv 4 1 3\nv 0 0 3\nf 1 2 3 4"
	level, up, _ := mapio.ReadOBJ(strings.NewReader(ramp), mapio.OBJOptions{})
	path, _ := level.Path(up.Point(0, 0, 0), up.Point(4, 0, 3))
	fmt.Println(path.Cost)
	fmt.Println(up.Coordinates(path.Nodes[1]))
	// Output:
	// 5
	// 4 1 3
}
