package fleet

import (
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"
	"time"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/lifelong"
	"github.com/astar/astar/internal/mapf"
	"github.com/astar/astar/internal/roadmap"
	"github.com/astar/astar/internal/traffic"
)

// site is where a fleet works: a user's graph, and the engine that it needs, kept up to date with its edits.
type site[N comparable] struct {
	*network[N]
	effort  effort
	control *traffic.Controller

	engine   traffic.Engine
	bitboard *mapf.Stepper // one of these two is the engine, and the other nil
	general  *traffic.General

	// These are for a Grid or a View.
	geometry        lattice.Geometry
	synced          *lattice.Grid // the surface that the bitboard engine has, and its revision
	surfaceRevision uint64
}

func newSite[N comparable](n *network[N], e effort) (*site[N], error) {
	s := &site[N]{network: n, effort: e}
	if surface := n.surface(); surface != nil {
		s.geometry = *surface.Geometry()
	}
	if surface := n.bitboardSurface(); surface != nil && e == (effort{}) {
		options, err := n.options.engineOptions(mapf.StepperBytes(surface), surface.Size(), 1)
		if err != nil {
			return nil, err
		}
		s.bitboard, s.synced, s.surfaceRevision = mapf.NewStepper(surface, options), surface, surface.Revision()
		s.engine = s.bitboard
	} else {
		s.general = s.newGeneral(roadmap.New(csr.Rows[roadmap.Arc]{First: []int32{0}}, n.options.Turns))
		s.engine = s.general
	}
	s.control = traffic.NewController(s.engine)
	return s, nil
}

func (s *site[N]) newGeneral(g *roadmap.Graph) *traffic.General {
	o := s.options
	return traffic.NewGeneral(g, lifelong.Options{Seed: o.Seed, NoRotations: o.NoRotations, MaxMemory: o.MaxMemory, Workers: runtime.GOMAXPROCS(0)})
}

// sync passes the graph's edits to the engine. It fails if they have made it one that the fleet cannot use.
func (s *site[N]) sync() error {
	if err := s.refresh(); err != nil {
		return err
	}
	surface := s.surface()
	switch {
	case surface != nil && *surface.Geometry() != s.geometry:
		return errors.New("the map has been replaced by one of another size, or with other moves")
	case s.general != nil:
		if s.isEdited() {
			return s.followEdits()
		}
	case surface == s.synced && surface.Revision() == s.surfaceRevision:
	case s.bitboardSurface() == nil:
		return s.leaveBitboard()
	default:
		s.synced, s.surfaceRevision = surface, surface.Revision()
		if s.bitboard.Sync(surface) {
			s.control.GraphChanged()
		}
	}
	return nil
}

// leaveBitboard moves the agents to the general engine, for good.
func (s *site[N]) leaveBitboard() error {
	var from []N
	for _, v := range s.control.Nodes() {
		from = append(from, s.nodeOf(v))
	}
	g, err := s.readWithin(from...)
	if err != nil {
		return err
	}
	general := s.newGeneral(g)
	s.control.SwitchTo(general, func(v roadmap.Node) roadmap.Node {
		v, _ = s.number(s.nodeOf(v))
		return v
	})
	s.engine, s.general, s.bitboard, s.synced = general, general, nil, nil
	return nil
}

// followEdits is reread, but it reads only the edited nodes if it can.
func (s *site[N]) followEdits() error {
	g, revision := s.readEdits(s.general.Whole())
	if g == nil || lifelong.Bytes(g) > s.options.MaxMemory {
		return s.reread()
	}
	if s.revision = revision; s.general.SetGraph(g) {
		s.control.GraphChanged()
	}
	return nil
}

// reread gives the general engine the graph as it now is, with some more nodes.
func (s *site[N]) reread(more ...N) error {
	g, err := s.readWithin(more...)
	if err == nil && s.general.SetGraph(g) {
		s.control.GraphChanged()
	}
	return err
}

// readWithin is read, but it fails if the general engine has no memory for the graph.
func (s *site[N]) readWithin(more ...N) (*roadmap.Graph, error) {
	const megabyte = 1 << 20
	known, revision, crossings := s.numbers.Len(), s.revision, s.crossings
	g, err := s.read(context.Background(), more...)
	if err != nil {
		return nil, err
	}
	if needed := lifelong.Bytes(g); needed > s.options.MaxMemory {
		s.numbers.Truncate(known)
		s.revision, s.crossings = revision, crossings
		return nil, fmt.Errorf("%w: a fleet on %d nodes needs %.1f MiB, and MaxMemory allows %.1f",
			astar.ErrBudget, g.Len(), float64(needed)/megabyte, float64(s.options.MaxMemory)/megabyte)
	}
	return g, nil
}

// include returns the number of a valid node. If that is new, it reads all that the node can reach.
func (s *site[N]) include(node N) (roadmap.Node, error) {
	if _, isKnown := s.numberOf(node); !isKnown {
		if err := s.reread(node); err != nil {
			return roadmap.None, err
		}
	}
	v, _ := s.numberOf(node)
	return v, nil
}

// numberOf returns the engine's number for a node, if it has one.
func (s *site[N]) numberOf(node N) (v roadmap.Node, ok bool) {
	if s.bitboard == nil {
		return s.number(node)
	}
	if p := as[astar.Point](node); p.In(image.Rectangle{Max: s.geometry.Size}) {
		return roadmap.Node(s.bitboard.Cell(p)), true
	}
	return roadmap.None, false
}

// nodeOf is the inverse of numberOf.
func (s *site[N]) nodeOf(v roadmap.Node) N {
	if s.bitboard == nil {
		return s.node(v)
	}
	return as[N](s.bitboard.Point(mapf.Cell(v)))
}

// connects reports whether an agent could reach a node if there were no others.
func (s *site[N]) connects(slot int, goal roadmap.Node) bool {
	from := s.engine.Entering(slot)
	if from == roadmap.None {
		from = s.engine.Pose(slot).Node
	}
	if s.bitboard == nil {
		return s.general.Connects(from, goal)
	}
	at := as[astar.Point](s.nodeOf(from))
	return !s.synced.Open(at) || s.synced.Reachable(at, as[astar.Point](s.nodeOf(goal)))
}

// move steps the engine, in a tick that began at some time.
func (s *site[N]) move(began time.Time) {
	switch {
	case s.bitboard != nil:
		s.bitboard.Step()
	case s.effort.time > 0:
		ctx, cancel := context.WithDeadline(context.Background(), began.Add(s.effort.time))
		defer cancel()
		s.general.Step(ctx, lifelong.UntilDeadline)
	default:
		s.general.Step(context.Background(), s.effort.rounds)
	}
}
