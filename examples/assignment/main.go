// Assignment gives each task its own machine at the least total cost. Each edge is
// an action, and AppendPathEdges tells which were taken.
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/bits"

	"github.com/astar/astar"
)

// hours gives the cost of each task, by row, on each machine.
var hours = [][]float64{
	{9, 2, 7, 8},
	{6, 4, 3, 7},
	{5, 8, 1, 8},
	{7, 6, 9, 4},
}

// busy is the set of machines given to the first tasks.
type busy uint

func (b busy) nextTask() int        { return bits.OnesCount(uint(b)) }
func (b busy) has(machine int) bool { return b>>machine&1 != 0 }

// assign adds an edge for every machine, so that an edge's place is its machine. +Inf is no edge.
func assign(b busy, add func(busy, float64)) {
	for machine, cost := range hours[b.nextTask()] {
		if b.has(machine) {
			cost = math.Inf(1)
		}
		add(b|1<<machine, cost)
	}
}

// optimistic lets every remaining task have its favourite free machine.
func optimistic(b, _ busy) (sum float64) {
	for _, costs := range hours[b.nextTask():] {
		best := math.Inf(1)
		for machine, cost := range costs {
			if !b.has(machine) {
				best = min(best, cost)
			}
		}
		sum += best
	}
	return sum
}

func main() {
	all := busy(1)<<len(hours) - 1
	s := astar.NewSearcher(astar.GraphFunc(assign), optimistic)
	path, err := s.Search(context.Background(), 0, all)
	if err != nil {
		log.Fatal(err)
	}
	machines, _ := s.AppendPathEdges(nil, all)
	for task, machine := range machines {
		fmt.Printf("task %d on machine %d\n", task, machine)
	}
	fmt.Println("hours:", path.Cost)
}
