// Package indexfile reads and writes what all saved hierarchies share: a header, the order of the nodes, and
// checksums. After the same header, a saved router of streets has tables: see tables.go and column.go.
//
// The format is at version 1. Every later release opens it: the files in road/testdata, gridindex/testdata and
// streets/testdata hold them to that, and must never be regenerated.
//
// An index holds the structure of a contraction hierarchy, and no costs. Load takes those from the map, checks that
// every arc is a real path in it, and derives its tables again. The checksums guard against accidents, not forgery:
// a forged file cannot give a false path, but could miss the cheapest.
//
// # Layout
//
// Numbers are little-endian, and 32 bits unless stated. Checksums are CRC-32 (IEEE).
//
//	Bytes  Content
//	8      ASTARIDX
//	4      The version: 1
//	4      The kind: 1 for roads, 2 for a grid, 3 for live costs, 4 for streets
//	32     The map's fingerprint
//	4      N, the number of nodes
//	4      M, the number of arcs
//	4      The checksum of all the above
//	4N     The node of each rank, lowest first
//	8N     For each of 2N rows, the number of arcs up to its end
//	8M     For each arc, the rank of its other end, and then the rank that it skips, or -1 if it is no shortcut
//	4      The checksum of the three parts before it
//
// Row 2r has the arcs from rank r to higher ranks, and row 2r+1 those from higher ranks to r. Each row is sorted by
// the other end. An arc that is no shortcut stands for the cheapest arc between its ends. A shortcut from a to b
// that skips v stands for the arcs from a to v and from v to b, which are in v's rows.
//
// # Live costs
//
// A road.Live has the same header, with kind 3 and with M as the number of arcs in the graph. After it come:
//
//	Bytes  Content
//	4N     The node of each rank, lowest first
//	8M     The cost of each arc by its number, in 64 bits. 2⁶³−1 is closed
//	4      The checksum of those two parts
//
// LoadLive derives all the edges from that order. Any order gives exact answers.
//
// # Fingerprints
//
// Each is the SHA-256 of these bytes:
//
//   - Roads: for each node, its number of arcs (32 bits), and then for each of them, in order, its target (32 bits)
//     and its cost (64 bits).
//   - Live costs: the same, with each arc's number (32 bits) in place of its cost.
//   - Grids: the width, the height and Moves as 64-bit integers; the diagonal's length as a float64; and the cost
//     of each cell as a float64, row by row, with +Inf for a wall.
//
// # The nodes of a grid
//
// If all open cells cost the same, and the rule is Four, or Eight with a diagonal from 1 up to but not including 2,
// the nodes are the corners, numbered row by row. A corner is an open cell with a wall diagonal to it and both
// cells between them open. Two corners have an arc if every shortest way between them on open ground is legal and
// meets no other corner. It costs that distance in units of 2⁻³⁰, where a diagonal of length 1 counts one unit
// more.
//
// Otherwise the nodes are the cells, numbered row by row, walls included, and the arcs are the steps. A step's cost
// is multiplied by 2^(60−e) and rounded, where 2^e is the least power of two above the sum of each cell's costliest
// step.
//
// # Streets
//
// A saved streets.Router has the same header, with kind 4 and a fingerprint of zeros. Two sections of tables
// follow.
//
//   - The model is all that decides a route. Its version is N, now 1. A later release reads it whole, with the
//     speeds that it was saved with.
//   - The derived section has the hierarchy with its weights, the snapping tree, and the islands. Its version is M.
//     A later release uses it if M is its own. Otherwise it checks the sums, skips the tables, and derives them
//     again.
//
// Here the checksums are all that guards the weights, so load no file that someone may have forged.
//
// # Tables
//
// A table is cut into blocks of 32,768 rows, and an empty one has one empty block. The file ends with an empty
// block whose number of rows is 2³²−1. Each checksum covers the whole file up to it, without the earlier checksums.
//
//	Bytes  A block
//	4      The number of rows in the whole table
//	8      S, the size of the chunks
//	4      A checksum
//	S      Chunks of 1,024 rows, each as its size in 32 bits and then its columns
//	4      A checksum
//
// A column of a chunk is a list of signed 64-bit numbers. A float is its IEEE bits, and a flag is 0 or 1. A column
// of texts is their lengths, and then all their bytes.
//
//	Bytes                A column
//	1                    0 if the numbers are the values, and 1 if each but the first is the difference from the
//	                     value before, modulo 2⁶⁴
//	½ a row, rounded up  A code of 4 bits for each number, low bits first. 0 to 8 is its length in bytes, and 9 is
//	                     the number 2⁶¹, with no bytes
//	The rest             Each number n, as 2n if it is 0 or more, and otherwise as −2n−1
//
// # The model of streets
//
// A point is an OpenStreetMap node. The polyline lists the points of one way after another, and segment i runs from
// its vertex i to the next. An edge is the segments between two junctions. Arc 2e is edge e forward, and 2e+1 is
// backward. A state is an arc or, numbered after those, an approach: an arc that was reached through the first part
// of a turn restriction. A move is a turn from one state to another. A span is two columns: the first row, and the
// one after the last.
//
// These are the tables in order, each with its columns:
//
//   - Settings, one row: The most similar built-in profile, such as car; 1 if by distance; whether traffic keeps
//     left; the seconds to turn round (64 bits); the local time, as Unix seconds of the same clock in UTC, or the
//     start of year 1 for none.
//   - Profile: A key such as Height or Speeds motorway; its value, or empty; whether the built-in profile differs
//     there.
//   - Report, one row: Ways; cut ways; junctions; restrictions.
//   - Ways: ID; name; ref; km/h forward and backward, 0 if never open; access forward and backward; traits; a span
//     of timed rules; a span of edges.
//   - Node IDs, by point: ID.
//   - Coordinates, by point: Latitude and longitude, in 10⁻⁷ degrees.
//   - Polyline: Point.
//   - Lengths, by segment: Metres.
//   - Edges: Way; first and last vertex; the junction at each.
//   - Junctions: Node rule, or -1.
//   - Node rules: Point; is blocked; is a toll booth; is a mini roundabout; access; seconds forward and backward; a
//     span of timed rules.
//   - Hours: A condition, such as mo-fr 07:00-19:00.
//   - Timed rules: Hours; direction; access; km/h.
//   - Approaches: Arc.
//   - Moves by arc: The first move onto each arc, and then the number of moves.
//   - Moves: From and to, as states; seconds.
//   - Timed bans: Move; hours.
//   - Traffic: Segment; direction; km/h, 0 if closed.
//   - Restrictions left out: ID; reason.
//
// Floats have 32 bits unless stated. Access is 0 for public, 1 for local, 2 for private, 3 for perhaps shut and 4
// for shut. The bits of the traits are, from the lowest: toll, ferry, motorway, tunnel, roundabout, slip road,
// minor road.
package indexfile
