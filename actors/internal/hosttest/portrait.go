package hosttest

import (
	"example.com/rookery/cluster"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// Portray returns an actor as the console shows it, or nil.
func (w *World) Portray(id cluster.ID) *adminv1.GetActorResponse {
	w.t.Helper()
	portrait, err := w.host.Portray(w.place(id), w.now)
	w.check(err)
	return portrait
}
