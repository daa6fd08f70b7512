package web

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

type object = map[string]any

// send gives the handler a request from a local browser. A body that is not a
// string is sent as JSON.
func send(h http.Handler, method, route string, body any) *httptest.ResponseRecorder {
	text, isText := body.(string)
	if !isText {
		data, _ := json.Marshal(body)
		text = string(data)
	}
	recorder := httptest.NewRecorder()
	h.ServeHTTP(recorder, httptest.NewRequest(method, "http://localhost:7410/api/"+route, strings.NewReader(text)))
	return recorder
}

func decoded[T any](t *testing.T, response *httptest.ResponseRecorder, status int) (out T) {
	t.Helper()
	if response.Code != status {
		t.Fatalf("status %d, want %d: %s", response.Code, status, response.Body)
	}
	if err := json.Unmarshal(response.Body.Bytes(), &out); err != nil {
		t.Fatalf("%v in %s", err, response.Body)
	}
	return out
}

// post returns the answer to a request that must succeed.
func post[T any](t *testing.T, h http.Handler, route string, body any) T {
	t.Helper()
	return decoded[T](t, send(h, http.MethodPost, route, body), http.StatusOK)
}

func wantRefusal(t *testing.T, response *httptest.ResponseRecorder, status int, reason string) {
	t.Helper()
	if got := decoded[struct{ Error string }](t, response, status).Error; !strings.Contains(got, reason) {
		t.Errorf("the error is %q, want %q in it", got, reason)
	}
}
