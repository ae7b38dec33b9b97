package main

import (
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/astar/astar/streets"
)

// The limits on one request.
const (
	maxBodyBytes = 8 << 20
	maxPositions = 1000 // on each side of a table
	maxChanges   = 100_000
)

// readBody fills v from a body that is one JSON value, with no field that v lacks.
func readBody[T any](r *http.Request, v *T) error {
	// A browser asks before it lets a page send this type to another site, and the service never says yes.
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != "application/json" {
		return refuse(http.StatusUnsupportedMediaType, "want Content-Type: application/json")
	}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil {
		return refuseBody(err, "the body is not the JSON expected: "+err.Error())
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return refuseBody(err, "the body goes on after its JSON")
	}
	return nil
}

func refuseBody(err error, why string) error {
	if errors.As(err, new(*http.MaxBytesError)) {
		return refuse(http.StatusRequestEntityTooLarge, "the body has more than %d bytes", maxBodyBytes)
	}
	return refuse(http.StatusBadRequest, "%s", why)
}

// readQuery returns the parameters in the URL. Each must be a known one, given once.
func readQuery(r *http.Request, known ...string) (url.Values, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "%w", err)
	}
	for name, values := range query {
		if !slices.Contains(known, name) || len(values) > 1 {
			return nil, refuse(http.StatusBadRequest, "unknown or repeated parameter %q", name)
		}
	}
	return query, nil
}

// readLocation reads a parameter such as from=41.15,-8.61.
func readLocation(query url.Values, name string) (streets.Location, error) {
	latText, lonText, _ := strings.Cut(query.Get(name), ",")
	lat, latErr := strconv.ParseFloat(strings.TrimSpace(latText), 64)
	lon, lonErr := strconv.ParseFloat(strings.TrimSpace(lonText), 64)
	if latErr != nil || lonErr != nil {
		return streets.Location{}, refuse(http.StatusBadRequest, "%s is %q: want LAT,LON in degrees", name, query.Get(name))
	}
	return streets.Location{Lat: lat, Lon: lon}, nil
}
