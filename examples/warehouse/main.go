// Warehouse has robots that turn carry parcels from shelves to stations, where they queue and are unloaded. They go round
// a slow zone, and round a robot that breaks down. A fleet.Fleet does all the routing; this file only hands out work.
//
// With -gif FILE, it writes an animation.
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/astar/astar"
	"github.com/astar/astar/fleet"
	"github.com/astar/astar/render"
)

const robots, ticksPerShift, ticksToPick, ticksToUnload = 30, 65, 2, 8

type warehouse struct {
	layout
	fleet  *fleet.Fleet
	random *rand.Rand

	isLoaded  [robots]bool
	delivered []int // by shift
	record    fleet.Plan
}

func newWarehouse() (*warehouse, error) {
	l, err := newLayout()
	if err != nil {
		return nil, err
	}
	w := &warehouse{layout: l, random: rand.New(rand.NewPCG(1, 0))}
	w.record = fleet.Plan{Paths: make([][]astar.Point, robots), Headings: make([][]fleet.Heading, robots), NoRotations: true}
	if w.fleet, err = fleet.New(w.grid, fleet.Options{Turns: true, NoRotations: true, TickRounds: 4}); err != nil {
		return nil, err
	}
	for _, i := range w.random.Perm(len(w.shelves))[:robots] {
		robot, err := w.fleet.JoinFacing(w.shelves[i], fleet.West)
		if err == nil {
			err = w.dispatch(robot)
		}
		if err != nil {
			return nil, err
		}
	}
	w.recordTick()
	return w, w.fleet.Prepare(context.Background())
}

// dispatch sends an empty robot to a shelf, and a loaded one to a station.
func (w *warehouse) dispatch(robot int) error {
	places := w.shelves
	if w.isLoaded[robot] {
		places = w.stations
	}
	return w.fleet.SetGoal(robot, places[w.random.IntN(len(places))])
}

// tick moves everyone. A robot that arrives is held while it is loaded or unloaded, and gets its next goal at once.
func (w *warehouse) tick() error {
	arrived, err := w.fleet.Step()
	if err != nil {
		return err
	}
	w.recordTick()
	for _, robot := range arrived {
		stay := ticksToPick
		if w.isLoaded[robot] {
			stay = ticksToUnload
			w.delivered[len(w.delivered)-1]++
		}
		w.isLoaded[robot] = !w.isLoaded[robot]
		if err := w.fleet.Hold(robot, stay); err != nil {
			return err
		}
		if err := w.dispatch(robot); err != nil {
			return err
		}
	}
	return nil
}

func (w *warehouse) recordTick() {
	for robot, at := range w.fleet.Agents() {
		w.record.Paths[robot] = append(w.record.Paths[robot], at)
		w.record.Headings[robot] = append(w.record.Headings[robot], w.fleet.Heading(robot))
	}
}

// run works three shifts, in the second of which a robot is broken. Then it has every move checked.
func (w *warehouse) run() error {
	const unlucky = 7
	for shift, event := range []string{"The day begins:", "A robot breaks down:", "It is repaired:"} {
		err := w.fleet.SetBroken(unlucky, shift == 1)
		w.delivered = append(w.delivered, 0)
		for tick := 0; tick < ticksPerShift && err == nil; tick++ {
			err = w.tick()
		}
		if err != nil {
			return err
		}
		counts := map[fleet.Status]int{}
		for robot := range w.fleet.Agents() {
			counts[w.fleet.Status(robot)]++
		}
		fmt.Printf("%-20s %d parcels delivered; now %v\n", event, w.delivered[shift], counts)
	}
	return fleet.Check(w.grid, nil, w.record)
}

func (w *warehouse) draw(path string) error {
	var picture bytes.Buffer
	if err := (render.FleetScene{Grid: w.grid, Paths: w.record.Paths, Headings: w.record.Headings, HideGoals: true}).WriteGIF(&picture); err != nil {
		return err
	}
	return os.WriteFile(path, picture.Bytes(), 0o600)
}

func main() {
	gif := flag.String("gif", "", "write an animation to this `file`")
	flag.Parse()
	w, err := newWarehouse()
	if err == nil {
		err = w.run()
	}
	if err == nil && *gif != "" {
		err = w.draw(*gif)
	}
	if err != nil {
		log.Fatal(err)
	}
}
