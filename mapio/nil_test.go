package mapio_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/astar/astar/mapio"
)

func TestReadersRefuseANilGraph(t *testing.T) {
	_, err := mapio.ReadScenario(strings.NewReader("0 a.map 1 1 0 0 0 0 0"), nil)
	assert.ErrorContains(t, err, "is nil")
	_, err = mapio.ReadCoordinates(strings.NewReader("p aux sp co 1\nv 1 0 0"), nil)
	assert.ErrorContains(t, err, "is nil")
	_, err = mapio.ReadRoadQueries(strings.NewReader("p aux sp p2p 1\nq 1 1"), nil)
	assert.ErrorContains(t, err, "is nil")
}
