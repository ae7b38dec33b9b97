package main

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/astar/astar/internal/globe"
	"github.com/astar/astar/internal/lines"
	"github.com/astar/astar/road"
)

// trip is a query between two positions.
type trip struct {
	from, to road.Location
	line     int // in its file, or 0 if it is from the arguments
}

// readTrips takes two positions, or the name of a file of them.
func readTrips(args []string) ([]trip, error) {
	if len(args) == 2 {
		t, err := parseTrip(args[0], args[1])
		return []trip{t}, err
	}
	if _, err := parsePosition(args[0]); err == nil {
		return nil, errArguments
	}
	return load(args[0], readTripFile)
}

func readTripFile(file io.Reader) (trips []trip, err error) {
	in := lines.NewReader(file)
	for in.Next() {
		text := comment.ReplaceAllString(in.Line(), "")
		fields := strings.FieldsFunc(text, isSeparator)
		switch {
		case len(fields) == 0:
		case len(trips) == 0 && columnName.MatchString(strings.ToLower(text)):
			if !isInOrder(text) {
				in.Fail("want the columns from_lat, from_lon, to_lat and to_lon, in that order, got %.60q", text)
			}
		case len(fields) != 4:
			in.Unexpected("LATITUDE,LONGITUDE LATITUDE,LONGITUDE")
		default:
			t, err := parseTrip(fields[0]+","+fields[1], fields[2]+","+fields[3])
			in.Check(err)
			t.line = in.Number()
			trips = append(trips, t)
		}
	}
	return trips, endQueries(in, len(trips))
}

// isSeparator counts quotes too, which a spreadsheet puts round a number or a position.
func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"`, r) }

var (
	comment    = regexp.MustCompile(`#+(\s.*|$)`) // not a spreadsheet's #N/A, which would lose its query
	columnName = regexp.MustCompile(`lat|lon`)
	goalFirst  = regexp.MustCompile(`(^|[^a-z])(to|dest|end|goal).*(from|orig|start|source)`)
)

// isInOrder reports whether a header names the columns in the order in which they are read.
func isInOrder(header string) bool {
	line := strings.ReplaceAll(strings.ToLower(header), "lng", "lon")
	return strings.Join(columnName.FindAllString(line, -1), " ") == "lat lon lat lon" && !goalFirst.MatchString(line)
}

// endQueries returns what was wrong with a file from which so many queries were read.
func endQueries(in *lines.Reader, count int) error {
	if count == 0 {
		in.Fail("the file holds no queries")
	}
	return in.Err()
}

func parseTrip(fromText, toText string) (trip, error) {
	from, fromErr := parsePosition(fromText)
	to, toErr := parsePosition(toText)
	return trip{from: from, to: to}, cmp.Or(fromErr, toErr, checkOnEarth(from), checkOnEarth(to))
}

func parsePosition(text string) (road.Location, error) {
	lat, lon, ok := parsePair(text)
	if !ok {
		return road.Location{}, fmt.Errorf("%.60q is not LATITUDE,LONGITUDE", text)
	}
	return road.Location{Lat: lat, Lon: lon}, nil
}

func checkOnEarth(at road.Location) error {
	_, err := globe.Wrapped(at.Lat, at.Lon)
	return err
}
