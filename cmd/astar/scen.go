package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/astar/astar"
	"github.com/astar/astar/mapio"
)

var errWrongLengths = errors.New("some lengths differ from the scenario's")

var scenCommand = command{
	name:      "scen",
	arguments: "MAP SCEN",
	summary:   "run a Moving AI scenario and check each length",
	help: `Runs each query of a Moving AI scenario. Prints their count, how many lengths
are wrong, and the mean time. Without -legend, a query that starts on water or
in trees keeps to them, as the published lengths do.

The first ten wrong lengths are named. A scenario is refused as being for another map
if its size differs, or if its map's name differs and a query ends on a wall.`,
	setUp: func(flags *flag.FlagSet) action {
		maps := declareMapFlags(flags)
		index := flags.String("index", "", indexUsage)
		return func(_ context.Context, c console, args []string) error {
			if len(args) != 2 {
				return errArguments
			}
			s := scenario{mapPath: args[0], path: args[1]}
			if err := s.load(*maps, *index); err != nil {
				return err
			}
			return s.run(c)
		}
	},
}

type scenario struct {
	mapPath, path string
	queries       []mapio.ScenarioQuery
	classes       []terrainClass
}

// terrainClass is ground, water or trees. No path leads from one to another.
type terrainClass struct {
	grid *astar.Grid
	find gridFinder
}

func (s *scenario) load(maps mapFlags, indexPath string) error {
	m, err := maps.load(s.mapPath)
	if err != nil {
		return err
	}
	s.queries, err = load(s.path, func(r io.Reader) ([]mapio.ScenarioQuery, error) { return mapio.ReadScenario(r, m.grid) })
	if err != nil {
		return err
	}
	find, err := finderFor(m.grid, indexPath)
	if err != nil {
		return err
	}
	s.classes = []terrainClass{{m.grid, find}}
	if len(maps.legend) == 0 && m.ros == nil {
		wall := math.Inf(1)
		for _, letter := range "WT" {
			if s.firstStranded() < 0 {
				break
			}
			maps.legend = map[rune]float64{letter: 1, '.': wall, 'G': wall, 'S': wall}
			m, err = maps.load(s.mapPath)
			if err != nil {
				return err
			}
			s.classes = append(s.classes, terrainClass{m.grid, m.grid.Path})
		}
	}
	// A name alone proves nothing, since files get renamed.
	if i := s.firstStranded(); i >= 0 && plainName(s.queries[i].Map) != plainName(s.mapPath) {
		q := s.queries[i]
		return fmt.Errorf("%s: line %d: the query is for another map, %q: on %s it starts or ends on a wall", s.path, q.Line, q.Map, s.mapPath)
	}
	return nil
}

// classOf returns the class that holds both ends of a query, or -1.
func (s *scenario) classOf(q mapio.ScenarioQuery) int {
	return slices.IndexFunc(s.classes, func(c terrainClass) bool { return c.grid.Validate(q.From) == nil && c.grid.Validate(q.To) == nil })
}

func (s *scenario) firstStranded() int {
	return slices.IndexFunc(s.queries, func(q mapio.ScenarioQuery) bool { return s.classOf(q) < 0 && q.Length > 0 })
}

func (s *scenario) run(c console) error {
	const mostShown = 10
	wrong, elapsed := 0, time.Duration(0)
	for _, q := range s.queries {
		find := s.classes[max(0, s.classOf(q))].find
		start := time.Now()
		path, err := find(q.From, q.To)
		elapsed += time.Since(start)
		if errors.Is(err, astar.ErrNoPath) {
			path.Cost = math.Inf(1)
		} else if err != nil {
			return fmt.Errorf("%s: line %d: %w", s.path, q.Line, err)
		}
		if !q.Matches(path.Cost) {
			wrong++
			if wrong <= mostShown {
				c.warnf("%s: line %d: the length is %.10g, but the scenario for %q says %v\n", s.path, q.Line, path.Cost, q.Map, q.Length)
			}
		}
	}
	c.printf("%d queries, %d wrong, mean %.1f µs\n", len(s.queries), wrong, elapsed.Seconds()*1e6/float64(max(1, len(s.queries))))
	if wrong > 0 {
		return errWrongLengths
	}
	return nil
}
