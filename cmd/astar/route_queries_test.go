package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/astar/astar/road"
)

func TestTripsAsPeopleSaveThem(t *testing.T) {
	for text, line := range map[string]int{
		"-33.9,151.2 -33.8,151":                                                1,
		"-33.9 151.2 -33.8 151\n":                                              1,
		"-33.9, 151.2,\u00a0-33.8, +151.0,\n":                                  1,
		"\uFEFF\r\n-33.9\t151.2\t-33.8\t151\r\n\r\n":                           2,
		`"-33.9,151.2";"-33.8,151"` + "\n;;\n":                                 1,
		"# Sydney\n-33.9,151.2 -33.8,151 # to work":                            2,
		"from_lat,from_lon,to_lat,to_lon\n-33.9,151.2,-33.8,151":               2,
		"Start Latitude;Start Lng;End Latitude;End Lng\n-33.9;151.2;-33.8;151": 2,
	} {
		trips, err := readTripFile(strings.NewReader(text))
		require.NoError(t, err, text)
		assert.Equal(t, []trip{{road.Location{Lat: -33.9, Lon: 151.2}, road.Location{Lat: -33.8, Lon: 151}, line}}, trips, text)
	}
}

func TestBadTripsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "line 1: the file holds no queries",
		"1,2 3,4\n\n1,2 3":             `line 3: want "LATITUDE,LONGITUDE LATITUDE,LONGITUDE", got "1,2 3"`,
		"41,1;-8,6;41,2;-8,7":          "line 1: want",
		"7,1,2,3,4":                    "line 1: want",
		"1,2 3N,4\x1b":                 `line 1: "3N,4\x1b" is not LATITUDE,LONGITUDE`,
		"1,2 3,4\n151.2,-33.9 3,4":     "line 2: latitude 151.2",
		"1,2 3,NaN":                    "line 1: latitude 3, longitude NaN",
		"lon,lat,lon,lat\n1,2,3,4":     "line 1: want the columns",
		"1,2,3,4\n#N/A,#N/A,3,4":       `line 2: "#N/A,#N/A" is not`,
		"lat1,lat2,lon1,lon2\n1,2,3,4": "line 1: want the columns",
		"to_lat,to_lon,from_lat,from_lon\n1,2,3,4": "line 1: want the columns",
	} {
		_, err := readTripFile(strings.NewReader(text))
		require.ErrorContains(t, err, want, text)
	}
}
