package streets_test

import (
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/dataset"
	"github.com/astar/astar/streets"
)

var extracts = []string{"porto.osm.pbf", "manhattan.osm.pbf", "moscow.osm.gz"}

// rows returns the fields of each line of a file that goes with an extract.
func rows(tb testing.TB, extract, extension string) (all [][]string) {
	name, _, _ := strings.Cut(extract, ".")
	text, err := os.ReadFile(dataset.Path(tb, "osm/"+name+extension))
	require.NoError(tb, err)
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) > 0 {
			all = append(all, fields)
		}
	}
	return all
}

// answer has the metres between two nodes by other routers, or -1.
type answer struct {
	from, to                                     streets.Location
	exact, routino, routinoByBike, routinoOnFoot float64
}

func answers(tb testing.TB, extract string) (all []answer) {
	for _, fields := range rows(tb, extract, ".answers") {
		number := func(i int) float64 {
			if fields[i] == "-" {
				return -1
			}
			x, err := strconv.ParseFloat(fields[i], 64)
			require.NoError(tb, err)
			return x
		}
		all = append(all, answer{
			streets.Location{Lat: number(1), Lon: number(2)}, streets.Location{Lat: number(4), Lon: number(5)},
			number(10), number(12), number(13), number(14),
		})
	}
	return all
}

func isClose(a, b float64) bool { return math.Abs(a-b) <= b/100+2 }

func openData(tb testing.TB, extract string, o streets.Options) *streets.Router {
	r, err := streets.Open(tb.Context(), dataset.Path(tb, "osm/"+extract), o)
	require.NoError(tb, err)
	return r
}

// The distances are from RoutingKit's rules and from Routino. The car profile obeys more rules than they do, and moves an end
// off an island, so a few pairs differ. The 300 m rule for U-turns was chosen with these pairs in view.
func TestDistancesAgreeWithOtherRouters(t *testing.T) {
	for _, extract := range extracts {
		for _, c := range []struct {
			vehicle string
			profile streets.Profile
			want    func(answer) float64
			least   float64
		}{
			{"car", streets.Car(), func(a answer) float64 {
				if !isClose(a.routino, a.exact) {
					return -1
				}
				return a.exact
			}, 0.9},
			{"bike", streets.Bike(), func(a answer) float64 { return a.routinoByBike }, 0.65}, // those distances ignore turn restrictions,
			{"foot", streets.Foot(), func(a answer) float64 { return a.routinoOnFoot }, 0.9},
		} {
			r := openData(t, extract, streets.Options{Profile: c.profile, By: streets.Distance})
			pairs, matches := 0, 0
			for _, a := range answers(t, extract) {
				want := c.want(a)
				if want < 0 {
					continue
				}
				pairs++
				if route, err := r.Route(a.from, a.to); err == nil && isClose(route.Metres, want) {
					matches++
				} else if c.vehicle == "car" {
					t.Logf("%v to %v: %.0f m, not %.0f m; %v", a.from, a.to, route.Metres, want, err)
				}
			}
			t.Logf("%s by %s: %d of %d match; %v", extract, c.vehicle, matches, pairs, r.Report())
			assert.GreaterOrEqual(t, float64(matches)/float64(pairs), c.least, "%s by %s", extract, c.vehicle)
		}
	}
}

// Each forbidden manoeuvre is the shortest way between its own two ends, so any router that could make it would.
func TestNoRouteMakesAForbiddenManoeuvre(t *testing.T) {
	for _, extract := range extracts {
		r := openData(t, extract, streets.Options{By: streets.Distance})
		leftOut, tried := map[string]streets.Reason{}, 0
		for _, o := range r.Report().LeftOut {
			leftOut[strconv.FormatInt(o.Relation, 10)] = o.Reason
		}
		for _, fields := range rows(t, extract, ".forbidden") {
			var nodes []int64
			for _, field := range fields[4:] {
				id, err := strconv.ParseInt(field, 10, 64)
				require.NoError(t, err)
				nodes = append(nodes, id)
			}
			from, hasFrom := r.NodeLocation(nodes[0])
			to, hasTo := r.NodeLocation(nodes[len(nodes)-1])
			if !hasFrom || !hasTo || leftOut[fields[0]] == streets.OtherVehicle {
				t.Log("not tried:", fields, leftOut[fields[0]])
				continue
			}
			route, err := r.Route(from, to)
			if err != nil {
				require.ErrorIs(t, err, astar.ErrNoPath)
			}
			tried++
			assert.False(t, r.Makes(route, nodes), "%v %s", fields, leftOut[fields[0]])
		}
		assert.Greater(t, tried, 25, extract)
	}
}

func TestRoutesDoNotDependOnWorkers(t *testing.T) {
	one, many := openData(t, extracts[1], streets.Options{Workers: 1}), openData(t, extracts[1], streets.Options{Workers: 5})
	for _, a := range answers(t, extracts[1]) {
		want, _ := one.Route(a.from, a.to)
		got, _ := many.Route(a.from, a.to)
		require.True(t, slices.Equal(want.Nodes, got.Nodes))
	}
}
