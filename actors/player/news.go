package player

import (
	"slices"

	"google.golang.org/protobuf/types/known/anypb"

	"example.com/rookery/actors/internal/machine"
	"example.com/rookery/actors/internal/mail"
	"example.com/rookery/actors/player/internal/stored"
	"example.com/rookery/internal/address"
	nodev1 "example.com/rookery/protos/rookery/node/v1"
	pb "example.com/rookery/protos/rookery/v1"
)

const (
	notificationsKept = 100
	promptLimit       = 32
)

func (p *player) notify(t *machine.Turn, n *pb.Notification) {
	t.Emit(&stored.Notified{})
	n.Number, n.TimeMs = p.Notifications, t.Now.Wall.UnixMilli()
	putNewest(t, notificationRows, n.Number, notificationsKept, n)
}

func (p *player) notifications(t *machine.Turn) (list []*pb.Notification) {
	for _, n := range machine.Scan[pb.Notification](t, machine.Span{Prefix: notificationRows, Reverse: true}) {
		n.Read = n.Number <= p.Read
		list = append(list, n)
	}
	return list
}

func (p *player) markRead(t *machine.Turn, through uint64) {
	if through = min(through, p.Notifications); through > p.Read {
		t.Emit(&stored.Read{Through: through})
	}
}

func (p *player) promptAt(key string) int {
	return slices.IndexFunc(p.Prompts, func(prompt *pb.Prompt) bool { return prompt.Key == key })
}

func (p *player) showPrompt(t *machine.Turn, show *mail.ShowPrompt) error {
	var why *pb.Error
	switch {
	case p.barred() && show.Prompt.GetTournament() != nil:
		// The account ended, or was suspended, while its entry was on the way.
		t.Send(t.From, &mail.EntrantGone{})
		return nil
	case p.gone() || show.Challenger != "" && (p.barred() || !p.Settings.GetAcceptChallenges() || p.blocks(show.Challenger)):
		// One answer for all, so that nobody learns that they are blocked.
		why = forbidden.Errorf("that player does not accept challenges")
	case len(p.Prompts) >= promptLimit && p.promptAt(show.Prompt.Key) < 0:
		why = limitReached.Errorf("a player may have %d seeks and challenges", promptLimit)
	default:
		t.Emit(show.Prompt)
		return nil
	}
	if p.CreatedMs != 0 || p.Deleted {
		return why
	}
	// The host bounces only for a machine that has done nothing, and this one must begin.
	letter, err := anypb.New(show)
	if err == nil {
		p.begin(t)
		t.Send(t.From, &nodev1.Bounce{Letter: letter, Error: why})
	}
	return err
}

func (p *player) withdrawPrompt(t *machine.Turn, l *mail.WithdrawPrompt) {
	if p.promptAt(l.Key) >= 0 {
		t.Emit(&stored.PromptGone{Key: l.Key})
	}
	switch key := rankedRows + t.From.Name; {
	case l.StillRanked:
		t.Put(key, l)
	case t.From.Kind == address.TournamentKind && t.Get(key, &mail.WithdrawPrompt{}):
		t.Delete(key)
	}
}
