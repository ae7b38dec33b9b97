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

// One robot is being loaded at a station, and the next waits for its turn.
func ExampleFleetOf_Hold() {
	grid, _ := astar.NewGrid(8, 3, astar.GridOptions{})
	robots, _ := fleet.New(grid, fleet.Options{})
	station := astar.Pt(7, 1)
	first, _ := robots.Join(station)
	second, _ := robots.Join(astar.Pt(0, 1))
	_ = robots.Hold(first, 10)
	_ = robots.SetGoal(second, station)
	for tick, last := 0, fleet.Absent; last != fleet.AtGoal; tick++ {
		if status := robots.Status(second); status != last {
			fmt.Println("tick", tick, "the second is", status)
			last = status
		}
		_, _ = robots.Step()
	}
	// Output:
	// tick 0 the second is under way
	// tick 4 the second is queuing
	// tick 11 the second is at its goal
}

// A fleet runs on any graph. Here the lift takes three ticks.
func ExampleNew() {
	building := astar.Digraph[string, int]{
		"dock": {{To: "lift", Cost: 1}},
		"lift": {{To: "loft", Cost: 3}},
	}
	robots, _ := fleet.New(building, fleet.Options{})
	robot, _ := robots.Join("dock")
	_ = robots.SetGoal(robot, "loft")
	for robots.Status(robot) == fleet.UnderWay {
		_, _ = robots.Step()
		if next, ok := robots.Entering(robot); ok {
			fmt.Println("on the way to the", next)
		} else {
			fmt.Println("at the", robots.At(robot))
		}
	}
	// Output:
	// at the lift
	// on the way to the loft
	// on the way to the loft
	// at the loft
}
