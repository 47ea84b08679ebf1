package hosttest

import (
	"context"

	"example.com/rookery/cluster/audit"
	"example.com/rookery/internal/actor"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// Audit counts the world's tokens as stored, and fails the test if they are
// not conserved or if any actor's are wrong.
func (w *World) Audit() *adminv1.AuditResponse {
	w.t.Helper()
	report, err := audit.Run(w.t.Context(), still{w})
	w.check(err)
	report.Issued += w.issued
	if report.Drift += w.issued; report.Drift != 0 || report.Faulty != 0 {
		w.fault("the audit failed: " + report.String())
	}
	return report
}

// still lets an audit read the world. Nothing runs meanwhile, so what it sees is consistent.
type still struct{ *World }

func (w still) Survey(_ context.Context, visit func(*nodev1.Books)) error {
	for _, p := range w.order {
		if books := w.host.Inspect(p, nil); books != nil {
			visit(books)
		}
	}
	return nil
}

func (w still) Received(_ context.Context, name string, senders []string) (map[string]uint64, error) {
	id, err := actor.ParseID(name)
	return w.host.Inspect(w.place(id), senders).Received, err
}
