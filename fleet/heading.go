package fleet

import "fmt"

// Heading is the way that an agent faces, if [Options.Turns] is set. It must face along a step to take it.
//
// Between [astar.Point] nodes, a step's heading follows from the cells, and a link has AnyHeading.
// Any other graph gives the heading of each edge by this method:
//
//	Heading(from, to N) fleet.Heading
type Heading int8

// The headings, in clockwise order on a map whose y runs down.
const (
	East       Heading = iota // +x
	South                     // +y
	West                      // -x
	North                     // -y
	AnyHeading                // of an edge that an agent takes however it faces, such as a lift; never that of an agent
)

var headingNames = [...]string{"east", "south", "west", "north", "any heading"}

// String returns a name such as "east".
func (h Heading) String() string {
	if h < East || h > AnyHeading {
		return fmt.Sprintf("Heading(%d)", int8(h))
	}
	return headingNames[h]
}

// check refuses a heading that an agent cannot have.
func (h Heading) check(turns bool) error {
	switch {
	case h < East || h > North:
		return fmt.Errorf("it cannot face %v: want East, South, West or North", h)
	case h != East && !turns:
		return fmt.Errorf("it faces %v, but agents have headings only if Options.Turns is set", h)
	}
	return nil
}
