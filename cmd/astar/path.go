package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/astar/astar"
	"github.com/astar/astar/nav"
)

var pathCommand = command{
	name:      "path",
	arguments: "MAP X,Y X,Y",
	summary:   "find a path on a map",
	help: `Prints the cost of a cheapest path, and its cells. Cells count from 0,0 at the top left.

MAP is a Moving AI map, a ROS .yaml, or plain text: . G S are open, # @ O T W are
walls, and 1 to 9 are costs. It may also be a .mesh file of polygons, on which
X and Y are any numbers, and the path is the shortest at any angle. On a baked
navigation mesh in an .obj file, a position is X,Y,Z, as the file has them, and
the cost is the length seen from above.

With -mesh, a path joins the centres of two cells, and never passes between two walls
that touch at a corner. Without it, a path from a start that is nearer to a wall than
-radius first gets out. On a .mesh file, only -json and -png apply, and y is drawn
growing downward. An end in a wall gives status 1, and one outside the map status 2.

  astar path -png out.png arena.map 1,13 4,23
  astar path -metres -radius 0.2 -any-angle depot.yaml 2,2 28,13
  astar path -mesh arena.map 1,13 4,23
  astar path -png out.png level.mesh -7.5,2 30,-4.25
  astar path -json level.obj 1,0,1 9,3,5`,
	setUp: func(flags *flag.FlagSet) action {
		p := &pathFlags{set: flags, maps: declareMapFlags(flags), pictures: declarePictureFlags(flags)}
		flags.BoolVar(&p.json, "json", false, `print {"cost": 12.5, "path": [[x, y], ...]}`)
		flags.BoolVar(&p.draw, "draw", false, "print the map with the path on it too")
		flags.BoolVar(&p.anyAngle, "any-angle", false, "give waypoints joined by straight lines at any angle")
		flags.BoolVar(&p.mesh, "mesh", false, "give the shortest path at any angle, exact unless there is terrain; cell 0,0 has its centre at 0.5,0.5")
		flags.BoolVar(&p.metres, "metres", false, "take and print positions and cost in metres, on a ROS map")
		flags.BoolVar(&p.slopes, "slopes", false, "give a point at each change of slope too, on an .obj file")
		flags.StringVar(&p.up, "up", "", "the `axis` that points up in an .obj file, y or z; by default y, unless only z makes ground of it")
		flags.Float64Var(&p.tolerance, "tolerance", 0, "how far `apart` the edges of an .obj file may be, and still touch")
		flags.Float64Var(&p.step, "step", 0, "the greatest `height` of a step between two faces of an .obj file")
		flags.StringVar(&p.index, "index", "", indexUsage)
		return p.run
	},
}

type pathFlags struct {
	set                                        *flag.FlagSet
	maps                                       *mapFlags
	pictures                                   *pictureFlags
	json, draw, anyAngle, mesh, metres, slopes bool
	index, up                                  string
	tolerance, step                            float64
}

func (p *pathFlags) run(ctx context.Context, c console, args []string) error {
	switch {
	case len(args) != 3:
		return errArguments
	case hasExtension(args[0], ".mesh"):
		return p.runOnMeshFile(ctx, c, args)
	case hasExtension(args[0], ".obj"):
		return p.runOnLevel(ctx, c, args)
	case p.slopes || p.up != "" || p.tolerance != 0 || p.step != 0:
		return errors.New("-slopes, -up, -step and -tolerance need an .obj file")
	case p.mesh:
		if err := allowOnly(p.set, "-mesh", "mesh", "json", "png", "metres", "radius", "legend", "unknown", "thresholds-only", "image"); err != nil {
			return err
		}
	case p.anyAngle && p.index != "":
		return errors.New("-any-angle cannot use -index")
	case p.json && p.draw:
		return errors.New("-json cannot go with -draw")
	}
	m, err := p.maps.load(args[0])
	if err != nil {
		return err
	}
	inputs := []string{args[0], p.index}
	if m.ros != nil {
		inputs = append(inputs, m.ros.Image)
	} else if p.metres {
		return errors.New("-metres needs a ROS map")
	}
	from, fromErr := p.parseCell(m, args[1])
	to, toErr := p.parseCell(m, args[2])
	find, indexErr := finderFor(m.grid, p.index)
	if err := cmp.Or(fromErr, toErr, indexErr, p.pictures.check(inputs...)); err != nil {
		return err
	}
	if p.mesh {
		return p.runOnMeshOfGrid(ctx, c, m, from, to)
	}
	view := m.viewFrom(from)
	if view != nil {
		find = view.Path
	} else if view, err = nav.NewView(m.grid, nav.Rules{}); err != nil {
		return err
	}
	if p.anyAngle {
		find = func(from, to astar.Point) (astar.Path[astar.Point, float64], error) {
			return nav.AnyAngle(view, from, to)
		}
	}
	path, err := find(from, to)
	if err != nil {
		return m.blameRadius(err, from, to)
	}
	if m.grid.Validate(from) != nil {
		c.warnf("astar: the start is within -radius of a wall, so the path begins with the way out\n")
	}
	return cmp.Or(p.print(c, m, path), p.pictures.draw(ctx, m.walls, view, path.Nodes))
}

// parseNumbers fills a list from numbers with commas between them. It reports false unless there are just so many.
func parseNumbers(numbers []float64, text string) bool {
	words := strings.Split(text, ",")
	if len(words) != len(numbers) {
		return false
	}
	for i, word := range words {
		var err error
		if numbers[i], err = strconv.ParseFloat(strings.TrimSpace(word), 64); err != nil {
			return false
		}
	}
	return true
}

// parsePair reads two numbers with a comma between them.
func parsePair(text string) (a, b float64, ok bool) {
	var pair [2]float64
	ok = parseNumbers(pair[:], text)
	return pair[0], pair[1], ok
}

func (p *pathFlags) parseCell(m loadedMap, text string) (astar.Point, error) {
	x, y, ok := parsePair(text)
	switch size := m.grid.Bounds().Size(); {
	case !ok:
		return astar.Point{}, fmt.Errorf("%q is not X,Y", text)
	case p.metres:
		return m.ros.Cell(x, y)
	case x != math.Trunc(x) || y != math.Trunc(y):
		return astar.Point{}, fmt.Errorf("%q is not a cell: want whole numbers, or -metres on a ROS map", text)
	case x < 0 || y < 0 || x >= float64(size.X) || y >= float64(size.Y):
		return astar.Point{}, fmt.Errorf("cell %q is %w: the map is %d×%d", text, astar.ErrOutOfBounds, size.X, size.Y)
	}
	return astar.Pt(int(x), int(y)), nil
}

func (p *pathFlags) print(c console, m loadedMap, path astar.Path[astar.Point, float64]) error {
	result := pathResult{Cost: path.Cost}
	for _, cell := range path.Nodes {
		x, y := float64(cell.X), float64(cell.Y)
		if p.metres {
			x, y = m.ros.Position(cell)
			x, y = toMicrometres(x), toMicrometres(y)
		}
		result.Path = append(result.Path, []float64{x, y})
	}
	if p.metres {
		result.Cost *= m.ros.Resolution
	}
	if p.draw {
		c.printf("%s", m.walls.Draw(path.Nodes))
	}
	return result.print(c, p.json)
}

type pathResult struct {
	Cost float64     `json:"cost"`
	Path [][]float64 `json:"path"`
}

func (r pathResult) print(c console, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(c.out).Encode(r)
	}
	c.printf("cost %.10g\npath", r.Cost)
	for _, at := range r.Path {
		separator := " "
		for _, x := range at {
			c.printf("%s%.15g", separator, x)
			separator = ","
		}
	}
	c.printf("\n")
	return nil
}

// toMicrometres rounds, so that 0.075 does not print as 0.07500000000000001.
func toMicrometres(x float64) float64 { return math.Round(x*1e6) / 1e6 }
