package streets

import (
	"cmp"
	"slices"
)

// traffic holds the speeds that updates gave, by segment and direction.
// It never changes: an update copies the pages that it writes to, and shares the rest.
type traffic []*page

const pageSegments = 1024

type page [pageSegments][2]float32

func newTraffic(segments int) traffic { return make(traffic, segments/pageSegments+1) }

// speed is 0 if the segment is closed. Traffic does not open what the profile closes.
func (t traffic) speed(segment int32, direction int, usual float32) float32 {
	if p := t[segment/pageSegments]; p != nil && usual > 0 && p[segment%pageSegments][direction] != Usual {
		return p[segment%pageSegments][direction]
	}
	return usual
}

// draft is the next traffic, while it is written.
type draft struct{ next, last traffic }

func (t traffic) draft() draft { return draft{slices.Clone(t), t} }

func (d draft) set(segment int32, direction int, speed float32) {
	i := segment / pageSegments
	if d.next[i] == d.last[i] {
		copied := *cmp.Or(d.last[i], usualPage)
		d.next[i] = &copied
	}
	d.next[i][segment%pageSegments][direction] = speed
}

var usualPage = (*page)(slices.Repeat([][2]float32{{Usual, Usual}}, pageSegments))
