// Warehouse runs pick-ups and deliveries for 300 robots. An aisle is blocked for a while, and a
// robot breaks down and is towed away. A fleet.Fleet does all the routing; this file only hands out work.
package main

import (
	"errors"
	"fmt"
	"image"
	"log"
	"math"
	"math/rand/v2"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
)

const robots, ticksPerShift = 300, 400

type warehouse struct {
	*layout
	fleet  *fleet.Fleet
	random *rand.Rand

	isLoaded  map[int]bool // by robot
	jobless   []int        // robots that need their next goal
	delivered int
}

func newWarehouse() (*warehouse, error) {
	l, err := newLayout()
	if err != nil {
		return nil, err
	}
	w := &warehouse{layout: l, random: rand.New(rand.NewPCG(1, 0)), isLoaded: map[int]bool{}}
	w.fleet, err = fleet.New(w.grid, fleet.Options{NoRotations: true})
	if err != nil {
		return nil, err
	}
	for _, i := range w.random.Perm(len(w.shelves))[:robots] {
		robot, err := w.fleet.Join(w.shelves[i])
		if err != nil {
			return nil, err
		}
		w.jobless = append(w.jobless, robot)
	}
	return w, nil
}

// tick hands out goals, and moves everyone. Many robots are bound for one dock at a time, and take turns.
func (w *warehouse) tick() error {
	if err := w.dispatch(); err != nil {
		return err
	}
	arrived, err := w.fleet.Step()
	for _, robot := range arrived {
		if w.isLoaded[robot] {
			w.delivered++
		}
		w.isLoaded[robot] = !w.isLoaded[robot]
		w.jobless = append(w.jobless, robot)
	}
	return err
}

// dispatch sends an empty robot to a shelf, and a loaded one to a dock.
func (w *warehouse) dispatch() error {
	waiting := w.jobless[:0]
	for _, robot := range w.jobless {
		places := w.shelves
		if w.isLoaded[robot] {
			places = w.docks
		}
		switch err := w.fleet.SetGoal(robot, places[w.random.IntN(len(places))]); {
		case errors.Is(err, astar.ErrNoPath): // that place is closed, so draw another next tick
			waiting = append(waiting, robot)
		case err != nil:
			return err
		}
	}
	w.jobless = waiting
	return nil
}

// shift makes a change, and reports on the ticks that follow it.
func (w *warehouse) shift(event string, change func() error) error {
	err := change()
	w.delivered = 0
	for tick := 0; tick < ticksPerShift && err == nil; tick++ {
		err = w.tick()
	}
	cutOff := 0
	for robot := range w.fleet.Agents() {
		if w.fleet.Status(robot) == fleet.CutOff {
			cutOff++
		}
	}
	fmt.Printf("%-26s %4d parcels delivered, %d robots wait for a way\n", event+":", w.delivered, cutOff)
	return err
}

func (w *warehouse) run() error {
	const unlucky = 7
	spill := image.Rect(30, 15, 34, 16)
	for _, s := range []struct {
		event  string
		change func() error
	}{
		{"The day begins", func() error { return nil }},
		{"A spill blocks an aisle", func() error { return w.fill(spill, math.Inf(1)) }},
		{"A robot breaks down", func() error { return w.fleet.SetBroken(unlucky, true) }},
		{"The spill is mopped up", func() error { return w.fill(spill, 1) }},
		{"The robot is towed away", func() error { return w.fleet.Leave(unlucky) }},
	} {
		if err := w.shift(s.event, s.change); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	w, err := newWarehouse()
	if err == nil {
		err = w.run()
	}
	if err != nil {
		log.Fatal(err)
	}
}
