package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnswers(t *testing.T) {
	s, err := newService("", time.Minute)
	require.NoError(t, err)
	server := httptest.NewServer(s)
	defer server.Close()
	for query, want := range map[string]string{
		"from=0&to=3":     `200 OK {"Nodes":[0,1,3],"Cost":7}`,
		"from=0&to=3&k=2": `200 OK {"Nodes":[0,2,3],"Cost":11}`,
		"from=3&to=0":     "404 Not Found no path",
		"from=0&to=9":     "400 Bad Request goal 9 is out of bounds",
		"from=x":          "400 Bad Request from, to and k must be whole numbers",
	} {
		response, err := server.Client().Get(server.URL + "/route?" + query)
		require.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, want+"\n", response.Status+" "+string(body))
	}

	late, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	response := httptest.NewRecorder()
	s.ServeHTTP(response, httptest.NewRequestWithContext(late, http.MethodGet, "/route?from=0&to=3&k=2", nil))
	assert.Equal(t, http.StatusGatewayTimeout, response.Code)
}
