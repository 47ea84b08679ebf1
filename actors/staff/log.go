package staff

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
)

const (
	// keptYears is a time and not a count, so that nobody can push an entry out by making more.
	keptYears = 2
	// expiredPerEntry is more than one, so that a log shrinks after a busy year.
	expiredPerEntry = 4

	usualPage, pageLimit = 50, 500

	// An entry is under its number. The other rows hold that number: under the
	// entry's id, and in the list of each filter that finds it.
	entryRows, idRows, filterRows = "e/", "i/", "f/"
	// These hold the numbers of the oldest entry and of the newest.
	firstRow, lastRow = "first", "last"
)

// LogKind describes the admin log to the host.
func LogKind() machine.Kind {
	return machine.Kind{Name: address.AdminLogKind, Open: func(string, []byte) (machine.Machine, error) { return log{}, nil }}
}

type log struct{ onlyRows }

func (log) Decide(t *machine.Turn, command proto.Message) (proto.Message, error) {
	switch c := command.(type) {
	case *nodev1.RecordAction:
		record(t, c)
		return nil, nil
	case *adminv1.ListAdminLogRequest:
		return list(t, c), nil
	}
	return nil, machine.ErrUnknown
}

func row(prefix string, number uint64) string { return fmt.Sprintf("%s%020d", prefix, number) }

func numberAt(t *machine.Turn, key string) uint64 {
	var number wrapperspb.UInt64Value
	t.Get(key, &number)
	return number.Value
}

// filterPrefix is a hash, since a subject is any text that a caller gave.
func filterPrefix(who, subject string) string {
	sum := sha256.Sum256([]byte(who + " " + subject))
	return fmt.Sprintf("%s%x/", filterRows, sum[:12])
}

// pointers are the keys of the rows that lead to an entry.
func pointers(entry *nodev1.RecordAction) []string {
	a := entry.Action
	keys := []string{idRows + entry.Id, row(filterPrefix("", ""), a.Number), row(filterPrefix(a.Who, ""), a.Number)}
	if a.Subject != "" {
		keys = append(keys, row(filterPrefix("", a.Subject), a.Number), row(filterPrefix(a.Who, a.Subject), a.Number))
	}
	return keys
}

func record(t *machine.Turn, entry *nodev1.RecordAction) {
	number, earlier := numberAt(t, idRows+entry.Id), &nodev1.RecordAction{}
	switch {
	case !t.Get(row(entryRows, number), earlier):
		number = numberAt(t, lastRow) + 1
		t.Put(lastRow, wrapperspb.UInt64(number))
		expire(t)
	case earlier.Ended || !entry.Ended:
		return // a resend
	default:
		erase(t, earlier) // The outcome may have named the subject.
	}
	entry.Action.Number = number
	t.Put(row(entryRows, number), entry)
	for _, key := range pointers(entry) {
		t.Put(key, wrapperspb.UInt64(number))
	}
}

func erase(t *machine.Turn, entry *nodev1.RecordAction) {
	t.Delete(row(entryRows, entry.Action.Number))
	for _, key := range pointers(entry) {
		t.Delete(key)
	}
}

func expire(t *machine.Turn) {
	for range expiredPerEntry {
		first, oldest := max(1, numberAt(t, firstRow)), &nodev1.RecordAction{}
		if !t.Get(row(entryRows, first), oldest) || oldest.Action.TimeMs > t.Now.Wall.AddDate(-keptYears, 0, 0).UnixMilli() {
			return
		}
		erase(t, oldest)
		t.Put(firstRow, wrapperspb.UInt64(first+1))
	}
}

func list(t *machine.Turn, r *adminv1.ListAdminLogRequest) *adminv1.ListAdminLogResponse {
	page, span := &adminv1.ListAdminLogResponse{}, machine.Span{Prefix: filterPrefix(r.Who, r.Subject), Reverse: true}
	if r.Before != 0 {
		span.After = row(span.Prefix, r.Before)
	}
	for _, number := range machine.Scan[wrapperspb.UInt64Value](t, span) {
		if n := len(page.Actions); n == int(min(cmp.Or(r.Limit, usualPage), pageLimit)) {
			page.Next = page.Actions[n-1].Number
			break
		}
		entry := &nodev1.RecordAction{}
		t.Get(row(entryRows, number.Value), entry)
		page.Actions = append(page.Actions, entry.Action)
	}
	return page
}
