// Package listing is the index of public tables: the games in play and the
// latest results. Each of its few actors has a share of the tables, which
// write to it when they start and when they end, and keeps them in rows.
package listing

import (
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/rookery/actors/internal/depict"
	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/internal/address"
	"example.com/rookery/internal/policy"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// Kind describes listings to the host.
func Kind() machine.Kind {
	return machine.Kind{Name: address.ListingKind, Open: func(string, []byte) (machine.Machine, error) { return listing{}, nil }}
}

// listing has no state but its rows, and so no events.
type listing struct{}

func (listing) Apply(proto.Message, machine.Moment) proto.Message { return nil }
func (listing) Snapshot() proto.Message                           { return &emptypb.Empty{} }

func (listing) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch command := command.(type) {
	case *rookeryv1.ListTables:
		return list(t, command)
	case *mail.ListTable:
		// A table is in its variant's list, and in the list of all.
		file(t, command, command.Listing.Setup.Variant)
		file(t, command, "")
		return nil, nil
	}
	return nil, machine.ErrUnknown
}

func file(t *machine.Turn, news *mail.ListTable, variant string) {
	table := news.Listing
	live := row(shelf(false, variant), table.StartedMs, table.Table)
	switch {
	case news.Cancelled:
		t.Delete(live)
	case table.Result == nil:
		t.Put(live, news)
	default:
		t.Delete(live)
		results := shelf(true, variant)
		t.Put(row(results, table.EndedMs, table.Table), news)
		trim(t, results)
	}
}

// trim keeps as many results as one request can ask for.
func trim(t *machine.Turn, prefix string) {
	kept := 0
	for key := range machine.Scan[emptypb.Empty](t, machine.Span{Prefix: prefix, Reverse: true}) {
		if kept++; kept > policy.ListingLimit {
			// Results come one at a time, and beyond lie only deleted rows.
			t.Delete(key)
			return
		}
	}
}

func list(t *machine.Turn, request *rookeryv1.ListTables) (proto.Message, error) {
	if _, err := depict.Variant(request.Variant); err != nil {
		return nil, err
	}
	found := &rookeryv1.TableList{}
	for _, news := range machine.Scan[mail.ListTable](t, machine.Span{Prefix: shelf(request.Finished, request.Variant), Reverse: true}) {
		if news.ExpiresMs == 0 || news.ExpiresMs > t.Now.Wall.UnixMilli() {
			found.Tables = append(found.Tables, news.Listing)
		}
		if len(found.Tables) == policy.ListingPage(request) {
			break
		}
	}
	return found, nil
}

// shelf is the prefix of one list's rows.
func shelf(finished bool, variant string) string {
	if finished {
		return "results/" + variant + "/"
	}
	return "live/" + variant + "/"
}

func row(shelf string, unixMs int64, table string) string {
	return fmt.Sprintf("%s%016x/%s", shelf, unixMs, table)
}
