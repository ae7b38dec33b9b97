package streets_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/testkit/oracle"
	"github.com/astar/astar/road"
	"github.com/astar/astar/streets"
)

func saved(tb testing.TB, r *streets.Router) []byte {
	var file bytes.Buffer
	require.NoError(tb, r.Save(&file))
	return file.Bytes()
}

func load(tb testing.TB, file []byte, o streets.Options) *streets.Router {
	r, err := streets.Load(tb.Context(), bytes.NewReader(file), o)
	require.NoError(tb, err)
	return r
}

// rebuilt loads a router as a release with another engine would.
func rebuilt(t *testing.T, r *streets.Router, o streets.Options) *streets.Router {
	var file bytes.Buffer
	require.NoError(t, r.SaveAsOtherRelease(&file, 0, 1))
	return load(t, file.Bytes(), o)
}

// allAnswers asks every kind of question about some stops.
func allAnswers(t *testing.T, r *streets.Router, stops []streets.Location) []any {
	both := func(answer any, err error) any { return []any{answer, err} }
	return []any{
		both(r.Route(stops[1], stops[2])), r.Report(), both(r.Table(t.Context(), stops, stops)), both(r.Range(t.Context(), stops[0], 100)),
		both(r.Alternatives(stops[0], stops[1], streets.AlternativeOptions{})),
		both(r.Trip(t.Context(), stops, streets.TripOptions{Avoid: streets.Avoid{Tolls: true, Areas: [][]streets.Location{stops}}})),
	}
}

func TestLoadedRouterIsTheSavedOne(t *testing.T) {
	for seed := range uint64(oracle.Inputs(20)) {
		r := rand.New(rand.NewPCG(seed, 22))
		o := streets.Options{By: streets.Measure(seed % 2), Profile: []streets.Profile{{}, streets.Bike(), streets.Foot()}[seed%3], Workers: 1 + r.IntN(3)}
		town := randomTown(r, 4+r.IntN(4))
		for range 4 {
			w := &town.Ways[r.IntN(len(town.Ways))]
			w.Tags = append(w.Tags, tags("access:conditional=no@(07:00-09:00)")...)
		}
		routers := []*streets.Router{town.open(t, o)}
		for range 3 {
			var stops []streets.Location
			for range 4 {
				stops = append(stops, town.at(town.Nodes[r.IntN(len(town.Nodes))].ID))
			}
			file, want := saved(t, routers[0]), allAnswers(t, routers[0], stops)
			routers = append(routers, load(t, file, o), rebuilt(t, routers[0], o))
			speed := []float64{streets.Closed, streets.Usual, 3, 90}
			changes := []streets.Change{{Way: 1 + r.Int64N(9), Speed: speed[r.IntN(4)]}, {Way: 1 + r.Int64N(9), Direction: streets.Forward, Speed: speed[r.IntN(4)]}}
			local := time.Date(2027, 1, 4, 6+r.IntN(4), 30, 0, 0, time.FixedZone("", -5*3600))
			for _, router := range routers {
				require.Equal(t, want, allAnswers(t, router, stops), seed)
				require.True(t, bytes.Equal(file, saved(t, router)), seed)
				require.NoError(t, errorOf(router.Update(t.Context(), changes)))
				require.NoError(t, router.SetTime(t.Context(), local))
			}
		}
	}
}

func TestLoadOfManyChunks(t *testing.T) {
	town := randomTown(rand.New(rand.NewPCG(1, 22)), 50)
	r, stops := town.open(t, streets.Options{}), []streets.Location{town.at(40), town.at(2450), town.at(500)}
	require.NoError(t, errorOf(r.Update(t.Context(), []streets.Change{{Way: int64(len(town.Ways)), Speed: 7}})))
	in := bytes.NewReader(append(saved(t, r), "more"...))
	loaded, err := streets.Load(t.Context(), iotest.HalfReader(in), streets.Options{})
	require.NoError(t, err)
	assert.Equal(t, len("more"), in.Len())
	assert.Equal(t, allAnswers(t, r, stops), allAnswers(t, loaded, stops))
	file := saved(t, r)
	assert.True(t, bytes.Equal(file, saved(t, load(t, file, streets.Options{}))))
}

func TestLoadRefusesOtherOptions(t *testing.T) {
	change := func(edit func(*streets.Profile)) streets.Options {
		p := streets.Car()
		edit(&p)
		return streets.Options{Profile: p}
	}
	all := map[string]streets.Options{
		`it is for "car", not "lorry"`:             {Profile: streets.Lorry()},
		`it is for "car", not "foot"`:              {Profile: streets.Foot()},
		"it is by time, not distance":              {By: streets.Distance},
		"keeps right, not left":                    {Side: streets.LeftSide},
		`"Height" at "2", not "3.5"`:               change(func(p *streets.Profile) { p.Height = 3.5 }),
		`"Speeds service" at`:                      change(func(p *streets.Profile) { delete(p.Speeds, "service") }),
		`"Access destination" at "none", not "set`: change(func(p *streets.Profile) { p.Access = append(p.Access, "Destination") }),
		`"Modes"`:    change(func(p *streets.Profile) { slices.Reverse(p.Modes) }),
		`"NodeFunc"`: change(func(p *streets.Profile) { p.NodeFunc = func(streets.Tags, bool) bool { return false } }),
		`"WayFunc"`: change(func(p *streets.Profile) {
			p.WayFunc = func(streets.Tags, float64, float64) (float64, float64) { return 9, 9 }
		}),
	}
	town := drawTown("ab").roads("ab")
	byCar := saved(t, town.open(t, streets.Options{}))
	load(t, byCar, change(func(p *streets.Profile) { slices.Reverse(p.Access) }))
	for want, o := range all {
		_, err := streets.Load(t.Context(), bytes.NewReader(byCar), o)
		require.ErrorIs(t, err, astar.ErrMismatch, want)
		assert.ErrorContains(t, err, want)

		file := saved(t, town.open(t, o))
		_, err = streets.Load(t.Context(), bytes.NewReader(file), streets.Options{Side: streets.RightSide})
		require.ErrorIs(t, err, astar.ErrMismatch, want)
		own, err := streets.SavedOptions(bytes.NewReader(file))
		require.NoError(t, err)
		assert.Equal(t, saved(t, load(t, file, o)), saved(t, load(t, file, own)), want)
	}
}

func TestLoadAfterCarHasChanged(t *testing.T) {
	oldCar := func() streets.Profile {
		p := streets.Car()
		p.Speeds["residential"], p.Barriers = 12, p.Barriers[1:]
		return p
	}
	asVan := func(p streets.Profile) streets.Options {
		p.Height = 3
		delete(p.Speeds, "service")
		return streets.Options{Profile: p}
	}
	town := drawTown("ab").roads("ab")
	var car, van *streets.Router
	t.Run("earlier release", func(t *testing.T) {
		streets.ChangeCar(t, oldCar)
		car, van = town.open(t, streets.Options{Profile: oldCar()}), town.open(t, asVan(oldCar()))
	})
	assert.Equal(t, car.Speed(1, 0), load(t, saved(t, car), streets.Options{}).Speed(1, 0))
	load(t, saved(t, car), streets.Options{Profile: oldCar()})
	load(t, saved(t, van), asVan(streets.Car()))
	require.ErrorIs(t, errorOf(streets.Load(t.Context(), bytes.NewReader(saved(t, van)), streets.Options{})), astar.ErrMismatch)
}

func TestLoadRefusesDamage(t *testing.T) {
	file := saved(t, drawTown("abc").roads("ab", "bc").open(t, streets.Options{}))
	for i := 0; i < len(file); i += 1 + i%7 {
		flipped := slices.Clone(file)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{file[:i], flipped} {
			require.ErrorIs(t, errorOf(streets.Load(t.Context(), bytes.NewReader(damaged), streets.Options{})), astar.ErrDamaged, i)
		}
	}
	var later bytes.Buffer
	require.NoError(t, load(t, file, streets.Options{}).SaveAsOtherRelease(&later, 0, 1))
	require.ErrorIs(t, errorOf(streets.Load(t.Context(), bytes.NewReader(later.Bytes()[:later.Len()-30]), streets.Options{})), astar.ErrDamaged)
	later.Reset()
	require.NoError(t, load(t, file, streets.Options{}).SaveAsOtherRelease(&later, 1, 0))
	require.ErrorContains(t, errorOf(streets.Load(t.Context(), &later, streets.Options{})), "it has version 2, and this release reads 1")
}

const headerSize, tableHeadSize = 56, 12

// checkedParts returns each part of a file that a checksum follows, as package indexfile describes them.
func checkedParts(file []byte) (parts [][]byte) {
	next := func(size int) []byte {
		parts, file = append(parts, file[:size]), file[size+4:]
		return parts[len(parts)-1]
	}
	for next(headerSize); len(file) > 0; {
		next(int(binary.LittleEndian.Uint64(next(tableHeadSize)[4:])))
	}
	return parts
}

// A file that another program wrote wrongly has the right checksums.
func TestLoadSurvivesWrongTables(t *testing.T) {
	parts, r := checkedParts(saved(t, richRouter(t))), rand.New(rand.NewPCG(3, 22))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	tries, refused := oracle.Inputs(400), 0
	for range tries {
		var file []byte
		sum, wrong := uint32(0), 5+r.IntN(len(parts)-6)
		for i, part := range parts {
			if part = slices.Clone(part); i == wrong && len(part) > 0 {
				part[r.IntN(len(part))] = byte(r.Uint32())
			}
			sum = crc32.Update(sum, crc32.IEEETable, part)
			file = binary.LittleEndian.AppendUint32(append(file, part...), sum)
		}
		if _, err := streets.Load(t.Context(), bytes.NewReader(file), richOptions); err != nil {
			require.ErrorIs(t, err, astar.ErrDamaged)
			refused++
		}
	}
	runtime.ReadMemStats(&after)
	assert.Less(t, refused, tries)
	assert.Greater(t, refused, tries/2)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(tries)<<20)
}

type fullDisk struct{}

var errDisk = errors.New("the disk has failed")

func (fullDisk) Write([]byte) (int, error) { return 0, errDisk }

func TestSaveAndLoadFail(t *testing.T) {
	r, ctx := richRouter(t), t.Context()
	file := saved(t, r)
	require.ErrorIs(t, r.Save(fullDisk{}), errDisk)
	require.ErrorContains(t, r.Save(nil), "nil")
	require.ErrorContains(t, new(streets.Router).Save(io.Discard), "not from Open")
	require.ErrorContains(t, errorOf(streets.Load(ctx, nil, richOptions)), "nil")
	require.ErrorContains(t, errorOf(streets.Load(ctx, bytes.NewReader(file), streets.Options{Radius: -1})), "radius")
	require.ErrorIs(t, errorOf(streets.Load(ctx, io.MultiReader(bytes.NewReader(file[:len(file)/2]), iotest.ErrReader(errDisk)), richOptions)), errDisk)
	require.ErrorIs(t, errorOf(streets.SavedOptions(strings.NewReader("<osm/>"))), astar.ErrDamaged)

	ended, cancel := context.WithCancel(ctx)
	cancel()
	require.ErrorIs(t, errorOf(streets.Load(ended, bytes.NewReader(file), richOptions)), context.Canceled)

	g, err := road.NewGraph(2, []road.Arc{{From: 0, To: 1, Cost: 1}})
	require.NoError(t, err)
	require.ErrorIs(t, errorOf(road.Load(bytes.NewReader(file), g)), astar.ErrMismatch)
	h, err := road.Contract(ctx, g, road.Options{})
	require.NoError(t, err)
	var index bytes.Buffer
	require.NoError(t, h.Save(&index))
	require.ErrorIs(t, errorOf(streets.Load(ctx, &index, richOptions)), astar.ErrMismatch)
}

func TestSaveDuringUpdates(t *testing.T) {
	r, done := richRouter(t), make(chan error)
	go func() {
		var err error
		for i := 0; i < 200 && err == nil; i++ {
			_, err = r.Update(t.Context(), []streets.Change{{Way: 1, Speed: float64(1 + i%50)}})
		}
		done <- err
	}()
	for range 20 {
		file := saved(t, r)
		assert.Equal(t, file, saved(t, rebuilt(t, load(t, file, richOptions), richOptions)))
	}
	require.NoError(t, <-done)
}

func BenchmarkRestartPorto(b *testing.B) {
	one := porto(b)
	r, path := one.open(b, streets.Options{}), b.TempDir()+"/porto.streets"
	file := saved(b, r)
	require.NoError(b, os.WriteFile(path, file, 0o600))
	b.Run("by=Save", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, r.Save(io.Discard))
		}
		b.ReportMetric(float64(len(file))/1e6, "MB-file")
	})
	b.Run("by=Load", func(b *testing.B) {
		for b.Loop() {
			in, err := os.Open(path)
			require.NoError(b, err)
			r, err := streets.Load(b.Context(), in, streets.Options{})
			require.NoError(b, errors.Join(err, in.Close()))
			require.NoError(b, errorOf(r.Route(streets.Location{Lat: 41.1496, Lon: -8.6109}, streets.Location{Lat: 41.1579, Lon: -8.6291})))
		}
	})
}
