package oracle

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"os"

	"github.com/stretchr/testify/require"
)

// RoundTrips checks that a value comes back whole from JSON and from gob.
func RoundTrips[Data any](t require.TestingT, data Data) {
	asJSON, err := json.Marshal(data)
	require.NoError(t, err)
	var asGob bytes.Buffer
	require.NoError(t, gob.NewEncoder(&asGob).Encode(data))
	decodesTo(t, data, asJSON, asGob.Bytes())
}

// FilesHold checks that the files stem.json and stem.gob both hold a value.
// They stand for what users have saved, so they must never be written again.
func FilesHold[Data any](t require.TestingT, stem string, want Data) {
	asJSON, err := os.ReadFile(stem + ".json")
	require.NoError(t, err)
	asGob, err := os.ReadFile(stem + ".gob")
	require.NoError(t, err)
	decodesTo(t, want, asJSON, asGob)
}

func decodesTo[Data any](t require.TestingT, want Data, asJSON, asGob []byte) {
	var fromJSON, fromGob Data
	require.NoError(t, json.Unmarshal(asJSON, &fromJSON))
	require.Equal(t, want, fromJSON)
	require.NoError(t, gob.NewDecoder(bytes.NewReader(asGob)).Decode(&fromGob))
	require.Equal(t, want, fromGob)
}
