// Package streets finds routes on OpenStreetMap data, by car, by lorry, by bike or on foot.
//
// [Open] reads an extract and returns a [Router]. That gives the best [Route] between two positions, alternatives to
// it, trips through many stops, and tables of times and distances. All of them count the time of turns, and obey one-way
// streets, barriers, turn restrictions, the traffic that [Router.Update] reports and the time that [Router.SetTime] gives.
// A [Profile] says what a vehicle may do. A road that is not open to all is a [LastResort].
//
// The data is © OpenStreetMap contributors, under the Open Database License.
// Show [Credit] wherever you show a route.
//
// # How it works
//
// Routes are found on a graph whose nodes are the stretches of road between junctions, one for each direction. Its
// edges are the legal turns, each with its time. A turn restriction via ways adds a copy of each stretch along it,
// which remembers how the vehicle came and lacks the forbidden exit.
package streets

// Credit is the notice that OpenStreetMap's licence asks for.
const Credit = "© OpenStreetMap contributors, ODbL 1.0, https://www.openstreetmap.org/copyright"

// Opening an extract goes through these files in turn.
//
//   - extract.go reads the ways that profile*.go let the vehicle use, and network.go joins them at junctions.
//   - restriction.go traces the turn restrictions, and turns.go says which turns they leave.
//   - turn_graph.go makes the graph that router.go gives to internal/cch. Its nodes are states, nearly all of which are
//     just arcs of the network, and its arcs are moves. times.go says how long each takes, and cost.go what it costs.
//   - mainland.go finds the islands.
//
// A query snaps each position to a place (snap.go), finds an itinerary between those (trip.go, itinerary.go), and describes
// it as a Route (route.go, manoeuvre.go). update.go writes speeds to the legs that stretch.go finds, and clock.go sets the time.
// save.go writes and reads a router, whose tables are in save_model.go and save_settings.go.
// avoid*.go find the itineraries of a trip that avoids something, and range*.go all the road within a time.
