package host

import (
	"cmp"
	"encoding/binary"
	"slices"
	"time"

	"example.com/rookery/actors/internal/host/internal/stored"
	"example.com/rookery/internal/actor"
)

const (
	// receiptsKept is how many replies an actor remembers for each session.
	// It is above a socket's limit on requests in flight.
	receiptsKept = 32
	// sendersKept is how many senders a snapshot holds. The rest go to rows.
	sendersKept = 8
	// generation is the shard time for which those rows are kept, at least.
	generation = 30 * 24 * time.Hour
)

// senders is an actor's memory of what it has taken from whom, by which each
// request and letter takes effect once. Recent senders are in memory, and the
// others in rows, so that a crowd can pass through without any being forgotten.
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
	if extra := len(known.Receipts) - receiptsKept; extra > 0 {
		known.Floor = max(known.Floor, known.Receipts[extra-1].Number)
		known.Receipts = slices.Delete(known.Receipts, 0, extra)
	}
}

func findReceipt(s *stored.Sender, number uint64) (int, bool) {
	return slices.BinarySearchFunc(s.GetReceipts(), number, func(r *stored.Receipt, n uint64) int {
		return cmp.Compare(r.Number, n)
	})
}

// recall returns what the actor knows of a sender, or nil.
func (a *activation) recall(name string) *stored.Sender {
	if known := a.senders.recent[name]; known != nil {
		return known.Sender
	}
	if newest := a.senders.spilled; newest != 0 {
		if old := new(stored.Sender); a.get(senderRow(newest, name), old) || a.get(senderRow(newest-1, name), old) {
			return old
		}
	}
	return nil
}

// remember commits news of a sender with this turn.
func (a *activation) remember(news *stored.Sender) {
	learn := func(s *stored.Sender) {
		a.senders.merge(s)
		a.draft.record.Senders = append(a.draft.record.Senders, s)
	}
	if a.senders.recent[news.Name] == nil {
		if old := a.recall(news.Name); old != nil {
			learn(old)
		}
	}
	learn(news)
}

// spill moves all but the most recent senders to rows, and returns those left.
func (a *activation) spill(now actor.Moment) []*stored.Sender {
	all := make([]*stored.Sender, 0, len(a.senders.recent))
	for _, s := range a.senders.recent {
		all = append(all, s.Sender)
	}
	slices.SortFunc(all, func(x, y *stored.Sender) int {
		return cmp.Compare(a.senders.recent[x.Name].heard, a.senders.recent[y.Name].heard)
	})
	extra := len(all) - sendersKept
	if extra <= 0 {
		return all
	}
	current := uint32(now.Shard/generation) + 1
	if a.senders.spilled != 0 && a.senders.spilled != current {
		a.draft.deleteRange(senderRow(0, ""), senderRow(current-1, ""))
	}
	a.senders.spilled = current
	for _, s := range all[:extra] {
		a.draft.put(senderRow(current, s.Name), encode(s))
		delete(a.senders.recent, s.Name)
	}
	return all[extra:]
}

func senderRow(generation uint32, name string) string {
	return string(binary.BigEndian.AppendUint32([]byte(senderRows), generation)) + name
}
