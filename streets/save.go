package streets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/cch"
	"github.com/astar/astar/internal/globe"
	"github.com/astar/astar/internal/indexfile"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/parallel"
	"github.com/astar/astar/internal/watch"
)

// The versions of a file's two sections, which package indexfile describes.
const (
	// modelVersion must rise if save_model.go's tables change, and Load must go on reading each earlier one.
	modelVersion = 1
	// derivedVersion must rise if derived's tables change, or what a move costs, or which segments are islands.
	// Load then makes that section of an earlier file again.
	derivedVersion = 1
)

// Save writes the router with its traffic and its time, as they were when the call began. Queries and updates
// go on meanwhile. Every later release can [Load] the file, which needs no extract.
func (r *Router) Save(w io.Writer) error {
	now, err := r.read()
	if err != nil {
		return err
	}
	defer now.costs.Release()
	if w == nil {
		return errors.New("the writer is nil")
	}
	return now.save(w, indexfile.Versions{Model: modelVersion, Derived: derivedVersion})
}

func (now *snapshot) save(w io.Writer, v indexfile.Versions) error {
	t := indexfile.WriteTables(w, v)
	m := now.model()
	m.settings.tables(t)
	m.tables(t)
	(&derived{now.costs.Saved(), now.tree, now.kinds}).tables(t)
	return t.Close()
}

// Load reads what [Router.Save] wrote, and no further than its end. It is many times as fast as [Open], unless the file
// is from a release with another engine. The router has the speeds, the traffic and the time that it was saved with.
//
// The options mean what they do for Open, so the zero value wants a car and [Time]. The Radius and the Workers are
// not saved. The error matches [astar.ErrMismatch] if the file is for another Profile, By or Side, and [astar.ErrDamaged]
// if it is damaged or cut off. Of a profile's functions, it can tell only whether they are set.
//
// The checksums guard against accidents. Load no file that someone may have forged.
func Load(ctx context.Context, r io.Reader, o Options) (*Router, error) {
	_, profileErr := o.Profile.compile()
	workers, err := limit.Workers(o.Workers)
	if err = cmp.Or(profileErr, err, o.check()); err != nil {
		return nil, err
	}
	t, s, err := readSettings(ctx, r, workers)
	if err != nil {
		return nil, err
	}
	if err := s.match(o); err != nil {
		return nil, err
	}
	m := &model{settings: s, network: new(network), turns: new(turnGraph)}
	if m.tables(t); t.Wait() != nil {
		return nil, t.Wait()
	}
	var router *Router
	d, isUsable := &derived{tree: new(globe.Tree)}, t.Derived == derivedVersion
	tasks := [...]func(){func() { router, err = m.restore() }, func() {
		if isUsable {
			d.tables(t)
		}
	}}
	ended := parallel.For(ctx, workers, len(tasks), func(_, i int) { tasks[i]() })
	if err = cmp.Or(t.Close(), ended, err); err != nil {
		return nil, err
	}
	if router.radius = cmp.Or(o.Radius, globe.DefaultSnapMetres); isUsable {
		err = d.restore(router, workers)
	} else {
		router.tree = router.newTree(ctx)
		err = router.prepareHierarchy(ctx, workers)
	}
	if err = cmp.Or(err, watch.Err(ctx)); err != nil {
		return nil, err
	}
	return router, nil
}

// SavedOptions reads the start of what [Router.Save] wrote, and returns the Profile, By and Side with which to [Load] it.
// Where the profile had a function, this one has a function that changes nothing.
func SavedOptions(r io.Reader) (Options, error) {
	_, s, err := readSettings(context.Background(), r, 1)
	if err != nil {
		return Options{}, err
	}
	return s.options(), nil
}

func readSettings(ctx context.Context, r io.Reader, workers int) (t *indexfile.Tables, s settings, err error) {
	if r == nil {
		return nil, s, errors.New("the reader is nil")
	}
	if t, err = indexfile.ReadTables(ctx, r, workers); err != nil {
		return nil, s, err
	}
	if t.Model != modelVersion {
		return nil, s, fmt.Errorf("%w of a known version: it has version %d, and this release reads %d", astar.ErrDamaged, t.Model, modelVersion)
	}
	s.tables(t)
	return t, s, t.Wait()
}

// restore returns a router that lacks only what is derived.
func (m *model) restore() (*Router, error) {
	rules, err := m.options().Profile.compile()
	if err != nil || !m.isSound() {
		return nil, fmt.Errorf("%w: its tables do not fit each other", astar.ErrDamaged)
	}
	r := &Router{
		network: m.network, turns: m.turns, report: m.report, rules: rules, profile: m.profile,
		uTurnSeconds: m.uTurnSeconds, by: m.by, updating: make(chan struct{}, 1),
	}
	r.keepsLeft, r.junctions = m.keepsLeft, int32(len(r.ruleAt))
	for i := range r.hours {
		r.hours[i] = parseHours(r.hours[i].text)
	}
	local := time.Unix(m.clock, 0).UTC()
	r.now = snapshot{Router: r, traffic: newTraffic(len(r.polyline)), time: local, truths: r.truthsAt(local)}
	usual := newTraffic(len(r.polyline))
	for _, s := range m.speeds {
		r.now.traffic.set(usual, s.segment, int(s.direction), s.speed)
	}
	r.listExits()
	r.turns.listStates(r.arcs())
	r.turns.listOnward()
	return r, nil
}

// derived is what takes long to make from the model.
type derived struct {
	hierarchy cch.Saved
	tree      *globe.Tree
	kinds     []segmentKind
}

func (d *derived) tables(t *indexfile.Tables) {
	indexfile.List(t, &d.kinds)
	d.hierarchy.Tables(t)
	d.tree.Tables(t)
}

func (d *derived) restore(r *Router, workers int) (err error) {
	if len(d.kinds) != len(r.polyline) || !d.tree.IsWhole() {
		return fmt.Errorf("%w: its tree does not fit its roads", astar.ErrDamaged)
	}
	r.tree, r.kinds = d.tree, d.kinds
	if r.live, err = d.hierarchy.Restore(len(r.turns.states.Items), len(r.turns.moves.Items), workers); err == nil {
		r.now.costs = r.live.Read()
	}
	return err
}
