package gateway

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/rookery/gateway/internal/codec"
	"example.com/rookery/internal/clock"
	"example.com/rookery/internal/sched"
)

func TestRefusedHandshakesAreLoggedSparingly(t *testing.T) {
	var log strings.Builder
	config := DefaultConfig()
	config.Origins, config.Log = []string{"https://a.example"}, slog.New(slog.NewTextHandler(&log, nil))
	node := &fakeNode{clock: clock.New(), scheduler: sched.New()}
	defer node.scheduler.Close()
	g := start(backend{node: node, streams: fakeStreams{}, keys: fakeKeys{}}, config)
	for range 3 {
		for subprotocol, status := range map[string]int{"": http.StatusBadRequest, codec.JSON.Subprotocol(): http.StatusForbidden} {
			r, w := httptest.NewRequest(http.MethodGet, "/ws", nil), httptest.NewRecorder()
			r.Header = http.Header{
				"Connection": {"Upgrade"}, "Upgrade": {"websocket"}, "Origin": {"https://b.example"}, "Sec-Websocket-Version": {"13"},
				"Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="}, "Sec-Websocket-Protocol": {subprotocol},
			}
			if g.Server().Handler.ServeHTTP(w, r); w.Code != status {
				t.Errorf("with the subprotocol %q: got %d, want %d", subprotocol, w.Code, status)
			}
		}
	}
	g.Close()
	for _, want := range []string{"no subprotocol", "origin=https://b.example allowed=[https://a.example]"} {
		if strings.Count(log.String(), want) != 1 {
			t.Errorf("want %q once in:\n%s", want, &log)
		}
	}
}
