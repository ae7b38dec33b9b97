package mapio

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const maxYAMLBytes = 1 << 20

type rosMetadata struct {
	image, mode    string
	resolution     float64
	origin         [3]float64
	negate         bool
	occupied, free float64
}

// readAll returns the bytes of a file, unless there are more than most.
func readAll(path string, most int64) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, most+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if int64(len(data)) > most {
		return nil, fmt.Errorf("%s: the file is over the limit of %d bytes", path, most)
	}
	return data, nil
}

func loadROSMetadata(path string) (*rosMetadata, error) {
	data, err := readAll(path, maxYAMLBytes)
	if err != nil {
		return nil, err
	}
	meta, err := parseROSMetadata(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return meta, nil
}

func parseROSMetadata(data []byte) (*rosMetadata, error) {
	var document map[string]yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	fields := yamlFields{}
	for name, node := range document {
		if _, twice := fields[strings.ToLower(name)]; twice {
			return nil, fmt.Errorf("the field %s is given twice", strings.ToLower(name))
		}
		fields[strings.ToLower(name)] = node
	}
	m := &rosMetadata{mode: "trinary"}
	finite := func(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
	share := func(x float64) bool { return 0 <= x && x <= 1 }
	var origin []float64
	err := errors.Join(
		decodeField(fields, "image", &m.image, "the name of a file", func(s string) bool { return s != "" }),
		decodeField(fields, "resolution", &m.resolution, "a number above 0", func(x float64) bool { return x > 0 && finite(x) }),
		decodeField(fields, "origin", &origin, "[x, y, yaw]", func(o []float64) bool { return len(o) == 3 && finite(o[0]+o[1]+o[2]) }),
		fields.decodeNegate(&m.negate),
		decodeField(fields, "occupied_thresh", &m.occupied, "a number from 0 to 1", share),
		decodeField(fields, "free_thresh", &m.free, "a number from 0 to 1", share),
	)
	if _, given := fields["mode"]; given {
		err = errors.Join(err, decodeField(fields, "mode", &m.mode, "trinary, scale or raw", func(s string) bool {
			return slices.Contains([]string{"trinary", "scale", "raw"}, strings.ToLower(s))
		}))
	}
	copy(m.origin[:], origin)
	m.mode = strings.ToLower(m.mode)
	return m, err
}

type yamlFields map[string]yaml.Node

func decodeField[T string | float64 | []float64 | int | bool](fields yamlFields, name string, into *T, want string, valid func(T) bool) error {
	node, given := fields[name]
	if !given {
		return fmt.Errorf("the field %s is missing", name)
	}
	if _, isText := any(into).(*string); !isText { // the map server takes numbers in quotes
		for _, n := range append(node.Content, &node) {
			n.Tag, n.Style = "", 0
		}
	}
	if node.ShortTag() == "!!null" || node.Decode(into) != nil || !valid(*into) {
		return fmt.Errorf("line %d: %s must be %s", node.Line, name, want)
	}
	return nil
}

// decodeNegate takes an integer or a boolean, as the map server does.
func (f yamlFields) decodeNegate(into *bool) error {
	var number int
	if decodeField(f, "negate", &number, "", func(int) bool { return true }) == nil {
		*into = number != 0
		return nil
	}
	return decodeField(f, "negate", into, "0, 1, true or false", func(bool) bool { return true })
}
