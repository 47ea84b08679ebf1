package host

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
	"time"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/internal/actor"
)

const (
	// receiptsKept is how many replies an actor remembers for each session.
	// It is above a socket's limit on requests in flight.
	receiptsKept = 32
	// senderBytes bounds them by size, since they are stored in one row.
	senderBytes = 2 << 20
	// sendersKept is how many senders a snapshot holds, if they are small. The rest go to rows.
	sendersKept = 8
	// generation is the shard time for which those rows are kept, at least.
	generation = 30 * 24 * time.Hour
)

// senders deduplicates requests and letters, by recording what the actor has
// accepted from whom. Recent senders are in memory and the others in rows, so
// that any number of them can be remembered.
type senders struct {
	recent  map[string]*sender
	clock   uint64
	spilled uint32
}

type sender struct {
	*stored.Sender
	heard uint64
}

// merge adds to what is known of a sender.
func (s *senders) merge(news *stored.Sender) {
	known := s.recent[news.Name]
	if known == nil {
		known = &sender{Sender: &stored.Sender{Name: news.Name}}
		s.recent[news.Name] = known
	}
	s.clock++
	known.heard = s.clock
	known.Floor = max(known.Floor, news.Floor)
	for _, receipt := range news.Receipts {
		if at, found := findReceipt(known.Sender, receipt.Number); !found {
			known.Receipts = slices.Insert(known.Receipts, at, receipt)
		}
	}
	for len(known.Receipts) > receiptsKept || senderSize(known.Sender) > senderBytes {
		known.Floor = max(known.Floor, known.Receipts[0].Number)
		known.Receipts = slices.Delete(known.Receipts, 0, 1)
	}
}

func findReceipt(s *stored.Sender, number uint64) (int, bool) {
	return slices.BinarySearchFunc(s.GetReceipts(), number, func(r *stored.Receipt, n uint64) int {
		return cmp.Compare(r.Number, n)
	})
}

// recall returns what the actor knows of a sender, or nil.
func (s *senders) recall(rows rowView, name string) *stored.Sender {
	if known := s.recent[name]; known != nil {
		return known.Sender
	}
	if newest := s.spilled; newest != 0 {
		if old := new(stored.Sender); rows.get(senderRow(newest, name), old) || rows.get(senderRow(newest-1, name), old) {
			return old
		}
	}
	return nil
}

// remember adds to what is known of a sender, in this turn's commit.
func (s *senders) remember(rows rowView, news *stored.Sender) {
	learn := func(sender *stored.Sender) {
		rows.draft.grow(senderSize(sender))
		s.merge(sender)
		rows.draft.record.Senders = append(rows.draft.record.Senders, sender)
	}
	if s.recent[news.Name] == nil {
		if old := s.recall(rows, news.Name); old != nil {
			learn(old)
		}
	}
	learn(news)
}

// spill takes all but the most recent senders out of memory. It returns those
// that are kept, the rows of the others, and the deletion of expired rows.
func (s *senders) spill(now actor.Moment) (kept []*stored.Sender, rows, expired []actor.Row) {
	for _, known := range slices.SortedFunc(maps.Values(s.recent), func(x, y *sender) int { return cmp.Compare(x.heard, y.heard) }) {
		kept = append(kept, known.Sender)
	}
	extra := len(kept)
	for size := 0; extra > 0 && len(kept)-extra < sendersKept; extra-- {
		if size += senderSize(kept[extra-1]); size > chunkSize {
			break
		}
	}
	if extra == 0 {
		return kept, nil, nil
	}
	current := uint32(now.Shard/generation) + 1
	if s.spilled != 0 && s.spilled != current {
		expired = deleteRange(senderRow(0, ""), senderRow(current-1, ""))
	}
	s.spilled = current
	for _, old := range kept[:extra] {
		rows = append(rows, actor.Row{Key: []byte(senderRow(current, old.Name)), Value: encode(old)})
		delete(s.recent, old.Name)
	}
	return kept[extra:], rows, expired
}

func senderSize(s *stored.Sender) int {
	size := len(s.Name) + framing
	for _, receipt := range s.Receipts {
		size += len(receipt.Result.GetTypeUrl()) + len(receipt.Result.GetValue()) + len(receipt.Refusal.GetMessage()) + framing
	}
	return size
}

func senderRow(generation uint32, name string) string {
	return string(binary.BigEndian.AppendUint32([]byte(senderRows), generation)) + name
}
