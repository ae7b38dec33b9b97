// Game runs 200 units on a 512×512 map whose doors open and close. One Searcher
// gets a budget each frame, so a long search spreads over several and no frame is slow.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/astar/astar"
)

const (
	side, room  = 512, 32
	units       = 200
	frameBudget = 4000 // nodes expanded
)

type unit struct {
	at, goal astar.Point
	path     []astar.Point // empty while it waits for one
	step     int           // where it is on path
}

type game struct {
	grid   *astar.Grid
	doors  []astar.Point
	units  []unit
	random *rand.Rand

	searcher *astar.Searcher[astar.Point, float64]
	planning *unit // whose search is under way
	turn     int   // who is considered next

	arrivals, detours, carriedOver int
}

func newGame() (*game, error) {
	grid, err := astar.NewGrid(side, side, astar.GridOptions{Moves: astar.Eight})
	if err != nil {
		return nil, err
	}
	g := &game{grid: grid, random: rand.New(rand.NewPCG(1, 2)), searcher: astar.NewSearcher(grid, grid.Estimate)}
	for i := range side * side {
		switch p := astar.Pt(i%side, i/side); {
		case p.X%room == 0 && p.Y%room == room/2 || p.Y%room == 0 && p.X%room == room/2:
			g.doors = append(g.doors, p)
		case p.X%room == 0 || p.Y%room == 0:
			err = errors.Join(err, grid.SetCost(p, math.Inf(1)))
		}
	}
	for range units {
		g.units = append(g.units, unit{at: g.somewhere(), goal: g.somewhere(), path: make([]astar.Point, 0, 4*side)})
	}
	// One flood now grows most of the searcher's memory. Its queue settles within a few hundred frames.
	g.searcher.StartFunc(g.doors[:1], nil, nil)
	if _, flooded := g.searcher.Run(context.Background()); !errors.Is(flooded, astar.ErrNoPath) {
		return nil, flooded
	}
	g.searcher.Weight = 1.2 // paths at most a fifth longer, for far less work
	return g, err
}

func (g *game) somewhere() astar.Point {
	inside := func() int { return g.random.IntN(side/room)*room + 1 + g.random.IntN(room-1) }
	return astar.Pt(inside(), inside())
}

func (g *game) frame(ctx context.Context) error {
	if err := g.swingDoor(); err != nil {
		return err
	}
	for i := range g.units {
		g.move(&g.units[i])
	}
	return g.plan(ctx)
}

// swingDoor opens or closes a door that nobody stands in. About one in five ends up closed.
func (g *game) swingDoor() error {
	door, cost := g.doors[g.random.IntN(len(g.doors))], 1.0
	if g.random.IntN(5) == 0 && !slices.ContainsFunc(g.units, func(u unit) bool { return u.at == door }) {
		cost = math.Inf(1)
	}
	return g.grid.SetCost(door, cost)
}

func (g *game) move(u *unit) {
	switch {
	case len(u.path) == 0:
	case u.at == u.goal:
		u.goal, u.path = g.somewhere(), u.path[:0]
		g.arrivals++
	case g.grid.Validate(u.path[u.step+1]) != nil: // a door has closed since it planned
		u.path = u.path[:0]
		g.detours++
	default:
		u.step++
		u.at = u.path[u.step]
	}
}

// plan serves the waiting units in turn, until the frame's budget is spent.
func (g *game) plan(ctx context.Context) error {
	for budget, asked := frameBudget, 0; budget > 0 && asked < units; asked++ {
		if g.planning == nil {
			if g.turn = (g.turn + 1) % units; len(g.units[g.turn].path) > 0 {
				continue
			}
			g.planning = &g.units[g.turn]
			g.searcher.Start(g.planning.at, g.planning.goal)
		}
		before := g.searcher.Stats().Expanded
		g.searcher.MaxExpanded = budget
		end, err := g.searcher.Run(ctx)
		budget -= g.searcher.Stats().Expanded - before
		switch u := g.planning; {
		case errors.Is(err, astar.ErrBudget):
			g.carriedOver++
		case err == nil || errors.Is(err, astar.ErrNoPath): // if it is shut out, it goes as near as it can
			u.path, _, _ = g.searcher.AppendPath(u.path[:0], end)
			u.step, u.goal, g.planning = 0, end, nil
		default:
			return err
		}
	}
	return nil
}

func main() {
	g, err := newGame()
	for frame := 0; frame < 1500 && err == nil; frame++ {
		err = g.frame(context.Background())
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d arrivals, %d detours at closed doors, %d searches carried into the next frame\n", g.arrivals, g.detours, g.carriedOver)
}
