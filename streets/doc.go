// Package streets finds routes on OpenStreetMap data, by car, by bike or on foot.
//
// [Open] reads an extract and returns a [Router]. That gives the best [Route] between two
// positions, alternatives to it, and tables of times or distances. All of them obey one-way
// streets, barriers and turn restrictions, and the traffic that [Router.Update] reports.
// A [Profile] says what a vehicle may do.
//
// The data is © OpenStreetMap contributors, under the Open Database License.
// Show [Credit] wherever you show a route.
package streets

// Credit is the notice that OpenStreetMap's licence asks for.
const Credit = "© OpenStreetMap contributors, ODbL 1.0, https://www.openstreetmap.org/copyright"
