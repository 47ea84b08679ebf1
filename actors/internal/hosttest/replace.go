package hosttest

import (
	"log/slog"

	"example.com/rookery/actors/eventfeed"
	"example.com/rookery/actors/internal/host"
	"example.com/rookery/actors/internal/machine"
)

// Replace moves all that is stored to a node with these kinds, as a restart
// with other settings or another release would.
func (w *World) Replace(kinds ...machine.Kind) {
	w.t.Helper()
	w.host = newHost(w, kinds)
	w.Outage(0)
}

// newHost adds the event feed, to which tables and players write, unless it is among the kinds.
func newHost(w *World, kinds []machine.Kind) *host.Host {
	kinds = append([]machine.Kind{eventfeed.Kind(eventfeed.Config{}, nil)}, kinds...)
	return host.New(slog.New(slog.NewTextHandler(faultWriter{w}, &slog.HandlerOptions{Level: slog.LevelError})), nil, kinds...)
}
