package names

import (
	"maps"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/names/internal/stored"
	"example.com/rookery/internal/actor"
	"example.com/rookery/internal/address"
)

// The backfill brings in the accounts that are older than lookalikes. Only a player knows their
// nickname, so each is asked. In a round every shard of the index lists a page of its holders, and
// the round ends when they have answered. Claims wait until the last round has ended.
const (
	holdersPerPage = 64
	// roundTimeout keeps a broken player from holding up every sign-up. A late answer still counts.
	roundTimeout = 30 * time.Second
	// claimsPerTurn bounds the waiting claims that one turn answers.
	claimsPerTurn = 256
)

func (l *lookalikes) change(t *machine.Turn, edit func(*stored.Backfill)) {
	next := proto.CloneOf(l.state)
	edit(next)
	t.Emit(next)
}

func (l *lookalikes) begin(t *machine.Turn) {
	if l.state.Round != 0 {
		return
	}
	l.change(t, func(b *stored.Backfill) {
		b.Unread = map[string]string{}
		for _, digit := range "0123456789abcdef" {
			b.Unread[address.Names(string(digit)).Name] = ""
		}
	})
	l.Ring(t)
}

func (l *lookalikes) Alarm() machine.Alarm {
	if l.state.Round == 0 || l.state.Done {
		return machine.Alarm{}
	}
	return machine.Alarm{Wall: time.UnixMilli(l.state.DueMs)}
}

// Ring starts the next round, or after the last one answers some of the claims that have waited.
func (l *lookalikes) Ring(t *machine.Turn) {
	if len(l.state.Unread) > 0 {
		l.change(t, func(b *stored.Backfill) {
			b.Round, b.Awaited, b.DueMs = b.Round+1, uint32(len(b.Unread)), t.Now.Wall.Add(roundTimeout).UnixMilli()
		})
		for _, shard := range slices.Sorted(maps.Keys(l.state.Unread)) {
			t.Send(actor.ID{Kind: address.NamesKind, Name: shard}, &mail.ListHolders{Round: l.state.Round, After: l.state.Unread[shard]})
		}
		return
	}
	judged := 0
	for key, claim := range machine.Scan[stored.Skeletons](t, machine.Span{Prefix: waitingRows}) {
		t.Delete(key)
		judge(t, strings.TrimPrefix(key, waitingRows), claim.Skeletons)
		if judged++; judged == claimsPerTurn {
			break
		}
	}
	l.change(t, func(b *stored.Backfill) { b.Done = judged < claimsPerTurn })
}

// askHolders takes a shard's page. One from an earlier round has been asked for again.
func (l *lookalikes) askHolders(t *machine.Turn, page *mail.Holders) {
	if page.Round != l.state.Round {
		return
	}
	for _, player := range page.Players {
		t.Send(address.Player(player), &mail.ReportSkeletons{Round: page.Round})
	}
	l.answered(t, page.Round, func(b *stored.Backfill) {
		b.Awaited += uint32(len(page.Players))
		if b.Unread[t.From.Name] = page.Last; page.Last == "" {
			delete(b.Unread, t.From.Name)
		}
	})
}

// answered counts one answer of a round.
func (l *lookalikes) answered(t *machine.Turn, round uint32, edit func(*stored.Backfill)) {
	if round != l.state.Round || l.state.Done {
		return
	}
	l.change(t, func(b *stored.Backfill) {
		edit(b)
		b.Awaited--
	})
	if l.state.Awaited == 0 {
		l.change(t, func(b *stored.Backfill) { b.DueMs = t.Now.Wall.UnixMilli() })
		l.Ring(t)
	}
}

// listHolders is a shard's part.
func listHolders(t *machine.Turn, c *mail.ListHolders) {
	page := &mail.Holders{Round: c.Round}
	for key, holder := range machine.Scan[stored.Holder](t, machine.Span{After: c.After}) {
		if page.Players = append(page.Players, holder.Player); len(page.Players) == holdersPerPage {
			page.Last = key
			break
		}
	}
	t.Send(t.From, page)
}
