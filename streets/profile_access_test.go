package streets

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// An openness has ">" for a way that is open only forward, "<" for one that is
// open only backward, "=" for both and "x" for neither.
type openness struct{ tags, car, bike, foot string }

func assertOpenness(t *testing.T, cases []openness) {
	t.Helper()
	signs := map[[2]bool]string{{true, true}: "=", {true, false}: ">", {false, true}: "<", {false, false}: "x"}
	all := []*rules{rulesOf(t, Car()), rulesOf(t, Bike()), rulesOf(t, Foot())}
	for _, c := range cases {
		for _, tags := range spellingsOf(c.tags) {
			var got []string
			for _, r := range all {
				forward, backward, err := r.speeds(tags)
				require.NoError(t, err)
				got = append(got, signs[[2]bool{forward > 0, backward > 0}])
			}
			assert.Equal(t, []string{c.car, c.bike, c.foot}, got, "%q", tags)
		}
	}
}

func TestClassesOfRoad(t *testing.T) {
	assertOpenness(t, []openness{
		{"building=yes|access=yes", "x", "x", "x"},
		{"route=bus", "x", "x", "x"},
		{"highway=motorway", ">", "x", "x"},
		{"highway=motorway|bicycle=yes", ">", ">", "x"},
		{"highway=trunk", "=", "=", "x"},
		{"highway=trunk|foot=yes", "=", "=", "="},
		{"highway=trunk|sidewalk=left", "=", "=", "="},
		{"highway=trunk|sidewalk:right=yes", "=", "=", "="},
		{"highway=trunk|sidewalk=separate", "=", "=", "x"},
		{"highway=trunk|sidewalk=both|foot=no", "=", "=", "x"},
		{"highway=primary", "=", "=", "="},
		{"highway=primary|motorroad=yes", "=", "x", "x"},
		{"highway=primary|motorroad=yes|access=yes", "=", "x", "x"},
		{"highway=primary|motorroad=yes|bicycle=yes", "=", "=", "x"},
		{"highway=primary|motorroad=no", "=", "=", "="},
		{"highway=road", "=", "=", "="},
		{"highway=track", "x", "=", "="},
		{"highway=track|motor_vehicle=yes", "=", "=", "="},
		{"highway=track|access=destination", "=", "=", "="},
		{"highway=path", "x", "=", "="},
		{"highway=cycleway", "x", "=", "="},
		{"highway=footway", "x", "x", "="},
		{"highway=footway|access=yes", "x", "x", "="},
		{"highway=footway|bicycle=yes", "x", "=", "="},
		{"highway=pedestrian|vehicle=yes", "x", "=", "="},
		{"highway=steps", "x", "x", "="},
		{"highway=pedestrian|area=yes", "x", "x", "="},
		{"highway=service|area=yes", "=", "=", "="},
		{"highway=services|area=yes", "x", "x", "x"},
		{"highway=construction|construction=primary|vehicle=yes|foot=yes", "x", "x", "x"},
		{"highway=proposed|proposed=primary|maxspeed=50", "x", "x", "x"},
		{"highway=primary|construction=minor", "=", "=", "="},
		{"route=ferry", "x", "=", "="},
		{"route=ferry|motorcar=yes", "=", "=", "="},
		{"route=ferry|access=yes", "=", "=", "="},
		{"route=ferry|access=private", "x", "x", "x"},
		{"route=ferry|vehicle=no", "x", "x", "="},
	})
}

func TestAccessOnWays(t *testing.T) {
	const road = "highway=residential|"
	assertOpenness(t, []openness{
		{road + "access=", "=", "=", "="},
		{road + "access=no", "x", "x", "x"},
		{road + "access=private", "x", "x", "x"},
		{road + "access=customers", "x", "x", "x"},
		{road + "access=unknown", "x", "x", "x"},
		{road + "access=permissive", "=", "=", "="},
		{road + "access=destination", "=", "=", "="},
		{road + "access=delivery", "=", "=", "="},
		{road + "access=agricultural;forestry", "x", "x", "x"},
		{road + "access=agricultural; delivery", "=", "=", "="},
		{road + "access=no|foot=yes", "x", "x", "="},
		{road + "access=no|vehicle=yes", "=", "=", "x"},
		{road + "access=yes|vehicle=no", "x", "x", "="},
		{road + "vehicle=no|bicycle=designated", "x", "=", "="},
		{road + "motor_vehicle=no", "x", "=", "="},
		{road + "motor_vehicle=no|motorcar=yes", "=", "=", "="},
		{road + "motor_vehicle=yes|motorcar=no", "x", "=", "="},
		{road + "hgv=no", "=", "=", "="},
		{road + "bicycle=use_sidepath", "=", "x", "="},
		{road + "motor_vehicle:conditional=no @ (Su)", "=", "=", "="},
		{road + "access:forward=no", "<", "<", "<"},
		{road + "vehicle:backward=no", ">", ">", "="},
		{road + "vehicle:backward=no|bicycle=yes", ">", "=", "="},
		{road + "motorcar=no|motorcar:backward=yes", "<", "=", "="},
	})
}

func TestOneWayStreets(t *testing.T) {
	const road, oneway = "highway=residential|", "highway=residential|oneway=yes|"
	assertOpenness(t, []openness{
		{road + "oneway=yes", ">", ">", "="},
		{road + "oneway=true", ">", ">", "="},
		{road + "oneway=1", ">", ">", "="},
		{road + "oneway=-1", "<", "<", "="},
		{road + "oneway=reverse", "<", "<", "="},
		{road + "oneway=no", "=", "=", "="},
		{road + "oneway=maybe", "=", "=", "="},
		{road + "oneway=alternating", "=", "=", "="},
		{road + "oneway=reversible", "x", "x", "="},
		{road + "junction=roundabout", ">", ">", "="},
		{road + "junction=circular", ">", ">", "="},
		{road + "junction=roundabout|oneway=no", "=", "=", "="},
		{road + "junction=roundabout|oneway=maybe", ">", ">", "="},
		{road + "junction=roundabout|oneway=-1", "<", "<", "="},
		{road + "junction=roundabout|cycleway=opposite", ">", "=", "="},
		{"highway=motorway_link", ">", "x", "x"},
		{"highway=motorway_link|oneway=no", "=", "x", "x"},
		{road + "oneway:motor_vehicle=yes", ">", "=", "="},
		{road + "oneway:foot=yes", "=", "=", ">"},
		{road + "oneway:bicycle=-1", "=", "<", "="},
		{oneway + "oneway:bicycle=no", ">", "=", "="},
		{oneway + "oneway:motorcar=no", "=", ">", "="},
		{oneway + "oneway:bus=no", ">", ">", "="},
		{oneway + "bicycle=yes", ">", ">", "="},
		{oneway + "bicycle:backward=yes", ">", "=", "="},
		{oneway + "access:backward=yes", ">", ">", "="},
		{oneway + "cycleway=lane", ">", ">", "="},
		{oneway + "cycleway=opposite", ">", "=", "="},
		{oneway + "cycleway:left=opposite_lane", ">", "=", "="},
		{oneway + "cycleway=opposite_track|oneway:bicycle=yes", ">", ">", "="},
		{oneway + "cycleway=opposite|bicycle=no", ">", "x", "="},
		{oneway + "cycleway:left=lane|cycleway:left:oneway=-1", ">", "=", "="},
		{oneway + "cycleway:right=track|cycleway:right:oneway=no", ">", "=", "="},
		{oneway + "cycleway:left=lane|cycleway:left:oneway=yes", ">", ">", "="},
		{oneway + "cycleway:left=separate|cycleway:left:oneway=no", ">", ">", "="},
		{road + "oneway=-1|cycleway:right=lane|cycleway:right:oneway=yes", "<", "=", "="},
	})
}

func TestBarriers(t *testing.T) {
	car, bike, foot := rulesOf(t, Car()), rulesOf(t, Bike()), rulesOf(t, Foot())
	for text, stopped := range map[string][3]bool{ // car, bike, foot
		"highway=traffic_signals":                {},
		"highway=crossing|bicycle=no":            {},
		"barrier=no|access=no":                   {},
		"barrier=gate":                           {},
		"barrier=lift_gate":                      {},
		"barrier=toll_booth":                     {},
		"barrier=yes":                            {},
		"barrier=gate|access=destination":        {},
		"barrier=gate|access=private":            {true, true, true},
		"barrier=gate|access=private|foot=yes":   {true, true, false},
		"barrier=gate|motor_vehicle=no":          {true, false, false},
		"barrier=gate|locked=yes":                {true, true, true},
		"barrier=gate|locked=yes|bicycle=yes":    {true, false, true},
		"barrier=bollard":                        {true, false, false},
		"barrier=bollard|access=yes":             {true, false, false},
		"barrier=bollard|motor_vehicle=delivery": {},
		"barrier=kerb;bollard":                   {true, false, false},
		"barrier=block":                          {true, false, false},
		"barrier=cycle_barrier":                  {true, false, false},
		"barrier=stile":                          {true, true, false},
		"barrier=kissing_gate|bicycle=dismount":  {true, false, false},
		"barrier=wall":                           {true, true, true},
	} {
		for _, tags := range spellingsOf(text) {
			assert.Equal(t, stopped, [3]bool{car.blocks(tags), bike.blocks(tags), foot.blocks(tags)}, "%q", tags)
		}
	}
}

func TestLimitsOnSize(t *testing.T) {
	car, lorry := rulesOf(t, Car()), rulesOf(t, lorryProfile())
	for limit, fits := range map[string]bool{
		"maxheight=3.9":                      false,
		"maxheight=4":                        true,
		"maxheight=13'":                      false,
		`maxheight=13'2"`:                    true,
		"maxheight=4.5;3.5":                  false,
		"maxheight=default":                  true,
		"maxheight=0":                        true,
		"maxheight=5|maxheight:physical=3.8": false,
		"maxwidth=2.5":                       false,
		"maxwidth=255 cm":                    true,
		"maxwidth:physical=2":                false,
		"maxlength=10 m":                     false,
		"maxlength=40 ft":                    true,
		"maxweight=7.5":                      false,
		"maxweight=18000 kg":                 true,
		"maxweight=19 st":                    false,
		"maxweight=7.5|maxweight:hgv=none":   true,
		"maxweight=7.5|maxweight:hgv=heavy":  false,
		"maxweight:bus=3":                    true,
		"maxweightrating:hgv=12":             false,
	} {
		want := 0.0
		if fits {
			want = 65
		}
		assertWaySpeeds(t, lorry, "highway=primary|"+limit, want, want)
		assertWaySpeeds(t, car, "highway=primary|"+limit, 65, 65)
		assert.Equal(t, !fits, lorry.blocks(tagsOf(limit)), limit)
		assert.Equal(t, !fits, lorry.blocks(tagsOf("barrier=height_restrictor|hgv=yes|"+limit)), limit)
	}
	assertWaySpeeds(t, lorry, "highway=primary|maxheight:forward=3", 0, 65)
}
