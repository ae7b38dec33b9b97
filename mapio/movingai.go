package mapio

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/astar/astar"
	"github.com/astar/astar/internal/fault"
	"github.com/astar/astar/internal/lattice"
	"github.com/astar/astar/internal/letters"
	"github.com/astar/astar/internal/limit"
	"github.com/astar/astar/internal/lines"
)

var mapLetters = map[rune]float64{
	'.': 1, 'G': 1, 'S': 1,
	'#': math.Inf(1), '@': math.Inf(1), 'O': math.Inf(1), 'T': math.Inf(1), 'W': math.Inf(1),
	'1': 1, '2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9,
}

// ReadGrid reads a Moving AI map, or plain text: the same rows without a header.
//
// '.', 'G' and 'S' cost 1, the digits 1 to 9 cost their value, and '#', '@', 'O',
// 'T' and 'W' are walls. The legend, which may be nil, adds letters or changes
// them. A letter that is listed neither here nor there takes the cost of its other case.
// Moving AI's published lengths are for [astar.Eight].
//
// Header lines may come in any order before the line "map". Plain text has no comments, since '#' is a wall.
func ReadGrid(r io.Reader, legend map[rune]float64, o astar.GridOptions) (*astar.Grid, error) {
	key, err := letters.NewLegend(mapLetters, legend)
	if err != nil {
		return nil, err
	}
	in, rows := lines.NewReader(r), letters.Rows{Legend: key}
	height := 0
	for in.NextRaw() {
		if rows.Height() == 0 && height == 0 && in.Split() > 0 && isMapHeader(in) {
			rows.Width, height = readMapHeader(in)
			continue
		}
		in.Check(rows.Add(in.Line()))
		if height > 0 && rows.Height() > height {
			in.Fail("the map goes on after the %d rows that it declares", height)
		}
	}
	if rows.Height() < height {
		in.Fail("the file ends after %d of %d rows", rows.Height(), height)
	} else if rows.Height() == 0 {
		in.Fail("the file holds no map")
	}
	if in.Err() != nil {
		return nil, in.Err()
	}
	g, err := astar.NewGrid(rows.Width, rows.Height(), o)
	if err != nil {
		return nil, err
	}
	rows.Paint((*lattice.Grid)(g))
	return g, nil
}

func isMapHeader(in *lines.Reader) bool { return in.Is("type") || in.Is("height") || in.Is("width") }

// readMapHeader reads from the current line through the line "map".
func readMapHeader(in *lines.Reader) (width, height int) {
	for !in.Is("map") {
		switch {
		case in.Len() == 2 && in.Is("width") && width == 0:
			width = in.Int(1, "the width", 1, limit.Side)
		case in.Len() == 2 && in.Is("height") && height == 0:
			height = in.Int(1, "the height", 1, limit.Side)
		case in.Len() != 2 || !in.Is("type", "octile"):
			in.Fail(`want "type octile", "height H" and "width W" once each, then "map"; got %.60q`, in.Line())
		}
		if !in.Next() {
			in.Fail(`the file ends before the line "map"`)
			return 0, 0
		}
	}
	in.Want(1, "map")
	if width == 0 || height == 0 {
		in.Fail("the header lacks a width or a height")
	}
	in.Check(limit.Area(width, height))
	return width, height
}

// ScenarioQuery is a line of a Moving AI scenario.
type ScenarioQuery struct {
	From, To astar.Point
	Length   float64 // as published: rounded, and 0 if To is unreachable
	Map      string  // the map's name, which is often not a usable path
	Line     int     // where the query is in its file
}

// lengthTolerance covers lengths published to two decimals.
const lengthTolerance = 0.0051

// Matches reports whether the cost of a path, or +Inf for none, agrees with the
// published length, which may be rounded to two decimals or six digits.
//
// It allows a difference of 0.0051, or half a unit in the sixth digit if that is more.
func (q ScenarioQuery) Matches(cost float64) bool {
	if q.Length == 0 && q.From != q.To {
		return math.IsInf(cost, 1)
	}
	return math.Abs(cost-q.Length) <= max(lengthTolerance, q.Length*5.1e-6)
}

// ReadScenario reads the queries of a Moving AI scenario for the map g.
// It refuses a scenario whose size differs from g's, or that names several maps.
//
// After an optional line "version 1", each line is a query:
//
//	bucket map width height startX startY goalX goalY length
//
// The lengths assume the moves of [astar.Eight]. The Warcraft maps have queries within water and within trees. For
// those, read the map with a legend that opens that letter and closes the ground:
//
//	map[rune]float64{'W': 1, '.': inf, 'S': inf}
func ReadScenario(r io.Reader, g *astar.Grid) ([]ScenarioQuery, error) {
	return readScenario(r, g, -1, readQuery)
}

// ReadAgentScenario is [ReadScenario] for a scenario whose rows are agents that move at once.
// It reads the first n rows, or all if n is negative, and fails if there are fewer.
// It ignores the last column, whatever that holds, so each Length is 0.
func ReadAgentScenario(r io.Reader, g *astar.Grid, n int) ([]ScenarioQuery, error) {
	return readScenario(r, g, n, readAgent)
}

func readScenario(r io.Reader, g *astar.Grid, n int, readRow func(*lines.Reader, astar.Point) ScenarioQuery) ([]ScenarioQuery, error) {
	if g == nil {
		return nil, fault.ErrNilGraph
	}
	in := lines.NewReader(r)
	var queries []ScenarioQuery
	more := in.Next()
	if !more {
		in.Fail("the file holds no scenario")
	}
	if in.Is("version") {
		in.Want(2, "version 1")
		if in.Length(1, "the version") >= 2 {
			in.Unexpected("version 1")
		}
		more = in.Next()
	}
	for ; more && len(queries) != n; more = in.Next() {
		q := readRow(in, g.Bounds().Size())
		if len(queries) > 0 && q.Map != queries[0].Map {
			in.Fail("the query is for the map %.60q, but earlier ones are for %.60q", q.Map, queries[0].Map)
		}
		queries = append(queries, q)
		in.Check(limit.Count("queries", len(queries), limit.Nodes))
	}
	if len(queries) < n {
		in.Fail("the scenario ends after %d of the %d agents asked for", len(queries), n)
	}
	if in.Err() != nil {
		return nil, in.Err()
	}
	return queries, nil
}

// endColumns are those from the width to goalY. They are found from the right, since the map's name may hold spaces.
const endColumns = 6

func readQuery(in *lines.Reader, size astar.Point) ScenarioQuery {
	q := readEnds(in, size, in.Len()-1-endColumns)
	q.Length = in.Length(in.Len()-1, "the length")
	return q
}

func readAgent(in *lines.Reader, size astar.Point) ScenarioQuery {
	const columns = 9
	ignored := 1
	if line := in.Line(); strings.Count(line, "\t") == columns-1 && line[0] != '\t' {
		// Tabs mark off the last column, which may then be empty or hold several words.
		last := line[strings.LastIndexByte(line, '\t')+1:]
		ignored = len(strings.FieldsFunc(last, func(c rune) bool { return c == ' ' }))
	}
	return readEnds(in, size, in.Len()-ignored-endColumns)
}

// readEnds reads a row up to its last column. first is the place of the width.
func readEnds(in *lines.Reader, size astar.Point, first int) ScenarioQuery {
	if first < 2 {
		in.Unexpected("bucket map width height startX startY goalX goalY length")
		return ScenarioQuery{}
	}
	in.Int(0, "the bucket", 0, math.MaxInt32)
	q := ScenarioQuery{Map: in.Field(1), Line: in.Number()}
	for i := 2; i < first; i++ {
		q.Map += " " + in.Field(i)
	}
	width, height := in.Int(first, "the width", 1, limit.Side), in.Int(first+1, "the height", 1, limit.Side)
	if astar.Pt(width, height) != size {
		in.Check(fmt.Errorf("the query is for another map: %.60q of %d×%d, not %d×%d", q.Map, width, height, size.X, size.Y))
	}
	q.From = astar.Pt(in.Int(first+2, "startX", 0, width-1), in.Int(first+3, "startY", 0, height-1))
	q.To = astar.Pt(in.Int(first+4, "goalX", 0, width-1), in.Int(first+5, "goalY", 0, height-1))
	return q
}
