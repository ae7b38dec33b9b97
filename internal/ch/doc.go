// Package ch is a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008).
//
// Nodes are ranked and removed from the lowest up. Shortcuts keep the distances
// among those that remain. For every shortest path there is then one of the same cost
// that only climbs and then only descends, which two small upward searches find.
package ch
