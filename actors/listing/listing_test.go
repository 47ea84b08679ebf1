package listing_test

import (
	"fmt"
	"testing"

	"example.com/rookery/actors/internal/hosttest"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/listing"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	pb "example.com/rookery/protos/rookery/v1"
)

func TestOnlyTheLatestResultsAreKept(t *testing.T) {
	w := hosttest.New(t, listing.Kind())
	id, from := actor.ID{Kind: address.ListingKind, Name: "0"}, address.Table("any")
	for i := range 80 {
		table := &pb.Listing{Table: fmt.Sprint(i), Setup: &pb.Setup{Variant: "standard"}, StartedMs: int64(i)}
		if i == 0 {
			table.Setup.Variant = "wild"
		}
		w.Send(from, id, &mail.ListTable{Listing: table})
		table.Result, table.EndedMs = &pb.Result{Reason: "agreement"}, int64(i+1)
		w.Send(from, id, &mail.ListTable{Listing: table})
	}
	for request, want := range map[*pb.ListTables]string{
		{Finished: true}:                  "20 from 79 to 60",
		{Finished: true, Limit: 1000}:     "50 from 79 to 30",
		{Finished: true, Variant: "wild"}: "1 from 0 to 0",
	} {
		tables := w.Must("ann", id, request).(*pb.TableList).Tables
		if got := fmt.Sprintf("%d from %s to %s", len(tables), tables[0].Table, tables[len(tables)-1].Table); got != want {
			t.Errorf("%v: got %s, want %s", request, got, want)
		}
	}
	if _, err := w.Ask("ann", id, &pb.ListTables{Variant: "draughts"}); pb.CodeOf(err) != pb.Code_CODE_INVALID {
		t.Errorf("listing an unknown variant: got %v, want INVALID", err)
	}
	if got, want := w.Stored(id).Rows, 2*policy.ListingLimit+1; got != want {
		t.Errorf("%d rows are stored, want %d", got, want)
	}
}
