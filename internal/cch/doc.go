// Package cch is a customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016).
//
// It has three stages. [Order] ranks the nodes by nested dissection, from the arcs' ends alone.
// A [Shape] adds every edge that contracting them in that order could need, whatever the costs.
// A metric then gives each edge the cost of the best path below it, which is quick to do again.
//
// The edges of a node all lead to its ancestors in one shallow tree. So an ancestor is known
// by its depth, and every search works in an array that is only as long as the tree is high.
package cch
