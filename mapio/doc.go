// Package mapio reads maps, road networks and queries from files.
//
//   - [ReadGrid] reads a Moving AI .map, or plain text.
//   - [ReadScenario] reads a Moving AI .scen.
//   - [LoadROS] reads the .yaml of a ROS occupancy map, and its picture.
//   - [ReadMesh] reads a navigation mesh in the .mesh format.
//   - [ReadOBJ] reads a baked navigation mesh from a Wavefront OBJ file.
//   - [ReadRoads], [ReadCoordinates] and [ReadRoadQueries] read DIMACS .gr, .co and .p2p.
//   - [ReadEdgeList] reads an edge list.
//
// Line endings, a byte order mark, blank lines, tabs and the case of header words
// do not matter. An error names the line, and the file too if the reader has a
// Name method, as an [os.File] does. Memory grows with what a file holds, never
// with what its header claims.
//
// Some damage cannot be noticed. A file that is cut off within its last number looks whole, and so does a scenario
// or a plain grid that is cut off between two lines.
package mapio
