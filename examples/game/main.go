// Game is the pathfinding of a real-time strategy game. Three kinds of unit cross swamp
// and water while buildings come and go, and one nav.Finder plans for them all within a
// budget for each frame. game.go is the part to copy; this file stands in for the player.
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
)

const orders, maxBuildings = 300, 100

// player clicks at random: on rock and water too, and on cells that are cut off.
type player struct {
	*game
	random      *rand.Rand
	ordersGiven int
}

func newPlayer(seed uint64) (*player, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	grid, err := newMap(random)
	if err != nil {
		return nil, err
	}
	g, err := newGame(grid)
	return &player{game: g, random: random}, err
}

// play makes one frame's clicks, up to a limit of orders in all, and runs that frame.
func (p *player) play(ctx context.Context, limit int) error {
	if u := p.units[p.random.IntN(len(p.units))]; u.state == parked && p.ordersGiven < limit {
		p.order(u, anyCell(p.random))
		p.ordersGiven++
	}
	if err := p.changeBuildings(); err != nil {
		return err
	}
	return p.frame(ctx)
}

// changeBuildings lets no building stand for ever, so no unit is walled in for good.
func (p *player) changeBuildings() error {
	switch {
	case p.random.IntN(4) != 0:
		return nil
	case len(p.buildings) == maxBuildings:
		return p.demolishOldest()
	}
	return p.build(square(anyCell(p.random), 3))
}

func main() {
	p, err := newPlayer(1)
	for err == nil && p.ordersDone < orders {
		err = p.play(context.Background(), orders)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d units of %d kinds, on a map of %d×%d\n", len(p.units), len(kinds), side, side)
	fmt.Printf("all %d orders were carried out\n", p.ordersDone)
}
