package host

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/grain"
)

// An actor's rows are divided by their first byte.
const (
	kindRows   = "k"
	senderRows = "s"
	parkedRows = "p"
	chunkRows  = "c"
)

func (e *effects) Get(key string, into proto.Message) bool { return e.a.rows().get(kindRows+key, into) }

func (e *effects) Put(key string, value proto.Message) {
	e.a.draft.put(kindRows+key, encode(value))
	e.acted = true
}

func (e *effects) Delete(key string) {
	e.a.draft.put(kindRows+key, nil)
	e.acted = true
}

func (e *effects) ScanEncoded(span machine.Span, yield func(key string, value []byte) bool) {
	e.a.rows().scan(span, func(key string, value []byte) bool { return yield(key[len(kindRows):], value) })
}

// rowView is an actor's rows as the present turn has left them.
type rowView struct {
	archive grain.Archive
	draft   *draft
}

func (v rowView) get(key string, into proto.Message) bool {
	data, written := v.draft.rows[key]
	if !written {
		var err error
		data, err = v.archive.Row([]byte(key))
		mustRead(err)
	}
	if data != nil {
		must(proto.Unmarshal(data, into))
	}
	return data != nil
}

// scan merges the stored rows with those that this turn wrote.
func (v rowView) scan(span machine.Span, yield func(key string, value []byte) bool) {
	from, to := bounds(span)
	written := maps.Clone(v.draft.rows)
	maps.DeleteFunc(written, func(key string, _ []byte) bool { return key < from || key >= to })
	order := slices.Sorted(maps.Keys(written))
	direction := 1
	if span.Reverse {
		slices.Reverse(order)
		direction = -1
	}
	more := true
	yieldWrittenWhile := func(first func(key string) bool) {
		for ; more && len(order) > 0 && first(order[0]); order = order[1:] {
			if value := written[order[0]]; value != nil {
				more = yield(order[0], value)
			}
		}
	}
	r := actor.Range{From: []byte(from), To: []byte(to), Reverse: span.Reverse}
	mustRead(v.archive.Rows(r, func(k, value []byte) bool {
		key := string(k)
		yieldWrittenWhile(func(next string) bool { return strings.Compare(next, key)*direction <= 0 })
		if _, replaced := written[key]; more && !replaced {
			more = yield(key, value)
		}
		return more
	}))
	yieldWrittenWhile(func(string) bool { return true })
}

func bounds(s machine.Span) (from, to string) {
	from = kindRows + s.Prefix
	end := []byte(from)
	for end[len(end)-1] == 0xff {
		end = end[:len(end)-1]
	}
	end[len(end)-1]++
	to = string(end)
	switch {
	case s.After == "":
	case s.Reverse:
		to = max(from, min(to, kindRows+s.After))
	default:
		from = min(to, max(from, kindRows+s.After+"\x00"))
	}
	return from, to
}

func deleteRange(from, to string) []actor.Row {
	return []actor.Row{{Key: []byte(from), End: []byte(to)}}
}
