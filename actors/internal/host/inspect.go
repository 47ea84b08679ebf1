package host

import (
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

// Inspect implements grain.Activator.
func (h *Host) Inspect(archive grain.Archive, senders []string) (books *nodev1.Books) {
	books = &nodev1.Books{Actor: archive.ID().String(), Received: map[string]uint64{}}
	defer func() {
		if cause := recover(); cause != nil {
			books.Fault = fmt.Sprint("it cannot be read: ", cause)
		}
	}()
	history, err := archive.Load()
	must(err)
	if len(senders) == 0 && !hadTokens(history) {
		return nil
	}
	a, err := h.load(archive, history)
	must(err)
	a.draft = &draft{}
	for _, sender := range senders {
		books.Received[sender] = a.senders.recall(a.rows(), sender).GetFloor()
	}
	funds := a.ledger.account.GetFunds()
	books.Funds = totals(funds, +1)
	books.Funds.Held = tokensOf(a.machine)
	books.Parked = a.ledger.account.GetParked()
	for _, letter := range a.outbox.letters {
		if letter.Funds != nil {
			books.Pending = append(books.Pending, &nodev1.Remittance{To: letter.To, Number: letter.Number, Funds: letter.Funds})
		}
	}
	if holder, ok := a.machine.(machine.Holder); ok && len(senders) == 0 {
		err = holder.Audit(&a.begin(actor.Moment{}).Turn)
	}
	if a.ledger.gap(a.machine) != 0 || tokensOf(a.machine) < 0 {
		err = errors.Join(fmt.Errorf("it holds %d tokens, but its dealings leave %d", tokensOf(a.machine), funds.GetHeld()), err)
	}
	if err != nil {
		books.Fault = err.Error()
	}
	return books
}

// hadTokens reports whether an actor ever had tokens. Most never did, and an audit need not replay those.
func hadTokens(history actor.History) bool {
	var snapshot stored.Snapshot
	must(proto.Unmarshal(history.Snapshot, &snapshot))
	return snapshot.Account != nil || slices.ContainsFunc(history.Events, func(data []byte) bool {
		var record stored.Record
		must(proto.Unmarshal(data, &record))
		return record.Account != nil
	})
}
