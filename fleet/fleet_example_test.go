package fleet_test

import (
	"fmt"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
)

// An idle robot is parked at the end of a dead end. It comes out, so that another can get in.
func ExampleFleet() {
	grid, _ := astar.ParseGrid(".###\n....\n.###", nil, astar.GridOptions{})
	robots, _ := fleet.New(grid, fleet.Options{})
	parked, _ := robots.Join(astar.Pt(3, 1))
	courier, _ := robots.Join(astar.Pt(0, 0))
	_ = robots.SetGoal(courier, astar.Pt(3, 1))
	for tick := 1; robots.Status(courier) == fleet.UnderWay; tick++ {
		arrived, _ := robots.Step()
		for _, robot := range arrived {
			fmt.Println("robot", robot, "reaches", robots.At(robot), "at tick", tick)
		}
	}
	fmt.Println("robot", parked, "is", robots.Status(parked), "at", robots.At(parked))
	// Output:
	// robot 1 reaches (3,1) at tick 10
	// robot 0 is idle at (0,0)
}
