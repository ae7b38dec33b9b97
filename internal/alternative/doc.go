// Package alternative finds routes that a driver would call different, in any kind of contraction hierarchy.
//
// An alternative is a cheapest path to some node, its via node, and a cheapest path on from there (Abraham, Delling,
// Goldberg and Werneck, 2013). A survey finds exact costs from the start and to the goal for the most important nodes
// that such a route could pass. Those are ranked while their routes are still packed in shortcuts. Only the most
// promising are unpacked, and put to the exact tests.
package alternative
