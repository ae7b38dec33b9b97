package fleet_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
)

// Two agents meet in a corridor, and one must step into the bay.
func ExampleSolve() {
	grid, err := astar.ParseGrid(`
		.....
		##.##`, nil, astar.GridOptions{})
	if err != nil {
		log.Fatal(err)
	}
	agents := []fleet.Agent{
		{Start: astar.Pt(0, 0), Goal: astar.Pt(4, 0)},
		{Start: astar.Pt(4, 0), Goal: astar.Pt(0, 0)},
	}
	plan, err := fleet.Solve(context.Background(), grid, agents, fleet.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.At(0, plan.Makespan), plan.At(1, plan.Makespan))
	fmt.Println("bound", plan.Bound)
	// Output:
	// (4,0) (0,0)
	// bound 8
}

// The map may be any graph. Here the lift takes three ticks, during which the agent holds both floors.
func ExampleSolve_anyGraph() {
	lanes := astar.Digraph[string, int]{}
	lanes.Add("dock", "lift", 1)
	lanes.Add("lift", "upstairs", 3)
	lanes.Add("store", "dock", 1)
	agents := []fleet.AgentOf[string]{{Start: "dock", Goal: "upstairs"}, {Start: "store", Goal: "lift"}}
	plan, err := fleet.Solve(context.Background(), lanes, agents, fleet.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Paths[0])
	fmt.Println("the other reaches the lift at tick", len(plan.Paths[1])-1)
	// Output:
	// [dock lift lift lift upstairs]
	// the other reaches the lift at tick 4
}

// A robot that turns takes a tick for each quarter turn, so it keeps to straight lines.
func ExampleSolve_turning() {
	grid, _ := astar.NewGrid(3, 2, astar.GridOptions{})
	agents := []fleet.Agent{{Start: astar.Pt(0, 0), Goal: astar.Pt(2, 1), Heading: fleet.South}}
	plan, err := fleet.Solve(context.Background(), grid, agents, fleet.Options{Turns: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Paths[0])
	fmt.Println(plan.Headings[0])
	// Output:
	// [(0,0) (0,1) (0,1) (1,1) (2,1)]
	// [south south east east east]
}

// In this plan the second agent waits for longer than it must.
func ExampleImprove() {
	grid, _ := astar.NewGrid(3, 3, astar.GridOptions{})
	slow := fleet.Plan{Paths: [][]astar.Point{
		{{X: 0, Y: 1}, {X: 1, Y: 1}, {X: 2, Y: 1}},
		{{X: 1, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 1}, {X: 1, Y: 2}},
	}}
	// To spend a fixed time instead, leave out Rounds and give the context a deadline.
	plan, err := fleet.Improve(context.Background(), grid, slow, fleet.ImproveOptions{Rounds: 10})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("cost", plan.Cost, "bound", plan.Bound)
	// Output: cost 5 bound 4
}

func ExampleCheck() {
	grid, _ := astar.NewGrid(3, 3, astar.GridOptions{})
	plan := fleet.Plan{Paths: [][]astar.Point{
		{{X: 0, Y: 1}, {X: 1, Y: 1}, {X: 2, Y: 1}},
		{{X: 1, Y: 0}, {X: 1, Y: 1}, {X: 1, Y: 2}},
	}}
	err := fleet.Check(grid, nil, plan)
	fmt.Println(err)

	var conflict *fleet.Conflict
	if errors.As(err, &conflict) {
		fmt.Println(conflict.Kind, conflict.Tick, conflict.Cell)
	}
	// Output:
	// agents 0 and 1 at tick 1: both are at (1,1)
	// same cell 1 (1,1)
}

// The second agent may enter the crossing only when the first has left it, however long that takes.
func ExampleOrder() {
	grid, _ := astar.NewGrid(3, 3, astar.GridOptions{})
	plan := fleet.Plan{Paths: [][]astar.Point{
		{{X: 0, Y: 1}, {X: 1, Y: 1}, {X: 2, Y: 1}},
		{{X: 1, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 1}, {X: 1, Y: 2}},
	}}
	schedule, err := fleet.Order(grid, plan)
	if err != nil {
		log.Fatal(err)
	}
	for i, move := range schedule.Moves {
		fmt.Printf("move %d: agent %d to %v after %v\n", i, move.Agent, move.To, move.After)
	}
	// Output:
	// move 0: agent 0 to (1,1) after []
	// move 1: agent 0 to (2,1) after [0]
	// move 2: agent 1 to (1,1) after [1]
	// move 3: agent 1 to (1,2) after [2]
}

// A goroutine drives each robot, and a channel for each move says that it has finished.
func ExampleSchedule() {
	grid, _ := astar.NewGrid(3, 1, astar.GridOptions{})
	agents := []fleet.Agent{
		{Start: astar.Pt(0, 0), Goal: astar.Pt(1, 0)},
		{Start: astar.Pt(1, 0), Goal: astar.Pt(2, 0)},
	}
	plan, _ := fleet.Solve(context.Background(), grid, agents, fleet.Options{NoRotations: true})
	schedule, _ := fleet.Order(grid, plan)
	drive := func(robot int, to astar.Point) { fmt.Println("robot", robot, "drives to", to) }

	finished := make([]chan struct{}, len(schedule.Moves))
	jobs := make([][]int, len(agents))
	for i, move := range schedule.Moves {
		finished[i] = make(chan struct{})
		jobs[move.Agent] = append(jobs[move.Agent], i)
	}
	for robot := range agents {
		go func() {
			for _, i := range jobs[robot] {
				for _, earlier := range schedule.Moves[i].After {
					<-finished[earlier]
				}
				drive(robot, schedule.Moves[i].To) // returns when the robot is there
				close(finished[i])
			}
		}()
	}
	for _, done := range finished {
		<-done
	}
	// Output:
	// robot 1 drives to (2,0)
	// robot 0 drives to (1,0)
}
