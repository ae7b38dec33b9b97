package road_test

import (
	"bytes"
	"context"
	"fmt"

	"github.com/astar/astar/road"
)

func ExampleLive() {
	ctx := context.Background()
	names := []string{"Bridge", "Tunnel", "High Street"}
	g, _ := road.NewGraph(3, []road.Arc{{From: 0, To: 1, Cost: 4}, {From: 0, To: 1, Cost: 7}, {From: 1, To: 2, Cost: 2}})
	live, _ := road.NewLive(ctx, g, road.Options{})
	for _, onBridge := range []int64{5, 20, road.Closed, 4} {
		_ = live.Update(ctx, []road.Change{{Arc: 0, Cost: onBridge}})
		arcs, cost, _ := live.AppendPathArcs(nil, 0, 2)
		fmt.Println(names[arcs[0]], "then", names[arcs[1]], cost)
	}
	// Output:
	// Bridge then High Street 7
	// Tunnel then High Street 9
	// Tunnel then High Street 9
	// Bridge then High Street 6
}

func ExampleLoadLive() {
	ctx := context.Background()
	g, _ := road.NewGraph(2, []road.Arc{{From: 0, To: 1, Cost: 4}})
	before, _ := road.NewLive(ctx, g, road.Options{})
	_ = before.Update(ctx, []road.Change{{Arc: 0, Cost: 9}})
	var file bytes.Buffer
	_ = before.Save(&file)

	after, _ := road.LoadLive(ctx, &file, g, road.Options{})
	fmt.Println(after.Distance(0, 1))
	// Output: 9 <nil>
}
