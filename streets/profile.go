package streets

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
)

// Every speed other than 0 lies between these, in km/h.
const minSpeed, maxSpeed = 0.1, 1000.0

// A Profile says where a vehicle or a walker may go, and how fast. Start from
// [Car], [Lorry], [Bike] or [Foot], and change what differs. The zero Profile means Car().
//
// Speeds are in km/h, from 0.1 to 1000. The manual's page on profiles has the classes of road, the access tags and
// the times of turns. The other rules follow. They ignore letter case and spaces around a value, but WayFunc and
// NodeFunc see values as the file has them.
//
// # Exceptions to the classes of road
//
//   - A plain "access" tag that allows the vehicle is enough to open a track or a ferry.
//   - A ferry with no access tags takes cars too, unless its "ferry" tag names a kind of path.
//   - A ferry takes the time in the "duration" tag of its way or its route, such as "25", "01:30" or "PT1H30M".
//   - A tagged sidewalk opens a class of SpeedsIfAllowed to walkers, and a cycle lane opens it to bikes.
//   - motorroad=yes closes a road to bikes and walkers. service=emergency_access, or having only bus or carpool
//     lanes, closes it to motor vehicles. hov=designated makes it a last resort. A tag that allows the mode by name
//     overrules these.
//   - impassable=yes closes a way to all, smoothness=impassable to vehicles, and construction=yes to motor
//     vehicles.
//   - A square drawn with area=yes is followed around its outline. Routes do not cut across it.
//
// # Barriers and other nodes
//
// Access tags count on a node as on a way, so a private gate or entrance is a last resort. They are ignored on a
// crossing, a signal, a bus stop or an amenity: bicycle=no on a crossing does not close the road that is crossed.
//
// Unless a tag allows one of the modes by name, a node also blocks if it is "locked" and not private, if it is an
// emergency exit, or by its "barrier" tag:
//
//   - "gate", lift_gate and other gates, toll_booth, border_control, cattle_grid, "entrance", height_restrictor and
//     the like: These stop no one.
//   - "bollard", "block", "chain", jersey_barrier, bus_trap, cycle_barrier and the like; a raised "kerb": These
//     stop motor vehicles.
//   - "stile", "turnstile", full-height_turnstile, kissing_gate: These stop bikes too.
//   - "wall", "fence", "yes" and any other: These stop everyone, unless an "access" tag lets them through.
//
// A rising bollard counts as private, and a kerb of unknown height as access=unknown.
//
// # One-way streets
//
// The tags say which way traffic moves:
//
//   - "oneway" is "yes", "true" or "1": Forward, which is the order of the way's nodes.
//   - "oneway" is "-1", "reverse" or "backward": Backward.
//   - "oneway" is "no", "false" or "0": Both ways.
//   - oneway=alternating, as on a narrow bridge with lights: Both ways.
//   - oneway=reversible: Neither way, except as oneway:conditional says.
//   - A "motorway", a motorway_link, or "junction" of "roundabout" or "circular", with none of those values:
//     Forward.
//
// There are some exceptions:
//
//   - oneway:MODE, such as oneway:bicycle=no, overrules "oneway". Walkers obey only oneway:foot, and "conveying" on
//     an escalator.
//   - A tag that allows a mode in one direction, such as bicycle:backward=yes, opens that direction.
//   - Unless oneway:bicycle says otherwise, a bike may ride against the traffic where "cycleway", cycleway:left,
//     cycleway:right or cycleway:both starts with "opposite". It may also follow a lane's own direction, such as
//     cycleway:left:oneway=-1.
//
// # Speed limits
//
// On the open road, a motor vehicle drives at the tagged limit, up to its TopSpeed. A limit can slow a bike, but
// never speeds it up. Walkers ignore "maxspeed".
//
// As with access, the most specific key decides. For the lorry, maxspeed:hgv:forward comes before maxspeed:hgv,
// which comes before maxspeed:forward and then "maxspeed".
//
//   - "50", "50 km/h", "30 mph", "10 knots": As written.
//   - "walk": 5 km/h.
//   - "none": The top speed on a motorway or trunk road, and the class's speed elsewhere.
//   - DE:urban, RU:rural, GB:nsl_single, DE:zone30: The limit for cars in that kind of zone.
//   - A list, such as "80;50": The lowest.
//   - "signals", anything unreadable, or a limit below 1 or above 300 km/h: Ignored.
//
// Zone codes come from a short table, based on the page "Default speed limits" of OpenStreetMap's wiki. A region
// that is not in it, such as "BE-WAL", has its country's limits. For a country that is not in it, "urban" is 50,
// "rural" 90, "trunk" 110, "motorway" 130 and living_street 20.
//
// # What else slows a vehicle
//
//   - In town, a motor vehicle loses up to a tenth of any speed over 25 km/h, except on motorways. The density of
//     streets tells town from country. This applies to the speeds from WayFunc too.
//   - A rough "surface", "smoothness" or "tracktype" caps a vehicle's speed, and so does maxspeed:advisory. A
//     roundabout caps it at 30 km/h.
//
// # Size and weight
//
// A way or a node is closed to a vehicle that is over one of its limits. A vehicle exactly at the limit passes.
// Bikes and walkers have no size.
//
//   - Height is limited by maxheight and maxheight:physical.
//   - Width is limited by maxwidth, maxwidth:physical, width and est_width.
//   - Length is limited by maxlength.
//   - Weight is limited by maxweight, maxweightrating and maxaxleload.
//
// A length may be written as "3.5", "3,5", "3.5 m", "350 cm", "11 ft" or 11'6", and below_default is 3 m. A weight
// may be "7.5", "7.5 t", "7500 kg", "10000 lbs", "8 st" (short tons) or "7 lt" (long tons).
//
// An axle is taken to bear two thirds of the weight, up to 11.5 t. A key may name a mode or a direction, so
// maxweight:hgv=none lifts "maxweight" for the lorry. Unreadable values, and words such as "default", are ignored.
//
// # Conditional tags
//
// A tag such as "hgv:conditional=no @ (weight>7.5 AND 22:00-06:00)" takes the place of the plain tag while its
// condition holds. That goes for access, "oneway", "maxspeed", limits on size, "locked" and "restriction". A way, a
// barrier or an entrance with opening_hours is shut outside them.
//
// Each kind of condition holds as follows:
//
//   - "weight>7.5", length<=10, "hgv": If it describes the profile. A vehicle has one occupant.
//   - "destination", "delivery": As a last resort.
//   - "Mo-Fr 07:00-19:00", "Nov 15-Mar 31", "Su[1]" and the rest of the opening_hours syntax: By the router's local
//     time.
//   - "PH", "SH", "sunset", "wet", anything unreadable, and any hours if no time is given: Perhaps, so routes keep
//     off what it may close.
type Profile struct {
	// Modes are the access keys that name the vehicle, from general to specific,
	// such as "vehicle", "motor_vehicle", "hgv". The key "access" is implied.
	// With "foot" or "bicycle" among them, the rules for walkers or bikes apply.
	Modes []string

	// Access lists the values of those keys that let the vehicle in, such as
	// "yes" and "permissive". Any other value keeps it out, unless it is in LastResorts.
	Access []string

	// LastResorts lists what the vehicle uses only to reach or leave a stop:
	// access values such as "destination", and classes of SpeedsIfAllowed such as
	// "track". A value that is also in Access, or a class in Speeds, is open.
	LastResorts []string

	// Speeds holds the classes of road that are open unless a tag closes them,
	// with the speed where no limit is tagged. A class is a value of the highway
	// tag, or "ferry", "shuttle_train", "platform" or "pier". A speed of 0 is the
	// same as no entry. Rough ground slows a vehicle, and a town slows a motor vehicle.
	Speeds map[string]float64

	// SpeedsIfAllowed holds the classes that are closed unless a tag lets one of
	// the Modes in, as bicycle=yes does on a footway. A class that is also in
	// Speeds follows Speeds.
	SpeedsIfAllowed map[string]float64

	// TopSpeed caps the speed on every road, but not on a ferry. 0 means no cap.
	TopSpeed float64

	// Barriers lists the values of the barrier tag that stop the vehicle, unless
	// the node lets one of the Modes through. A kind of barrier that this package
	// does not know stops everyone.
	Barriers []string

	// Height, Width and Length are in metres, and Weight is in tonnes. A way or
	// node with a lower limit is closed. 0 ignores that kind of limit.
	Height, Width, Length, Weight float64

	// WayFunc, if set, has the last word on each way with a class or a route tag.
	// It gets the speeds that the other fields give, along the way and against
	// it, and returns the speeds to use. 0 means closed in that direction.
	//
	// It may be asked about one way several times: for each set of hours in its
	// conditional tags, and with 0 for a last resort, which it may open to all.
	WayFunc func(t Tags, forward, backward float64) (float64, float64)

	// NodeFunc, if set, has the last word on each node with tags. It gets whether
	// the other fields block the node, and returns whether it is blocked. Like
	// WayFunc, it may be asked several times.
	NodeFunc func(t Tags, blocked bool) bool
}

// Car returns the profile of a large car: 2 m high, 1.9 m wide, 4.8 m long and 2 t in weight.
// It takes tracks, and private and access-only roads, just to reach or leave a stop.
func Car() Profile {
	return Profile{
		Modes:       []string{"vehicle", "motor_vehicle", "motorcar"},
		Access:      publicAccessAnd(),
		LastResorts: limitedAccessAnd("track", "winter_road", "ice_road"),
		Speeds: map[string]float64{
			"motorway": 110, "motorway_link": 60,
			"trunk": 85, "trunk_link": 50,
			"primary": 65, "primary_link": 40,
			"secondary": 55, "secondary_link": 35,
			"tertiary": 45, "tertiary_link": 30,
			"unclassified": 35, "residential": 25, "road": 20,
			"service": 15, "living_street": 10,
		},
		SpeedsIfAllowed: atSpeed(10, map[string]float64{
			"track": 15, "winter_road": 20, "ice_road": 15, "busway": 25, ferry: ferrySpeed, shuttleTrain: trainSpeed,
		}, "pedestrian", "footway", "path", "cycleway", "bridleway", pier),
		TopSpeed: 130,
		Barriers: slices.Concat(solidBarriers, stiles, carBarriers),
		Height:   2, Width: 1.9, Length: 4.8, Weight: 2,
	}
}

// Lorry returns the profile of a heavy goods vehicle: 4 m high, 2.55 m wide, 12 m long
// and 18 t in weight, with a top speed of 80 km/h. In all else it is like [Car].
func Lorry() Profile {
	p := Car()
	p.Modes = []string{"vehicle", "motor_vehicle", "hgv"}
	p.TopSpeed = 80
	p.Height, p.Width, p.Length, p.Weight = 4, 2.55, 12, 18
	return p
}

// Bike returns the profile of a bicycle. It rides at up to 18 km/h, and keeps off motorways
// and footways unless they are tagged for bikes. Steps are a last resort.
func Bike() Profile {
	return Profile{
		Modes:       []string{"vehicle", "bicycle"},
		Access:      publicAccessAnd("optional_sidepath", "dismount"),
		LastResorts: limitedAccessAnd("steps"),
		Speeds: atSpeed(18, map[string]float64{
			"road": 15, "service": 15, "living_street": 12, "track": 12, "path": 12, pier: walkingSpeed, ferry: ferrySpeed,
		}, "trunk", "trunk_link", "primary", "primary_link", "secondary", "secondary_link",
			"tertiary", "tertiary_link", "unclassified", "residential", "cycleway"),
		SpeedsIfAllowed: map[string]float64{
			"motorway": 18, "motorway_link": 18, "busway": 18, "footway": 10, "pedestrian": 10, "bridleway": 10,
			platform: walkingSpeed, "corridor": walkingSpeed, "elevator": walkingSpeed, "steps": 2, shuttleTrain: trainSpeed,
		},
		Barriers: slices.Concat(solidBarriers, stiles),
	}
}

// Foot returns the profile of a walker, at 5 km/h. One-way streets and turn
// restrictions bind a walker only if they say so.
func Foot() Profile {
	return Profile{
		Modes:       []string{"foot"},
		Access:      publicAccessAnd("optional_sidepath"),
		LastResorts: limitedAccessAnd("trunk", "trunk_link"),
		Speeds: atSpeed(walkingSpeed, map[string]float64{"steps": 2.5, ferry: ferrySpeed},
			"primary", "primary_link", "secondary", "secondary_link", "tertiary", "tertiary_link",
			"unclassified", "residential", "road", "service", "living_street", "track", "path",
			"cycleway", "bridleway", "footway", "pedestrian", platform, pier, "corridor", "elevator"),
		SpeedsIfAllowed: atSpeed(walkingSpeed, map[string]float64{shuttleTrain: trainSpeed},
			"motorway", "motorway_link", "trunk", "trunk_link", "busway"),
		Barriers: slices.Clone(solidBarriers),
	}
}

func publicAccessAnd(more ...string) []string {
	return append([]string{"yes", "true", "designated", "official", "public", "permissive", "discouraged"}, more...)
}

func limitedAccessAnd(more ...string) []string {
	return slices.Concat([]string{"destination", "delivery", "local", "customers", "unknown"}, privateAccess, more)
}

// atSpeed adds the classes to speeds, all at one speed.
func atSpeed(speed float64, speeds map[string]float64, classes ...string) map[string]float64 {
	for _, class := range classes {
		speeds[class] = speed
	}
	return speeds
}

// rules is a Profile made ready for reading tags. It never changes, and shares
// no map or slice with the Profile.
type rules struct {
	modes           []string
	walker, cyclist bool
	classes         map[string]roadClass
	allowed         []string // access values
	lastResorts     []string // access values and classes
	barriers        []string
	topSpeed        float64 // 0 for none
	sizes           []vehicleSize

	accessKeys, maxspeedKeys    tagKeys
	onewayKeys, restrictionKeys []string
	tollKeys, laneKeys          []string
	mayBeConditional            map[string]bool // the keys whose conditional tags matter
	measures                    map[string]measure

	wayFunc  func(Tags, float64, float64) (float64, float64)
	nodeFunc func(Tags, bool) bool
}

// A roadClass is what a profile says of one value of the highway tag.
type roadClass struct {
	speed     float64
	ifAllowed bool // closed unless a tag opens it
}

// compile checks the profile and turns it into rules.
func (p Profile) compile() (*rules, error) {
	if reflect.ValueOf(p).IsZero() {
		p = Car()
	}
	if err := p.check(); err != nil {
		return nil, fmt.Errorf("profile: %w", err)
	}
	r := &rules{
		modes:       normaliseAll(p.Modes),
		classes:     map[string]roadClass{},
		allowed:     normaliseAll(p.Access),
		lastResorts: normaliseAll(p.LastResorts),
		barriers:    normaliseAll(p.Barriers),
		topSpeed:    p.TopSpeed,
		wayFunc:     p.WayFunc,
		nodeFunc:    p.NodeFunc,
	}
	r.modes = slices.DeleteFunc(r.modes, func(mode string) bool { return mode == "access" })
	r.walker = slices.Contains(r.modes, "foot")
	r.cyclist = slices.Contains(r.modes, "bicycle")
	r.addClasses(p.SpeedsIfAllowed, true)
	r.addClasses(p.Speeds, false)
	r.measures = measuresOf(p)
	r.sizes = sizesOf(r.measures, r.modes)

	r.accessKeys = directed(append(modeKeys("", r.modes), "access"))
	r.maxspeedKeys = directed(r.trafficKeys("maxspeed"))
	r.onewayKeys = r.trafficKeys("oneway")
	r.restrictionKeys = r.trafficKeys("restriction")
	r.tollKeys = append(modeKeys("toll:", r.modes), "toll")
	for _, key := range r.accessKeys[undirected] {
		r.laneKeys = append(r.laneKeys, key+":lanes")
	}
	r.mayBeConditional = r.conditionalKeys()
	return r, nil
}

func (r *rules) addClasses(speeds map[string]float64, ifAllowed bool) {
	for class, speed := range speeds {
		if speed > 0 {
			r.classes[class] = roadClass{speed, ifAllowed}
		}
	}
}

func (r *rules) isMotor() bool { return !r.walker && !r.cyclist }

// trafficKeys lists the keys of a traffic rule, the most specific first. The
// bare key speaks to vehicles, so a walker does without it.
func (r *rules) trafficKeys(key string) []string {
	keys := modeKeys(key+":", r.modes)
	if r.walker {
		return keys
	}
	return append(keys, key)
}

func (p Profile) check() error {
	const advice = "start from Car(), Bike() or Foot()"
	switch {
	case len(p.Modes) == 0:
		return errors.New("it has no Modes: " + advice)
	case len(p.Access) == 0:
		return errors.New("it has no Access values: " + advice)
	case len(p.Speeds) == 0 && len(p.SpeedsIfAllowed) == 0 && p.WayFunc == nil:
		return errors.New("it has no Speeds: " + advice)
	}
	return errors.Join(
		checkWords("Modes", p.Modes),
		checkWords("Access", p.Access),
		checkWords("LastResorts", p.LastResorts),
		checkWords("Barriers", p.Barriers),
		checkClasses("Speeds", p.Speeds),
		checkClasses("SpeedsIfAllowed", p.SpeedsIfAllowed),
		checkProfileSpeed("TopSpeed", p.TopSpeed),
		checkVehicleSize("Height", p.Height),
		checkVehicleSize("Width", p.Width),
		checkVehicleSize("Length", p.Length),
		checkVehicleSize("Weight", p.Weight),
	)
}

// checkWords refuses what could never match a tag, such as "barrier=gate" or "hgv, goods".
func checkWords(field string, words []string) error {
	for _, word := range words {
		if normalise(word) == "" || strings.ContainsAny(normalise(word), "=;, ") {
			return fmt.Errorf("%s has %q: want one word for each entry", field, word)
		}
	}
	return nil
}

func checkClasses(field string, speeds map[string]float64) error {
	classes := slices.Sorted(maps.Keys(speeds))
	for _, class := range classes {
		// Normalising could merge two classes, and nothing says which speed would win.
		if class != normalise(class) {
			return fmt.Errorf("%s has %q: write it as %q", field, class, normalise(class))
		}
		if err := checkProfileSpeed(fmt.Sprintf("%s[%q]", field, class), speeds[class]); err != nil {
			return err
		}
	}
	return checkWords(field, classes)
}

func checkProfileSpeed(what string, speed float64) error {
	if speed == 0 || minSpeed <= speed && speed <= maxSpeed {
		return nil
	}
	return fmt.Errorf("%s is %v: want 0, or %v to %v km/h", what, speed, minSpeed, maxSpeed)
}

func checkVehicleSize(field string, size float64) error {
	if size >= 0 && !math.IsInf(size, 1) {
		return nil
	}
	return fmt.Errorf("%s is %v: want a finite number, 0 or more", field, size)
}
