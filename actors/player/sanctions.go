package player

import (
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/address"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	sanctionsKept = 100
	// repeatWindow is how long the same warning is taken for a repeat of the request.
	repeatWindow = time.Hour

	warning    = pb.SanctionKind_SANCTION_KIND_WARNING
	suspension = pb.SanctionKind_SANCTION_KIND_SUSPENSION
	closure    = pb.SanctionKind_SANCTION_KIND_CLOSURE
	reopening  = pb.SanctionKind_SANCTION_KIND_REOPENING
)

// sanctions lists those that are kept, the newest first.
func sanctions(t *machine.Turn) (list []*pb.Sanction) {
	for _, s := range machine.Scan[pb.Sanction](t, machine.Span{Prefix: sanctionRows, Reverse: true}) {
		list = append(list, s)
	}
	return list
}

func lastSanction(t *machine.Turn) *pb.Sanction {
	for _, s := range machine.Scan[pb.Sanction](t, machine.Span{Prefix: sanctionRows, Reverse: true}) {
		return s
	}
	return nil
}

// closureOf is why a closed account was closed. Nothing but a reopening can follow
// a closure, and the first release closed only for cheating and kept no row.
func closureOf(t *machine.Turn) *pb.Sanction {
	if last := lastSanction(t); last.GetKind() == closure {
		return last
	}
	return &pb.Sanction{Kind: closure, Cheating: true}
}

// errClosed tells a closed account's owner why.
func errClosed(t *machine.Turn, code pb.Code) error {
	s, text := closureOf(t), "this account was closed"
	if s.Cheating {
		text += " for cheating"
	}
	if s.Reason != "" {
		text += ": " + s.Reason
	}
	why := code.Errorf("%s", text)
	why.Note = s.Reason
	return why
}

// sanction decides a request to warn, suspend, close or reopen. All that follows
// from it at other actors is a letter from here.
func (d desk) sanction(s *pb.Sanction, report uint64) (proto.Message, error) {
	var err error
	if s.Reason, err = parseReason(s.Reason); err != nil {
		return nil, err
	}
	if d.Account.Closed && (s.Kind == warning || s.Kind == suspension) {
		return nil, forbidden.Errorf("this account is closed; reopen it first")
	}
	switch s.Kind {
	case warning:
		s = d.warn(s)
	case suspension:
		if err := checkEnd(d.t, "a suspension", s.UntilMs); err != nil {
			return nil, err
		}
		s = d.suspend(s)
	case closure:
		s = d.close(s)
	case reopening:
		s = d.reopen(s)
	}
	if s.GetKind() == closure || report != 0 {
		d.t.Send(address.Reports(), &mail.ResolveReports{Number: report})
	}
	return &nodev1.Sanctioned{Sanction: s, LetterType: string(proto.MessageName(&mail.ResolveReports{}))}, nil
}

// closeForCheating is the released call, which has no reason. At cluster version 1
// the queue of reports takes no letters, and the reply has the gateway tell it.
func (d desk) closeForCheating() proto.Message {
	d.close(&pb.Sanction{Kind: closure, Cheating: true})
	if d.t.Version() < deskVersion {
		return &adminv1.CloseAccountResponse{}
	}
	letter := &mail.ResolveReports{}
	d.t.Send(address.Reports(), letter)
	return &nodev1.Sanctioned{LetterType: string(proto.MessageName(letter))}
}

// record keeps a sanction, and tells the player of it.
func (d desk) record(s *pb.Sanction) {
	s.Number, s.TimeMs = lastSanction(d.t).GetNumber()+1, d.t.Now.Wall.UnixMilli()
	putNewest(d.t, sanctionRows, s.Number, sanctionsKept, s)
	d.notify(d.t, &pb.Notification{Kind: pb.NotificationKind_NOTIFICATION_KIND_SANCTION, Sanction: s.Kind, UntilMs: s.UntilMs, Note: s.Reason})
}

func (d desk) warn(s *pb.Sanction) *pb.Sanction {
	if last := lastSanction(d.t); last.GetKind() == warning && last.Reason == s.Reason && d.t.Now.Wall.Sub(time.UnixMilli(last.TimeMs)) < repeatWindow {
		return last
	}
	d.record(s)
	return s
}

func (d desk) suspend(s *pb.Sanction) *pb.Sanction {
	running := d.Account.Suspension
	if running.GetUntilMs() == s.UntilMs && running.Reason == s.Reason {
		return running
	}
	d.record(s)
	d.t.Emit(&stored.Suspended{Sanction: s})
	if running == nil {
		d.quitTournaments(d.t)
		for _, game := range d.Running {
			if d.withOthers(game) {
				quit(d.t, address.Table(game.Table))
			}
		}
		for _, e := range d.Engagements {
			if meetsOthers(e) {
				quit(d.t, placeOf(e))
			}
		}
		d.tellOnline(d.t)
	}
	return s
}

// close may find an account closed already, and then can only add that it cheated.
func (d desk) close(s *pb.Sanction) *pb.Sanction {
	if earlier := closureOf(d.t); d.Account.Closed && (earlier.Cheating || !s.Cheating) {
		return earlier
	}
	d.record(s)
	if !d.Account.Closed {
		d.quitTournaments(d.t)
		d.quitPlaces(d.t)
		d.t.Emit(&stored.Closed{})
		d.leave(d.t)
	}
	d.t.Send(d.rating(), &mail.AccountClosed{NoRefunds: !s.Cheating})
	return s
}

// reopen leaves the wallet alone, since no sanction took from it.
func (d desk) reopen(s *pb.Sanction) *pb.Sanction {
	if !d.barred() {
		if last := lastSanction(d.t); last.GetKind() == reopening && last.Reason == s.Reason {
			return last
		}
		return nil
	}
	if d.Account.Closed {
		d.t.Send(d.rating(), &mail.AccountReopened{})
	}
	d.record(s)
	d.readmit(d.t)
	return s
}

// readmit ends a closure or a suspension.
func (p *player) readmit(t *machine.Turn) {
	t.Emit(&stored.Reopened{})
	p.tellOnline(t)
}

// barred reports whether the player may not meet others.
func (p *player) barred() bool { return p.gone() || p.Account.GetSuspension() != nil }

func (d desk) withOthers(game *pb.PlayedGame) bool {
	return slices.ContainsFunc(game.GetSeats(), d.isAnother)
}

// meetsOthers reports whether an engagement is a place among other people, and not a game that has begun.
func meetsOthers(e *pb.Engagement) bool {
	return e != nil && e.GetTurn() == nil && e.GetRoom().GetKind() != pb.RoomKind_ROOM_KIND_PRACTICE
}

// leaveIfSuspended answers a place whose letter crossed with the suspension.
func (d desk) leaveIfSuspended(letter proto.Message) {
	if d.Account.GetSuspension() == nil {
		return
	}
	var joined bool
	switch l := letter.(type) {
	case *mail.GameStarted:
		joined = d.withOthers(l.Game)
	case *mail.Engage:
		joined = meetsOthers(l.Engagement)
	}
	if joined {
		quit(d.t, d.t.From)
	}
}

func parseReason(typed string) (string, error) {
	const limit = 500
	reason := strings.TrimSpace(typed)
	if reason == "" || len(reason) > limit || !printable(reason) {
		return "", invalid.Errorf("this needs a reason, which the player reads: one line of up to %d bytes", limit)
	}
	return reason, nil
}

func checkEnd(t *machine.Turn, what string, untilMs int64) error {
	if untilMs <= t.Now.Wall.UnixMilli() || untilMs > t.Now.Wall.AddDate(10, 0, 0).UnixMilli() {
		return invalid.Errorf("%s must end in the future and within ten years, not at %s", what, date(untilMs))
	}
	return nil
}
