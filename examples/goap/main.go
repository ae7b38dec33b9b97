// Goap is goal-oriented action planning: a game character works out how to get a
// fire going. A state is a map, which cannot be a node, so it is known by a key.
package main

import (
	"context"
	"fmt"
	"log"
	"maps"

	"github.com/astar/astar/search"
)

// items counts what the character has. An item that runs out is deleted, so that
// equal holdings have equal keys.
type items map[string]int

type action struct {
	name    string
	minutes int
	needs   items // and keeps
	uses    items // and loses
	gives   items
}

var actions = []action{
	{name: "gather a branch", minutes: 15, gives: items{"wood": 1}},
	{name: "catch a fish", minutes: 6, gives: items{"fish": 1}},
	{name: "sell a fish", minutes: 2, uses: items{"fish": 1}, gives: items{"coin": 2}},
	{name: "buy an axe", minutes: 3, uses: items{"coin": 3}, gives: items{"axe": 1}},
	{name: "chop a tree", minutes: 5, needs: items{"axe": 1}, gives: items{"wood": 2}},
	{name: "light a fire", minutes: 1, uses: items{"wood": 3}, gives: items{"fire": 1}},
}

func (held items) has(wanted items) bool {
	for item, count := range wanted {
		if held[item] < count {
			return false
		}
	}
	return true
}

// after returns a new map, because the search keeps the old one.
func (held items) after(a action) items {
	next := maps.Clone(held)
	for item, count := range a.uses {
		next[item] -= count
	}
	for item, count := range a.gives {
		next[item] += count
	}
	maps.DeleteFunc(next, func(_ string, count int) bool { return count == 0 })
	return next
}

func main() {
	problem := search.Problem[items, string, string, int]{
		Key: func(held items) string { return fmt.Sprint(held) }, // fmt sorts a map's keys
		Actions: func(held items, add func(name string, to items, minutes int)) {
			for _, a := range actions {
				if held.has(a.needs) && held.has(a.uses) {
					add(a.name, held.after(a), a.minutes)
				}
			}
		},
		Goal:        func(held items) bool { return held.has(items{"fire": 1}) },
		MaxExpanded: 10_000, // one can fish for ever, so an impossible goal needs a limit
	}
	plan, err := problem.Solve(context.Background(), items{"coin": 1})
	if err != nil {
		log.Fatal(err)
	}
	for i, name := range plan.Actions {
		fmt.Printf("%-12s  %v\n", name, plan.States[i+1])
	}
	fmt.Println("minutes:", plan.Cost)
}
