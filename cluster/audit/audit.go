// Package audit proves that tokens are conserved: at one cut of the cluster,
// all that were issued are held, on their way, or spent.
package audit

import (
	"context"
	"maps"
	"slices"
	"strings"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// faultsNamed bounds the faults in a report.
const faultsNamed = 1000

// Cut is a consistent view of every actor: a real cluster's, or a simulation's.
type Cut interface {
	// Survey visits the books of each actor that has had tokens.
	Survey(ctx context.Context, visit func(*nodev1.Books)) error
	// Received says, for each sender, the last letter that an actor has taken.
	Received(ctx context.Context, actor string, senders []string) (map[string]uint64, error)
}

// Run adds up a cut.
func Run(ctx context.Context, cut Cut) (*adminv1.AuditResponse, error) {
	report := &adminv1.AuditResponse{Held: map[string]int64{}}
	count := func(funds *nodev1.Funds) {
		report.Issued += funds.GetIssued()
		report.Spent += funds.GetSpent()
		report.CorrectedUp += funds.GetCorrectedUp()
		report.CorrectedDown += funds.GetCorrectedDown()
		report.Drift += funds.GetIssued() - funds.GetSpent() - funds.GetHeld()
	}
	pending := map[string]map[string][]*nodev1.Remittance{} // by receiver and sender
	err := cut.Survey(ctx, func(books *nodev1.Books) {
		kind, _, _ := strings.Cut(books.Actor, "/")
		count(books.Funds)
		report.Accounts++
		report.Held[kind] += books.Funds.GetHeld()
		report.Parked += books.Parked
		report.Drift -= books.Parked
		if books.Fault != "" {
			if report.Faulty++; report.Faulty <= faultsNamed {
				report.Faults = append(report.Faults, &adminv1.AuditFault{Actor: books.Actor, Fault: books.Fault})
			}
		}
		for _, r := range books.Pending {
			if pending[r.To] == nil {
				pending[r.To] = map[string][]*nodev1.Remittance{}
			}
			pending[r.To][books.Actor] = append(pending[r.To][books.Actor], r)
		}
	})
	if err != nil {
		return nil, err
	}
	// A letter still in an outbox may have arrived, and be counted already.
	for receiver, bySender := range pending {
		received, err := cut.Received(ctx, receiver, slices.Collect(maps.Keys(bySender)))
		if err != nil {
			return nil, err
		}
		for sender, remittances := range bySender {
			for _, r := range remittances {
				if r.Number > received[sender] {
					count(r.Funds)
					report.InFlight += r.Funds.Held
				}
			}
		}
	}
	return report, nil
}
