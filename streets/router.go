package streets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/astar/astar/internal/cch"
	"github.com/astar/astar/internal/globe"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/osm"
	"github.com/astar/astar/internal/pool"
	"github.com/astar/astar/internal/saving"
	"github.com/astar/astar/internal/watch"
	"github.com/astar/astar/road"
)

// Location is a place on Earth, in degrees. A longitude past ±180 goes on round the globe.
type Location = road.Location

// Measure is what makes one route better than another.
type Measure uint8

// The measures.
const (
	Time     Measure = iota // the fewest seconds
	Distance                // the fewest metres
)

// Options say how to route on an extract. The zero value gives the quickest routes by car.
type Options struct {
	// Profile says what the vehicle may do, and how fast it goes. The zero value means [Car].
	Profile Profile
	// By is what routes make least.
	By Measure
	// Side is the side of the road that traffic keeps to. The zero value tells it from the extract.
	Side Side
	// Radius is how far a position may be from its road, in metres. 0 means 1000, and +Inf any distance.
	Radius float64
	// Workers is the number of goroutines that read, prepare and apply large updates. 0 means GOMAXPROCS.
	// The routes are the same for any number.
	Workers int
}

// Router answers exact queries on the streets of one extract, for one profile and one measure. Any number of
// goroutines may query and update it at once. A query sees all of an update or none of it, and does not wait for
// one to be worked out. Make one with [Open], [OpenFS] or [Load].
type Router struct {
	noEncoding `yaml:",inline"`

	*network
	tree   *globe.Tree
	turns  *turnGraph
	kinds  []segmentKind
	live   *cch.Live
	report Report

	rules        *rules
	profile      savedProfile
	uTurnSeconds float64
	by           Measure
	radius       float64

	updating  chan struct{} // held by the one update that is under way
	timedList []timedArc    // nil until an update needs it
	swap      sync.RWMutex  // guards now
	now       snapshot

	ranking sync.Once
	ranked  *rankedGraph
	detours pool.Of[detour]
	floods  pool.Of[flood]
}

// noEncoding makes encoders refuse a Router.
type noEncoding struct{ RouterIsNotSaved saving.UseSave }

var errNotOpen = errors.New("the Router is not from Open, OpenFS or Load")

// Open reads an extract and prepares to route on it. The file's name gives its format:
// .osm.pbf, .osm or .osm.gz. It is read twice, and only its roads are kept.
//
// The end of the name may be in any letter case, and .pbf and .xml will do too. XML is version 0.6, as the website,
// Overpass and the JOSM editor write it.
//
// Nodes, ways and relations may come in any order, and ids may be negative. Positions are rounded to 10⁻⁷ degrees,
// which is about a centimetre. A file may give the positions of nodes within its ways, as osmium
// add-locations-to-ways and Overpass's out geom do. In XML, an element marked action="delete" or visible="false" is
// left out. Of an element that comes more than once, as in joined files, the newest version counts, even if it is a
// deletion. A file that is not sorted by ID takes a pass or two more, to look for those. In PBF, a block of an
// unknown type is skipped.
//
// These files are refused. The commands are those of osmium, from https://osmcode.org/osmium-tool/.
//
//   - Another format, such as .osm.bz2 or .o5m: Convert it with "osmium cat in.osm.bz2 -o out.osm.pbf".
//   - PBF compressed with LZ4, LZMA, Zstandard or bzip2: Write it again with zlib, or with no compression.
//   - A history file (.osh, or PBF that requires HistoricalInformation): Take its latest state with osmium
//     time-filter in.osh.pbf -o out.osm.pbf.
//   - PBF that requires any other feature than OsmSchema-V0.6, DenseNodes and LocationsOnWays: Write it again
//     without the feature that the error names.
//   - A list of edits (.osc, or XML with <osmChange> or <action>): Use the extract that the edits apply to. osmium
//     apply-changes applies an .osc file.
//   - XML with the server's own <error>, or a <remark> that reports a runtime error: The download is incomplete.
//     Ask for a smaller area, or allow more time.
//   - XML that is neither UTF-8, nor UTF-16 with a byte order mark: Save it as UTF-8.
//
// A damaged file is an error too. The error names the line in XML, and the block and its first byte in PBF. PBF has
// no mark for its end, so a file cut off exactly between two blocks cannot be told from a whole one.
func Open(ctx context.Context, path string, o Options) (*Router, error) {
	return open(ctx, func() (fs.File, error) { return os.Open(path) }, path, o)
}

// OpenFS is like [Open], for a file in a file system such as an [embed.FS].
func OpenFS(ctx context.Context, files fs.FS, name string, o Options) (*Router, error) {
	if files == nil {
		return nil, errors.New("the file system is nil")
	}
	return open(ctx, func() (fs.File, error) { return files.Open(name) }, name, o)
}

func open(ctx context.Context, file func() (fs.File, error), name string, o Options) (*Router, error) {
	rules, err := o.Profile.compile()
	if err != nil {
		return nil, err
	}
	workers, err := limit.Workers(o.Workers)
	if err = cmp.Or(err, o.check()); err != nil {
		return nil, err
	}
	x, err := readExtract(rules, func(v osm.Visitor) error { return osm.Scan(ctx, file, name, workers, v) })
	if err != nil {
		return nil, err
	}
	r := &Router{by: o.By, radius: cmp.Or(o.Radius, globe.DefaultSnapMetres), rules: rules, updating: make(chan struct{}, 1)}
	r.profile = newSavedProfile(o.Profile)
	if err := r.prepare(ctx, x, o.Side, workers); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r, nil
}

func (o *Options) check() error {
	if o.By > Distance {
		return fmt.Errorf("want Time or Distance, but By is %d", o.By)
	}
	if o.Side > LeftSide {
		return fmt.Errorf("want DetectSide, RightSide or LeftSide, but Side is %d", o.Side)
	}
	return globe.CheckRadius(o.Radius)
}

func (r *Router) prepare(ctx context.Context, x *extract, side Side, workers int) error {
	r.network, r.report.CutWays = newNetwork(x)
	r.keepsLeft = r.isLeftSide(side, x.sideVotes)
	r.rules.settleSpeeds(r.network)
	r.uTurnSeconds = r.rules.uTurnSeconds()
	r.report.Ways, r.report.Junctions = len(r.ways), int(r.junctions)
	if len(r.edges) == 0 {
		return fmt.Errorf("it has no road that the profile can use: %d ways are open to it, and %d of those lack their nodes", len(r.ways), r.report.CutWays)
	}
	var indexing sync.WaitGroup
	indexing.Add(1)
	go func() {
		defer indexing.Done()
		r.tree = r.newTree(ctx)
	}()
	if workers == 1 {
		indexing.Wait()
	}
	err := r.prepareGraph(ctx, x, workers)
	indexing.Wait()
	return cmp.Or(err, watch.Err(ctx))
}

func (r *Router) prepareGraph(ctx context.Context, x *extract, workers int) error {
	r.turns = newTurnRules(r.network, x, &r.report).graph(r.rules)
	r.now = snapshot{Router: r, traffic: newTraffic(len(r.polyline)), truths: r.truthsAt(time.Time{})}
	return r.prepareHierarchy(ctx, workers)
}

// prepareHierarchy finds the islands too.
func (r *Router) prepareHierarchy(ctx context.Context, workers int) error {
	rows := r.turns.rows()
	if err := cmp.Or(watch.Err(ctx), limit.Count("junctions", rows.Len(), limit.Nodes), limit.Count("turns", rows.Arcs(), limit.Arcs)); err != nil {
		return err
	}
	r.kinds = segmentKinds(r.network, r.turns, &rows)
	order, err := r.turns.order(ctx, workers)
	if err != nil {
		return err
	}
	costs, all := make([]int64, len(r.turns.moves.Items)), make([]arc, r.arcs())
	for a := range r.arcs() {
		all[a] = a
	}
	for move, cost := range r.now.eachMoveCost(all) {
		costs[move] = cost
	}
	r.live, err = cch.NewSaturating(ctx, &rows, order, costs, workers)
	if err != nil {
		return err
	}
	r.now.costs = r.live.Read()
	return nil
}

// A snapshot is the router with its traffic and its time, and the hierarchy's costs for those.
type snapshot struct {
	*Router
	traffic traffic
	time    time.Time // local; zero if none is given
	truths  []truth   // of the hours, at that time
	costs   cch.Snapshot
	avoid   *avoidance // of one query, or nil
}

// read returns the present snapshot. Its costs must be released.
func (r *Router) read() (*snapshot, error) {
	if r == nil || r.live == nil {
		return nil, errNotOpen
	}
	r.swap.RLock()
	defer r.swap.RUnlock()
	now := r.now
	now.costs.Retain()
	return &now, nil
}
