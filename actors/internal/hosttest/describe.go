package hosttest

import (
	"example.com/rookery/internal/actor"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// Describe returns an actor as the console shows it, or nil.
func (w *World) Describe(id actor.ID) *adminv1.GetActorResponse {
	w.t.Helper()
	description, err := w.host.Describe(w.place(id), w.now)
	w.check(err)
	return description
}
