package gridindex

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/ch"
	"github.com/astar/astar/internal/csr"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/indexfile"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/pool"
	"github.com/astar/astar/internal/saving"
)

var (
	errEdited  = fmt.Errorf("%w since its index was made", astar.ErrStale)
	errUnbuilt = errors.New("the Index is not from Build or Load")
)

// Options sets how an [Index] is built. The zero value works.
type Options struct {
	// Workers is the number of goroutines; 0 means all cores. The result does not depend on it.
	Workers int
	// Progress, if set, is called now and then on the caller's goroutine. At the end, done is total.
	Progress func(done, total int)
}

// Index answers queries on one grid, for any number of goroutines, with the
// costs that [astar.Grid.Path] gives. Make one with [Build] or [Load].
//
// After any edit that changes a cell of the grid, queries give [astar.ErrStale], even if the edit is undone.
// On a large, nearly empty map [astar.Grid.Path] can be quicker, because the index looks all around both ends.
type Index struct {
	noEncoding `yaml:",inline"`

	grid     *astar.Grid
	revision uint64
	model    model
	engine   *ch.Hierarchy
	scratch  pool.Of[scratch]
}

// noEncoding makes encoders refuse an Index.
type noEncoding struct{ IndexIsSavedBySave saving.UseSave }

// model reduces a grid to a graph with integer costs.
type model interface {
	graph(ctx context.Context) (csr.Graph, error)
	// plane gives the nodes' positions, or nil if distances would say little about costs.
	plane() *ch.Plane
	// search returns the length of a shortest path, or ch.Infinity.
	search(s *scratch, from, to astar.Point, through searchFunc) int64
	// appendPath appends the cells of the path through s.nodes, and returns their cost.
	appendPath(dst []astar.Point, s *scratch, from, to astar.Point) ([]astar.Point, float64)
	cost(length int64) float64
}

// searchFunc searches the hierarchy from s.sources to s.targets.
type searchFunc func(s *scratch) int64

func searchHierarchy(s *scratch) (length int64) {
	if !s.wantPath {
		return s.engine.Distance(s.sources, s.targets)
	}
	s.nodes, length = s.engine.AppendPath(s.nodes[:0], s.sources, s.targets)
	return length
}

type scratch struct {
	engine           *ch.Hierarchy
	wantPath         bool // the search must fill nodes
	sources, targets []ch.End
	nodes            []int
	points           []astar.Point
}

// Build indexes g.
//
// On a weighted grid, costs are held in fixed point. Whole costs are exact, and others are off by less than one part in 10⁹.
// Terrain whose costs span too wide a range for that is refused with [astar.ErrOverflow].
func Build(ctx context.Context, g *astar.Grid, o Options) (*Index, error) {
	return newIndex(ctx, g, func(graph *csr.Graph, plane *ch.Plane) (*ch.Hierarchy, error) {
		return ch.Build(ctx, graph, plane, ch.Options(o))
	})
}

// Load reads an index that was saved for a grid with the cells and options of g.
// It refuses a file with [astar.ErrDamaged] or [astar.ErrMismatch].
func Load(r io.Reader, g *astar.Grid) (*Index, error) {
	return newIndex(context.Background(), g, func(graph *csr.Graph, _ *ch.Plane) (*ch.Hierarchy, error) {
		return ch.Load(r, graph, indexfile.Grid, fingerprint(g))
	})
}

func newIndex(ctx context.Context, g *astar.Grid, contract func(*csr.Graph, *ch.Plane) (*ch.Hierarchy, error)) (x *Index, err error) {
	if g == nil {
		return nil, fault.ErrNilGraph
	}
	cells := (*lattice.Grid)(g)
	x = &Index{grid: g, revision: cells.Revision()}
	// Saved files rely on this choice.
	if cells.IsUniform() {
		perCell, _ := cells.CostRange()
		x.model = &cornerModel{cells, lattice.NewCorners(cells), cells.Ruler(), perCell}
	} else {
		x.model, err = newCellModel(g)
		if err != nil {
			return nil, err
		}
	}
	graph, err := x.model.graph(ctx)
	if err != nil {
		return nil, err
	}
	x.engine, err = contract(&graph, x.model.plane())
	if err != nil {
		return nil, err
	}
	return x, nil
}

// Path returns a cheapest path, with every cell on it.
func (x *Index) Path(from, to astar.Point) (astar.Path[astar.Point, float64], error) {
	cells, cost, err := x.AppendPath(nil, from, to)
	return astar.Path[astar.Point, float64]{Nodes: cells, Cost: cost}, err
}

// AppendPath is like [Index.Path], but appends the cells to dst and returns the cost.
// Once the index is warm and dst has room, it allocates nothing. On failure dst is unchanged.
func (x *Index) AppendPath(dst []astar.Point, from, to astar.Point) ([]astar.Point, float64, error) {
	return x.query(dst, from, to, true)
}

// Distance returns the cost of a cheapest path. It allocates nothing once warm.
func (x *Index) Distance(from, to astar.Point) (float64, error) {
	_, cost, err := x.query(nil, from, to, false)
	return cost, err
}

// query serves AppendPath and Distance. The second is quicker because it unpacks no shortcuts.
func (x *Index) query(dst []astar.Point, from, to astar.Point, wantPath bool) (path []astar.Point, cost float64, err error) {
	if err := x.checkFresh(); err != nil {
		return dst, 0, err
	}
	if err := fault.Ends(x.grid, from, to); err != nil {
		return dst, 0, err
	}
	s := x.scratch.Get()
	s.engine, s.wantPath = x.engine, wantPath
	length := x.model.search(s, from, to, searchHierarchy)
	found := length < ch.Infinity
	if found && wantPath {
		path, cost = x.model.appendPath(dst, s, from, to)
	} else {
		cost = x.model.cost(length)
	}
	x.scratch.Put(s)
	if !found || math.IsInf(cost, 1) {
		return dst, 0, fault.Exhausted(found)
	}
	return path, cost, nil
}

func (x *Index) checkFresh() error {
	switch {
	case x.grid == nil:
		return errUnbuilt
	case (*lattice.Grid)(x.grid).Revision() != x.revision:
		return errEdited
	}
	return nil
}

// Save writes the index for [Load], in a format that every later release reads.
func (x *Index) Save(w io.Writer) error {
	if err := x.checkFresh(); err != nil {
		return err
	}
	return x.engine.Save(w, indexfile.Grid, fingerprint(x.grid))
}

// fingerprint hashes the grid, so that Load can refuse another. It is part of the file format.
func fingerprint(g *astar.Grid) indexfile.Fingerprint {
	hash, le, size := sha256.New(), binary.LittleEndian, g.Bounds().Size()
	var data []byte
	for _, v := range []uint64{uint64(size.X), uint64(size.Y), uint64(g.Options().Moves), math.Float64bits(g.Options().DiagonalCost)} {
		data = le.AppendUint64(data, v)
	}
	for y := range size.Y {
		for x := range size.X {
			data = le.AppendUint64(data, math.Float64bits(g.Cost(astar.Pt(x, y))))
		}
		hash.Write(data)
		data = data[:0]
	}
	return indexfile.Fingerprint(hash.Sum(nil))
}
