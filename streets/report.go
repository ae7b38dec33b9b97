package streets

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Report says what a [Router] made of its extract.
type Report struct {
	Ways         int        // that the profile can use
	CutWays      int        // of those, the ones that have nodes beyond the edge of the extract
	Junctions    int        // the places where those ways meet or end, and a few more on long roads
	Restrictions int        // the turn restrictions that routes obey
	LeftOut      []Omission // the other turn restrictions, in order of ID
}

// Omission is a turn restriction that was left out.
type Omission struct {
	Relation int64 // its OSM ID
	Reason   Reason
}

// Reason is why a turn restriction was left out, in words that can be printed.
//
//   - [OtherVehicle]: It is for other vehicles, or excepts this one.
//   - [Conditional]: It holds only while a light is red, like "no turn on red".
//   - [UnknownTurn]: Its kind starts with neither no_ nor only_, or is missing.
//   - [WrongMembers]: It lacks a from, via or to, or has too many. A via may pass up to 256 junctions.
//   - [OutsideExtract]: A member is beyond the edge of the extract.
//   - [ClosedWay]: The vehicle cannot use one of its ways anyway.
//   - [NotJoined]: Its members do not meet end to end, or a barrier parts them.
//   - [AgainstOneWay]: The turn goes against a one-way street.
//   - [Ambiguous]: A way runs on through the via, where it should end, and the kind of turn does not settle which
//     side is meant.
type Reason string

// The reasons.
const (
	OtherVehicle   Reason = "for other vehicles"
	Conditional    Reason = "only at some times"
	UnknownTurn    Reason = "no known kind of turn"
	WrongMembers   Reason = "not one from, via and to"
	OutsideExtract Reason = "a member is outside the extract"
	ClosedWay      Reason = "a member is closed to the vehicle"
	NotJoined      Reason = "the members do not meet"
	AgainstOneWay  Reason = "against a one-way street"
	Ambiguous      Reason = "fits more than one turn, or none"
)

// String sums the report up, with a line for each reason.
func (r Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "ways: %d (%d cut off at the edge); junctions: %d; turn restrictions: %d applied, %d left out",
		r.Ways, r.CutWays, r.Junctions, r.Restrictions, len(r.LeftOut))
	counts := map[Reason]int{}
	for _, o := range r.LeftOut {
		counts[o.Reason]++
	}
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(&text, "\n  %s: %d", reason, counts[reason])
	}
	return text.String()
}

// Report says what was read from the extract, and which turn restrictions were left out.
func (r *Router) Report() Report {
	report := r.report
	report.LeftOut = slices.Clone(report.LeftOut)
	return report
}
