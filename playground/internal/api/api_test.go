package api

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHandle(t *testing.T) {
	for request, reply := range map[string]string{
		`{"op":"readFile","text":".#\n.3"}`: `{"map":{"width":2,"height":2,"cells":".#.3","start":0,"goal":3}}`,
		`{"op":"readFile","text":"##"}`:     `{"error":"the map has no open cell"}`,
		`{"op":"dance"}`:                    `{"error":"unknown request \"dance\""}`,
		`{`:                                 `{"error":"unexpected end of JSON input"}`,
	} {
		assert.JSONEq(t, reply, string(Handle([]byte(request))))
	}
}
