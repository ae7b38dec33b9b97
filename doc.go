// Package astar finds shortest paths, exactly and fast, in any graph.
//
// # A first search
//
// A graph is a set of nodes, such as towns, cells or the positions of a puzzle, joined
// by edges that each have a cost. Any comparable type can be a node, and any number
// can be a cost. [Search] returns a cheapest path between two nodes:
//
//	roads := astar.Digraph[string, int]{}
//	roads.Add("Ghent", "Brussels", 56)
//	roads.Add("Brussels", "Liège", 97)
//	path, err := astar.Search(roads, "Ghent", "Liège", nil)
//
// The last argument is a [Heuristic]: a guess at the cost that remains, which steers
// the search toward the goal. With none, or with one that never guesses too high,
// the path is a cheapest one. A better guess only makes the search quicker.
// [Manhattan], [Euclidean] and [Chebyshev] are the usual ones.
//
// A nil error means that the goal was reached; [ErrNoPath] means that it cannot be.
// The same input gives the same path in every run.
//
// # What to call
//
//   - [Grid.Path] for a tile map. It picks the fastest exact engine by itself.
//   - [Search] for anything else. Describe the graph with a [Digraph], with
//     [GraphFunc], or with one method of your own type (see [Graph]).
//   - [SearchFunc] for several starts, or for a goal that is a test.
//   - [Searcher] to reuse memory, set budgets, cancel and resume.
//   - [KShortest] for the second, third and further best routes.
//   - [Knight] for chess knights.
//
// # When a callback fails
//
// Edges, estimates and goal tests may come from a database or another service.
// A callback that cannot answer cancels the search's context with the reason, and returns anything:
//
//	ctx, fail := context.WithCancelCause(ctx)
//	defer fail(nil)
//	g := astar.GraphFunc(func(from string, add func(string, int)) {
//		if err := listFlights(ctx, from, add); err != nil {
//			fail(err)
//		}
//	})
//	path, err := astar.NewSearcher(g, nil).Search(ctx, "BRU", "SYD")
//
// Every search that takes a context drops that answer and stops. Its error matches both
// [context.Canceled] and the reason. [Searcher.Run], given a new context, asks again and goes on.
//
// The context is checked after each callback, so a deadline holds to within one of them, under js/wasm too.
// A search that goes on after a deadline makes progress only if each call has time for one callback.
//
// # The other packages
//
//   - [github.com/astar/astar/search]: more strategies over any graph, such as
//     many goals, ranges, flow fields, plans of actions and replanning.
//   - [github.com/astar/astar/nav]: units on a tile map, with their own
//     rules, ranges, flow fields and lines of sight.
//   - [github.com/astar/astar/hex]: hexagonal maps.
//   - [github.com/astar/astar/mesh]: exact paths at any angle, among polygons.
//   - [github.com/astar/astar/fleet]: many agents on a grid or any other graph, which must not collide.
//   - [github.com/astar/astar/gridindex]: prepares a grid that does not change, for faster queries.
//   - [github.com/astar/astar/road]: road networks of millions of nodes.
//   - [github.com/astar/astar/streets]: routes on OpenStreetMap data, with turns and traffic.
//   - [github.com/astar/astar/mapio]: reads map and graph files.
//   - [github.com/astar/astar/render]: draws maps, paths and searches.
package astar
